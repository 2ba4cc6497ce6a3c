import path from 'node:path';
import * as z from 'zod';
import { decodeText } from '#kit/common/decode.ts';
import { OWNER_ONLY, readIfPresent, replaceFile } from '#kit/common/disk.ts';
import { UserError } from '#kit/common/errors.ts';
import { parseJsonc } from '#kit/common/jsonc.ts';
import { readSettingsFile } from '#kit/common/settings.ts';
import { removeProperty, setProperty } from '../clients/json-edit.ts';
import type { Recipe } from './recipe.ts';
import { guestToolSchema } from './tool.ts';

const SECTION = 'mcpServers';

const configSchema = z.object({ [SECTION]: z.record(z.string(), z.unknown()).default({}) }).prefault({});

const approvalSchema = z.object({
  fingerprint: z.string(),
  enabled: z.boolean(),
  allowedTools: z.array(z.string()),
  /** As last listed, so that a chat can begin without starting any server. */
  tools: z.array(guestToolSchema),
});

export type Approval = z.output<typeof approvalSchema>;

/** `mcp.json` holds the recipes, and may be edited by hand. What the user agreed to is kept apart from it. */
export class GuestFiles {
  readonly #config: string;
  readonly #approvals: string;

  constructor(home: string) {
    this.#config = path.join(home, 'mcp.json');
    this.#approvals = path.join(home, 'mcp-approvals.json');
  }

  /** Each entry as written, since one that Perch cannot use must not hide the others. */
  async entries(): Promise<Map<string, unknown>> {
    const config = configSchema.safeParse(parseJsonc(await this.#configText(), this.#config));
    if (config.success) return new Map(Object.entries(config.data[SECTION]));
    throw new UserError(`“${SECTION}” in ${this.#config} should be an object in braces, { … }. Correct or remove it.`);
  }

  /** Pass no recipe to remove the entry. The rest of the file keeps its bytes. */
  async setEntry(name: string, recipe?: Recipe): Promise<void> {
    const text = await this.#configText();
    const edited = recipe ? setProperty(text, [SECTION, name], recipe) : removeProperty(text, [SECTION], name);
    replaceFile(this.#config, edited, OWNER_ONLY.file);
  }

  /** A file that cannot be read approves nothing. */
  approvals(): Map<string, Approval> {
    try {
      const saved: unknown = JSON.parse(readIfPresent(this.#approvals)?.toString() ?? '{}');
      return new Map(Object.entries(z.record(z.string(), approvalSchema).parse(saved)));
    } catch {
      return new Map();
    }
  }

  /** An approval that `change` turns into nothing is removed. */
  changeApproval(name: string, change: (approval: Approval | undefined) => Approval | undefined): void {
    const approvals = this.approvals();
    const changed = { ...Object.fromEntries(approvals), [name]: change(approvals.get(name)) };
    replaceFile(this.#approvals, JSON.stringify(changed), OWNER_ONLY.file);
  }

  #configText(): Promise<string> {
    return decodeText(readSettingsFile(this.#config));
  }
}
