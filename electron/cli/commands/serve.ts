import { Command, Option } from 'commander';
import { serverIds } from '#servers/catalog.ts';
import { parseServers } from '../server-names.ts';
import { serve } from '../serving.ts';

export const command = new Command('serve')
  .description('Serve tools to an MCP client over stdio')
  .argument('<server...>', `${serverIds.join(', ')}, or all for the first five`, parseServers)
  .option('--claude-cli-path <path>', 'have web-tools search through this Claude CLI')
  .addOption(new Option('--for-app').hideHelp())
  .action(serve);
