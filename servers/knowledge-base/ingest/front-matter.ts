import { FAILSAFE_SCHEMA, load } from 'js-yaml';

const FRONT_MATTER = /^\s{0,10}---[ \t]*\n((?:[^]{0,20000}?\n)??)(?:---|\.\.\.)[ \t]*(?:\n+|$)/;
const PROPERTY = /^([\p{L}\p{N}_][^:\n]{0,80}):(?:\s|$)/u;
const MOST_VALUES = 200;
const LONGEST_VALUE = 2000;

export interface Split {
  /** The values of each property as written, by its name in lower case. */
  readonly properties: ReadonlyMap<string, readonly string[]>;
  readonly body: string;
}

/** A block that is not a YAML mapping stays part of the text, so that nothing is lost. */
export function splitFrontMatter(text: string): Split {
  const [block, yaml] = FRONT_MATTER.exec(text) ?? [];
  const mapping = yaml === undefined ? undefined : parseProperties(yaml);
  if (block === undefined || !mapping) return { properties: new Map(), body: text };
  const properties = Object.entries(mapping).map(([name, value]) => [name.toLowerCase(), texts(value)] as const);
  return { properties: new Map(properties), body: text.slice(block.length) };
}

/** People write `title: Plan: part 2` and `see: [[A]], [[B]]`. What is not YAML is taken as typed, and spoils nothing else. */
function parseProperties(yaml: string): object | undefined {
  if (yaml.trim() === '') return {};
  const repaired = quoteHashes(yaml.replaceAll(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)));
  const whole = parseMapping(repaired);
  if (whole) return whole;
  const properties: [string, unknown][] = [];
  for (const lines of repaired.trim().split(/\n(?=[^\s#-])/)) {
    const [opening, name] = PROPERTY.exec(lines) ?? [];
    if (opening === undefined || name === undefined) return undefined;
    properties.push(...Object.entries(parseMapping(lines) ?? { [name]: lines.slice(opening.length) }));
  }
  return Object.fromEntries(properties);
}

function parseMapping(yaml: string): object | undefined {
  try {
    // Under this schema every value is text, so the title 1984 or 2027-03-05 stays as it was typed.
    const parsed = load(yaml, { schema: FAILSAFE_SCHEMA, json: true });
    return typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** YAML takes `tags: #a #b` and the end of `title: Issue #4` for comments. */
function quoteHashes(yaml: string): string {
  return yaml
    .replace(/^(tags?: +)\[(#.*)\]$/im, '$1$2')
    .replaceAll(/^(\w[\w -]{0,80}: +| *- +(?=#))([#\p{L}\p{N}].*)$/gmu, (line, lead: string, value: string) =>
      /^#| #\S/.test(value) ? lead + JSON.stringify(value.trim()) : line,
    );
}

// Two levels deep, which is what `[[Note]]` is to YAML, and bounded, since aliases let a few lines stand for a huge value.
function texts(value: unknown): string[] {
  const items: unknown[] = [];
  for (const part of parts(value)) if (items.length < MOST_VALUES) items.push(...parts(part));
  return items.flatMap((item) => (typeof item === 'string' ? item.slice(0, LONGEST_VALUE).trim() || [] : []));
}

function parts(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null ? Object.values(value).slice(0, MOST_VALUES) : [value];
}
