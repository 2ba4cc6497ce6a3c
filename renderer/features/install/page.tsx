import { type ReactNode, useState } from 'react';
import { useHostQuery } from '#api/host.ts';
import type { ClientStatus } from '#host/clients/status.ts';
import type { ServerId } from '#servers/catalog.ts';
import { List } from '#ui/list.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { PageBody, PageHeader, Section } from '#ui/page.tsx';
import { ClientRow } from './client-row.tsx';
import { OtherClientRow } from './other-client.tsx';
import { ServerPicker } from './server-picker.tsx';

export function Page(): ReactNode {
  const servers = useHostQuery('servers.list', {});
  const clients = useHostQuery('clients.list', {});
  const [choice, setChoice] = useState<ServerId[]>();
  return (
    <PageBody>
      <PageHeader
        title="Install"
        description="Give Claude and other apps the same tasks, habits, notes and cards. They work even when Perch is closed."
      />
      <Loaded query={servers}>
        {(all) => {
          const picked = choice ?? all.filter(({ enabled }) => enabled).map(({ id }) => id);
          return (
            <>
              <ServerPicker picked={picked} onChange={setChoice} />
              <Section title="Apps">
                <Loaded query={clients}>{(list) => <ClientList clients={list} picked={picked} />}</Loaded>
              </Section>
            </>
          );
        }}
      </Loaded>
    </PageBody>
  );
}

function ClientList({ clients, picked }: { readonly clients: ClientStatus[]; readonly picked: ServerId[] }): ReactNode {
  // Fixed at first sight, so that a row does not jump away when an install makes its config.
  const [found] = useState(() => new Set(clients.filter((status) => status.found).map(({ file }) => file)));
  return (
    <List label="Apps">
      {clients
        .toSorted((a, b) => Number(found.has(b.file)) - Number(found.has(a.file)))
        .map((status) => (
          <ClientRow key={status.file} status={status} picked={picked} />
        ))}
      <OtherClientRow picked={picked} />
    </List>
  );
}
