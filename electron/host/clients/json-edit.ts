import { createScanner, getNodeValue, type Node, parseTree } from 'jsonc-parser';

/*
 * Edits to JSON with comments that touch no byte outside the property in question. The parser's own `modify`
 * reformats the neighbouring lines. A new property goes first in its object, where it needs no comma on a line
 * that is someone else's. The text must parse, with an object at each step of the path.
 */

type Path = readonly [string, ...string[]];

function treeOf(text: string): Node | undefined {
  return parseTree(text.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true });
}

// Of two equal keys, the last is the one that clients read.
function propertyOf(object: Node | undefined, key: string): Node | undefined {
  return object?.children?.findLast((property) => property.children?.[0]?.value === key);
}

function nodeAt(root: Node | undefined, path: readonly string[]): Node | undefined {
  return path.reduce((node, key) => propertyOf(node, key)?.children?.[1], root);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, inserted: string = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function lineBreakOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** What precedes `offset` on its line. */
function lineBefore(text: string, offset: number): string {
  return text.slice(Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1, offset);
}

function indentAt(text: string, node: Node): string {
  return /^[ \t]*/.exec(lineBefore(text, node.offset))?.[0] ?? '';
}

/** The first line break between `start` and `end` that is not inside a comment. */
function firstLineBreak(text: string, start: number, end: number): number | undefined {
  const scanner = createScanner(text);
  scanner.setPosition(start);
  while (scanner.getPosition() < end) {
    if (/[\r\n]/.test(text.charAt(scanner.getPosition()))) return scanner.getPosition();
    scanner.scan();
  }
  return undefined;
}

/** Where the comma that follows `node` is, if one does. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function insertFirst(text: string, root: Node, object: Node, key: string, value: unknown): string {
  const [first] = object.children ?? [];
  const inside = object.offset + 1;
  const breakAt = firstLineBreak(text, inside, first?.offset ?? endOf(object));
  if (first && breakAt === undefined)
    return splice(text, inside, inside, `${JSON.stringify(key)}:${JSON.stringify(value)},`);

  const lineBreak = lineBreakOf(text);
  const step = indentAt(text, root.children?.[0] ?? root) || '  ';
  const outer = indentAt(text, object);
  const indent = first ? indentAt(text, first) : outer + step;
  const lines = `\n${JSON.stringify(key)}: ${JSON.stringify(value, undefined, step)}`.replaceAll(
    '\n',
    lineBreak + indent,
  );
  return breakAt === undefined
    ? splice(text, inside, inside, lines + lineBreak + outer)
    : splice(text, breakAt, breakAt, first ? `${lines},` : lines);
}

export function valueAt(text: string, path: readonly string[]): unknown {
  const node = nodeAt(treeOf(text), path);
  return node && getNodeValue(node);
}

/** Sets a value, making the objects on its path that are missing. */
export function setProperty(text: string, [key, ...rest]: Path, value: unknown, above: readonly string[] = []): string {
  const root = treeOf(text);
  const object = nodeAt(root, above);
  if (!root || !object) {
    const lineBreak = lineBreakOf(text);
    const afterComments = /^\uFEFF?$|[\r\n]$/.test(text) ? text : text + lineBreak;
    return setProperty(`${afterComments}{}${lineBreak}`, [key, ...rest], value);
  }
  const present = nodeAt(object, [key]);
  const [next, ...deeper] = rest;
  if (present?.type === 'object' && next !== undefined)
    return setProperty(text, [next, ...deeper], value, [...above, key]);
  const nested = rest.reduceRight((inner, name) => ({ [name]: inner }), value);
  return present
    ? splice(text, present.offset, endOf(present), JSON.stringify(nested))
    : insertFirst(text, root, object, key, nested);
}

/** Removes a property with its comma, and its line if it has that to itself. Comments around it stay. */
export function removeProperty(text: string, above: readonly string[], key: string): string {
  const object = nodeAt(treeOf(text), above);
  const property = propertyOf(object, key);
  if (!object?.children || !property) return text;
  const ownComma = commaAfter(text, property);
  const previous = object.children[object.children.indexOf(property) - 1];
  const commaBefore = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;

  const rest = (ownComma === undefined ? text : splice(text, ownComma, ownComma + 1)).slice(endOf(property));
  const lead = lineBefore(text, property.offset);
  let kept = text.slice(0, property.offset);
  if (lead.trim() === '' && /^[\r\n]/.test(rest))
    kept = kept.slice(0, kept.length - lead.length - (kept.endsWith(`\r\n${lead}`) ? 2 : 1));
  return (commaBefore === undefined ? kept : splice(kept, commaBefore, commaBefore + 1)) + rest;
}

/** Whether the value at `path` is an object that holds nothing, not even a comment. */
export function isBareObject(text: string, path: Path): boolean {
  const node = nodeAt(treeOf(text), path);
  return node !== undefined && /^\{\s*\}$/.test(text.slice(node.offset, endOf(node)));
}

/**
 * Lets `edit` work inside one top-level object, which is made if it is missing. It gets a document of that property
 * alone, because each edit parses its whole text, and the rest of a config can be megabytes.
 */
export function editWithin(text: string, key: string, edit: (excerpt: string) => string): string {
  const property = propertyOf(treeOf(text), key);
  if (property?.children?.[1]?.type !== 'object') return editWithin(setProperty(text, [key], {}), key, edit);
  const opening = `{${lineBreakOf(text)}${indentAt(text, property)}`;
  const edited = edit(`${opening}${text.slice(property.offset, endOf(property))}}`);
  return splice(text, property.offset, endOf(property), edited.slice(opening.length, -1));
}
