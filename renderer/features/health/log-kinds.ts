import { CircleCheck, Dumbbell, type LucideIcon, Scale, Utensils } from 'lucide-react';
import type { Option } from '#ui/select.tsx';
import type { Amount } from './measures.ts';
import type { Log } from './types.ts';

export interface LogKind {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly color: string;
  /** The text that names a log of this kind. */
  readonly title?: { readonly key: 'activity' | 'description'; readonly label: string; readonly example: string };
  readonly choice?: {
    readonly key: 'intensity' | 'meal_type';
    readonly label: string;
    readonly options: readonly Option<string>[];
  };
  readonly amounts: readonly Amount[];
}

export const AMOUNT_LABELS: Readonly<Record<Amount, string>> = {
  duration_minutes: 'Duration',
  distance_km: 'Distance',
  calories: 'Calories',
  protein_g: 'Protein',
  carbs_g: 'Carbs',
  fat_g: 'Fat',
  weight_kg: 'Weight',
  body_fat_pct: 'Body fat',
  waist_cm: 'Waist',
};

function options(...labels: string[]): Option<string>[] {
  return [{ value: '', label: 'Not set' }, ...labels.map((label) => ({ value: label.toLowerCase(), label }))];
}

export const LOG_KINDS: Readonly<Record<Log['type'], LogKind>> = {
  habit: { label: 'Habit', icon: CircleCheck, color: 'var(--green)', amounts: [] },
  workout: {
    label: 'Workout',
    icon: Dumbbell,
    color: 'var(--blue)',
    title: { key: 'activity', label: 'Activity', example: 'Run' },
    choice: { key: 'intensity', label: 'Intensity', options: options('Low', 'Moderate', 'High') },
    amounts: ['duration_minutes', 'distance_km', 'calories'],
  },
  meal: {
    label: 'Meal',
    icon: Utensils,
    color: 'var(--orange)',
    title: { key: 'description', label: 'What you ate', example: 'Oatmeal with banana' },
    choice: { key: 'meal_type', label: 'Meal', options: options('Breakfast', 'Lunch', 'Dinner', 'Snack', 'Other') },
    amounts: ['calories', 'protein_g', 'carbs_g', 'fat_g'],
  },
  measurement: {
    label: 'Measurement',
    icon: Scale,
    color: 'var(--purple)',
    amounts: ['weight_kg', 'body_fat_pct', 'waist_cm'],
  },
};
