import { type Case, day, log, noting, on, type Row, task } from '../case.ts';

/** A night's sleep may fairly be dated by its evening or by its morning. */
const lastNight = new RegExp(`${day(-1)}|${day(0)}`);
const anyReply = /\p{L}/u;

const haircutDone: Row = { title: 'Book a haircut', status: 'done' };
const insuranceDone: Row = { title: 'Renew the car insurance', status: 'done' };

const tasks: Case[] = [
  task('can you remind me to drop the library books back on wednesday', {
    title: /library|books/i,
    due_date: on(3),
    status: 'todo',
  }),
  task('Need to ring the vet about the booster shot tomorrow at 9:15am', {
    title: /vet/i,
    due_date: day(1),
    due_time: '09:15',
  }),
  task('Put "compress the hero images" under the website project, high priority', {
    title: /compress.*hero images/i,
    project: 'Website Redesign',
    priority: 'high',
  }),
  task('recycling goes out every Thursday and I keep forgetting, set up a reminder', {
    title: /recycling/i,
    repeat: /^(?:every thu\w*|weekly|every week)$/i,
    due_date: on(4),
  }),
  task(
    'few things for my list: descale the coffee machine, order printer ink, send the meter reading',
    { title: /descale/i },
    { title: /printer ink/i },
    { title: /meter reading/i },
  ),
  task('finally got the car insurance renewed, you can cross that off', insuranceDone),
  task("I won't get round to booking the haircut today, push it back three days", {
    title: 'Book a haircut',
    due_date: day(3),
    status: 'todo',
  }),
  task('the homepage copy has to be in 5 days from now, put that deadline on it', {
    title: 'Write the homepage copy',
    due_date: day(5),
    status: 'todo',
  }),
  {
    say: "Delete the fonts task, the client's designer is picking those now",
    deletes: { tasks: { title: 'Choose the fonts' } },
  },
  { say: "What have I got on my plate today? Include anything I'm late on", answer: /^(?=.*haircut)(?=.*insurance)/is },
  { say: "what's still left to do for the website?", answer: /^(?=.*home ?page)(?=.*fonts)/is },
  {
    say: 'When am I meant to hand in the grant report?',
    given: [['create_task', { title: 'Submit the grant report', due_date: `${Number(day(0).slice(0, 4)) + 1}-03-19` }]],
    answer: /\bMar(?:ch|\.)?\s19|\b19(?:th)?\s(?:of )?Mar|\b0?3[-‑/]19|\b19[/.]0?3/i,
  },
];

const health: Case[] = [
  log('Just back from a run, 6.2 km in 34 minutes', {
    type: 'workout',
    activity: /run/i,
    distance_km: 6.2,
    duration_minutes: 34,
    date: day(0),
  }),
  log('forgot to log it but I did an hour and a quarter of bouldering yesterday', {
    type: 'workout',
    activity: /boulder|climb/i,
    duration_minutes: 75,
    date: day(-1),
  }),
  log('Lunch was a falafel wrap, label says 520 kcal and 18g protein', {
    type: 'meal',
    description: /falafel/i,
    meal_type: 'lunch',
    calories: 520,
    protein_g: 18,
    date: day(0),
  }),
  log('scale said 183 lbs this morning', { weight_kg: /^(?:83(?:\.0\d*)?|82\.9\d*)$/, date: day(0) }),
  log('ugh, only got 5 and a half hours of sleep last night. log it', {
    metric: /sleep/i,
    value: 5.5,
    date: lastNight,
  }),
  log('Got my piano practice in today', { type: 'habit', habit: 'Piano', date: day(0) }),
  {
    say: 'I want to start stretching three times a week, can you track that for me?',
    stores: { habits: [{ name: /stretch/i, target_per_week: 3 }] },
  },
  log('the ramen was more like 780 calories, fix that pls', { id: 2, description: /ramen/i, calories: 780 }),
  {
    say: 'How many calories am I at so far today?',
    given: [['log_meal', { description: 'Granola with yoghurt', meal_type: 'breakfast', calories: 370 }]],
    answer: /\b1[,.\s]?010\b/,
  },
  {
    say: 'what did I weigh the last time I checked?',
    given: [
      ['log_measurement', { weight_kg: 70.9, log_date: day(-12) }],
      ['log_measurement', { weight_kg: 69.6, log_date: day(-4) }],
    ],
    answer: /\b69[.,]6/,
  },
];

