import { clsx } from 'clsx';
import { Flag, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '#ui/button.tsx';
import { Keys, useShortcut } from '#ui/keys.tsx';
import { Badge } from '#ui/label.tsx';
import { Muted, Row } from '#ui/layout.tsx';
import { mediaIn, playSounds, preloadMedia } from '../card/media.tsx';
import { Side } from '../card/side.tsx';
import { Grades } from './grades.tsx';
import styles from './review.module.css';
import type { StudyCard } from './sitting.ts';

/** Past this many characters, a card reads better as a page than as a prompt. */
const LONG_CARD = 280;

interface QuestionProps {
  readonly card: StudyCard;
  readonly onGrade: (quality: number, seconds: number) => void;
}

/** One asking of one card. Give it a new key for the next. */
export function Question({ card, onGrade }: QuestionProps): ReactNode {
  const [isRevealed, setRevealed] = useState(false);
  const [shownAt] = useState(() => performance.now());
  const answer = useRef<HTMLElement>(null);
  const spoken = isRevealed ? card.back : card.front;

  useEffect(() => preloadMedia(mediaIn(card.back)), [card.back]);
  useEffect(() => {
    playSounds(mediaIn(spoken));
    return () => playSounds([]);
  }, [spoken]);
  useEffect(() => {
    if (isRevealed) answer.current?.scrollIntoView({ block: 'nearest' });
  }, [isRevealed]);
  useShortcut('Space', () => setRevealed(true));
  useShortcut('Enter', () => setRevealed(true));
  useShortcut('r', () => playSounds(mediaIn(isRevealed ? card.front + card.back : card.front)));

  const showsFront = !isRevealed || card.kind !== 'cloze';
  return (
    <>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a long card must scroll by keyboard */}
      <div className={styles.stage} tabIndex={0}>
        <Row justify="center" className={styles.origin}>
          <Muted>{card.deck.replaceAll('::', ' › ')}</Muted>
          {card.state !== 'review' && <Badge tone="accent">New</Badge>}
          {card.failed_on !== null && <Badge icon={RotateCcw}>Again</Badge>}
          {card.flagged === 1 && (
            <Badge tone="warning" icon={Flag}>
              Flagged
            </Badge>
          )}
        </Row>
        {showsFront && (
          <section aria-label="Question" className={clsx(styles.side, card.front.length > LONG_CARD && styles.long)}>
            <Side text={card.front} html={card.front_html} />
          </section>
        )}
        {isRevealed && (
          <section
            ref={answer}
            aria-label="Answer"
            className={clsx(styles.side, (showsFront ? card.back : card.front).length > LONG_CARD && styles.long)}
          >
            <Side text={card.back} html={card.back_html} />
            {card.notes && (
              <div className={styles.notes}>
                <Side text={card.notes} />
              </div>
            )}
          </section>
        )}
      </div>
      <div className={styles.footer}>
        {isRevealed ? (
          <Grades
            intervals={card.intervals}
            onGrade={(quality) => onGrade(quality, (performance.now() - shownAt) / 1000)}
          />
        ) : (
          <Button size="large" className={styles.reveal} onPress={() => setRevealed(true)}>
            Show answer <Keys keys="Space" />
          </Button>
        )}
      </div>
    </>
  );
}
