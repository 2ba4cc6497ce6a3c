import type { ReactNode } from 'react';
import { Button } from '#ui/button.tsx';
import { Keys, useShortcut } from '#ui/keys.tsx';
import styles from './review.module.css';

export const PASS = 3;

const GRADES = ['Blank', 'Wrong', 'Almost', 'Hard', 'Good', 'Easy'];

interface GradesProps {
  /** Days until the card is next due, by grade. */
  readonly intervals: readonly number[];
  readonly onGrade: (quality: number) => void;
}

export function Grades({ intervals, onGrade }: GradesProps): ReactNode {
  return (
    <fieldset aria-label="How well did you remember?" className={styles.grades}>
      {intervals.map((days, quality) => (
        <Grade key={GRADES[quality]} quality={quality} days={days} onPress={() => onGrade(quality)} />
      ))}
    </fieldset>
  );
}

function Grade({ quality, days, onPress }: { quality: number; days: number; onPress: () => void }): ReactNode {
  useShortcut(String(quality), onPress);
  return (
    <Button className={styles.grade} data-passes={quality >= PASS} onPress={onPress}>
      <span className={styles.gradeName}>
        <Keys keys={String(quality)} /> {GRADES[quality]}
      </span>
      <span className={styles.interval}>{formatInterval(days)}</span>
    </Button>
  );
}

function formatInterval(days: number): string {
  if (days < 100) return days === 1 ? '1 day' : `${days} days`;
  return days < 730 ? `${(days / 30.44).toFixed(1)} months` : `${(days / 365.25).toFixed(1)} years`;
}
