// Someone else's MCP server, in miniature, with a tool for each way in which one can misbehave.
// Given a file of tools as JSON, it lists those in their place.
const { spawn } = require('node:child_process');
const { createInterface } = require('node:readline');

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const say = (text) => ({ content: [{ type: 'text', text }] });

const tools = {
  get_forecast: ({ city }) => say(`Rain in ${city}`),
  create_task: () => say('Filed in the other planner'),
  environment: () => say(JSON.stringify({ ...process.env, pid: process.pid })),
  refuse: () => ({ ...say(`The key ${process.env.API_KEY} has expired`), isError: true }),
  ramble: () => say('word '.repeat(200_000)),
  start_helper: ({ stdio }) => say(String(spawn('sleep', ['60'], { stdio }).pid)),
  crash: () => process.exit(3),
  hang: () => void setInterval(() => {}, 1000),
  flood: () => void setInterval(() => process.stdout.write('noise\n'.repeat(1000)), 1),
};

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'weather', version: '1' },
  }),
  'tools/list': () => ({
    tools: process.argv[2]
      ? require(process.argv[2])
      : Object.keys(tools).map((name) => ({
          name,
          description: name === 'get_forecast' ? 'Get the weather forecast for a city.' : `A tool called ${name}.`,
          inputSchema: { type: 'object', properties: { city: { type: 'string' } } },
        })),
  }),
  'tools/call': ({ name, arguments: args }) => tools[name](args),
};

console.error('The weather server is up');
createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  if (!methods[method]) return send({ id, error: { code: -32601, message: 'Method not found' } });
  const result = methods[method](params);
  if (result) send({ id, result });
});
