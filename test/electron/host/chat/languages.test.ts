import { describe, expect, test } from 'vitest';
import { foreignLanguageOf } from '#host/chat/language.ts';
import { isFaithful } from '#host/chat/translation.ts';
import { dayOf, shiftDay } from '#kit/common/days.ts';
import { ANSWERS, plan, scriptedChat } from './scripted-chat.ts';

const openChat = scriptedChat();
const translated = (english: string) => JSON.stringify({ english });

test.each([
  ['stamattina pesavo 71,3 kg', 'Italian'],
  ['gick 9500 steg idag', 'Swedish'],
  ['明天提醒我', 'Chinese'],
  ['piano done', undefined],
  ['buy printer ink', undefined],
  ['ran 5k in 28 min', undefined],
  ['call José', undefined],
])('the foreign language of “%s” is %s', async (request, expected) => {
  expect(await foreignLanguageOf(request)).toBe(expected);
});

test.each([
  ['pesavo 71,3 kg', 'I weighed 71.3 kg', true],
  ['pesavo 71,3 kg', 'I weighed 73 kg', false],
  ['morgen om 14:00', 'tomorrow at 2 pm', true],
  ['am Mittwoch anrufen', 'call on Thursday', false],
])('whether “%s” may be read as “%s” is %s', (request, english, expected) => {
  expect(isFaithful(english, request)).toBe(expected);
});

describe('a request in another language', () => {
  test('names an item through its translation, and is decided on as it was typed', async () => {
    const { say } = await openChat([['create_tasks', { tasks: ['Renew the insurance', 'Wash the car'] }]]);
    const finish = plan({ complete_task: { task_id: 2 } });
    const { receipts, sent } = await say('Versicherung ist verlängert', translated('The insurance is renewed'), finish);
    expect(sent[1].messages.at(-1).content).toMatch(/^Versicherung ist verlängert\n\(Found: task 1 /);
    expect(receipts).toEqual([expect.stringContaining('Renew the insurance')]);
  });

  test('names an item in its own language', async () => {
    const { say } = await openChat([['create_tasks', { tasks: ['Lavar el coche', 'Buy a car seat'] }]]);
    const finish = plan({ complete_task: { task_id: 1 } });
    const { receipts } = await say('ya he lavado el coche', translated('I have washed the car'), finish);
    expect(receipts).toEqual([expect.stringContaining('Lavar el coche')]);
  });

  test('gains the day that only its translation shows', async () => {
    const { say, call } = await openChat();
    await say('anoche cené una sopa', translated('last night I ate soup'), plan({ log_meal: { description: 'sopa' } }));
    expect((await call('list_logs')).logs).toMatchObject([{ date: shiftDay(dayOf(new Date()), -1) }]);
  });

  test('keeps its own amount when the translation has another', async () => {
    const { say, call } = await openChat();
    await say(
      'stamattina pesavo 71,3 kg',
      translated('I weighed 73 kg'),
      plan({ log_measurement: { weight_kg: '71.3' } }),
    );
    expect((await call('list_logs')).logs).toMatchObject([{ weight_kg: 71.3 }]);
  });

  test('that is a question allows no write', async () => {
    const { say } = await openChat();
    const { sent } = await say('¿qué tareas tengo pendientes?', translated('What tasks do I have?'), ANSWERS);
    expect(JSON.stringify(sent[1].format)).not.toContain('create_task');
  });

  test('is answered in that language', async () => {
    const { say } = await openChat();
    const { sent } = await say(
      '¿por qué es azul el cielo?',
      translated('Why is the sky blue?'),
      ANSWERS,
      'Por la luz.',
    );
    expect(sent.at(-1).messages.at(-1).content).toContain('in Spanish');
  });

  test('may ask for an undo', async () => {
    const { say } = await openChat();
    await say('pay rent', plan({ create_task: { title: 'Pay rent' } }));
    const { receipts } = await say('mach das bitte rückgängig', translated('Please undo that'));
    expect(receipts).toEqual([expect.stringContaining('Undid')]);
  });

  test('goes on when the model gives no translation', async () => {
    const { say } = await openChat();
    const { receipts } = await say('tengo que comprar pan', 'Claro.', plan({ create_task: { title: 'Comprar pan' } }));
    expect(receipts).toEqual([expect.stringContaining('Comprar pan')]);
  });
});
