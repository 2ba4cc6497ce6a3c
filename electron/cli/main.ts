#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { explainError } from '#kit/errors.ts';
import { description, version } from '../../package.json';

const EXIT = { failed: 1, wrongUsage: 2 } as const;

const commands = new Map<string, () => Promise<{ command: Command }>>([
  ['open', () => import('./commands/open.ts')],
  ['chat', () => import('./commands/chat.ts')],
  ['install', () => import('./commands/install.ts')],
  ['uninstall', () => import('./commands/uninstall.ts')],
  ['serve', () => import('./commands/serve.ts')],
  ['call', () => import('./commands/call.ts')],
  ['undo', () => import('./commands/undo.ts')],
  ['import', () => import('./commands/import.ts')],
  ['export', () => import('./commands/export.ts')],
  ['restore', () => import('./commands/restore.ts')],
  ['doctor', () => import('./commands/doctor.ts')],
  ['papers', () => import('./commands/papers.ts')],
]);

async function main(): Promise<void> {
  const program = new Command('perch')
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.');
  // Only the named command is loaded, which keeps a server's start short. Help needs them all.
  const named = commands.get(process.argv[2] ?? '');
  for (const load of named ? [named] : commands.values()) {
    const { command } = await load();
    program.addCommand(command.copyInheritedSettings(program));
  }
  await program.parseAsync(process.argv, { from: 'node' });
}

// A reader such as `head` may leave early, which must neither crash a command nor stop it halfway through a write.
process.stdout.on('error', () => {});

main().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongUsage;
  } else {
    console.error(explainError(error));
    process.exitCode = EXIT.failed;
  }
});
