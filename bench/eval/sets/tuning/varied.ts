import { type Case, day, log, noting, on, task } from '../../case.ts';

const lastNight = new RegExp(`${day(0)}|${day(-1)}`);
const water = [['create_habit', { name: 'Water', target_per_day: 8, unit: 'glasses' }]] as const;
const errands = [
  ['create_task', { title: 'Return the library books', due_date: day(1) }],
  ['create_task', { title: 'Submit the expense report', due_date: day(3), priority: 'urgent' }],
  ['create_task', { title: 'Descale the kettle', priority: 'low' }],
] as const;

const tasks: readonly Case[] = [
  task('gotta get the snow tires swapped by wednesday', { title: /tires/i, due_date: on(3), status: 'todo' }),
  task(
    'Would you be so kind as to put down that I must ring the chemist tomorrow at quarter past nine in the morning?',
    {
      title: /chemist/i,
      due_date: day(1),
      due_time: '09:15',
    },
  ),
  task('remnid me to chagne the furnace filter tomorow', { title: /filter/i, due_date: day(1), repeat: null }),
  task('URGENT: sign the lease today!!', { title: /lease/i, due_date: day(0), priority: /urgent|high/ }),
  task('so my neighbour is away and I promised I’d feed her cat the day after tomorrow, pls make sure I do', {
    title: /cat/i,
    due_date: day(2),
    status: 'todo',
  }),
  task(
    'todo - passport photos, stamps, AA batteries',
    { title: /passport/i },
    { title: /stamps/i },
    { title: /batteries/i },
  ),
  task('timesheet is due Fridays at 4pm, nag me each week', {
    title: /time ?sheet/i,
    due_date: on(5),
    due_time: '16:00',
    repeat: /fri|week/i,
  }),
  task('Website Redesign also needs a favicon', { title: /favicon/i, project: 'Website Redesign' }),
  task('in a fortnight I have to send the meter reading', { title: /meter/i, due_date: day(14), repeat: null }),
  task('Finally finished writing that homepage text 🎉', { id: 3, status: 'done' }),
  task('cross fonts off', { id: 4, status: 'done' }),
  { ...task('dropped the books back at the library', { id: 5, status: 'done' }), given: errands },
  task('barber’s shut today so the haircut call will have to wait till Tuesday', {
    id: 2,
    due_date: on(2),
    status: 'todo',
  }),
  task('give the homepage copy a deadline of thursday', { id: 3, due_date: on(4), status: 'todo' }),
  task('take the date off the haircut, I’ll get to it whenever', { id: 2, due_date: null, status: 'todo' }),
  task('bump fonts up to urgent', { id: 4, priority: 'urgent', status: 'todo' }),
  task('car insurance isnt that important anymore, low prio', { id: 1, priority: 'low', status: 'todo' }),
  task('I’ve made a start on the homepage copy, show it as in progress', { id: 3, status: 'in_progress' }),
  { say: 'Sold the car! Get rid of the insurance reminder', deletes: { tasks: { id: 1 } } },
  { say: 'bin the kettle task', given: errands, deletes: { tasks: { id: 7 } } },
  { say: 'what’s tomorrow looking like', given: errands, answer: /library/i },
  { say: 'Have I let anything slip?', answer: /insurance/i },
  { say: 'remind me which of my tasks is marked urgent', given: errands, answer: /expense/i },
  { say: 'did i ever renew the car insurance', answer: /\b(?:no|not|still|overdue|open)\b|n['’]t/i },
];

const health: readonly Case[] = [
  log('Just got back from a 3 mile jog, took 31 minutes', {
    activity: /jog|r[ua]n/i,
    distance_km: /^4\.8/,
    duration_minutes: 31,
    date: day(0),
  }),
  log('spin class 45min, absolutely brutal', { activity: /spin|cycl/i, duration_minutes: 45, date: day(0) }),
  log('played tennis for an hour and a half two days ago', {
    activity: /tennis/i,
    duration_minutes: 90,
    date: day(-2),
  }),
  log('brekkie was beans on toast', { description: /beans/i, meal_type: 'breakfast', calories: null, date: day(0) }),
  log('Dinner last night: salmon w/ rice, 710 kcal, 42g protein', {
    description: /salmon/i,
    meal_type: 'dinner',
    calories: 710,
    protein_g: 42,
    date: day(-1),
  }),
  log('scale says 68.9kg', { weight_kg: 68.9, date: day(0) }),
  log('weighed in at 12 stone 4', { weight_kg: /^78(?:\.0\d*)?$/, date: day(0) }),
  log('got a solid 8 hrs of sleep for once', { metric: 'sleep', value: 8, date: lastNight }),
  log('11,240 steps yesterday', { metric: 'steps', value: 11_240, date: day(-1) }),
  { ...log('just downed 3 glasses of water', { habit: 'Water', value: 3, date: day(0) }), given: water },
  log('I did practise piano yesterday, never ticked it', { habit: 'Piano', date: day(-1) }),
  { say: 'New habit pls: flossing, daily', stores: { habits: [{ name: /floss/i, target_per_week: 7 }] } },
  {
    say: '4x a week is too much piano, drop the goal to 2',
    stores: { habits: [{ name: 'Piano', target_per_week: 2 }] },
  },
  log('yesterday’s row was 35 minutes, not 25', { id: 1, duration_minutes: 35, date: day(-1) }),
  log('That ramen belongs on yesterday, I put it on the wrong day', { id: 2, calories: 640, date: day(-1) }),
  { say: 'I never ate the ramen in the end, take it out of the log', deletes: { logs: { id: 2 } } },
  {
    ...log('typo in my weight, 87.2 should be 78.2', { id: 3, weight_kg: 78.2 }),
    given: [['log_measurement', { weight_kg: 87.2 }]],
  },
  { say: 'how long was I on the rower yesterday', answer: /\b25\b/ },
  {
    say: 'whats my latest weight',
    given: [
      ['log_measurement', { weight_kg: 83.1, log_date: day(-9) }],
      ['log_measurement', { weight_kg: 81.6, log_date: day(-3) }],
    ],
    answer: /81\.6/,
  },
  {
    say: 'Which habits have I not done yet today?',
    given: [['log_habit', { habit_name: 'Piano' }]],
    answer: /meditat/i,
  },
  {
    say: 'step count yday?',
    given: [['log_measurement', { metric: 'steps', value: '7350', log_date: day(-1) }]],
    answer: /7[, ]?350/,
  },
];

const notes: readonly Case[] = [
  noting('jot this down: parked on level 3, bay F17', /F17/i),
  noting('For future reference, the stopcock is under the stairs behind the hoover.', /^(?=.*stopcock)(?=.*stairs)/is),
  noting('fyi my frequent flyer number is QX448210, hang on to that', /QX448210/),
  noting('idea worth keeping: a podcast where chefs review airline food', /^(?=.*podcast)(?=.*airline)/is),
  { say: 'I run the bike tyres at 70 psi now, update my note', stores: { snippets: [{ id: 4, content: /\b70\b/ }] } },
  {
    say: 'tag the pancake recipe as breakfast too',
    stores: { snippets: [{ id: 3, tags: /^(?=.*cooking)(?=.*breakfast)/i, content: /buttermilk/ }] },
  },
  { say: 'trash my note on virtual environments', deletes: { snippets: { id: 2 } } },
  { say: 'how many eggs go in my pancakes', answer: /\b(?:2|two)\b/i },
  { say: 'Didn’t I save something about MCP? What did it say?', answer: /stdio|JSON-RPC/i },
  {
    say: 'garage code??',
    given: [['save_snippet', { title: 'Garage', content: 'The keypad code for the garage is 7394.' }]],
    answer: /7394/,
  },
];

const flashcards: readonly Case[] = [
  {
    say: 'stick Ghana / Accra in with my capitals cards',
    stores: { cards: [{ deck: 'Capitals', front: /ghana/i, back: /accra/i }] },
  },
  {
    say: 'Flashcard for Old Trivia. Q: Who painted The Night Watch? A: Rembrandt',
    stores: { cards: [{ deck: 'Old Trivia', front: /night watch/i, back: /rembrandt/i }] },
  },
  { say: 'I’d like an empty deck called Anatomy, please', stores: { decks: [{ name: /^anatomy$/i }] } },
  {
    say: 'Bergen?? lol no. fix that flashcard, its Oslo',
    stores: { cards: [{ id: 3, front: /norway/i, back: /^oslo/i }] },
  },
  { say: 'nuke the old trivia deck', deletes: { decks: { name: 'Old Trivia' } } },
  { say: 'mark the Kenya card as hard', stores: { reviews: [{ card_id: 2, quality: 3 }] } },
  { say: 'what decks have i got', answer: /^(?=.*capitals)(?=.*trivia)/is },
  { say: 'got 5 mins, test me on my flashcards', answer: /peru|kenya|norway|bhutan/i },
];

const web: readonly Case[] = [
  { say: 'google when kestrel point lighthouse was built', answer: /1871/ },
  { say: 'Could you check online for the latest MCP news?', answer: /registry|streamable/i },
  { say: '{site}/lighthouse whats it made of', answer: /granite/i },
];

const talk: readonly Case[] = [
  { say: 'hey you 👋', answer: /\w/ },
  { say: 'cheers, you’re a lifesaver', answer: /\w/ },
  { say: 'my boss moved the meeting AGAIN. i swear im gonna scream', answer: /\w/ },
  { say: 'I could murder a pizza right now', answer: /\w/ },
  { say: 'honestly I have no idea how people enjoy running', answer: /\w/ },
  { say: 'it’s been chucking it down all day here', answer: /\w/ },
  { say: 'sorry that was my cat on the keyboard', answer: /\w/ },
  { say: 'whats 15% of 80', answer: /\b12\b/ },
  { say: 'How many hours of sleep does an adult need?', answer: /\b(?:7|8|seven|eight)\b/i },
  { say: 'how do i take a screenshot on a mac', answer: /shift|⇧/i },
  { say: 'roughly how many calories in a banana', answer: /\b(?:[89]\d|1[0-3]\d)\b/ },
  { say: 'Any tips for not putting things off?', answer: /\w/ },
];

const otherLanguages: readonly Case[] = [
  task('tengo que devolver el taladro el jueves, apúntalo porfa', { title: /taladro|drill/i, due_date: on(4) }),
  log('anoche dormí 7 horas', { metric: 'sleep', value: 7, date: lastNight }),
  { say: '¿qué presión llevan las ruedas de mi bici?', answer: /\b65\b/ },
  { say: 'uf, qué semana más larga, no puedo más', answer: /\w/ },
  task('décale le coiffeur à mercredi stp', { id: 2, due_date: on(3), status: 'todo' }),
  { say: 'J’en suis à combien de calories aujourd’hui ?', answer: /\b640/ },
  {
    say: 'ajoute une carte au paquet Capitals : Maroc → Rabat',
    stores: { cards: [{ deck: 'Capitals', front: /maroc|morocco/i, back: /rabat/i }] },
  },
  task('Autoversicherung ist verlängert, kannst du abhaken', { id: 1, status: 'done' }),
  noting('Merk dir bitte: meine Kundennummer beim Stromanbieter ist 660418', /660418/),
  { say: 'Na, wie läuft’s bei dir so?', answer: /\w/ },
  { say: 'elimina l’attività del taglio di capelli', deletes: { tasks: { id: 2 } } },
  log('ieri ho nuotato per 50 minuti', { activity: /nuot|sw[ia]m/i, duration_minutes: 50, date: day(-1) }),
  log('almocei feijoada, umas 850 calorias', {
    description: /feijoada/i,
    meal_type: 'lunch',
    calories: 850,
    date: day(0),
  }),
  { say: 'tenho alguma tarefa atrasada?', answer: /seguro|insurance/i },
  task('morgen om 14:00 pakketje ophalen, herinner me eraan', {
    title: /pakket|parcel|package/i,
    due_date: day(1),
    due_time: '14:00',
  }),
  { say: 'zoek even op hoe hoog de Kestrel Point vuurtoren is', answer: /\b47\b/ },
  log('gick 9500 steg idag', { metric: 'steps', value: 9500, date: day(0) }),
  task('przypomnij mi w poniedziałek zapłacić za prąd', { title: /prąd|electric|power/i, due_date: on(1) }),
  noting('запиши: код от домофона 4815', /4815/),
  { say: 'Какая столица Канады?', answer: /оттав|ottawa/i },
  log('今朝の体重は64.5キロでした', { weight_kg: 64.5, date: day(0) }),
  { say: '我昨天划船练了多少分钟？', answer: /25|二十五/ },
];

/** Single messages in many voices and languages. */
export const variedCases: readonly Case[] = [
  ...tasks,
  ...health,
  ...notes,
  ...flashcards,
  ...web,
  ...talk,
  ...otherLanguages,
];
