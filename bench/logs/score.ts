import { EntryReader } from '#servers/local-llm/logs/entries.ts';
import { type Group, Groups, keyOf } from '#servers/local-llm/logs/groups.ts';

/** The group of each text's first line, or none if the text was not read as exactly one entry. */
export function groupsOf(texts: readonly string[]): (Group | undefined)[] {
  const groups = new Groups();
  const keys = new Map<number, string>();
  const reader = new EntryReader((entry) => {
    groups.add(entry);
    keys.set(entry.line, keyOf(entry));
  });
  const spans = texts.map((text) =>
    text.split('\n').map((line) => {
      reader.read(line);
      return reader.lines;
    }),
  );
  reader.end();
  const byKey = new Map(groups.list().flatMap((group) => group.keys.map((key) => [key, group])));
  return spans.map(([first = 0, ...rest]) =>
    rest.some((line) => keys.has(line)) ? undefined : byKey.get(keys.get(first) ?? ''),
  );
}

/** An entry is right only if its group holds exactly the entries that share its label. */
export function groupingAccuracy(groups: readonly (Group | undefined)[], labels: readonly string[]): number {
  const right = [...new Set(labels)].flatMap((label) => {
    const [group, ...others] = groups.filter((_group, index) => labels[index] === label);
    return group?.count === others.length + 1 && others.every((other) => other === group) ? [group.count] : [];
  });
  return right.reduce((sum, count) => sum + count, 0) / labels.length;
}
