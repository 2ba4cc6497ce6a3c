import { FAILSAFE_SCHEMA, load } from 'js-yaml';

const FRONT_MATTER = /^\s{0,10}---[ \t]*\n((?:[^]{0,20000}?\n)??)(?:---|\.\.\.)[ \t]*(?:\n+|$)/;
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
  const mapping = yaml === undefined ? undefined : parseMapping(yaml);
  if (block === undefined || !mapping) return { properties: new Map(), body: text };
  const properties = Object.entries(mapping).map(([name, value]) => [name.toLowerCase(), texts(value)] as const);
  return { properties: new Map(properties), body: text.slice(block.length) };
}

function parseMapping(yaml: string): object | undefined {
  if (yaml.trim() === '') return {};
  try {
    // Under this schema every value is text, so the title 1984 or 2027-03-05 stays as it was typed.
    const parsed = load(quoteLooseValues(yaml), { schema: FAILSAFE_SCHEMA, json: true });
    return typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** People write `title: Plan: part 2` and `tags: #a #b`, which YAML takes for an error and a comment. */
function quoteLooseValues(yaml: string): string {
  return yaml
    .replace(/^(tags?: +)\[(#.*)\]$/im, '$1$2')
    .replaceAll(/^(\w[\w -]{0,80}: +| *- +(?=#))([#@].*|[\p{L}\p{N}].*)$/gmu, (line, lead: string, value: string) =>
      /^[#@]|: | #\S/.test(value) ? lead + JSON.stringify(value.trim()) : line,
    );
}

// One level deep and bounded, since aliases let a few lines of YAML stand for a huge value.
function texts(value: unknown): string[] {
  const items: unknown[] = typeof value === 'object' && value !== null ? Object.values(value) : [value];
  return items
    .slice(0, MOST_VALUES)
    .flatMap((item) => (typeof item === 'string' ? item.slice(0, LONGEST_VALUE).trim() || [] : []));
}
