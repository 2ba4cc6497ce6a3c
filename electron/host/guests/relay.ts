import { Settings } from '#kit/common/settings.ts';
import { serveStdio } from '#kit/server/stdio/serve.ts';
import { defineAsyncTool, type Tool } from '#kit/server/tool/define.ts';
import { field } from '#kit/server/tool/field.ts';
import { GuestClient } from './client.ts';
import { RECIPE_VARIABLE, recipeSchema } from './recipe.ts';

/** Stands between the host and one of the user's other servers, and ends when either of them does. */
export async function serveRelay(): Promise<void> {
  const recipe = recipeSchema.parse(JSON.parse(process.env[RECIPE_VARIABLE] ?? '{}'));
  const guest = new GuestClient(recipe, () => process.exit(1));
  const hostLeft = new Promise((resolve) => process.stdin.once('end', resolve));
  const served = serveStdio([{ id: 'relay', instructions: '', tools: relayTools(guest) }], {
    settings: new Settings(),
    forApp: true,
  });
  // Serving waits for the calls in flight, and one of those may hang.
  await Promise.race([hostLeft, served]);
  await guest.close();
  process.exit(0);
}

function relayTools(guest: GuestClient): Tool[] {
  return [
    defineAsyncTool({
      name: 'list_tools',
      description: 'List the guest’s tools.',
      effect: 'read',
      appOnly: true,
      input: {},
      run: async () => ({ tools: await guest.tools() }),
      summary: () => 'Listed the tools',
    }),
    defineAsyncTool({
      name: 'call_tool',
      description: 'Call one of the guest’s tools.',
      effect: 'update',
      appOnly: true,
      input: {
        tool: field.text('The tool’s name'),
        arguments: field.record('Its arguments'),
      },
      run: async ({ tool, arguments: args }, context) => ({ text: await guest.call(tool, args, context) }),
      summary: (_result, { tool }) => `Ran ${tool}`,
    }),
  ];
}
