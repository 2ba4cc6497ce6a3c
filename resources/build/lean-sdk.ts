import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

// A top-level schema ends at the first semicolon that closes a line and is not followed by an indented one.
const SCHEMA = /^((?:export )?const \w+Schema) = (.*?);$(?!\n[ })\]])/gms;

const ON_FIRST_USE = `
  const onFirstUse = (build, schema) =>
    new Proxy({}, { get: (_, key) => (schema ??= build())[key], has: (_, key) => key in (schema ??= build()) });`;

/** Takes out of a server's start the two things that the MCP SDK does on import and Perch does not need. */
export const leanSdk: Plugin = {
  name: 'lean-sdk',
  setup(bundler) {
    // Ajv checks elicitation answers and output schemas, and Perch has neither.
    bundler.onLoad({ filter: /@modelcontextprotocol.sdk.*ajv-provider\.js$/ }, () => ({
      contents: 'export class AjvJsonSchemaValidator { getValidator() { return (data) => ({ valid: true, data }); } }',
    }));
    // The SDK builds a schema for every message of the protocol, and a tool server meets few of them.
    bundler.onLoad({ filter: /@modelcontextprotocol.sdk.dist.esm.types\.js$/ }, async ({ path }) => ({
      contents: ON_FIRST_USE + (await readFile(path, 'utf8')).replaceAll(SCHEMA, '$1 = onFirstUse(() => $2);'),
    }));
  },
};
