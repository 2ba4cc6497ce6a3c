import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHostMutation, useHostQuery } from '#api/host.ts';
import { request } from '#api/client.ts';
import type { ClientStatus } from '#host/clients/status.ts';
import { confirm } from '#ui/ask.tsx';
import { Button, LinkButton } from '#ui/button.tsx';
import { Badge } from '#ui/label.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { Notice } from '#ui/notice.tsx';
import { Setting, SettingGroup } from '#ui/setting.tsx';
import { showError } from '#ui/toast.tsx';

export function ClientsStep(): ReactNode {
  const query = useHostQuery('clients.list', {});
  return (
    <SettingGroup title="Connect your AI apps">
      <Loaded query={query}>
        {(clients) => {
          const found = clients.filter((client) => client.found && client.workspace === undefined);
          if (found.length > 0) return found.map((client) => <ClientRow key={client.file} status={client} />);
          return (
            <Setting label="No AI app found" description="Perch works with Claude Desktop, Cursor and others.">
              <LinkButton href="/install">See all apps</LinkButton>
            </Setting>
          );
        }}
      </Loaded>
    </SettingGroup>
  );
}

function ClientRow({ status: { client, title, servers } }: { readonly status: ClientStatus }): ReactNode {
  const install = useHostMutation('clients.install', { inlineError: true });
  const problem = install.error?.message ?? install.data?.proofs.find((proof) => proof.problem)?.problem;

  async function start(): Promise<void> {
    const { running } = await request('clients.preview', { client });
    const message = `While it runs, ${title} may write its old settings back. Perch will quit it, install, and open it again.`;
    if (running && !(await confirm({ title: `Restart ${title}?`, message, action: 'Restart and install' }))) return;
    install.mutate({ client, restart: running });
  }

  return (
    <Setting
      label={title}
      description={install.data && !problem ? install.data.nextStep : 'Found on this machine.'}
      below={problem && <Notice tone="danger">{problem}</Notice>}
    >
      {servers.length > 0 && !install.isPending && !problem ? (
        <Badge tone="success" icon={Check}>
          Installed
        </Badge>
      ) : (
        <Button isPending={install.isPending} onPress={() => void start().catch(showError)}>
          Install into {title}
        </Button>
      )}
    </Setting>
  );
}