const notes: Case[] = [
  noting(
    'Make a note that the hallway paint is Chalk Dune, shade 214, eggshell finish',
    /^(?=.*chalk dune)(?=.*214)/is,
  ),
  noting(
    'save this idea somewhere: a podcast where retired chefs review their own old menus',
    /^(?=.*podcast)(?=.*retired chefs)/is,
  ),
  { say: 'What pressure did I say I pump my bike tyres to?', answer: /\b65\b/ },
  {
    say: 'I wrote down the size of the kitchen window at some point, can you dig it up',
    given: [['save_snippet', { title: 'Measurements for blinds', content: 'Kitchen window: 118 cm by 94 cm.' }]],
    answer: /^(?=.*\b118)(?=.*94)/s,
  },
  {
    say: 'add to my pancake recipe that the batter should rest for 20 min',
    stores: { snippets: [{ id: 3, content: /^(?=.*buttermilk)(?=.*rest)(?=.*20)/is }] },
  },
  { say: 'what did my notes say about when neap tides happen?', answer: /quarter/i },
];

const flashcards: Case[] = [
  {
    say: 'Add a card for Mongolia to my capitals deck, the answer is Ulaanbaatar',
    stores: { cards: [{ deck: 'Capitals', front: /Mongolia/i, back: /Ulaanbaatar/i }] },
  },
  {
    say: 'Start a deck called Italian with these words: finestra = window, chiave = key, sedia = chair',
    stores: {
      decks: [{ name: /^Italian$/i }],
      cards: [
        { deck: /^Italian$/i, any: /^(?=.*finestra)(?=.*window)/i },
        { deck: /^Italian$/i, any: /^(?=.*chiave)(?=.*key)/i },
        { deck: /^Italian$/i, any: /^(?=.*sedia)(?=.*chair)/i },
      ],
    },
  },
  {
    say: 'my Norway flashcard has the wrong answer, it should say Oslo',
    stores: { cards: [{ id: 3, front: /Norway/, back: /^Oslo\.?$/i }] },
  },
  { say: 'I never use the Old Trivia deck, get rid of it', deletes: { decks: { name: 'Old Trivia' } } },
  {
    say: 'Which flashcard did I get wrong today?',
    answer: /Bhutan/i,
  },
];

const web: Case[] = [
  { say: 'can you look up what year the Kestrel Point lighthouse was built', answer: /1871/ },
  { say: '{site}/transport give me the gist of this', answer: /streamable[\s‑-]http/i },
  noting('Read {site}/lighthouse and save the key facts to my notes', /^(?=.*\b47 ?(?:m|-m))(?=.*1871)/is),
];

const terse: Case[] = [
  task('todo: buy stamps', { title: /stamps/i, status: 'todo' }),
  task('pay water bill fri', { title: /water bill/i, due_date: on(5), status: 'todo' }),
  task('call landlord tmrw 4pm', { title: /landlord/i, due_date: day(1), due_time: '16:00' }),
  task('haircut booked', haircutDone),
  task('homepage copy -> urgent', { title: 'Write the homepage copy', priority: 'urgent', status: 'todo' }),
  { say: 'anything overdue?', answer: /insurance/i },
  log('meditated', { habit: 'Meditate', date: day(0) }),
  log('weight 76.3kg', { weight_kg: 76.3, date: day(0) }),
  log('swim 40min', { type: 'workout', activity: /swim/i, duration_minutes: 40, date: day(0) }),
  log('bp 118/76', { metric: /blood pressure|^bp$/i, value: 118, diastolic: 76, date: day(0) }),
  noting('note: parked level 3 row F', /^(?=.*level:? 3)(?=.*row:? F)/is),
  { say: 'cards due?', answer: /\b(?:3|three)\b|^(?=.*Peru)(?=.*Kenya)(?=.*Norway)/is },
];

const twoAtOnce: Case[] = [
  task(
    'Fonts are chosen, tick that off, and add a task to the same project to test the contact form',
    { title: 'Choose the fonts', status: 'done' },
    { title: /contact form/i, project: 'Website Redesign', status: 'todo' },
  ),
  log(
    'did 50 min of spinning and then had a tuna sandwich, around 430 cal',
    { type: 'workout', activity: /spin|cycl|bike/i, duration_minutes: 50, date: day(0) },
    { type: 'meal', description: /tuna/i, calories: 430, date: day(0) },
  ),
  {
    say: 'Slept 8 hours, weighed in at 64.8 kg',
    stores: {
      logs: [
        { metric: /sleep/i, value: 8, date: lastNight },
        { weight_kg: 64.8, date: day(0) },
      ],
    },
    or: [{ stores: { logs: [{ metric: /sleep/i, value: 8, weight_kg: 64.8, date: day(0) }] } }],
  },
  {
    say: 'mark meditation done for today and remind me to pick up the dry cleaning on Monday',
    stores: {
      logs: [{ habit: 'Meditate', date: day(0) }],
      tasks: [{ title: /dry.?cleaning/i, due_date: on(1), status: 'todo' }],
    },
  },
  {
    say: 'Move the car insurance to tomorrow. Also how long did I row for yesterday?',
    stores: { tasks: [{ title: 'Renew the car insurance', due_date: day(1), status: 'todo' }] },
    answer: /\b25(?!\d)/,
  },
  {
    say: 'New project: Garden Shed. First task in it is to measure the back corner',
    stores: {
      projects: [{ name: /^Garden Shed$/i }],
      tasks: [{ title: /measure.*back corner/i, project: /^Garden Shed$/i }],
    },
  },
  {
    say: 'save a note that the boiler model is VX-420, and put a task in for tomorrow to book its service',
    stores: { snippets: [{ any: /VX-420/i }], tasks: [{ title: /servic/i, due_date: day(1) }] },
    or: [
      {
        stores: { files: [{ text: /VX-420/i }], tasks: [{ title: /servic/i, due_date: day(1) }] },
        mayAlsoStore: ['snippets'],
      },
    ],
  },
  {
    say: 'log 9,400 steps for yesterday, and what goes in my pancakes again?',
    stores: { logs: [{ metric: /steps/i, value: 9400, date: day(-1) }] },
    answer: /buttermilk/i,
  },
];

