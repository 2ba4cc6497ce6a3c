import { type Case, day, log, on, task } from '../../case.ts';

const twoDentists = [['create_tasks', { tasks: ['Call the dentist', 'Pay the dentist'] }]] as const;

/** Requests as people type them in a hurry. */
export const everydayCases: readonly Case[] = [
  task('milk', { title: /milk/i, due_date: null }),
  task('dentist tue 3pm', { title: /dentist/i, due_date: on(2), due_time: '15:00' }),
  task('bins out every wednesday', { title: /bins/i, repeat: /wed|week/i }),
  task('don’t let me forget to email Sam about the invoice', { title: /sam/i, due_date: null }),
  task('insurance sorted', { title: /insurance/, status: 'done' }),
  task('I picked the fonts', { title: /fonts/, status: 'done' }),
  task('push the haircut back a week', { title: /haircut/, due_date: day(7) }),
  { say: 'dentist is done', given: twoDentists, answer: /which/i },
  { say: 'paid the dentist', given: twoDentists, stores: { tasks: [{ title: /Pay/, status: 'done' }] } },
  { say: 'no need for the haircut any more, remove it', deletes: { tasks: { title: /haircut/ } } },
  log('10k in 52 min', { distance_km: 10, duration_minutes: 52 }),
  log('half an hour of weights last night', { duration_minutes: 30, date: day(-1) }),
  log('lunch: chicken wrap', { description: /wrap/i, calories: null }),
  log('piano ✓', { habit: 'Piano' }),
  log('171.4 lbs this morning', { weight_kg: /^77\.7/, date: day(0) }),
  { say: 'wifi password at the cabin is heron42', stores: { snippets: [{ any: /heron42/ }] } },
  { say: 'note to self: Ana is allergic to walnuts', stores: { snippets: [{ any: /walnuts/ }] } },

  {
    say: 'meditated and had porridge for breakfast',
    stores: { logs: [{ habit: 'Meditate' }, { description: /porridge/i }] },
  },
  {
    say: 'booked the haircut. also need to buy shampoo tomorrow',
    stores: {
      tasks: [
        { title: /haircut/, status: 'done' },
        { title: /shampoo/i, due_date: day(1) },
      ],
    },
  },
  {
    say: 'call mum tomorrow and pay the gas bill on monday',
    stores: {
      tasks: [
        { title: /mum/i, due_date: day(1) },
        { title: /gas/i, due_date: on(1) },
      ],
    },
  },
  { say: 'swam 40 min, weight 80 kg', stores: { logs: [{ duration_minutes: 40 }, { weight_kg: 80 }] } },
  { say: 'log piano and tell me what is overdue', stores: { logs: [{ habit: 'Piano' }] }, answer: /insurance/i },

  task(['add a task to clean the oven', 'make it thursday'], { title: /oven/i, due_date: on(4) }),
  log(['ran 4 km', 'actually it was 6'], { distance_km: 6 }),
  { say: ['remind me to fetch the parcel', 'undo that'] },
  { say: ['remind me to water the lawn', 'never mind'] },
  task(['what is overdue?', 'mark it done'], { title: /insurance/, status: 'done' }),
  log(['had a burrito', 'it was about 800 calories'], { description: /burrito/i, calories: 800 }),
  { say: ['add eggs to my list', 'and bread'], stores: { tasks: [{ title: /eggs/i }, { title: /bread/i }] } },
  { say: ['I did yoga for 20 minutes', 'thanks!'], stores: { logs: [{ duration_minutes: 20 }] }, answer: /\w/ },

  { say: 'yo', answer: /\w/ },
  { say: 'what can you do?', answer: /task/i },
  { say: 'what’s the capital of Australia?', answer: /Canberra/ },
  { say: 'ugh, mondays', answer: /\w/ },
  { say: 'tell me a joke', answer: /\w/ },

  { say: 'anything due today?', answer: /haircut/i },
  { say: 'what did I eat today', answer: /ramen/i },
  { say: 'did I work out yesterday?', answer: /row/i },
  { say: 'bike psi?', answer: /65/ },
  { say: 'how many cards are due', answer: /\b(?:3|4|three|four)\b/i },

  task('Recuérdame comprar pan mañana', { title: /pan|bread/i, due_date: day(1) }),
  log('Gestern bin ich 7 km gelaufen', { distance_km: 7, date: day(-1) }),
  log('J’ai médité ce matin', { habit: 'Meditate', date: day(0) }),
  log('Ho mangiato una pizza a pranzo', { description: /pizza/i, calories: null }),
  { say: 'Was ist heute fällig?', answer: /haircut|Haarschnitt|Friseur/i },
  task('Ya renové el seguro del coche', { title: /insurance/, status: 'done' }),
  task('明天提醒我给妈妈打电话', { due_date: day(1) }),
  { say: 'Hola, ¿qué tal?', answer: /\w/ },
];
