import type { Clock } from '#kit/parse-day.ts';
import { nameKey } from '#kit/wording.ts';
import { PRIORITY_WORDS } from './fields.ts';
import { type Schedule, takeSchedule } from './schedule-phrase.ts';
import { PRIORITIES, type Priority } from './task.ts';

export interface TaskLine<Project> extends Schedule {
  readonly title: string;
  readonly priority?: Priority;
  readonly project?: Project;
}

// Text in quotation marks is one word, so nothing inside it is read as a date or a project.
const WORD = /["“][^"“”]*["”](?!\S)|\S+/g;
const MOST_NAME_WORDS = 12;

/** Reads "Pay rent friday !high #Home". Whatever is not understood stays in the title. */
export async function readTaskLine<Project extends { readonly name: string }>(
  line: string,
  projects: readonly Project[],
  clock: Clock,
): Promise<TaskLine<Project>> {
  const words: string[] = line.match(WORD) ?? [];
  const priorityAt = words.findLastIndex((word) => priorityOf(word) !== undefined);
  const priority = priorityAt === -1 ? undefined : priorityOf(words.splice(priorityAt, 1).join());
  const project = takeProject(words, projects);
  const { rest, ...schedule } = await takeSchedule(words, clock);
  if (rest.length > 0) return { title: rest.join(' '), priority, project, ...schedule };
  return { title: words.join(' '), priority, project };
}

function priorityOf(word: string): Priority | undefined {
  const name = /^!(\w+)$/.exec(word.toLowerCase())?.[1]?.replace(/^(?=\d$)/, 'p');
  if (name === undefined) return undefined;
  return PRIORITIES.find((known) => known.startsWith(name)) ?? new Map(Object.entries(PRIORITY_WORDS)).get(name);
}

/** Removes `#Yard Work`, `#yardwork` or, if only one project starts so, `#yard`. */
function takeProject<Project extends { readonly name: string }>(
  words: string[],
  projects: readonly Project[],
): Project | undefined {
  const keyed = projects.map((project) => ({ project, key: compact(project.name) }));
  for (const [start, word] of [...words.entries()].toReversed()) {
    if (!/^#./.test(word)) continue;
    for (let length = Math.min(MOST_NAME_WORDS, words.length - start); length > 0; length--) {
      const typed = words
        .slice(start, start + length)
        .join(' ')
        .slice(1);
      const project = matchProject(typed, keyed, length === 1);
      if (!project) continue;
      words.splice(start, length);
      return project;
    }
  }
  return undefined;
}

function matchProject<Project extends { readonly name: string }>(
  typed: string,
  keyed: readonly { project: Project; key: string }[],
  mayBePrefix: boolean,
): Project | undefined {
  const wanted = compact(typed);
  const same = keyed.filter(({ key }) => key === wanted);
  if (same.length > 0)
    return (same.find(({ project }) => nameKey(project.name) === nameKey(typed)) ?? same[0])?.project;
  // "Fix bug #2" is not meant for the project "2027 goals".
  const started = mayBePrefix && /\p{L}/u.test(wanted) ? keyed.filter(({ key }) => key.startsWith(wanted)) : [];
  return started.length === 1 ? started[0]?.project : undefined;
}

function compact(name: string): string {
  return nameKey(name).replaceAll(/(?<=.)[ _-](?=.)/g, '');
}
