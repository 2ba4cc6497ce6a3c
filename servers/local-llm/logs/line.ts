import { readHeader, type Severity } from './header.ts';
import { type Template, templateOf } from './template.ts';

/** The part that a line can play in a stack trace. */
export type Role = 'frame' | 'cause' | 'traceback' | 'exception' | 'indented' | 'call' | 'plain';

const FRAME =
  /(?:^|\s)at (?:async |new )?[^\s(]+ ?\(.*(?::0|Native Method|Unknown Source|<anonymous>)\)|^\s+at \S|\sFile "[^"]*", line 0|^\s*\.\.\. 0 (?:more|common)|^\s+from \S+:0|^#0 |^goroutine 0 \[|^stack ?(?:back)?trace:$|During handling of the above|The above exception was/i;
const FURTHER_DETAIL = /\b(?:DETAIL|HINT|STATEMENT|CONTEXT): {2}/;
const EXCEPTION =
  /^(?:Exception in thread "[^"]*" |Uncaught |Unhandled exception\. )?[\w.$]*(?:Error|Exception|Throwable|Interrupt)(?: \[\w+\])?(?::|$)/;
const CALL = /^(?:\S+\(.*\)|created by \S.*|[}\]])$/;
const TROUBLE =
  /(?<!\b(?:0|no|without) )\b(?:error|exception|fail(?:s|ed|ure)?|fatal|panic(?:ked)?|crash(?:ed)?|segfault|segmentation fault|denied|refused|timed out|unable to|cannot|could not|not found|out of memory)\b|[a-z](?:Error|Exception)\b|\bERR!/i;

function roleOf(skeleton: string, message: string, isLogged: boolean): Role {
  if (FRAME.test(skeleton) || FURTHER_DETAIL.test(skeleton)) return 'frame';
  if (/^(?:Caused by|Suppressed):/.test(message)) return 'cause';
  if (message.startsWith('Traceback (most recent')) return 'traceback';
  if (EXCEPTION.test(skeleton)) return 'exception';
  if (/^\s/.test(skeleton) && !isLogged) return 'indented';
  return CALL.test(skeleton) ? 'call' : 'plain';
}

function guessSeverity(message: string): Severity {
  if (TROUBLE.test(message)) return 'error';
  return /warn(?:ing)?\b|deprecat/i.test(message) ? 'warning' : 'info';
}

/** Everything that follows from a line's skeleton, worked out once for all the lines that share it. */
export class LineKind {
  readonly role: Role;
  readonly severity: Severity;
  /** It begins with a logger's fields, such as a time or a level. */
  readonly hasHeader: boolean;
  /** At the margin, or after the header. */
  readonly isIndented: boolean;
  readonly source?: string;
  readonly #message: string;
  #template?: Template;
  #key?: string;

  constructor(skeleton: string) {
    const { message, source, severity } = readHeader(skeleton);
    this.role = roleOf(skeleton, message, severity !== undefined || skeleton.slice(0, 40).includes('0:0:0'));
    const isException = this.role === 'exception';
    this.severity = isException || this.role === 'traceback' ? 'error' : (severity ?? guessSeverity(message));
    this.hasHeader = !isException && message.length < skeleton.trim().length;
    this.isIndented = /^\s/.test(skeleton) || skeleton.endsWith(`   ${message}`);
    this.source = source;
    this.#message = isException ? skeleton : message;
  }

  /** Made on first use, since most lines are below the level that was asked for. */
  get template(): Template {
    return (this.#template ??= templateOf(this.#message));
  }

  get key(): string {
    return (this.#key ??= `${this.severity}\n${this.template.words.join(' ')}`);
  }
}
