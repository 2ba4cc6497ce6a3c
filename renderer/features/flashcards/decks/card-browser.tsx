import {
  ChevronLeft,
  ChevronRight,
  CirclePause,
  CirclePlay,
  Flag,
  FlagOff,
  Layers,
  SearchX,
  Trash2,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Patch, useTool, useToolMutation } from '#api/tools.ts';
import type { Day } from '#kit/days.ts';
import { count, formatCount } from '#kit/wording.ts';
import type { ToolInput, ToolResult } from '#servers/registry.ts';
import { Button, IconButton } from '#ui/button.tsx';
import { useDebounced } from '#ui/debounce.ts';
import { SearchField } from '#ui/field.tsx';
import { formatDay } from '#ui/format.ts';
import { Badge } from '#ui/label.tsx';
import { Muted, Row, Stack } from '#ui/layout.tsx';
import { List, ListRow } from '#ui/list.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { EmptyState } from '#ui/notice.tsx';
import { SegmentedControl } from '#ui/tabs.tsx';
import styles from '../card/card.module.css';

type Status = NonNullable<ToolInput<'flashcards', 'browse_cards'>['status']> | 'all';
type ListedCard = ToolResult<'flashcards', 'browse_cards'>['cards'][number];

const PAGE_SIZE = 40;
const STATUSES = [
  { value: 'all', label: 'All' },
  { value: 'due', label: 'Due' },
  { value: 'new', label: 'New' },
  { value: 'flagged', label: 'Flagged' },
  { value: 'suspended', label: 'Suspended' },
] as const;

interface CardBrowserProps {
  readonly deckId?: number;
  readonly onOpen: (id: number) => void;
  readonly onAdd: () => void;
}

export function CardBrowser({ deckId, onOpen, onAdd }: CardBrowserProps): ReactNode {
  const [{ typed, status, offset }, setView] = useState({ typed: '', status: 'all' as Status, offset: 0 });
  const query = useDebounced(typed);
  const args = { deck_id: deckId, query, status: status === 'all' ? undefined : status, limit: PAGE_SIZE, offset };
  const page = useTool('flashcards', 'browse_cards', args, { keepPrevious: true });
  const turnTo = (start: number): void => setView({ typed, status, offset: start });

  return (
    <Stack>
      <Row wrap>
        <SearchField
          label="Search cards"
          placeholder="Search, or tag:name"
          value={typed}
          onChange={(text) => setView({ typed: text, status, offset: 0 })}
          className={styles.search}
        />
        <SegmentedControl
          label="Show"
          options={STATUSES}
          value={status}
          onChange={(chosen) => setView({ typed, status: chosen, offset: 0 })}
        />
      </Row>
      <Loaded query={page}>
        {({ cards, total, date }) =>
          total === 0 ? (
            <NoCards status={status} isSearch={query !== ''} onAdd={onAdd} />
          ) : (
            <>
              <CardRows cards={cards} today={date} onOpen={onOpen} />
              <Row justify="end" gap={2}>
                <Muted>
                  {cards.length < total &&
                    cards.length > 0 &&
                    `${formatCount(offset + 1)}–${formatCount(offset + cards.length)} of `}
                  {count(total, 'card')}
                </Muted>
                {cards.length < total && (
                  <>
                    <IconButton
                      icon={ChevronLeft}
                      label="Previous page"
                      isDisabled={offset === 0}
                      onPress={() => turnTo(offset - PAGE_SIZE)}
                    />
                    <IconButton
                      icon={ChevronRight}
                      label="Next page"
                      isDisabled={offset + PAGE_SIZE >= total}
                      onPress={() => turnTo(offset + PAGE_SIZE)}
                    />
                  </>
                )}
              </Row>
            </>
          )
        }
      </Loaded>
    </Stack>
  );
}

function patchCards(patch: Patch<'flashcards'>, update: (cards: ListedCard[]) => ListedCard[]): void {
  patch('browse_cards', (page) => ({ ...page, cards: update(page.cards) }));
}

function CardRows({
  cards,
  today,
  onOpen,
}: {
  cards: ListedCard[];
  today: Day;
  onOpen: (id: number) => void;
}): ReactNode {
  const remove = useToolMutation('flashcards', 'delete_card', {
    undo: true,
    optimistic: ({ card_id: id }, patch) => patchCards(patch, (listed) => listed.filter((card) => card.id !== id)),
  });
  const mark = useToolMutation('flashcards', 'mark_card', {
    optimistic: ({ card_id: id, mark: name, on }, patch) =>
      patchCards(patch, (listed) => listed.map((card) => (card.id === id ? { ...card, [name]: on } : card))),
  });
  return (
    <List label="Cards">
      {cards.map(({ id, front, back, due_date: due, flagged, suspended }) => (
        <ListRow
          key={id}
          title={front}
          detail={back}
          onPress={() => onOpen(id)}
          trailing={
            <>
              {flagged && <Badge tone="warning">Flagged</Badge>}
              {suspended ? <Badge>Suspended</Badge> : describeDue(due, today)}
            </>
          }
          actions={
            <>
              <IconButton
                icon={flagged ? FlagOff : Flag}
                label={flagged ? 'Unflag' : 'Flag'}
                onPress={() => mark.mutate({ card_id: id, mark: 'flagged', on: !flagged })}
              />
              <IconButton
                icon={suspended ? CirclePlay : CirclePause}
                label={suspended ? 'Resume' : 'Suspend'}
                onPress={() => mark.mutate({ card_id: id, mark: 'suspended', on: !suspended })}
              />
              <IconButton icon={Trash2} label="Delete" onPress={() => remove.mutate({ card_id: id })} />
            </>
          }
        />
      ))}
    </List>
  );
}

function describeDue(due: Day | null, today: Day): string {
  if (due === null) return 'New';
  return due <= today ? 'Due' : formatDay(due, today);
}

function NoCards({ status, isSearch, onAdd }: { status: Status; isSearch: boolean; onAdd: () => void }): ReactNode {
  if (isSearch)
    return (
      <EmptyState icon={SearchX} title="No cards match">
        Try fewer words, or look in all decks.
      </EmptyState>
    );
  if (status === 'flagged')
    return (
      <EmptyState icon={Flag} title="No flagged cards">
        A card that you forget on eight different days is flagged, so that you can reword it.
      </EmptyState>
    );
  if (status !== 'all')
    return (
      <EmptyState icon={Layers} title={`No ${status} cards`}>
        Choose All to see the others.
      </EmptyState>
    );
  return (
    <EmptyState icon={Layers} title="No cards yet" actions={<Button onPress={onAdd}>Write the first card</Button>}>
      Write cards here, ask the chat to make them, or drop an Anki package or a CSV file on this window.
    </EmptyState>
  );
}
