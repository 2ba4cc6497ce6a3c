import { type Case, day, log, noting, on, task, times } from '../../case.ts';

const tasks: readonly Case[] = [
  task('remind me to take the parcel back tomorrow', { title: /parcel/i, due_date: day(1), repeat: null }),
  task('dentist thurs 2:30pm', { title: /dentist/i, due_date: on(4), due_time: '14:30', repeat: null }),
  task('buy printer ink', { title: /printer ink/i, status: 'todo', repeat: null }),
  task('i need to put the recycling out every tuesday', {
    title: /recycling/i,
    due_date: on(2),
    repeat: /^(?:every tue|weekly)/,
  }),
  task('pay rent on the 1st of every month', { title: /rent/i, due_date: /-01$/, repeat: /month/ }),
  task('add fix the contact form to the website project, high priority', {
    title: /contact form/i,
    project: 'Website Redesign',
    priority: 'high',
  }),
  task('free trial runs out in 10 days, remind me to cancel it then', { title: /cancel/i, due_date: day(10) }),
  task('haircut booked', { id: 2, status: 'done' }),
  task('can u push the car insurance thing to monday', { id: 1, due_date: on(1), status: 'todo' }),
  { say: 'delete the fonts task, not doing that anymore', deletes: { tasks: { id: 4 } } },
  { say: 'whats on today', answer: /haircut/i },
  { say: 'what do i still have to do for the website?', answer: /^(?=.*homepage)(?=.*fonts)/is },
  { say: 'anything overdue?', answer: /insurance/i },
  task(
    'call the landlord about the boiler tmrw and pick up dry cleaning on saturday',
    { title: /landlord/i, due_date: day(1) },
    { title: /dry.?cleaning/i, due_date: on(6) },
  ),
  task(
    'homepage copy is done, and move the haircut one to tomorrow',
    { id: 3, status: 'done' },
    { id: 2, due_date: day(1), status: 'todo' },
  ),
  task(['add vet appointment tomorrow at 4pm', 'sorry 5pm not 4'], {
    title: /vet/i,
    due_date: day(1),
    due_time: '17:00',
  }),
  { say: ['tick off the car insurance', 'oops no undo that'], stores: {} },
  task(['what am i late on?', 'ah i did that already, mark it done'], { id: 1, status: 'done' }),
];

const health: readonly Case[] = [
  log('ran 5k in 28 min', { activity: /r[ua]n|jog/i, distance_km: 5, duration_minutes: 28, date: day(0) }),
  log('forgot to log, did an hour of yoga yesterday', { activity: /yoga/i, duration_minutes: 60, date: day(-1) }),
  log('had a chicken wrap for lunch, about 520 cal', {
    description: /chicken wrap/i,
    meal_type: 'lunch',
    calories: 520,
    date: day(0),
  }),
  log('weight 172 lbs', { weight_kg: /^78(?:\.0\d*)?$/, date: day(0) }),
  log('only slept 6 and a half hours last night', {
    metric: 'sleep',
    value: 6.5,
    date: new RegExp(`${day(0)}|${day(-1)}`),
  }),
  log('bp 131/84', { metric: 'blood pressure', value: 131, diastolic: 84, date: day(0) }),
  log('piano done', { habit: 'Piano', date: day(0) }),
  {
    say: 'i wanna start reading before bed 5 nights a week, track that for me',
    stores: { habits: [{ name: /read/i, target_per_week: 5 }] },
  },
  { say: 'how many calories am i at today', answer: /\b640/ },
  { say: 'when did i last work out and for how long?', answer: /\b25/ },
  log(
    'porridge and a banana for breakfast, then walked 35 mins',
    { description: /^(?=.*porridge)(?=.*banana)/i, meal_type: 'breakfast', date: day(0) },
    { activity: /walk/i, duration_minutes: 35, date: day(0) },
  ),
  log(['log 30 min on the elliptical', 'actually it was more like 40'], {
    activity: /elliptical/i,
    duration_minutes: 40,
    date: day(0),
  }),
  log('the ramen today was actually 780 calories', { id: 2, description: /ramen/i, calories: 780, date: day(0) }),
];

