import { type ReactNode, useEffect, useRef } from 'react';
import type { Entry } from '#servers/knowledge-base/entries.ts';
import { highlight, wholeWords } from '#ui/highlight.ts';
import { Markdown } from '#ui/markdown.tsx';
import styles from './knowledge.module.css';
import { fromObsidian, withoutTitle } from './text.ts';

interface EntryTextProps {
  readonly entry: Entry;
  /** The words that the search found, as the entry spells them. */
  readonly matches: readonly string[];
}

/** An entry's text, with the search's words marked and the best place for them in view. */
export function EntryText({ entry, matches }: EntryTextProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    return element.current && matches.length > 0 ? highlight(element.current, wholeWords(matches)) : undefined;
  }, [matches]);

  const isPlain = entry.read_only && /\.(?:txt|pdf)$/i.test(entry.source_path ?? '');
  return (
    <div ref={element} data-searched>
      {isPlain ? (
        <p className={styles.plain}>{entry.content}</p>
      ) : (
        <Markdown>{fromObsidian(withoutTitle(entry.content, entry.title))}</Markdown>
      )}
    </div>
  );
}
