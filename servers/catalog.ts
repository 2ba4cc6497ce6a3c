/** A setting that can be given as an environment variable or saved in the app. */
export interface Variable {
  readonly name: string;
  readonly label: string;
  /** What to type, when the label does not say. */
  readonly hint?: string;
  readonly fallback?: string;
  readonly choices?: readonly string[];
  /** Kept in a file that only the user can read, and never shown again. */
  readonly secret?: true;
}

export interface CatalogEntry {
  readonly title: string;
  readonly description: string;
  /** Core servers are on by default, and are what `all` means. */
  readonly core: boolean;
  /** Where the server keeps its data, if it keeps any. */
  readonly folder?: Variable & { readonly fallback: string };
  readonly variables: readonly Variable[];
}

export const ollamaVariables: readonly Variable[] = [
  { name: 'OLLAMA_URL', label: 'Ollama address', fallback: 'http://127.0.0.1:11434' },
  { name: 'OLLAMA_MODEL', label: 'Chat model' },
];

const entries = {
  'web-research': {
    title: 'Web research',
    description: 'Searches the web, reads pages and saves research notes.',
    core: true,
    folder: { name: 'MCP_NOTES_DIR', label: 'Notes folder', fallback: '~/MCPWebResearch/notes' },
    variables: [
      {
        name: 'PERCH_ALLOW_HOSTS',
        label: 'Private hosts that may be read',
        hint: 'Separated by commas: wiki.lan, 127.0.0.1:8080',
      },
      { name: 'PERCH_SEARXNG_URL', label: 'SearXNG address', hint: 'Searches go here in place of DuckDuckGo' },
      { name: 'BRAVE_API_KEY', label: 'Brave Search key', secret: true },
    ],
  },
  'local-planner': {
    title: 'Planner',
    description: 'Keeps projects, tasks and project notes.',
    core: true,
    folder: { name: 'MCP_PLANNER_DIR', label: 'Planner folder', fallback: '~/MCPPlanner' },
    variables: [],
  },
  'health-tracker': {
    title: 'Health',
    description: 'Tracks habits, workouts, meals and measurements.',
    core: true,
    folder: { name: 'MCP_HEALTH_DIR', label: 'Health folder', fallback: '~/MCPHealth' },
    variables: [],
  },
  'knowledge-base': {
    title: 'Knowledge base',
    description: 'Remembers snippets and searches your notes.',
    core: true,
    folder: { name: 'MCP_KB_DIR', label: 'Knowledge folder', fallback: '~/MCPKnowledge' },
    variables: [
      {
        name: 'PERCH_EMBEDDING_MODEL',
        label: 'Embedding model',
        hint: 'An Ollama model. Empty picks an installed one',
      },
    ],
  },
  flashcards: {
    title: 'Flashcards',
    description: 'Schedules flashcards by spaced repetition.',
    core: true,
    folder: { name: 'MCP_FLASHCARDS_DIR', label: 'Flashcards folder', fallback: '~/MCPFlashcards' },
    variables: [],
  },
  'web-tools': {
    title: 'Web tools',
    description: 'Researches questions across several pages and quotes its sources.',
    core: false,
    variables: [
      {
        name: 'CLAUDE_CLI_PATH',
        label: 'Claude CLI to search with',
        hint: 'Its full path. Empty uses Perch’s own search',
      },
    ],
  },
  mercury: {
    title: 'Mercury',
    description: 'Searches through SurfSense and digests Ghost Pepper meetings.',
    core: false,
    variables: [
      { name: 'SURFSENSE_API_KEY', label: 'SurfSense key', secret: true },
      { name: 'SURFSENSE_WORKSPACE_ID', label: 'SurfSense workspace number' },
      { name: 'SURFSENSE_API_URL', label: 'SurfSense address', fallback: 'https://api.surfsense.com' },
      {
        name: 'GHOST_PEPPER_TRANSCRIPT_DIR',
        label: 'Ghost Pepper folder',
        fallback: '~/Documents/Ghost Pepper Meetings',
      },
      { name: 'HERMES3D_ENABLED', label: 'Hermes3D', fallback: 'false', choices: ['false', 'true'] },
      { name: 'HERMES3D_OFFICE_URL', label: 'Hermes3D address', fallback: 'http://localhost:3000/office' },
    ],
  },
  'local-llm': {
    title: 'Local LLM',
    description: 'Condenses large files, logs and codebases, and asks a second model.',
    core: false,
    variables: [
      {
        name: 'LLM_PROVIDER',
        label: 'Provider',
        fallback: 'ollama',
        choices: ['ollama', 'openai', 'anthropic', 'gemini'],
      },
      { name: 'MODEL_NAME', label: 'Model', hint: 'Required, except with Ollama' },
      { name: 'OPENAI_API_KEY', label: 'OpenAI key', secret: true },
      { name: 'ANTHROPIC_API_KEY', label: 'Anthropic key', secret: true },
      { name: 'GEMINI_API_KEY', label: 'Gemini key', secret: true },
      { name: 'MAX_TOKENS', label: 'Longest answer, in tokens' },
      { name: 'TEMPERATURE', label: 'Temperature' },
      {
        name: 'DISABLE_CHAT_SUMMARY_RULE',
        label: 'Leave out the chat summary prompt',
        fallback: 'false',
        choices: ['false', 'true'],
      },
    ],
  },
  'research-papers': {
    title: 'Research papers',
    description: 'Finds, summarises and cites papers on arXiv.',
    core: false,
    variables: [],
  },
} as const satisfies Record<string, CatalogEntry>;

export type ServerId = keyof typeof entries;

/** The servers that keep data, and so have history, backups, import and export. */
export type StoredServerId = {
  [Id in ServerId]: (typeof entries)[Id] extends { folder: object } ? Id : never;
}[ServerId];

export const catalog: Readonly<Record<ServerId, CatalogEntry>> = entries;

export function isServerId(name: string): name is ServerId {
  return Object.hasOwn(entries, name);
}

export function isStoredServerId(name: string): name is StoredServerId {
  return isServerId(name) && catalog[name].folder !== undefined;
}

export function folderVariable(id: StoredServerId): Variable & { readonly fallback: string } {
  return entries[id].folder;
}

export const serverIds: readonly ServerId[] = Object.keys(entries).filter(isServerId);
export const coreServerIds: readonly ServerId[] = serverIds.filter((id) => catalog[id].core);
export const storedServerIds: readonly StoredServerId[] = serverIds.filter(isStoredServerId);

/** The server with this id, or the core five for `all`. */
export function serversNamed(name: string): readonly ServerId[] | undefined {
  if (name === 'all') return coreServerIds;
  return isServerId(name) ? [name] : undefined;
}

export const variables: readonly Variable[] = [
  ...ollamaVariables,
  ...Object.values(catalog).flatMap((entry) => (entry.folder ? [entry.folder, ...entry.variables] : entry.variables)),
];
