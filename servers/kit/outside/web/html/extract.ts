import { lettersOf } from '#kit/common/text/fold.ts';
import { restoreListings } from './code.ts';
import { mainContent } from './content.ts';
import { type PageFacts, readFacts } from './facts.ts';
import { restoreFormulas } from './formulas.ts';
import { type Format, Renderer } from './render.ts';
import { labelTabs } from './tabs.ts';
import { parseHtml } from './tree.ts';

export interface Extract {
  readonly facts: PageFacts;
  readonly text: string;
}

/** The main content of a page. Markdown opens with the headline; text leaves it to the title, if that says the same. */
export function extract(html: string, url: URL, format: Format): Extract {
  const document = parseHtml(html);
  restoreFormulas(document.root);
  restoreListings(document.root);
  labelTabs(document.root);
  const facts = readFacts(document, url);
  const { headline } = facts;
  const content = mainContent(document.root, facts);
  content.prune((element) => element === headline);
  const renderer = new Renderer(format, URL.parse(facts.base ?? '', url) ?? url);
  const body = renderer.render([content]);
  const isInTitle = facts.isArticle || lettersOf(facts.title).includes(lettersOf(headline?.text ?? ''));
  const heading = headline && (format === 'markdown' || body === '' || !isInTitle) ? renderer.render([headline]) : '';
  return { facts, text: `${heading}\n\n${body}`.trim() };
}
