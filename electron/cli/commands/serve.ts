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

export const command = new Command('serve')
  .description('Serve tools to an MCP client over stdio')
  .argument('<server...>', `${serverIds.join(', ')}, or all for the first five`, parseServers)
  .option('--claude-cli-path <path>', 'have web-tools search through this Claude CLI')
  .addOption(new Option('--for-app').hideHelp())
  .action(async (servers: ServerId[], { claudeCliPath, forApp = false }: Options) => {
    const settings = new Settings({ ...process.env, CLAUDE_CLI_PATH: claudeCliPath ?? process.env.CLAUDE_CLI_PATH });
    await serveStdio(await Promise.all(servers.map(loadServer)), { settings, forApp });
    // An idle socket or a library's timer must not keep the process once its client has gone.
    process.exit(0);
  });
