import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const FUNCTION_WORDS = 'the of and to a in is that for it with as on was be by this are from or at not have but'.split(
  ' ',
);
const SYLLABLES = 'ba co di fe ga hu ki lo ma ne po qua ri sa tu ve wo xi yo zu bran clo dre fli gro pla stri'.split(
  ' ',
);
const ENDINGS = ['', '', '', '', 's', 'ed', 'ing', 'ment', 'ation', 'ly'];
const VOCABULARY = 50_000;
const NOTE_LENGTH = 1600;
const NOTES_PER_FOLDER = 500;

function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 2_654_435_761) >>> 0;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** The word of a rank in a made-up language, whose commonest words are English function words. */
export function word(rank: number): string {
  let made = '';
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    made += SYLLABLES[rest % SYLLABLES.length];
  return FUNCTION_WORDS[rank] ?? `${made}r${ENDINGS[rank % ENDINGS.length]}`;
}

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => word(rank));

/** Words follow Zipf's law, as in real text, so that some stand in most notes and most in few. */
export function sentence(seed: number, length: number): string {
  const random = seeded(seed);
  return Array.from({ length }, () => WORDS[Math.floor(VOCABULARY ** random()) - 1]).join(' ');
}

/** Markdown of about 1.6 KB. Every other note has front matter, and one in a hundred is ten times as long. */
export function note(index: number): string {
  const frontMatter =
    index % 2 === 0 ? `---\ntags: [topic-${index % 97}, area-${index % 7}]\ncreated: 2026-03-05\n---\n` : '';
  let text = `${frontMatter}# ${sentence(-index - 1, 5)}\n\n`;
  const length = NOTE_LENGTH * (index % 100 === 99 ? 10 : 1);
  for (let line = 0; text.length < length; line++)
    text += `${sentence(index * 1009 + line, 8 + (line % 11))}.${line % 4 === 3 ? '\n\n' : ' '}`;
  return text;
}

function notePath(folder: string, index: number): string {
  return path.join(folder, `part-${Math.floor(index / NOTES_PER_FOLDER)}`, `note-${index}.md`);
}

export function writeNotes(folder: string, count: number): string {
  for (let index = 0; index < count; index++) {
    const file = notePath(folder, index);
    if (index % NOTES_PER_FOLDER === 0) mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, note(index));
  }
  return folder;
}
