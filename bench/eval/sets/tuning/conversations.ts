import { type Case, day, log, noting, on, task } from '../../case.ts';

const lastNight = new RegExp(`${day(0)}|${day(-1)}`);
const water = [['create_habit', { name: 'Water', target_per_day: 8, unit: 'glasses' }]] as const;
const twoBills = [['create_tasks', { tasks: ['Pay the water bill', 'Pay the phone bill'] }]] as const;

const severalAtOnce: readonly Case[] = [
  log(
    'morning stats: 74.2 kg, slept 7h, meditation done',
    { weight_kg: 74.2, date: day(0) },
    { metric: 'sleep', value: 7, date: lastNight },
    { habit: 'Meditate', date: day(0) },
  ),
  task(
    'fonts are chosen so close that, and make the homepage copy high priority',
    { id: 4, status: 'done' },
    { id: 3, priority: 'high', status: 'todo' },
  ),
  {
    say: 'Cycled 18 km today and the chain was squeaking, so remind me to oil it tomorrow',
    stores: {
      logs: [{ activity: /cycl|bik/i, distance_km: 18, date: day(0) }],
      tasks: [{ title: /oil|chain/i, due_date: day(1) }],
    },
  },
  {
    say: 'scrap the haircut task and add buy clippers instead',
    stores: { tasks: [{ title: /clippers/i }] },
    deletes: { tasks: { id: 2 } },
    or: [{ stores: { tasks: [{ id: 2, title: /clippers/i, status: 'todo' }] } }],
  },
  {
    ...log('Log a 180 cal granola bar, then tell me my total for the day', {
      description: /granola/i,
      calories: 180,
      date: day(0),
    }),
    answer: /\b820\b/,
  },
  {
    ...task('which task is past due? oh and put down mow the lawn for tuesday', { title: /lawn/i, due_date: on(2) }),
    answer: /insurance/i,
  },
  {
    say: 'save the hotel booking ref KJ7729 in my notes + remind me to pack on thursday',
    stores: { snippets: [{ any: /KJ7729/ }], tasks: [{ title: /pack/i, due_date: on(4) }] },
    or: [
      {
        stores: { files: [{ text: /KJ7729/ }], tasks: [{ title: /pack/i, due_date: on(4) }] },
        mayAlsoStore: ['snippets'],
      },
    ],
  },
  {
    say: 'new Capitals card Chile = Santiago, and I’ve done my piano for today',
    stores: {
      cards: [{ deck: 'Capitals', front: /chile/i, back: /santiago/i }],
      logs: [{ habit: 'Piano', date: day(0) }],
    },
  },
  task(
    'Monday: email the accountant. Wednesday: MOT at 8am. Friday: collect the cake.',
    { title: /accountant/i, due_date: on(1) },
    { title: /MOT/i, due_date: on(3), due_time: '08:00' },
    { title: /cake/i, due_date: on(5) },
  ),
  log(
    'bagel for breakfast, cobb salad for lunch, tacos for dinner',
    { description: /bagel/i, meal_type: 'breakfast' },
    { description: /cobb/i, meal_type: 'lunch' },
    { description: /taco/i, meal_type: 'dinner' },
  ),
  log(
    'two fixes: the rowing was 30 min and the ramen was 700 cal',
    { id: 1, duration_minutes: 30, date: day(-1) },
    { id: 2, calories: 700, date: day(0) },
  ),
  {
    say: 'quick q, what goes in my pancakes and how long did I row yesterday?',
    answer: /^(?=.*buttermilk)(?=.*\b25\b)/is,
  },
  {
    say: 'Start a project called Garden with two tasks, order compost and prune the roses',
    stores: {
      projects: [{ name: /garden/i }],
      tasks: [
        { title: /compost/i, project: /garden/i },
        { title: /roses/i, project: /garden/i },
      ],
    },
  },
  {
    say: 'set up a daily journaling habit and count today as done',
    stores: { habits: [{ name: /journal/i, target_per_week: 7 }], logs: [{ habit: /journal/i, date: day(0) }] },
  },
  {
    ...task('search for the height of Kestrel Point lighthouse, and remind me to charge the camera tomorrow', {
      title: /camera/i,
      due_date: day(1),
    }),
    answer: /\b47\b/,
  },
  {
    say: '8400 steps n 5 glasses of water today, also phone bill is paid',
    given: [...water, ...twoBills],
    stores: {
      logs: [
        { metric: 'steps', value: 8400 },
        { habit: 'Water', value: 5 },
      ],
      tasks: [{ id: 6, status: 'done' }],
    },
  },
  task(
    'Not getting anything done today. Shove both the insurance and the haircut to Wednesday.',
    { id: 1, due_date: on(3), status: 'todo' },
    { id: 2, due_date: on(3), status: 'todo' },
  ),
  {
    say: 'change Norway’s answer to Oslo and delete the Old Trivia deck',
    stores: { cards: [{ id: 3, back: /^oslo/i }] },
    deletes: { decks: { name: 'Old Trivia' } },
  },
  log(
    'skipped piano today but I did meditate, and 20 min of pilates',
    { habit: 'Meditate', date: day(0) },
    { activity: /pilates/i, duration_minutes: 20, date: day(0) },
  ),
  {
    say: 'hoy corrí 6 km, y recuérdame pagar el gimnasio el lunes',
    stores: { logs: [{ distance_km: 6, date: day(0) }], tasks: [{ title: /gimnasio|gym/i, due_date: on(1) }] },
  },
  {
    ...log('Trag 82,4 kg für heute ein und sag mir, was überfällig ist', { weight_kg: 82.4, date: day(0) }),
    answer: /versicherung|insurance/i,
  },
  {
    say: 'j’ai fait mon piano, et rappelle-moi d’acheter des piles demain',
    stores: { logs: [{ habit: 'Piano', date: day(0) }], tasks: [{ title: /piles|batter/i, due_date: day(1) }] },
  },
];

