import type { ReactNode } from 'react';
import { useToolRun } from '#api/tools.ts';
import type { ServerId, StoredServerId } from '#servers/catalog.ts';
import { Button } from '#ui/button.tsx';
import { Notice } from '#ui/notice.tsx';
import { WorkProgress } from '#ui/progress.tsx';
import { Setting } from '#ui/setting.tsx';

export function ConnectionTest({ server }: { readonly server: Exclude<ServerId, StoredServerId> }): ReactNode {
  const test = useToolRun(server, 'test_connection', { inlineError: true });
  const outcome =
    (test.isRunning && <WorkProgress label="Testing…" work={test} />) ||
    (test.error && <Notice tone="danger">{test.error.message}</Notice>) ||
    (test.data && <Notice tone="success">{test.data.result.message}</Notice>);
  return (
    <Setting label="Connection" description="Checks that the server can reach what it needs." below={outcome}>
      <Button isPending={test.isRunning} onPress={() => test.start({})}>
        Test
      </Button>
    </Setting>
  );
}