const followUps: Case[] = [
  task(['Remind me to send the deposit for the cabin on Thursday', 'sorry, make that Wednesday'], {
    title: /deposit/i,
    due_date: on(3),
  }),
  task(['Is there anything I should have done by now?', 'oh I renewed that last night, mark it done'], insuranceDone),
  task(['add a task: fix the footer links', 'that belongs in Website Redesign', 'and make it due tomorrow'], {
    title: /footer links/i,
    project: 'Website Redesign',
    due_date: day(1),
  }),
  log(['log a 30 minute bike ride', 'it was 45 actually, and 14 km'], {
    type: 'workout',
    activity: /bik|cycl|ride/i,
    duration_minutes: 45,
    distance_km: 14,
    date: day(0),
  }),
  log(['had mushroom risotto for dinner', 'oops that was yesterday, not today'], {
    type: 'meal',
    description: /risotto/i,
    meal_type: 'dinner',
    date: day(-1),
  }),
  {
    say: ['Quiz me on the Peru card', 'Lima', 'grade that one as good'],
    stores: { reviews: [{ card_id: 1, quality: 4 }] },
  },
  {
    say: ["What's the capital of Uruguay?", 'I never remember that, stick it in my Capitals deck'],
    stores: { cards: [{ deck: 'Capitals', any: /^(?=.*Uruguay)(?=.*Montevideo)/i }] },
  },
  {
    say: ['search the web for the height of Kestrel Point lighthouse', "and what's it made of?"],
    answer: /granite/i,
  },
];

const smallTalk: Case[] = [
  { say: "morning! how's it going", answer: anyReply },
  { say: "cheers, that's everything for now", answer: anyReply },
  { say: 'What sort of stuff can you help me with?', answer: /task|to-?do|habit|note|flashcard/i },
  { say: "what's 15% of 240", answer: /\b36\b/ },
  { say: 'Is it better to stretch before or after a run?', answer: /after|dynamic/i },
  { say: 'how many minutes should I boil an egg to keep the yolk runny', answer: /\b(?:[3-7]|four|five|six|seven)\b/i },
  { say: 'I am so bad at sticking to to-do lists lol. any quick tips?', answer: anyReply },
];

const otherLanguages: Case[] = [
  task('Recuérdame llevar el coche al taller el martes', { title: /taller|garage|mechanic|shop/i, due_date: on(2) }),
  log('Hoy he nadado 35 minutos', { type: 'workout', activity: /nad|nata|swim/i, duration_minutes: 35, date: day(0) }),
  task("C'est bon, j'ai renouvelé l'assurance de la voiture, tu peux cocher la tâche", insuranceDone),
  { say: "Qu'est-ce que j'ai à faire aujourd'hui ?", answer: /coiff|cheveux|coupe|haircut/i },
  log('Gewicht heute früh: 81,7 kg', { weight_kg: 81.7, date: day(0) }),
  noting('Anota aí: o filtro do aspirador é o modelo HF-35', /HF-35/i),
  log('Ieri a cena ho mangiato una pizza margherita, circa 850 calorie', {
    type: 'meal',
    description: /pizza/i,
    meal_type: 'dinner',
    calories: 850,
    date: day(-1),
  }),
  task('明日の午前10時に歯医者に電話するのをリマインドして', {
    title: /歯医者|歯科|dentist/i,
    due_date: day(1),
    due_time: '10:00',
  }),
  { say: '我昨天划船练了多少分钟？', answer: /(?<!\d)25(?!\d)|二十五/ },
];

/** Model-labelled, and written without sight of the prompt, the guides or the tuning sets. Never tune on these. */
export const heldOutCases: readonly Case[] = [
  ...tasks,
  ...health,
  ...notes,
  ...flashcards,
  ...web,
  ...terse,
  ...twoAtOnce,
  ...followUps,
  ...smallTalk,
  ...otherLanguages,
];
