/** One line of what was said or noted, without its markup, time and speaker. */
export interface Line {
  readonly text: string;
  /** The heading that it stands under, in lower case. */
  readonly section: string;
  readonly speaker: string | undefined;
  /** Set for an item with a tick box. */
  readonly isTicked: boolean | undefined;
}

const FRONT_MATTER = /^---\n[^]*?\n---[^\S\n]*(?:\n|$)/;
const NOT_CONTENT = /^\*\*(?:Date|Attendees):\*\*|^\*No (?:notes|transcript yet)\.\*$|^-{3,}$/;
const SPEECH =
  /^(?:\*\*)?\[\d{1,2}(?::\d\d){1,2}](?:\*\*)? ?(?:(?:\*\*)?([^:*.,!?]{1,40}):(?:\*\*|(?= )))?|^\*\*([^:*]{1,40}):\*\*/;
const LIST_ITEM = /^(?:[-*+]|\d{1,3}[.)]) +(?:\[([ xX])] *)?/;

/** Reads Ghost Pepper's layout. Any other text comes through as its own lines. */
export function parseTranscript(content: string): { title: string | undefined; lines: Line[] } {
  const lines: Line[] = [];
  let title: string | undefined;
  let section = '';
  for (const raw of content.replaceAll(/\r\n?/g, '\n').replace(FRONT_MATTER, '').split('\n')) {
    const line = raw.replaceAll(/\s+/g, ' ').trim();
    const [, level, heading] = /^(#{1,6}) (.*)/.exec(line) ?? [];
    if (heading !== undefined) {
      if (level === '#') title ??= heading;
      section = heading.toLowerCase();
    } else if (line !== '' && section !== 'chapters' && !NOT_CONTENT.test(line)) {
      const [label = '', timed, untimed] = SPEECH.exec(line) ?? [];
      const [marker = '', box] = LIST_ITEM.exec(line) ?? [];
      const text = line
        .slice(label.length + marker.length)
        .replaceAll('**', '')
        .trim();
      lines.push({ text, section, speaker: timed ?? untimed, isTicked: box === undefined ? undefined : box !== ' ' });
    }
  }
  return { title, lines };
}
