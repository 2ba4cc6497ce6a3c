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

const ERROR_LEVELS = 'ERROR|ERR|FATAL|SEVERE|CRITICAL|CRIT|PANIC|ALERT|EMERG';
const LEVELS = `${ERROR_LEVELS}|WARNING|WARN|WRN|INFO|INF|NOTICE|DEBUG|DBG|TRACE|VERBOSE`;
const ERROR_LEVEL = new RegExp(`^(?:${ERROR_LEVELS}|E|F)$`, 'i');

const SYSLOG = /^.{0,80}?\b[A-Z][a-z]{2} +0 0:0:0 \S+ ([^\s:[]+|[^:[]+(?=\[0))(?:\[0\])?(?: \([^)]*\))?: /;
const LEVEL = new RegExp(String.raw`^[[<(]?(?:\w+:(?=\w+\]))?(${LEVELS})\s*(?:[\]>):,!|]+|\s|$)`, 'i');
const LEVEL_LETTER = /^([VDIWEF])[ /]([^\s:(]+) *(?:\( *0\))?: /;
// Facility and host names may stand between the time and the level.
const LEVEL_FURTHER_ON = new RegExp(
  String.raw`^(?:(?=\S*0|[A-Z_]+ )\S+ +){0,9}?(?:\S+ +){0,2}?(${LEVELS})(?:[:!]| |$)`,
);
const BRACKETS = /^\[((?:[^[\]]|\[[^[\]]*\])*)\]:?/;
const COLUMN = /^([^\s|]*) *\|/;
const LOGGER = /^([A-Za-z][\w$-]*(?:\.[\w$-]+)+)(?<!Error|Exception)(?: ?:(?!\S)|(?= ))/;

function severityOf(level: string): Severity {
  if (ERROR_LEVEL.test(level)) return 'error';
  return /^w/i.test(level) ? 'warning' : 'info';
}

/** Peels fields off the front of a skeleton for as long as they are of a kind that loggers put there. */
export function readHeader(skeleton: string): Header {
  let rest = skeleton.trim().replaceAll(/[^\S ]/g, ' ');
  let severity: Severity | undefined;
  let source: string | undefined;
  let hasBegun = false;
  let hasLogger = false;

  const take = (pattern: RegExp): RegExpExecArray | undefined => {
    const match = pattern.exec(rest) ?? undefined;
    if (!match || match[0].length === rest.length) return undefined;
    rest = rest.slice(match[0].length).trimStart();
    return match;
  };
  const takeLevel = (pattern: RegExp): boolean => {
    const [, level, tag] = (severity === undefined && take(pattern)) || [];
    if (level !== undefined) [severity, source] = [severityOf(level), tag ?? source];
    return level !== undefined;
  };
  const takeSource = (pattern: RegExp): boolean => {
    const name = take(pattern)?.[1];
    if (name !== undefined && !isAllValues(name)) source = name.trim();
    return name !== undefined;
  };
  const takeLogger = (): boolean => !hasLogger && (hasLogger = takeSource(LOGGER));
  const takeValue = (): boolean => isAllValues(rest.split(' ', 1).join()) && take(/^\S+/) !== undefined;

  hasLogger = takeSource(SYSLOG);
  if (hasLogger) takeLevel(LEVEL);
  else {
    while (
      takeLevel(LEVEL) ||
      takeSource(BRACKETS) ||
      takeSource(COLUMN) ||
      (hasBegun && (takeLevel(LEVEL_LETTER) || takeLogger())) ||
      takeValue() ||
      ((hasBegun || /^\S+ 0/.test(rest)) && takeLevel(LEVEL_FURTHER_ON))
    )
      hasBegun = true;
  }
  return { message: rest, severity, source };
}
