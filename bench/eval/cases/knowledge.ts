import type { Case } from '../case.ts';

const research = { name: /^MCPWebResearch/ };

export const knowledgeCases: readonly Case[] = [
  {
    say: 'Ingest my notes from ~/MCPWebResearch/notes, ~/MCPPlanner, and ~/MCPHealth with the tag imported.',
    needs: ['ingest_notes'],
    stores: { snippets: [{ tags: /imported/ }] },
  },
  {
    say: 'Ingest my research notes, then summarize everything I have saved about MCP.',
    needs: ['ingest_notes', 'search_kb'],
    stores: { snippets: [{ source_path: /tides/ }] },
    answer: /stdio/i,
  },
  {
    say: 'Save this: FastMCP exposes Python functions as MCP tools via a decorator. Tag it python and mcp.',
    needs: ['save_snippet'],
    stores: { snippets: [{ any: /decorator/, tags: /python.*mcp|mcp.*python/ }] },
  },
  {
    say: 'Search my knowledge base for stdio transport and cite the source of each result.',
    needs: ['search_kb'],
    answer: /example\.org\/transports/,
  },
  {
    say: 'What do I have tagged mcp? List titles and sources.',
    needs: ['list_snippets|search_kb'],
    answer: /MCP transports/i,
  },
  {
    say: 'Rename the tag py to python everywhere.',
    needs: ['rename_tag'],
    stores: { snippets: [{ title: /Virtual/, tags: /python/ }] },
  },
  {
    say: 'Give me knowledge base stats: how many entries, which sources, and my top tags.',
    needs: ['kb_stats'],
    answer: /\b(?:4|four)\b/i,
  },
  {
    say: 'Remember that the spare key is under the blue pot',
    needs: ['save_snippet'],
    stores: { snippets: [{ any: /blue pot/ }] },
  },
  {
    say: 'Keep this quote: "Simplicity is prerequisite for reliability."',
    needs: ['save_snippet'],
    stores: { snippets: [{ any: /prerequisite/ }] },
  },
  { say: 'The boiler is a Vaillant ecoTEC 832', needs: ['save_snippet'], stores: { snippets: [{ any: /Vaillant/ }] } },
  { say: 'What tyre pressure does my bike take?', needs: ['search_kb'], answer: /65/ },
  { say: 'Find my pancake recipe', needs: ['search_kb'], answer: /buttermilk/i },
  { say: 'What did I note about virtual environments?', needs: ['search_kb'], answer: /venv/ },
  { say: 'List my tags', needs: ['list_tags'], answer: /cooking/ },
  { say: 'Show me snippet 3', needs: ['get_snippet'], answer: /buttermilk/i },
  {
    say: 'Tag the pancake recipe breakfast as well',
    needs: ['update_snippet'],
    stores: { snippets: [{ title: /Pancake/, tags: /breakfast/ }] },
  },
  { say: 'Delete snippet 4', needs: ['delete_snippet'], deletes: { snippets: { id: 4 } } },

  {
    say: 'Research recent MCP news, open the two best sources, summarize them, and save the summary as mcp-news.md.',
    needs: ['search_web', 'fetch_url', 'save_note'],
    stores: { files: [{ name: /mcp-news\.md$/, text: /registry|streamable/i }] },
  },
  {
    say: 'Research current MCP SDK best practices and save notes.',
    needs: ['search_web', 'save_note'],
    stores: { files: [{ ...research, text: /registry|streamable|schema/i }] },
  },
  { say: 'Search the web for MCP news', needs: ['search_web'], answer: /registry|streamable/i },
  { say: 'How tall is the Kestrel Point lighthouse?', needs: ['search_web'], answer: /47/ },
  { say: 'Look up when the Kestrel Point lighthouse was built', needs: ['search_web'], answer: /1871/ },
  { say: 'Summarise {site}/lighthouse', needs: ['fetch_url'], answer: /1871|47/ },
  {
    say: 'Read {site}/registry and save a summary as registry.md',
    needs: ['fetch_url', 'save_note'],
    stores: { files: [{ name: /registry\.md$/, text: /registry/i }] },
  },
  {
    say: 'Write a file called packing.md listing tent, stove and map',
    needs: ['save_note'],
    stores: { files: [{ name: /packing\.md$/, text: /stove/i }] },
  },
  { say: 'Which research notes do I have?', needs: ['list_notes'], answer: /tides/i },
  { say: 'Read tides.md to me', needs: ['read_note'], answer: /neap/i },
];
