import { clausesOf } from './clauses.ts';
import { type Ask, inEnglish } from './conversation.ts';
import { anyOf, asksForChange, isQuestion, plain } from './request.ts';

const PLEASANTRY =
  anyOf(`hi, hello, hey, yo, good (?:morning|afternoon|evening|night), morning, thanks?, thx, ty, ta, cheers, that's (?:all|it), bye, goodbye,
  hola, gracias, bonjour, salut, merci, hallo, danke, ciao, grazie, obrigad[oa], how are you, how'?s it going, who are you,
  what can you do`);
const PADDING =
  anyOf(`ok, okay, great, cool, nice, perfect, awesome, brilliant, lovely, sweet, got it, you, so, very, much, a lot, there, perch, again, doing,
  today, for (?:now|me|that|the help), muchas, beaucoup, vielen, schön, mille`);
const SMALL_TALK = new RegExp(
  String.raw`^\W*(?:${PADDING}\W+){0,3}${PLEASANTRY}(?:\W+(?:${PLEASANTRY}|${PADDING})){0,6}\W*$`,
);
const CHATTER = new RegExp(
  String.raw`\b${anyOf(`ugh+, argh+, uff?, oof, meh, phew, wow, omg, lol, (?:ha){2}\\w*, yay, honestly, damn, sigh, such an?,
    what an?, i (?:could|wish|swear|hate|love|miss|can'?t (?:wait|believe|even|take)), can'?t wait, no idea,
    (?:i'?m|i am|feeling|it'?s|it is) (?:so|really|just|such|been|too), tired, exhausted, knackered, bored, boring, stressed,
    annoy\\w+, fed up, sick of, terrible, awful, amazing, gorgeous, beautiful, lovely, lazy, weather, rain(?:ing|y), freezing,
    (?:long|rough|tough|good|great|bad|nice|crazy) (?:day|week|night|morning)`)}\b`,
);
const HAS_BUSINESS = new RegExp(
  String.raw`[\d:]|\b${anyOf(`need, needs, ha(?:ve|s) to, must, gotta, should, forg[eo]t, out of, buy, get, call, email, book, pay,
    fix, remind, remember, tomorrow, (?!today)\\w+day, ate, had, did, went, done, finished, undo`)}\b`,
);

/** Greetings and thanks, with nothing else. After a change, a small model would take even these for a call. */
export function isSmallTalk(request: string, followsReceipt = false): boolean {
  // After a question, "ok" or "great" may be a yes.
  const text = followsReceipt ? `${plain(request)} thanks` : plain(request);
  return SMALL_TALK.test(text) && /\w/.test(request) && !/(?![\p{sc=Latin}])\p{L}/u.test(request);
}

/** A grumble or a passing thought, which a small model would turn into a task or a habit. */
export function isRemark(ask: Ask): boolean {
  const request = inEnglish(ask);
  const asksNothing =
    ask.cues.length === 0 && !ask.isAmendment && !asksForChange(request) && !clausesOf(request).some(isQuestion);
  return asksNothing && CHATTER.test(plain(request)) && !HAS_BUSINESS.test(plain(request));
}
