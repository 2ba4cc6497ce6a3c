import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useHostMutation } from '#api/host.ts';
import { choosePath, reveal } from '#api/platform.ts';
import { useToolMutation } from '#api/tools.ts';
import type { StoredServerId } from '#servers/catalog.ts';
import { Button, IconButton } from '#ui/button.tsx';
import { Dialog } from '#ui/dialog.tsx';
import { Notice } from '#ui/notice.tsx';
import { Setting } from '#ui/setting.tsx';
import { showError, showToast } from '#ui/toast.tsx';
import type { Server } from './state.tsx';

const LOOKS_SYNCED = /\/(Mobile Documents|CloudStorage|Dropbox|OneDrive|Google Drive|iCloud Drive)\b/i;

interface DataFolderProps {
  readonly server: StoredServerId;
  readonly folder: NonNullable<Server['folder']>;
}

export function DataFolder({ server, folder }: DataFolderProps): ReactNode {
  const [chosen, setChosen] = useState<string>();
  return (
    <Setting
      label={folder.label}
      description={folder.locked ? `${folder.path}, set by ${folder.name} in the environment.` : folder.path}
    >
      <IconButton icon={FolderOpen} label="Show in Finder" onPress={() => reveal(folder.path)} />
      <Button isDisabled={folder.locked} onPress={() => void choosePath('folder').then(setChosen, showError)}>
        Change…
      </Button>
      {chosen !== undefined && (
        <MoveDialog server={server} folder={folder} to={chosen} onClose={() => setChosen(undefined)} />
      )}
    </Setting>
  );
}

interface MoveDialogProps extends DataFolderProps {
  readonly to: string;
  readonly onClose: () => void;
}

function MoveDialog({ server, folder, to, onClose }: MoveDialogProps): ReactNode {
  const move = useToolMutation(server, 'move_data', { inlineError: true });
  const point = useHostMutation('settings.setVariable');
  const looksSynced = LOOKS_SYNCED.test(to);

  function finish(message: string): void {
    showToast(message);
    onClose();
  }

  const moveData = (): void => move.mutate({ folder: to }, { onSuccess: ({ summary }) => finish(summary) });
  const leaveData = (): void =>
    point.mutate({ name: folder.name, value: to }, { onSuccess: () => finish(`Now using ${to}`) });

  return (
    <Dialog
      title="Move your data to this folder?"
      width={480}
      onClose={() => move.isPending || onClose()}
      actions={
        <>
          <Button isDisabled={move.isPending} onPress={onClose}>
            Cancel
          </Button>
          <Button isDisabled={move.isPending} onPress={leaveData}>
            Use without moving
          </Button>
          <Button variant="primary" autoFocus={!looksSynced} isPending={move.isPending} onPress={moveData}>
            Move data
          </Button>
        </>
      }
    >
      <code>{to}</code>
      <p>
        Moving takes the database, notes and backups along, and Claude and your other apps follow. Without moving, Perch
        shows what that folder holds and leaves the rest in {folder.path}.
      </p>
      <Notice tone={looksSynced ? 'warning' : 'neutral'} title={looksSynced ? 'This folder looks synced' : undefined}>
        The data must not sit in a folder that is synced between machines, as by iCloud Drive or Dropbox. Syncing
        damages a database that is open.
      </Notice>
      {move.error && <Notice tone="danger">{move.error.message}</Notice>}
    </Dialog>
  );
}
