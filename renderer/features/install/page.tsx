import { type ReactNode, useState } from 'react';
import { useHostQuery } from '#api/host.ts';
import type { ServerId } from '#servers/catalog.ts';
import { List } from '#ui/list.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { PageBody, PageHeader, Section } from '#ui/page.tsx';
import { ClientRow } from './client-row.tsx';
import { OtherClientRow } from './other-client.tsx';
import { ServerPicker } from './server-picker.tsx';

export function Page(): ReactNode {
  const servers = useHostQuery('servers.list', {});
  return (
    <PageBody>
      <PageHeader
        title="Install"
        description="Give Claude and other apps the same tasks, habits, notes and cards. They work even when Perch is closed."
      />
      <Loaded query={servers}>
        {(list) => <Installer switchedOn={list.filter(({ enabled }) => enabled).map(({ id }) => id)} />}
      </Loaded>
    </PageBody>
  );
}

function Installer({ switchedOn }: { readonly switchedOn: ServerId[] }): ReactNode {
  const clients = useHostQuery('clients.list', {});
  const [picked, setPicked] = useState(switchedOn);
  return (
    <>
      <ServerPicker picked={picked} onChange={setPicked} />
      <Section title="Apps">
        <Loaded query={clients}>
          {(list) => (
            <List label="Apps">
              {list.map((status) => (
                <ClientRow key={status.file} status={status} picked={picked} />
              ))}
              <OtherClientRow picked={picked} />
            </List>
          )}
        </Loaded>
      </Section>
    </>
  );
}
