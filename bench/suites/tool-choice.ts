import { newConversation } from '#host/chat/conversation.ts';
import { chooseOffer, offeredSchemas } from '#host/chat/offer/offer.ts';
import { schemaSize } from '#host/chat/toolbox.ts';
import { openWorld, type Step } from '#test/world.ts';
import type { Case } from '../eval/case.ts';
import { cases } from '../eval/cases.ts';
import { usualData } from '../eval/data.ts';
import { heldOut } from '../eval/held-out.ts';
import { informal, informalHeldOut } from '../eval/informal.ts';
import type { Figure, Suite } from '../suite.ts';

async function measure(name: string, requests: readonly Case[], data: readonly Step[]): Promise<Figure[]> {
  const { gateway, toolbox, close } = await openWorld(data);
  const chat = { gateway, toolbox, pinned: [], model: { contextTokens: 16_384 } };
  let [hits, size] = [0, 0];
  for (const { say, needs } of requests) {
    const offered = await chooseOffer(chat, newConversation(), say.replace('{site}', 'https://example.org'));
    const missing = needs.filter((need) => !need.split('|').some((tool) => offered.includes(tool)));
    if (missing.length === 0) hits++;
    else console.error(`Not offered for “${say}”: ${missing.join(', ')}`);
    size += schemaSize(offeredSchemas(offered, toolbox)) / schemaSize(toolbox.values());
  }
  await close();
  const set = `${requests.length} ${name} requests`;
  return [
    {
      measure: `Every needed tool is in the first offer, ${set}`,
      value: hits / requests.length,
      unit: 'score',
      target: { atLeast: 0.95 },
    },
    {
      measure: `The offer’s share of all schemas, ${set}`,
      value: size / requests.length,
      unit: 'score',
      target: { atMost: 1 / 3 },
    },
  ];
}

const asCases = (requests: typeof heldOut): Case[] => requests.map(([say, ...needs]) => ({ say, needs }));

/** All but the evaluation's requests meet an empty store, so no name of a project, habit or deck helps. */
export const run: Suite = async () => [
  ...(await measure(
    'tuning',
    cases.filter(({ needs }) => needs.length > 0),
    usualData,
  )),
  ...(await measure('informal tuning', asCases(informal), [])),
  ...(await measure('held-out', asCases(heldOut), [])),
  ...(await measure('informal held-out', asCases(informalHeldOut), [])),
];
