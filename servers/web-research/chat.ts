import type { ChatGuide } from '#kit/server/chat/guide.ts';

export const guide: ChatGuide = {
  examples: [
    ['look up ferry times to Capri', [{ search_web: { query: 'ferry times to Capri' } }]],
    ['what does example.com/faq say', [{ fetch_url: { url: 'https://example.com/faq' } }]],
  ],
  items: {},
  onlyFor: { save_note: /file|\.md|research|note|sav|writ|summar|keep|store|report|document/i },
  quoted: ['query'],
  seldom: ['max_results', 'max_chars', 'format', 'mode'],
};