const followUps: readonly Case[] = [
  task(['put call the plumber down for monday', 'hm, no, wednesday', 'and it’s urgent'], {
    title: /plumber/i,
    due_date: on(3),
    priority: 'urgent',
  }),
  task(['I need to compress the hero images', 'that goes under Website Redesign btw'], {
    title: /images/i,
    project: 'Website Redesign',
  }),
  task(['remind me to buy flour tomorrow', 'flowers!! not flour'], {
    title: /^(?!.*flour).*flowers/i,
    due_date: day(1),
  }),
  task(['water the ferns on thursday', 'have that repeat weekly'], {
    title: /ferns/i,
    due_date: on(4),
    repeat: /week|thu/i,
  }),
  task(
    ['remind me to text the babysitter on Friday', 'same day, book a table'],
    { title: /babysitter/i, due_date: on(5) },
    { title: /table/i, due_date: on(5) },
  ),
  task(
    ['what’s left in Website Redesign?', 'make both of them due Friday'],
    { id: 3, due_date: on(5), status: 'todo' },
    { id: 4, due_date: on(5), status: 'todo' },
  ),
  task(['when is the car insurance due?', 'yikes. move it to tomorrow'], { id: 1, due_date: day(1), status: 'todo' }),
  { ...task(['tick off the bill', 'the phone one'], { id: 6, status: 'done' }), given: twoBills },
  {
    ...task(['Please mark the fonts as finished.', 'What does that leave for the website?'], { id: 4, status: 'done' }),
    answer: /homepage/i,
  },
  {
    say: ['reschedule the haircut for the day after tomorrow', 'wait no, put it back how it was'],
    stores: {},
    or: [{ stores: { tasks: [{ id: 2, due_date: day(0), status: 'todo' }] } }],
  },
  {
    ...task(['add renew library card', 'perfect, ta', 'that’s all for now'], {
      title: /library card/i,
      status: 'todo',
    }),
    answer: /\w/,
  },
  log(['hiked for 2 hours', 'that was yesterday by the way', 'about 9 km'], {
    activity: /hik/i,
    duration_minutes: 120,
    distance_km: 9,
    date: day(-1),
  }),
  log(['weight 97.5 kg', 'lol fat fingers, 79.5'], { weight_kg: 79.5, date: day(0) }),
  log(['meditated today', 'yesterday too'], { habit: 'Meditate', date: day(0) }, { habit: 'Meditate', date: day(-1) }),
  {
    ...log(
      ['snack: almonds, 160 cal', 'and an apple, 90', 'so where am I at for calories today?'],
      { description: /almond/i, calories: 160 },
      { description: /apple/i, calories: 90 },
    ),
    answer: /\b890\b/,
  },
  log(['what was my last workout?', 'did the same again today'], {
    activity: /row/i,
    duration_minutes: 25,
    date: day(0),
    id: 3,
  }),
  { say: ['log a cheeseburger for dinner', 'scratch that, remove it'], stores: {} },
  {
    ...noting(['keep a note that the storage unit is number 118', 'thx', 'which unit was it again?'], /\b118\b/),
    answer: /\b118\b/,
  },
  {
    say: ['what does my bike note say', 'add that the saddle height is 72 cm'],
    stores: { snippets: [{ id: 4, content: /^(?=.*\b65\b)(?=.*\b72)/s }] },
  },
  noting(['search the web for Kestrel Point lighthouse, when was it built?', 'save that to my notes'], /1871/),
  {
    say: ['Let’s go through my Capitals deck', 'Lima', 'grade that one good'],
    stores: { reviews: [{ card_id: 1, quality: 4 }] },
  },
  {
    say: ['show me my Kenya flashcard', 'knew it instantly, give it a 5'],
    stores: { reviews: [{ card_id: 2, quality: 5 }] },
  },
  {
    say: ['create a deck named Chemistry', 'first card: Na on the front, sodium on the back', 'another: K, potassium'],
    stores: {
      decks: [{ name: /chemistry/i }],
      cards: [
        { deck: /chemistry/i, front: /\bNa\b/, back: /sodium/i },
        { deck: /chemistry/i, front: /\bK\b/, back: /potassium/i },
      ],
    },
  },
  task(['the spare room is such a tip, it’s driving me mad', 'ok fine, remind me to tidy it tomorrow'], {
    title: /room/i,
    due_date: day(1),
  }),
  task(['apunta recoger las gafas el martes', 'mejor el jueves', 'gracias'], {
    title: /gafas|glasses/i,
    due_date: on(4),
  }),
  log(['war heute 30 Minuten schwimmen', 'Quatsch, es waren 45'], {
    activity: /schwimm|sw[ia]m/i,
    duration_minutes: 45,
    date: day(0),
  }),
  task(['qu’est-ce que j’ai en retard ?', 'c’est fait, tu peux la cocher'], { id: 1, status: 'done' }),
  { say: ['ricordami di lavare la macchina domani', 'no, annulla'], stores: {} },
];

/** Several requests in one message, and messages that lean on the ones before them. */
export const conversationCases: readonly Case[] = [...severalAtOnce, ...followUps];
