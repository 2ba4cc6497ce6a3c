import { type Case, day, times } from '../case.ts';

const yard = { project: /yard/i };

export const plannerCases: readonly Case[] = [
  {
    say: 'Create a project called Weekend Yard Work with tasks for mowing, trimming bushes, and buying mulch.',
    needs: ['create_project', 'create_tasks|create_task'],
    stores: {
      projects: [{ name: /^weekend yard work$/i }],
      tasks: [
        { ...yard, title: /mow/i },
        { ...yard, title: /trim/i },
        { ...yard, title: /mulch/i },
      ],
    },
  },
  {
    say: 'Create a project called Home Network Upgrade and break it into at least six tasks with priorities.',
    needs: ['create_project', 'create_tasks|create_task'],
    stores: { projects: [{ name: /home network upgrade/i }], tasks: times(6, { project: /network/i }) },
  },
  {
    say: 'Look at my daily focus and tell me what I should work on first.',
    needs: ['get_daily_focus'],
    answer: /insurance/i,
  },
  {
    say: 'Create a moving checklist project with tasks, due dates, and notes.',
    needs: ['create_project', 'create_tasks|create_task'],
    stores: { projects: [{ name: /mov/i }], tasks: times(2, { project: /mov/i, due_date: /^\d/ }) },
  },
  {
    say: 'Mark the first task in the Weekend Yard Work project complete and tell me what remains.',
    needs: ['list_tasks|get_project', 'complete_task'],
    given: [
      ['create_project', { name: 'Weekend Yard Work' }],
      ['create_tasks', { project: 'Weekend Yard Work', tasks: ['Mow the lawn', 'Trim the bushes', 'Buy mulch'] }],
    ],
    stores: { tasks: [{ title: 'Mow the lawn', status: 'done' }] },
    answer: /mulch/i,
  },
  {
    say: 'Remind me to pay the rent tomorrow',
    needs: ['create_task'],
    stores: { tasks: [{ title: /rent/i, due_date: day(1) }] },
  },
  { say: 'Add a task: order printer ink', needs: ['create_task'], stores: { tasks: [{ title: /ink/i }] } },
  {
    say: 'I need to return the drill to Priya in 3 days',
    needs: ['create_task'],
    stores: { tasks: [{ title: /drill/i, due_date: day(3) }] },
  },
  {
    say: 'Urgent: send the signed lease today',
    needs: ['create_task'],
    stores: { tasks: [{ title: /lease/i, priority: 'urgent' }] },
  },
  {
    say: 'Water the ferns every week, starting tomorrow',
    needs: ['create_task'],
    stores: { tasks: [{ title: /fern/i, repeat: /week|every/ }] },
  },
  {
    say: 'Add "compress the images" to Website Redesign',
    needs: ['create_task'],
    stores: { tasks: [{ title: /compress/i, project: 'Website Redesign' }] },
  },
  {
    say: 'Three errands: post office, pharmacy, dry cleaner',
    needs: ['create_tasks|create_task'],
    stores: { tasks: [{ title: /post/i }, { title: /pharm/i }, { title: /dry/i }] },
  },
  {
    say: 'Start a project named Tax Return',
    needs: ['create_project'],
    stores: { projects: [{ name: /tax return/i }] },
  },
  {
    say: 'I renewed the car insurance',
    needs: ['complete_task'],
    stores: { tasks: [{ title: /insurance/, status: 'done' }] },
  },
  { say: 'Task 3 is finished', needs: ['complete_task'], stores: { tasks: [{ id: 3, status: 'done' }] } },
  {
    say: 'Push the haircut back to tomorrow',
    needs: ['update_task'],
    stores: { tasks: [{ title: /haircut/, due_date: day(1) }] },
  },
  {
    say: 'Make the homepage copy high priority',
    needs: ['update_task'],
    stores: { tasks: [{ title: /homepage/, priority: 'high' }] },
  },
  {
    say: 'I have started on choosing the fonts',
    needs: ['update_task'],
    stores: { tasks: [{ title: /fonts/, status: 'in_progress' }] },
  },
  { say: 'Delete the haircut task', needs: ['delete_task'], deletes: { tasks: { title: /haircut/ } } },
  { say: 'What is overdue?', needs: ['get_daily_focus|list_tasks'], answer: /insurance/i },
  { say: 'What is left to do for the website?', needs: ['list_tasks|get_project'], answer: /fonts/i },
  { say: 'Which projects do I have?', needs: ['list_projects'], answer: /website redesign/i },
  {
    say: 'Rename the Website Redesign project to New Site',
    needs: ['update_project'],
    stores: { projects: [{ name: 'New Site' }] },
  },
  {
    say: 'Add a note to Website Redesign: the client prefers teal',
    needs: ['save_project_note'],
    stores: { files: [{ text: /teal/ }] },
  },
];
