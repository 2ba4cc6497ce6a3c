import { createInterface } from 'node:readline/promises';
import { Argument, type Command } from 'commander';
import type { EditOptions, EditReport } from '#host/clients/install.ts';
import { clientIds } from '#host/clients/table.ts';
import type { ServerId } from '#servers/catalog.ts';
import { printable } from './terminal.ts';

/** What `perch install` and `perch uninstall` share. */
export interface ClientOptions {
  readonly servers?: ServerId[];
  readonly workspace?: string;
  readonly restart?: boolean;
}

export function withClientOptions(command: Command, otherChoices: readonly string[] = []): Command {
  return command
    .addArgument(new Argument('<client>', 'the app whose config to edit').choices([...clientIds, ...otherChoices]))
    .option('--workspace <dir>', 'edit that project’s config instead of your own')
    .option('--restart', 'quit a running Claude Desktop first and reopen it, without asking');
}

export function restartPolicy({ restart }: ClientOptions): EditOptions {
  return {
    async mayRestart(title) {
      if (restart || !process.stdin.isTTY) return restart ?? false;
      const terminal = createInterface({ input: process.stdin, output: process.stdout });
      const answer = await terminal.question(`${title} is running and may undo this. Quit and reopen it? [Y/n] `);
      terminal.close();
      return /^(y|$)/i.test(answer.trim());
    },
  };
}

const VERBS = { add: 'Added', update: 'Updated', keep: 'Kept', remove: 'Removed' } as const;

export function printEdit({ file, changes, backup }: EditReport): void {
  console.log(file);
  for (const { action, name, server } of changes) {
    const reason = action === 'add' && name !== server ? `, since another entry is named ${server}` : '';
    console.log(printable(`  ${VERBS[action]} ${name}${reason}`));
  }
  if (backup !== undefined) console.log(`The previous file is saved as ${backup}`);
}
