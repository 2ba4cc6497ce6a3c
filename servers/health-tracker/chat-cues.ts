import type { AboutClause } from '#kit/server/chat/guide.ts';
import { firstCue } from '#kit/server/chat/matching.ts';

const QUESTION_CUES = {
  get_weekly_report:
    /\bweekly\b|\bweek\b.*\b(?:habits?|calories|total)\b|\b(?:habits?|calories|how (?:many|much|far))\b.*\bweek\b/i,
  get_daily_summary:
    /\b(?:calories|kcal|protein|carbs|eat|ate|eaten|meals?|breakfast|lunch|dinner)\b|\bhabits?\b.*\b(?:today|left|still)\b/i,
  list_habits: /\b(?:habits?|streaks?)\b/i,
  list_logs: /\b(?:weigh|weight|sleep|slept|work ?outs?|worked out|exercised?|runs?|ran|steps|blood pressure)\b/i,
};

const EXERCISE = String.raw`(?:run|jog|walk|hike|swim|ride|row|yoga|pilates|gym|weights|workout|cardio|hiit|spin|elliptical|treadmill|tennis|football|soccer|basketball|squash|(?:runn|jogg|walk|hik|swimm|cycl|bik|row|climb|lift|box|danc|skat)ing)`;
const TIME_OR_DISTANCE = String.raw`(?:\d ?(?:min|h\b|hr|hour|km?\b|mi\b|mile|laps)|an hour)`;
const REPORT_CUES = {
  log_meal:
    /\b(?:ate|eaten|snacked)\b|^(?:for )?(?:breakfast|brunch|lunch|dinner|supper|snack)\b(?! (?:with|at|on))|\b(?:had|log)\b.*\b(?:breakfast|lunch|dinner)\b|\w for (?:breakfast|brunch|lunch|dinner|supper)$/i,
  log_measurement:
    /\b(?:weigh(?:t|ed|s)?|scales?|slept|sleep|bp|blood pressure|heart rate)\b.*\d|\d.*\b(?:steps|of sleep)\b|^(?:(?:log|add|enter|record) |.*: )?\d\d[\d.,]* ?(?:kg|lbs?)(?: (?:for )?(?:today|this morning|yesterday))?\W*$/i,
  log_workout: new RegExp(
    String.raw`^(?=.*${TIME_OR_DISTANCE}).*\b(?:ran|jogged|walked|hiked|swam|cycled|biked|rode|rowed|lifted|worked out|${EXERCISE})\b`,
    'i',
  ),
  save_health_note:
    /\b(?:\w+aches?|migraine|sore|hurts?|dizzy|nause\w+|fever(?:ish)?|cramps)\b(?! (?:pills|tablets|medic))/i,
};
const LIES_AHEAD =
  /\b(?:remind|need|must|should|will|want|wanna|gonna|going to|like to|could|buy|get|make|book|plan|task|tomorrow|tonight|next|every|daily|a (?:day|week)|per|habit|goal|target|(?!today|yesterday)\w+day|[\d:]+ ?[ap]m)\b/i;
const DENIES =
  /\b(?:skip\w*|missed|never|no|not|stop\w*|quit|hate|love|delete|remove|archive|rename|pause)\b|n['’]t\b/i;
/** These show anywhere in a request that its numbers may put an earlier log right. */
const CORRECTS =
  /\b(?:actually|really|change|wrong|typo|oops|sorry|meant|fix\w*|correct\w*|update|should be|make (?:it|that)|not \d)|^(?:no|wait)\b/i;
const GIVES_NEW_AMOUNT = /\b(?:was|were|should be)\b.*\d/i;
const LONGEST_HABIT_REPORT = 8;

/** A small model would write any grumble into the journal. */
export const SPEAKS_OF_HEALTH =
  /journal|diary|health|symptom|mood|ache|pain|sore|hurt|dizz|nause|sick(?! of)|\bill\b|fever|cough|a cold|flu\b|migraine|cramp|rash|itch|swollen|injur|sprain|stiff|bloat|anxi|insomnia|allerg|period|doctor|medic|meds|pill|goal|knee|stomach|throat/i;

export function cue(clause: string, { isQuestion, request, named }: AboutClause): string | undefined {
  if (isQuestion) return firstCue(clause, QUESTION_CUES);
  if (named('log').length > 0 && GIVES_NEW_AMOUNT.test(clause) && (CORRECTS.test(request) || /^the /i.test(clause)))
    return 'update_log';
  if (LIES_AHEAD.test(clause) || DENIES.test(clause) || CORRECTS.test(request)) return undefined;
  const isHabit = named('habit').length > 0 && clause.split(' ').length <= LONGEST_HABIT_REPORT;
  const report = firstCue(clause, REPORT_CUES);
  // Beside a workout, sore legs are a remark on it.
  if (report === 'save_health_note' && firstCue(request, REPORT_CUES) !== report) return undefined;
  return report ?? (isHabit && reportsHabit(clause, named('habit')) ? 'log_habit' : undefined);
}

/** "Did my piano" and "meditated" report a habit, but "piano tuner" does not. */
function reportsHabit(clause: string, habits: readonly string[]): boolean {
  const rest = habits.reduce((text, habit) => text.replace(habit.toLowerCase(), ''), clause.toLowerCase());
  return /\b(?:did|done|had|log|tick|drank|\w{2,}ed)\b|\d|[✓✔✅]/.test(clause.toLowerCase()) || rest.trim() === '';
}
