import {
  BookOpen,
  Database,
  FileText,
  Heart,
  History,
  Layers,
  ListChecks,
  type LucideIcon,
  MessageCircle,
  Plug,
  Server,
  Settings,
  Star,
  Stethoscope,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { type OnDemand, onDemand } from '#ui/on-demand.tsx';

export interface Screen {
  readonly title: string;
  readonly path: string;
  /** What the screen's routes may add to its path. */
  readonly parameter?: string;
  readonly icon: LucideIcon;
  readonly color?: string;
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
    icon: MessageCircle,
    color: 'var(--blue)',
    Page: page(() => import('#features/chat/page.tsx')),
  },
  {
    title: 'Planner',
    path: '/planner',
    parameter: 'projectId',
    icon: ListChecks,
    color: 'var(--green)',
    Page: page(() => import('#features/planner/page.tsx')),
  },
  {
    title: 'Health',
    path: '/health',
    icon: Heart,
    color: 'var(--pink)',
    Page: page(() => import('#features/health/page.tsx')),
  },
  {
    title: 'Knowledge',
    path: '/knowledge',
    parameter: 'id',
    icon: BookOpen,
    color: 'var(--teal)',
    Page: page(() => import('#features/knowledge/page.tsx')),
  },
  {
    title: 'Notes',
    path: '/notes',
    parameter: 'name',
    icon: FileText,
    color: 'var(--orange)',
    Page: page(() => import('#features/notes/page.tsx')),
  },
  {
    title: 'Flashcards',
    path: '/flashcards',
    parameter: 'deckId',
    icon: Layers,
    color: 'var(--purple)',
    Page: page(() => import('#features/flashcards/page.tsx')),
  },
  { title: 'Activity', path: '/activity', icon: History, Page: page(() => import('#features/activity/page.tsx')) },
];

export const setupScreens: readonly Screen[] = [
  { title: 'Install', path: '/install', icon: Plug, Page: page(() => import('#features/install/page.tsx')) },
  {
    title: 'Servers',
    path: '/servers',
    parameter: 'id',
    icon: Server,
    Page: page(() => import('#features/servers/page.tsx')),
  },
  { title: 'Data', path: '/data', icon: Database, Page: page(() => import('#features/data/page.tsx')) },
  { title: 'Doctor', path: '/doctor', icon: Stethoscope, Page: page(() => import('#features/doctor/page.tsx')) },
  { title: 'Settings', path: '/settings', icon: Settings, Page: page(() => import('#features/settings/page.tsx')) },
];

export const screens: readonly Screen[] = [...dailyScreens, ...setupScreens];
