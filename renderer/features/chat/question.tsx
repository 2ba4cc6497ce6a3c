import { type ReactNode, useId } from 'react';
import { useHostMutation } from '#api/host.ts';
import type { Question } from '#host/chat/conversation.ts';
import { Button } from '#ui/button.tsx';
import { Muted, Row } from '#ui/layout.tsx';
import { Markdown } from '#ui/markdown.tsx';
import styles from './turn.module.css';

const GRADES = ['Blackout', 'Wrong', 'Almost', 'Hard', 'Good', 'Easy'];

interface QuestionCardProps {
  readonly conversationId: string;
  readonly index: number;
  readonly question: Question;
}

/** It never takes the focus, or a key meant for the message box could approve a delete. */
export function QuestionCard({ conversationId, index, question }: QuestionCardProps): ReactNode {
  const labelId = useId();
  const { mutate, isIdle } = useHostMutation('chat.answer');
  const choice = (answer: boolean | number): { isDisabled: boolean; onPress: () => void } => ({
    isDisabled: !isIdle,
    onPress: () => mutate({ id: conversationId, index, answer }),
  });

  if (question.kind === 'confirm') {
    return (
      <fieldset className={styles.question} aria-labelledby={labelId}>
        <p id={labelId}>{question.text}</p>
        <Row gap={6} justify="flex-end">
          <Button {...choice(false)}>Don’t allow</Button>
          <Button variant={question.action === 'Delete' ? 'danger' : 'primary'} {...choice(true)}>
            {question.action}
          </Button>
        </Row>
      </fieldset>
    );
  }
  return (
    <fieldset className={styles.question} aria-labelledby={labelId}>
      <Markdown>{question.front}</Markdown>
      <Markdown className={styles.back}>{question.back}</Markdown>
      <Muted id={labelId}>How well did you remember it?</Muted>
      <Row gap={6} wrap>
        {GRADES.map((name, grade) => (
          <Button key={name} size="small" {...choice(grade)}>
            {grade} {name}
          </Button>
        ))}
        <Button size="small" variant="quiet" {...choice(false)}>
          Skip
        </Button>
      </Row>
    </fieldset>
  );
}
