import { isAllValues } from './template.ts';

export type Severity = 'error' | 'warning' | 'info';

/** A line's skeleton, split where the logger's own fields end and the program's message begins. */
export interface Header {
  readonly message: string;
  /** The level that the line states, if it states one. */
  readonly severity?: Severity;
  /** The logger, thread or process. */
  readonly source?: string;
}

const ERROR_LEVELS = 'ERROR|ERR|FATAL|FTL|FAULT|SEVERE|CRITICAL|CRIT|PANIC|ALERT|EMERG';
const OTHER_LEVELS = 'WARNING|WARN|WRN|INFORMATION|INFO|INF|NOTICE|NOTE|LOG|DEFAULT|DEBUG|DBG|TRACE|VERBOSE';
const ERROR_LEVEL = new RegExp(`^(?:${ERROR_LEVELS}|E|F)$`, 'i');
const LEVEL = `(?<level>${ERROR_LEVELS}|${OTHER_LEVELS})`;

/** Whole headers with a host or a process in them, which could not be told from a message's words one at a time. */
const LAYOUTS = [
  // Syslog, with the old time and with the new.
  /^.{0,80}?\b[A-Z][a-z]{2} +0 0:0:0 \S+ (?<source>[^\s:[]+|[^:[]+(?=\[0))(?:\[0\])?(?: \([^)]*\))?: /,
  /^0-0-0:0:0\S* (?![A-Z]+ )\S+ (?<source>[^\s:[]+)\[0\]: /,
  // The `log show` command of macOS.
  /^\S+ \S+ +0 +(?<level>[A-Z][a-z]+) +0 +0 +0 +(?<source>[^:]+): /,
];

// "Alert sent" and "Error reading" open a sentence, so a single space after a level is not always enough.
const LEVELS = [
  new RegExp(String.raw`^[[<(]?(?:\w+:(?=\w+\]))?${LEVEL}(?: *[\]>):,!|]+| {2}|(?<=info|warn|warning|debug) )`, 'i'),
  new RegExp(`^${LEVEL} `),
  new RegExp(`^${LEVEL.toLowerCase()} (?=[A-Z])`),
  new RegExp(String.raw`^\[[^[\]]*0[ :]${LEVEL} *[ :](?<source>[^[\]]*)\]`),
];
const LEVEL_LETTER = /^(?<level>[VDIWEF])[ /](?<source>[^\s:(]+) *(?:\( *0\))?: /;
// Facility and host names may stand between the time and the level.
const LEVEL_FURTHER_ON = new RegExp(String.raw`^(?:(?=\S*0|[A-Z_]+ )\S+ +){0,9}?(?:\S+ +){0,2}?${LEVEL}[:! ]`);
const SOURCES = [/^\[(?<source>(?:[^[\]]|\[[^[\]]*\])*)\]:?/, /^(?<source>[^\s|]*) *\|/];
const LOGGER = /^(?<source>[A-Za-z][\w$-]*(?:\.[\w$-]+)+)(?<!Error|Exception)(?: ?:(?!\S)|(?= ))/;
const MARK_BEFORE_TIME = /^(?:0:)?[A-Z],? (?=.{0,20}0:0:0)/;

function severityOf(level: string): Severity {
  if (ERROR_LEVEL.test(level)) return 'error';
  return /^w/i.test(level) ? 'warning' : 'info';
}

/** Peels fields off the front of a skeleton for as long as they are of a kind that loggers put there. */
export function readHeader(skeleton: string): Header {
  let rest = skeleton.trim().replaceAll(/[^\S ]/g, (space) => (space === '\t' ? '  ' : ' '));
  let severity: Severity | undefined;
  let source: string | undefined;
  let hasBegun = false;
  let hasLogger = false;

  const take = (pattern: RegExp): boolean => {
    const match = pattern.exec(rest);
    if (!match || match[0].length === rest.length) return false;
    rest = rest.slice(match[0].length).trimStart();
    const { level, source: name } = match.groups ?? {};
    if (level !== undefined) severity = severityOf(level);
    if (name !== undefined && !isAllValues(name.replaceAll('.', ' '))) source = name.trim();
    return true;
  };
  const takeLevel = (pattern: RegExp): boolean => severity === undefined && take(pattern);
  const takeLogger = (): boolean => !hasLogger && (hasLogger = take(LOGGER));
  const takeValue = (): boolean => isAllValues(rest.slice(0, rest.indexOf(' '))) && take(/^\S+/);

  if (LAYOUTS.some(take)) LEVELS.some(takeLevel);
  else {
    while (
      LEVELS.some(takeLevel) ||
      SOURCES.some(take) ||
      (hasBegun ? takeLevel(LEVEL_LETTER) || takeLogger() : take(MARK_BEFORE_TIME)) ||
      takeValue() ||
      ((hasBegun || /^\S+ 0/.test(rest)) && takeLevel(LEVEL_FURTHER_ON))
    )
      hasBegun = true;
  }
  return { message: rest, severity, source };
}
