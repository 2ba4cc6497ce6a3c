import { stripVTControlCharacters } from 'node:util';
import { detach } from '../lines.ts';
import { fromJson, withPlainLevel } from './formats.ts';
import { LineKind } from './line.ts';
import { skeletonOf } from './template.ts';

const LONGEST_MESSAGE = 600;
const REMEMBERED_CHARACTERS = 200_000;
const MISSES_PER_REMEMBERED = 16;
const MOST_TRACE_LINES = 400;

/** One thing that happened: a line, and the stack trace under it. */
export interface Entry {
  readonly line: number;
  readonly text: string;
  readonly kind: LineKind;
  readonly trace: string[];
  /** The last exception that the trace names, which is usually the cause. */
  cause?: { readonly kind: LineKind; readonly text: string };
  /** The opening of a Python traceback, until its first line that is not indented has named the exception. */
  traceback?: LineKind;
  /** Trace lines dropped from the middle, as in an endless recursion. */
  dropped: number;
}

function withoutControls(line: string): string {
  const text = line.includes('\0') ? line.replaceAll('\0', '') : line;
  return text.includes('\u001B') ? stripVTControlCharacters(text) : text;
}

function continues(entry: Entry, { role, hasHeader, isIndented }: LineKind): boolean {
  const hasTrace = entry.trace.length > 0;
  const isTrouble = entry.kind.severity !== 'info';
  if (role === 'frame' || role === 'cause') return true;
  // The journal and Docker put their header on every line of a traceback.
  if (entry.traceback && (!hasHeader || isIndented || entry.traceback.hasHeader)) return true;
  if (role === 'indented') return hasTrace || isTrouble;
  if (role === 'call') return hasTrace && !hasHeader;
  if (role === 'traceback' && /above exception/.test(entry.trace.at(-1) ?? '')) return true;
  return role !== 'plain' && isTrouble && entry.kind.hasHeader && !hasTrace;
}

/** Turns lines into entries. It holds one entry at a time, so a log of any size can pass through. */
export class EntryReader {
  lines = 0;
  #entry?: Entry;
  #remembered = 0;
  #misses = 0;
  readonly #kinds = new Map<string, LineKind>();

  constructor(private readonly onEntry: (entry: Entry) => void) {}

  read(line: string): void {
    this.lines++;
    const text = fromJson(withoutControls(line));
    if (text.includes('\n')) for (const part of text.split('\n')) this.#add(part);
    else this.#add(text);
  }

  end(): void {
    if (this.#entry) this.onEntry(this.#entry);
    this.#entry = undefined;
  }

  #add(whole: string): void {
    const cut = whole.length > LONGEST_MESSAGE ? whole.lastIndexOf(' ', LONGEST_MESSAGE) : whole.length;
    const text = whole.slice(0, cut > 0 ? cut : LONGEST_MESSAGE).trimEnd();
    if (text === '') return;
    const kind = this.#kindOf(text);
    const entry = this.#entry;
    const traceback = kind.role === 'traceback' ? kind : undefined;
    if (!entry || !continues(entry, kind)) {
      this.end();
      this.#entry = { line: this.lines, text, kind, trace: [], traceback, dropped: 0 };
      return;
    }
    const endsTraceback = entry.traceback !== undefined && kind.role !== 'frame' && !kind.isIndented;
    if (endsTraceback || kind.role === 'exception' || kind.role === 'cause') entry.cause = { kind, text };
    if (traceback || endsTraceback) entry.traceback = traceback;
    if (entry.trace.push(text) <= MOST_TRACE_LINES) return;
    entry.trace.splice(MOST_TRACE_LINES / 2, 1);
    entry.dropped++;
  }

  #kindOf(text: string): LineKind {
    const skeleton = skeletonOf(withPlainLevel(text));
    const known = this.#kinds.get(skeleton);
    if (known) return known;
    const copy = detach(skeleton);
    const kind = new LineKind(copy);
    // A common kind soon gets its turn, and lines that never repeat leave less for the garbage collector.
    if (++this.#misses % MISSES_PER_REMEMBERED !== 0) return kind;
    this.#remembered += copy.length;
    if (this.#remembered > REMEMBERED_CHARACTERS) {
      this.#kinds.clear();
      this.#remembered = 0;
    }
    this.#kinds.set(copy, kind);
    return kind;
  }
}

export function traceText({ trace, dropped }: Entry): string {
  const gap = `… ${dropped} more lines`;
  return (dropped === 0 ? trace : trace.toSpliced(MOST_TRACE_LINES / 2, 0, gap)).join('\n');
}