const notes: readonly Case[] = [
  noting('remember the spare key is in the blue pot behind the shed', /^(?=.*key)(?=.*blue pot)/is),
  noting('note: gym locker 214', /^(?=.*locker)(?=.*\b214\b)/is),
  noting('save this so i dont forget it: git reset --soft HEAD~1 undoes the last commit', /git reset --soft HEAD~1/),
  { say: 'bike tyre pressure?', answer: /\b65/ },
  { say: 'what was that command i saved for python virtual envs', answer: /python -m venv \.venv/ },
  { say: 'what did i write down about neap tides', answer: /quarter/i },
  {
    say: 'what size shoes does mum wear',
    given: [['save_snippet', { title: 'Present ideas', content: 'Mum likes dahlias. Her shoe size is 39.' }]],
    answer: /\b39\b/,
  },
  {
    say: 'add a pinch of salt to my pancake recipe note',
    stores: { snippets: [{ id: 3, content: /^(?=.*buttermilk)(?=.*eggs)(?=.*salt)/is }] },
  },
  noting(
    ['make a note that the hallway paint is Dove Grey', 'also put in there that we used 2 tins'],
    /^(?=.*dove grey)(?=.*(?:2|two) tins)/is,
  ),
];

const mixed: readonly Case[] = [
  {
    say: 'swam 40 min this morning. also remind me to buy new goggles friday',
    stores: {
      logs: [{ activity: /sw[ia]m/i, duration_minutes: 40, date: day(0) }],
      tasks: [{ title: /goggles/i, due_date: on(5) }],
    },
  },
  {
    say: 'meditated and renewed the car insurance, tick both off',
    stores: { logs: [{ habit: 'Meditate', date: day(0) }], tasks: [{ id: 1, status: 'done' }] },
  },
  {
    say: 'what psi do my bike tyres need? and add a task to pump them up tomorrow',
    stores: { tasks: [{ title: /pump|tyre|tire/i, due_date: day(1) }] },
    answer: /\b65/,
  },
  task(['whats in my pancake recipe again', 'ok remind me to get buttermilk tomorrow'], {
    title: /buttermilk/i,
    due_date: day(1),
  }),
];

const flashcards: readonly Case[] = [
  {
    say: 'add a card to capitals: Mongolia - Ulaanbaatar',
    stores: { cards: [{ deck: 'Capitals', front: /mongolia/i, back: /ulaanbaatar/i }] },
  },
  {
    say: 'make a spanish deck and put in perro = dog, gato = cat',
    stores: {
      decks: [{ name: /spanish/i }],
      cards: [
        { deck: /spanish/i, any: /^(?=.*perro)(?=.*dog)/i },
        { deck: /spanish/i, any: /^(?=.*gato)(?=.*cat)/i },
      ],
    },
  },
  { say: 'how many cards due', answer: /\b(?:3|three)\b/i },
  { say: 'the norway card is wrong, should be Oslo', stores: { cards: [{ id: 3, front: /norway/i, back: /^oslo/i }] } },
  {
    say: ['quiz me on capitals', 'lima', 'good'],
    stores: { reviews: [{ card_id: 1, quality: /^[345]$/ }] },
  },
  {
    say: 'make me 3 flashcards on photosynthesis in a new Biology deck',
    stores: { decks: [{ name: /biology/i }], cards: times(3, { deck: /biology/i }) },
  },
];

const web: readonly Case[] = [
  { say: 'look up how tall the kestrel point lighthouse is', answer: /\b47/ },
  { say: 'tldr {site}/transport', answer: /streamable/i },
];

const talk: readonly Case[] = [
  { say: 'morning! hows it going', answer: /\w/ },
  { say: 'ugh long day, im knackered', answer: /\w/ },
  { say: 'how many ounces in a pound', answer: /\b(?:16|sixteen)/i },
  { say: 'whats the capital of australia again', answer: /canberra/i },
  { say: 'is it better to stretch before or after a run?', answer: /after/i },
];

const otherLanguages: readonly Case[] = [
  task('recuérdame llamar al banco mañana a las 10', { title: /banco|bank/i, due_date: day(1), due_time: '10:00' }),
  { say: 'qué tengo atrasado?', answer: /seguro|insurance/i },
  {
    say: 'bin gestern 45 min rad gefahren',
    stores: { logs: [{ activity: /rad|cycl|bik/i, duration_minutes: 45, date: day(-1) }] },
  },
  task('am Mittwoch Steuerunterlagen abschicken, bitte eintragen', { title: /steuer|tax/i, due_date: on(3) }),
  noting("note que le code de l'immeuble c'est 58B12", /58B12/i),
  { say: 'stamattina pesavo 71,3 kg', stores: { logs: [{ weight_kg: 71.3, date: day(0) }] } },
  { say: 'já meditei hoje, marca aí', stores: { logs: [{ habit: 'Meditate', date: day(0) }] } },
];

/** Requests in lower case and loose words, as in a message to a friend. */
export const casualCases: readonly Case[] = [
  ...tasks,
  ...health,
  ...notes,
  ...mixed,
  ...flashcards,
  ...web,
  ...talk,
  ...otherLanguages,
];
