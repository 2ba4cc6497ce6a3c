import { useIsFetching } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, CircleMinus, RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { refresh } from '#api/cache.ts';
import { useHostQuery } from '#api/host.ts';
import type { Area } from '#host/doctor/doctor.ts';
import type { Finding } from '#host/doctor/finding.ts';
import { Button, LinkButton } from '#ui/button.tsx';
import { List, ListRow } from '#ui/list.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { PageBody, PageHeader, Section } from '#ui/page.tsx';

const MARKS = {
  ok: { Icon: CircleCheck, color: 'var(--green)', label: 'Fine' },
  note: { Icon: CircleMinus, color: 'var(--icon)', label: 'Note' },
  warning: { Icon: TriangleAlert, color: 'var(--orange)', label: 'Warning' },
  problem: { Icon: CircleAlert, color: 'var(--danger)', label: 'Problem' },
} as const;

const CHECKS = { queryKey: ['doctor'] };

export function Page(): ReactNode {
  const isChecking = useIsFetching(CHECKS) > 0;
  return (
    <PageBody>
      <PageHeader
        title="Doctor"
        description="Starts what your apps start, reads every store through, and says how to fix what is wrong."
        actions={
          <Button icon={RotateCw} isPending={isChecking} onPress={() => void refresh(CHECKS)}>
            Check again
          </Button>
        }
      />
      <Findings area="clients" title="Apps" />
      <Findings area="stores" title="Stores" />
      <Findings area="ollama" title="Chat" />
      <Findings area="folders" title="Folders" />
    </PageBody>
  );
}

function Findings({ area, title }: { readonly area: Area; readonly title: string }): ReactNode {
  const findings = useHostQuery('doctor.examine', { area });
  return (
    <Section title={title}>
      <Loaded query={findings}>
        {(list) => (
          <List label={title}>
            {list.map((finding) => (
              <FindingRow key={finding.subject + finding.message} {...finding} />
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  );
}

function FindingRow({ level, subject, message, fix, page }: Finding): ReactNode {
  const { Icon, color, label } = MARKS[level];
  return (
    <ListRow
      wrap
      leading={<Icon size={16} color={color} aria-label={label} />}
      title={subject}
      detail={fix === undefined ? message : `${message} ${fix}`}
      trailing={
        level !== 'ok' &&
        page && (
          <LinkButton size="small" href={page.route}>
            Open {page.title}
          </LinkButton>
        )
      }
    />
  );
}
