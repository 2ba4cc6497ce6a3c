import { Command, Option } from 'commander';
import { Settings } from '#kit/settings.ts';
import { serveStdio } from '#kit/stdio.ts';
import { type ServerId, serverIds } from '#servers/catalog.ts';
import { loadServer } from '#servers/registry.ts';
import { parseServers } from '../server-names.ts';

interface Options {
  readonly claudeCliPath?: string;
  readonly forApp?: boolean;
}

const AFTER_START_MS = 200;

/** Left to grow, V8's young generation keeps some 30 MB for good. Setting a flag any earlier would slow the start. */
async function keepHeapSmall(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--semi-space-growth-factor=1');
}

export const command = new Command('serve')
  .description('Serve tools to an MCP client over stdio')
  .argument('<server...>', `${serverIds.join(', ')}, or all for the first five`, parseServers)
  .option('--claude-cli-path <path>', 'have web-tools search through this Claude CLI')
  .addOption(new Option('--for-app').hideHelp())
  .action(async (servers: ServerId[], { claudeCliPath, forApp = false }: Options) => {
    const settings = new Settings({ ...process.env, CLAUDE_CLI_PATH: claudeCliPath ?? process.env.CLAUDE_CLI_PATH });
    setTimeout(() => void keepHeapSmall(), AFTER_START_MS).unref();
    await serveStdio(await Promise.all(servers.map(loadServer)), { settings, forApp });
    // An idle socket or a library's timer must not keep the process once its client has gone.
    process.exit(0);
  });
