import { UserError } from '#kit/errors.ts';
import type { CallOptions, Outcome } from '#kit/tool/runner.ts';
import type { ServerId } from '#servers/catalog.ts';
import type { ToolInput, ToolName, ToolResult } from '#servers/registry.ts';

/** A way to reach the tools: through child processes in the app, or directly in a short-lived command. */
export interface ToolGateway {
  /** Never rejects: a failure is an outcome, in words that a model or a person can act on. */
  invoke(server: ServerId, tool: string, args: unknown, options: CallOptions): Promise<Outcome>;
}

/** A typed call whose failure is thrown. */
export async function callTool<Id extends ServerId, Name extends ToolName<Id>>(
  gateway: ToolGateway,
  server: Id,
  tool: Name,
  args: ToolInput<Id, Name>,
  options: Partial<CallOptions> = {},
): Promise<ToolResult<Id, Name>> {
  const outcome = await gateway.invoke(server, tool, args, { actor: 'Perch', ...options });
  if (!outcome.ok) throw new UserError(outcome.error);
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the result type comes from the tool's declaration
  return outcome.result as ToolResult<Id, Name>;
}
