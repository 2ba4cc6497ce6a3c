// Preloaded into a process under test. While the clock file exists, `Date` runs that many milliseconds ahead.
const { existsSync, readFileSync } = require('node:fs');

const file = process.env.TEST_CLOCK_FILE;
const RealDate = Date;
const now = () => RealDate.now() + (existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0);

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length === 0 ? [now()] : args, newTarget),
  get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
});
