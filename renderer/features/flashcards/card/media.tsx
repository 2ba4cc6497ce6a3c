import { queryOptions, useQuery } from '@tanstack/react-query';
import { ImageOff, Volume2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { queryClient } from '#api/cache.ts';
import { callTool } from '#api/tools.ts';
import { IconButton } from '#ui/button.tsx';
import { Badge } from '#ui/label.tsx';
import styles from './card.module.css';

const KEPT_FOR_MS = 30_000;

/** A file as a `data:` address. A name never changes its content, so it is read once. */
function mediaQuery(name: string): ReturnType<typeof queryOptions<string>> {
  return queryOptions<string>({
    queryKey: ['card media', name],
    staleTime: 'static',
    gcTime: KEPT_FOR_MS,
    async queryFn() {
      let part = (await callTool('flashcards', 'get_media', { name })).result;
      let address = `data:${part.type};base64,${part.base64}`;
      while (part.next_start !== undefined) {
        part = (await callTool('flashcards', 'get_media', { name, start: part.next_start })).result;
        address += part.base64;
      }
      return address;
    },
  });
}

export function Media({ name, alt }: { readonly name: string; readonly alt?: string }): ReactNode {
  const { data: address, isError } = useQuery(mediaQuery(name));
  if (isError) return <Badge icon={ImageOff}>Missing: {name}</Badge>;
  if (address === undefined) return undefined;
  if (address.startsWith('data:image')) return <img src={address} alt={alt || 'Picture'} className={styles.picture} />;
  // oxlint-disable-next-line jsx-a11y/media-has-caption -- the user's own file comes with none
  if (address.startsWith('data:video')) return <video src={address} controls className={styles.picture} />;
  return (
    <IconButton
      icon={Volume2}
      label="Play sound"
      variant="plain"
      preventFocusOnPress
      className={styles.sound}
      onPress={() => playSounds([name])}
    />
  );
}

/** Anki's `[sound:name]` as a Markdown link. */
export function linkSounds(markdown: string): string {
  return markdown.replaceAll(/\[sound:([^\][<>\n]+)\]/g, '![](<$1>)');
}

/** The files that a side names, in order. */
export function mediaIn(markdown: string): string[] {
  return [...linkSounds(markdown).matchAll(/!\[[^\][\n]*\]\(<?([^()<>:\n]+)>?\)/g)].map(([, name = '']) => name);
}

export function preloadMedia(names: readonly string[]): void {
  for (const name of names) void queryClient.prefetchQuery(mediaQuery(name));
}

let playing = new AbortController();

/** Plays the sounds among these files one after another, in place of whatever was playing. */
export function playSounds(names: readonly string[]): void {
  playing.abort();
  playing = new AbortController();
  void playInTurn(names, playing.signal);
}

async function playInTurn(names: readonly string[], signal: AbortSignal): Promise<void> {
  for (const name of names) {
    // A missing file says so on the card.
    const address = await queryClient.fetchQuery(mediaQuery(name)).catch(() => '');
    if (signal.aborted) return;
    if (!address.startsWith('data:audio')) continue;
    const audio = new Audio(address);
    signal.addEventListener('abort', () => audio.pause());
    await new Promise((resolve) => {
      audio.onpause = resolve;
      audio.play().catch(resolve);
    });
  }
}
