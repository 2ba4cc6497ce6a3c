import { Database, History, Plug, Server, Settings, Star, Stethoscope } from 'lucide-react';
import type { ComponentType } from 'react';
import { type Emblem, emblems } from '#ui/emblems.ts';
import { type OnDemand, onDemand } from '#ui/on-demand.tsx';

export interface Screen extends Emblem {
  readonly title: string;
  readonly path: string;
  /** What the screen's routes may add to its path. */
  readonly parameter?: string;
  /** Other words by which the palette finds it. */
  readonly keywords?: string;
  readonly Page: OnDemand<object>;
}

function page(load: () => Promise<{ Page: ComponentType }>): OnDemand<object> {
  return onDemand<object>(async () => (await load()).Page);
}

/** The screens of the user's own data, in the order of the sidebar and of the number shortcuts. */
export const dailyScreens: readonly Screen[] = [
  {
    title: 'Today',
    path: '/today',
    icon: Star,
    color: 'var(--yellow)',
    Page: page(() => import('#features/today/page.tsx')),
  },
  {
    title: 'Chat',
    path: '/chat',
    parameter: 'id',
    ...emblems.chat,
    Page: page(() => import('#features/chat/page.tsx')),
  },
  {
    title: 'Planner',
    path: '/planner',
    keywords: 'tasks projects inbox',
    parameter: 'projectId',
    ...emblems['local-planner'],
    Page: page(() => import('#features/planner/page.tsx')),
  },
  {
    title: 'Health',
    path: '/health',
    keywords: 'habits workouts meals weight',
    ...emblems['health-tracker'],
    Page: page(() => import('#features/health/page.tsx')),
  },
  {
    title: 'Knowledge',
    path: '/knowledge',
    parameter: 'id',
    ...emblems['knowledge-base'],
    Page: page(() => import('#features/knowledge/page.tsx')),
  },
  {
    title: 'Notes',
    path: '/notes',
    parameter: 'name',
    ...emblems['web-research'],
    Page: page(() => import('#features/notes/page.tsx')),
  },
  {
    title: 'Flashcards',
    path: '/flashcards',
    parameter: 'deckId',
    ...emblems.flashcards,
    Page: page(() => import('#features/flashcards/page.tsx')),
  },
  {
    title: 'Activity',
    path: '/activity',
    keywords: 'history undo changes',
    icon: History,
    Page: page(() => import('#features/activity/page.tsx')),
  },
];

export const setupScreens: readonly Screen[] = [
  {
    title: 'Install',
    path: '/install',
    keywords: 'claude cursor clients',
    icon: Plug,
    Page: page(() => import('#features/install/page.tsx')),
  },
  {
    title: 'Servers',
    path: '/servers',
    keywords: 'tools logs folders keys',
    parameter: 'id',
    icon: Server,
    Page: page(() => import('#features/servers/page.tsx')),
  },
  {
    title: 'Data',
    path: '/data',
    keywords: 'import export backups restore',
    icon: Database,
    Page: page(() => import('#features/data/page.tsx')),
  },
  { title: 'Doctor', path: '/doctor', icon: Stethoscope, Page: page(() => import('#features/doctor/page.tsx')) },
  {
    title: 'Settings',
    path: '/settings',
    keywords: 'preferences ollama model units reminder shortcut',
    icon: Settings,
    Page: page(() => import('#features/settings/page.tsx')),
  },
];

export const screens: readonly Screen[] = [...dailyScreens, ...setupScreens];

export const WelcomePage: OnDemand<object> = page(() => import('#features/welcome/page.tsx'));
