import {
  BookOpen,
  Cpu,
  FileText,
  Globe,
  GraduationCap,
  Heart,
  Layers,
  ListChecks,
  type LucideIcon,
  MessageCircle,
  Radar,
} from 'lucide-react';

export interface Emblem {
  readonly icon: LucideIcon;
  readonly color?: string;
}

/** The icon and colour that stand for each kind of data, wherever it shows. */
export const emblems = {
  chat: { icon: MessageCircle, color: 'var(--blue)' },
  'local-planner': { icon: ListChecks, color: 'var(--green)' },
  'health-tracker': { icon: Heart, color: 'var(--pink)' },
  'knowledge-base': { icon: BookOpen, color: 'var(--teal)' },
  'web-research': { icon: FileText, color: 'var(--orange)' },
  flashcards: { icon: Layers, color: 'var(--purple)' },
  'web-tools': { icon: Globe },
  mercury: { icon: Radar },
  'local-llm': { icon: Cpu },
  'research-papers': { icon: GraduationCap },
} as const satisfies Record<string, Emblem>;
