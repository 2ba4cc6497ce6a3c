import { useMutation } from '@tanstack/react-query';
import { Circle, CircleAlert, CircleCheck, CircleDashed } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { refresh } from '#api/cache.ts';
import { setServers } from '#api/clients.ts';
import type { ClientStatus } from '#host/clients/status.ts';
import { catalog, type ServerId } from '#servers/catalog.ts';
import { Button } from '#ui/button.tsx';
import { Stack } from '#ui/layout.tsx';
import { ListRow } from '#ui/list.tsx';
import { Notice } from '#ui/notice.tsx';
import styles from './install.module.css';
import { PreviewDialog } from './preview-dialog.tsx';
import { Report } from './report.tsx';

interface Props {
  readonly status: ClientStatus;
  readonly picked: ServerId[];
}

function titlesOf(servers: readonly ServerId[]): string {
  return servers.map((server) => catalog[server].title).join(', ');
}

function describe({ found, servers, vanished, problem }: ClientStatus): { icon: ReactNode; detail: string } {
  const alert = <CircleAlert size={16} color="var(--danger)" />;
  if (problem !== undefined) return { icon: alert, detail: 'Perch cannot read its settings' };
  if (vanished.length > 0) return { icon: alert, detail: `Its settings have lost ${titlesOf(vanished)}` };
  if (servers.length > 0)
    return { icon: <CircleCheck size={16} color="var(--green)" />, detail: `Has ${titlesOf(servers)}` };
  if (found) return { icon: <Circle size={16} color="var(--blue)" />, detail: 'Found on this computer' };
  return { icon: <CircleDashed size={16} color="var(--icon)" />, detail: 'Not found on this computer' };
}

export function ClientRow({ status, picked }: Props): ReactNode {
  const { title, workspace, found, servers, vanished, problem } = status;
  const [isPreviewing, setPreviewing] = useState(false);
  const edit = useMutation({
    mutationFn: (wanted: ServerId[]) => setServers(status, wanted),
    onSettled: () => refresh({ queryKey: ['clients'] }),
    meta: { inlineError: true },
  });
  const { icon, detail } = describe(status);
  const isInstalled = servers.length + vanished.length > 0;
  const isCurrent = servers.length === picked.length && picked.every((server) => servers.includes(server));
  const verb = servers.length === 0 ? 'Install' : isCurrent ? 'Reinstall' : 'Update';
  const failure = edit.error?.message ?? problem;
  const warnings = edit.data && 'warnings' in edit.data ? edit.data.warnings : status.warnings;

  return (
    <ListRow
      wrap
      leading={icon}
      title={workspace === undefined ? title : `${title} in ${workspace}`}
      detail={detail}
      trailing={
        <>
          {isInstalled && (
            <Button
              size="small"
              variant="quiet"
              aria-label={`Remove from ${title}`}
              isDisabled={edit.isPending && edit.variables.length > 0}
              onPress={() => edit.mutate([])}
            >
              Remove
            </Button>
          )}
          <Button size="small" variant="quiet" aria-label={`Preview for ${title}`} onPress={() => setPreviewing(true)}>
            Preview
          </Button>
          <Button
            size="small"
            variant={found && !isCurrent ? 'primary' : 'plain'}
            className={styles.action}
            aria-label={`${verb} ${verb === 'Update' ? 'in' : 'into'} ${title}`}
            isDisabled={picked.length === 0}
            isPending={edit.isPending}
            onPress={() => edit.mutate(picked)}
          >
            {verb}
          </Button>
          {isPreviewing && (
            <PreviewDialog
              status={status}
              picked={picked}
              onApply={() => edit.mutate(picked)}
              onClose={() => setPreviewing(false)}
            />
          )}
        </>
      }
    >
      {(edit.data || failure !== undefined || warnings.length > 0) && (
        <Stack gap={6} aria-live="polite">
          {failure !== undefined && <Notice tone="danger">{failure}</Notice>}
          {edit.data && vanished.length === 0 && <Report report={edit.data} />}
          {warnings.map((warning) => (
            <Notice key={warning.problem} tone="warning">
              {warning.problem} {warning.fix}
            </Notice>
          ))}
        </Stack>
      )}
    </ListRow>
  );
}
