import { millisecondsInDay } from 'date-fns/constants';
import {
  buildPackage,
  CREATED,
  type TestCard,
  type TestNote,
} from '../../test/servers/flashcards/anki/build-package.ts';

const REVIEWS_PER_CARD = 10;
const PICTURES = 200;
const SUBJECTS = ['Anatomy', 'Physiology', 'Pharmacology', 'Pathology', 'Biochemistry'];
const SYLLABLES = 'ca ro ti ne phro lym pha gen sis tal mus cé ar te ry ox id ase neu hep'.split(' ');

const STYLE =
  '<script>if (!window.ready) { window.ready = true; }</script><div class="card" style="font-family: Arial">';
const types = {
  Basic: {
    fields: ['Front', 'Back', 'Source'],
    templates: [
      [
        `${STYLE}{{Front}}</div>`,
        '{{FrontSide}}\n<hr id=answer>\n{{Back}}{{#Source}}<br><small>{{Source}}</small>{{/Source}}',
      ],
      [`${STYLE}{{Back}}</div>`, '{{FrontSide}}\n<hr id=answer>\n{{Front}}'],
    ] as [string, string][],
  },
  Cloze: {
    cloze: true,
    fields: ['Text', 'Extra'],
    templates: [
      [
        `${STYLE}{{cloze:Text}}</div>`,
        `${STYLE}{{cloze:Text}}<br>{{#Extra}}<div id="extra">{{Extra}}</div>{{/Extra}}</div>`,
      ],
    ] as [string, string][],
  },
};

/** A student's collection in 25 decks: notes of two cards, formatted as Anki's editor does, with ten reviews a card. */
export function generatePackage(cards: number): Uint8Array {
  let state = cards;
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const word = () => Array.from({ length: 2 + below(3) }, () => SYLLABLES[below(SYLLABLES.length)]).join('');
  const words = (amount: number) => Array.from({ length: amount }, word).join(' ');
  const today = Math.floor(Date.now() / millisecondsInDay);
  // A larger collection took longer to learn: five years for 50,000 cards.
  const span = Math.ceil(cards / 28);

  function card(): TestCard {
    const days = Array.from({ length: REVIEWS_PER_CARD }, () => today - 2 - below(span)).toSorted((a, b) => a - b);
    const reviews = days.map((day, index) => ({
      at: day * millisecondsInDay + below(millisecondsInDay),
      ease: [1, 2, 3, 3, 3, 3, 3, 4][below(8)],
      type: Math.min(index, 1),
    }));
    const ivl = 1 + below(300);
    return {
      type: 2,
      ivl,
      factor: 1300 + 50 * below(30),
      lapses: below(3),
      due: today - Math.floor((CREATED * 1000) / millisecondsInDay) + below(ivl + 3) - 3,
      reviews,
    };
  }

  const notes = Array.from({ length: cards / 2 }, (_, index): TestNote => {
    const picture = below(4) === 0 ? `<br><img src="figure-${below(PICTURES)}.png">` : '';
    const shared = {
      guid: below(2 ** 30).toString(36) + index,
      deck: `${SUBJECTS[below(5)]}::Week ${1 + below(4)}`,
      tags: `lecture::${below(100)} ${SYLLABLES[below(20)]}`,
      cards: [card(), card()],
    };
    const detail = `<div><span style="color: rgb(0, 0, 255);">${words(5)}</span>&nbsp;${words(6)}</div><ul><li>${words(4)}</li><li><i>${words(3)}</i></li></ul>${picture}`;
    return index % 2 === 0
      ? { ...shared, fields: [`<div>${words(6)} <b>${word()}</b>?</div>`, detail, words(2)] }
      : {
          ...shared,
          type: 'Cloze',
          fields: [`${words(5)} {{c1::<u>${word()}</u>}} ${words(4)} {{c2::${words(2)}::hint}}.`, detail],
        };
  });
  const media = Object.fromEntries(
    Array.from({ length: PICTURES }, (_, index) => [
      `figure-${index}.png`,
      Uint8Array.from({ length: 20_000 }, () => below(256)),
    ]),
  );
  return buildPackage({ notes, types, media });
}
