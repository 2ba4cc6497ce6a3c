/** One line of what was said or noted, without its markup, time and speaker. */
export interface Line {
  readonly text: string;
  /** The headings that it stands under, outermost first and in lower case. */
  readonly sections: readonly string[];
  readonly speaker: string | undefined;
  /** Set for an item with a tick box. */
  readonly isTicked: boolean | undefined;
}

const FRONT_MATTER = /^---\n[^]*?\n---[^\S\n]*(?:\n|$)/;
const NOT_CONTENT = /^\*\*(?:Date|Attendees):\*\*|^\*No (?:notes|transcript yet)\.\*$|^-{3,}$/;
const TIME = /^(?:\*\*)?(?:[[(]\d{1,2}(?::\d\d){1,2}[\])]|\d\d?(?::\d\d){1,2}(?= \p{Lu}[^:]{0,30}: ))(?:\*\*)? ?/u;
/** Ghost Pepper sets the speaker in bold, from before the time or after it. */
const BOLD_SPEAKER = /^(?:\*\*)?([^:*]{1,60})(?::\*\*|\*\*:)/;
const PLAIN_SPEAKER = /^(\p{Lu}[\p{L}.'’-]{0,20}(?: [\p{Lu}\d][\p{L}\d.'’-]{0,20}){0,2}): /u;
const LIST_ITEM = /^(?:[-*+]|\d{1,3}[.)]) +(?:\[([ xX])] *)?/;

export const ACTION_LABEL = /^(?:action(?: items?)?|to-? ?do|next steps?|follow[- ]?up) ?: */i;

/** Reads Ghost Pepper's layout, and the "Name: words" of other transcripts. Any other text comes through as its own lines. */
export function parseTranscript(content: string): { title: string | undefined; lines: Line[] } {
  const written = content
    .replaceAll(/\r\n?/g, '\n')
    .replace(FRONT_MATTER, '')
    .split('\n')
    .map((line) => line.replaceAll(/\s+/g, ' ').trim())
    .filter((line) => line !== '' && !NOT_CONTENT.test(line));
  const isDialogue = written.filter((line) => PLAIN_SPEAKER.test(line.replace(TIME, ''))).length > 1;
  const lines: Line[] = [];
  let title: string | undefined;
  let sections: string[] = [];
  for (const line of written) {
    const [, level = '', heading] = /^(#{1,6}) (.*)/.exec(line) ?? [];
    if (heading !== undefined) {
      if (level === '#') title ??= heading;
      sections = [...sections.slice(0, Math.max(level.length - 2, 0)), heading.toLowerCase()];
    } else if (!sections.includes('chapters')) {
      lines.push({ ...parseLine(line, isDialogue), sections });
    }
  }
  return { title, lines };
}

function parseLine(line: string, isDialogue: boolean): Omit<Line, 'sections'> {
  const [marker = '', box] = LIST_ITEM.exec(line) ?? [];
  const untimed = line.slice(marker.length).replace(TIME, '');
  const maySpeak = marker === '' && !ACTION_LABEL.test(untimed.replaceAll('**', ''));
  const [label = '', speaker] =
    (maySpeak && (BOLD_SPEAKER.exec(untimed) ?? ((isDialogue || untimed !== line) && PLAIN_SPEAKER.exec(untimed)))) ||
    [];
  const text = untimed.slice(label.length).replaceAll('**', '').trim();
  return { text, speaker, isTicked: box === undefined ? undefined : box !== ' ' };
}
