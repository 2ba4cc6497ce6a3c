import { detach } from '../lines.ts';
import type { Language, SymbolKind } from './languages.ts';

const LONGEST_PARSED = 400;
const MOST_SYMBOLS = 100_000;
const MOST_IMPORTS = 200;
const LONGEST_NAME = 120;
const CLOSERS: Readonly<Record<string, string>> = { '/*': '*/' };

const EXPORT = /^(?:export|pub|public)\b|^(?:module\.)?exports\b/;
const MAIN_GUARD = /^if\b.*(?:__name__ *== *|require\.main *===|import\.meta\.main|__FILE__ *==)/;
const ROUTE = /^@?(?:app|router|server|api|bp)\.(get|post|put|patch|delete|route|listen)\(\s*(?:["'`]([^"'`]*))?/;

export interface CodeSymbol {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly line: number;
  end_line: number;
}

export interface EntryPoint {
  readonly name: string;
  readonly kind: 'main' | 'route' | 'export';
  readonly line: number;
}

/** Finds what a source file declares, a line at a time. Indentation tells where a declaration ends. */
export class Outline {
  readonly symbols: CodeSymbol[] = [];
  readonly entryPoints: EntryPoint[] = [];
  readonly imports = new Set<string>();
  readonly counts = new Map<SymbolKind, number>();
  lines = 0;
  /** Lines too long to be written by hand, as in minified code. */
  unparsedLines = 0;
  #open: { readonly symbol: CodeSymbol; readonly indent: number }[] = [];
  /** What ends the comment or string that the last line left open. */
  #closer?: string;

  constructor(private readonly language: Language) {}

  read(line: string): void {
    this.lines++;
    const beganInText = this.#closer !== undefined;
    const code = line.length > LONGEST_PARSED && !beganInText ? '' : this.#withoutNoise(line).trim();
    if (line.length > LONGEST_PARSED) this.unparsedLines++;
    if (code === '' || beganInText) return;

    const indent = line.length - line.trimStart().length;
    // A bracket on a line of its own still belongs to the declaration at its indent, and a closing brace ends it.
    const reach = /^(?:[)\]{}]|end\b)/.test(code) ? indent + 1 : indent;
    if (!this.language.outdented?.test(code)) this.#open = this.#open.filter((open) => open.indent < reach);
    for (const { symbol } of this.#open) symbol.end_line = this.lines;
    if (/^\};?$/.test(code)) this.#open = this.#open.filter((open) => open.indent < indent);
    this.#declare(code, indent);
    this.#findEntrances(line.trim(), code);
  }

  #withoutNoise(line: string): string {
    const { noise } = this.language;
    if (!noise) return line;
    let code = '';
    let position = 0;
    while (position < line.length) {
      if (this.#closer !== undefined) {
        const end = line.replaceAll(/\\./g, '  ').indexOf(this.#closer, position);
        if (end === -1 || line.length > LONGEST_PARSED * 10) return code;
        position = end + this.#closer.length;
        this.#closer = undefined;
      }
      noise.lastIndex = position;
      const match = noise.exec(line);
      if (!match) break;
      code += line.slice(position, match.index);
      position = noise.lastIndex;
      this.#closer = match[1] && (CLOSERS[match[1]] ?? match[1]);
    }
    return code + line.slice(position);
  }

  #declare(code: string, indent: number): void {
    const parent = this.#open.at(-1)?.symbol;
    const isMember = parent?.kind === 'class' || parent?.kind === 'type';
    for (const [declared, pattern] of this.language.symbols) {
      if (
        (declared === 'method' && parent?.kind !== 'class') ||
        (declared === 'variable' && indent > 0 && !(isMember && /\b(?:static|const) /.test(code)))
      )
        continue;
      const own = pattern.exec(code)?.[1];
      if (own === undefined) continue;
      const kind = declared === 'function' && isMember ? 'method' : declared;
      const name = detach((isMember ? `${parent.name}.${own}` : own).slice(0, LONGEST_NAME));
      const symbol = { name, kind, line: this.lines, end_line: this.lines };
      this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
      if (!/^#|[;}]$/.test(code) || kind === 'method') this.#open.push({ symbol, indent });
      if (this.symbols.length < MOST_SYMBOLS) this.symbols.push(symbol);
      if (/^main$/i.test(own) && (kind === 'function' || kind === 'method')) this.#enter(name, 'main');
      else if (indent === 0 && EXPORT.test(code)) this.#enter(name, 'export');
      return;
    }
    if (indent === 0 && /^(?:export (?:default|\{)|(?:module\.)?exports\b)/.test(code))
      this.#enter(code.replace(/ *[=({;].*/, ''), 'export');
  }

  #findEntrances(written: string, code: string): void {
    const module = this.language.imports?.exec(written)?.[1];
    if (module !== undefined && this.imports.size < MOST_IMPORTS) this.imports.add(detach(module));
    if (MAIN_GUARD.test(code)) this.#enter('when run as a script', 'main');
    const [, verb, route = ''] = ROUTE.exec(written) ?? [];
    if (verb !== undefined) this.#enter(`${verb} ${route}`.trim(), verb === 'listen' ? 'main' : 'route');
  }

  #enter(name: string, kind: EntryPoint['kind']): void {
    if (this.entryPoints.length < MOST_SYMBOLS)
      this.entryPoints.push({ name: detach(name.slice(0, LONGEST_NAME)), kind, line: this.lines });
  }
}
