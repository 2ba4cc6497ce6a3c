import { Command, InvalidArgumentError } from 'commander';
import { callTool } from '#host/gateway.ts';
import type { Paper } from '#servers/research-papers/analysis.ts';
import { LocalGateway } from '../local-gateway.ts';
import { printable } from '../terminal.ts';

const MOST_PAPERS = 20;
const RULE = '━'.repeat(28);

function parseAmount(typed: string): number {
  const amount = Number(typed);
  if (Number.isInteger(amount) && amount >= 1 && amount <= MOST_PAPERS) return amount;
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_PAPERS}.`);
}

function describe({ title, summary, keywords, citation, link }: Paper, index: number): string[] {
  return [
    RULE,
    `📄 Paper ${index + 1}: ${title}`,
    `🧠 Summary:\n${summary}`,
    `🔑 Keywords:\n${keywords.join(', ')}`,
    `📚 Citation:\n${citation}`,
    `🔗 Link:\n${link}`,
  ];
}

export const command = new Command('papers')
  .description('Search arXiv, and print a summary, keywords and a citation for each paper')
  .requiredOption('-q, --query <words>', 'what to search for')
  .option('-n, --max-results <number>', 'how many papers', parseAmount, 5)
  .addHelpText('after', '\nThank you to arXiv for use of its open access interoperability.')
  .action(({ query, maxResults }: { query: string; maxResults: number }) =>
    LocalGateway.use(async (gateway) => {
      const input = { query, max_results: maxResults };
      const { papers, notice } = await callTool(gateway, 'research-papers', 'search_papers', input);
      const blocks = [`🔍 Query: ${query}`, `📊 Total papers found: ${papers.length}`, ...papers.flatMap(describe)];
      console.log(printable([...blocks, notice ?? RULE].join('\n\n')));
    }),
  );
