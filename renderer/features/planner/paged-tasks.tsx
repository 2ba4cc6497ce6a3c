import { type ReactNode, useState } from 'react';
import { useToday } from '#api/today.ts';
import { useTool } from '#api/tools.ts';
import type { Task } from '#servers/local-planner/task.ts';
import type { ToolInput } from '#servers/registry.ts';
import { formatDay } from '#ui/format.ts';
import { Stack } from '#ui/layout.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { Section } from '#ui/page.tsx';
import { KeepFocus, ShowMore, TaskList } from './task-list.tsx';

const FIRST_PAGE = 30;
const LATER_PAGES = 100;

interface PagedTasksProps {
  readonly label: string;
  readonly filter: Omit<ToolInput<'local-planner', 'browse_tasks'>, 'limit'>;
  /** Puts each day's tasks under a heading. */
  readonly byDay?: boolean;
  readonly empty?: ReactNode;
  readonly onOpen: (task: Task) => void;
}

export function PagedTasks({ label, filter, byDay, empty, onOpen }: PagedTasksProps): ReactNode {
  const today = useToday();
  const [limit, setLimit] = useState(FIRST_PAGE);
  const query = useTool('local-planner', 'browse_tasks', { ...filter, limit }, { keepPrevious: true });
  const look = { place: filter.project_id === undefined ? 'planner' : 'project', onOpen } as const;
  const dayName = ({ due_date: day }: Task): string =>
    day === null ? 'No date' : day < today ? 'Overdue' : formatDay(day, today);

  function grouped(tasks: readonly Task[]): ReactNode {
    return [...Map.groupBy(tasks, dayName)].map(([name, group]) => (
      <Section key={name} title={name}>
        <TaskList label={name} tasks={group} omit={name === 'Overdue' ? undefined : 'day'} {...look} />
      </Section>
    ));
  }

  return (
    <Loaded query={query}>
      {({ tasks, total }) =>
        total === 0 ? (
          empty
        ) : (
          <Stack gap={byDay ? 18 : 6}>
            <KeepFocus>{byDay ? grouped(tasks) : <TaskList label={label} tasks={tasks} {...look} />}</KeepFocus>
            <ShowMore left={total - limit} onPress={() => setLimit(limit + LATER_PAGES)} />
          </Stack>
        )
      }
    </Loaded>
  );
}
