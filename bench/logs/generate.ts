import { readFileSync } from 'node:fs';

/*
 * A recipe's first line is the logger's header, with @ where a message goes. Each further line is one
 * kind of message, commonest first, with ! in front if it is an error. {name} is a value of that kind,
 * {a|b} is a choice, and \n and \t are what they are in a string, except in JSON.
 */

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const WORDS = 'amber basket total title price harbor signal ledger owner draft window meadow shipping export'.split(
  ' ',
);
const USERS = 'root ada bo carmen deploy www-data git svc_backup ops2'.split(' ');
const CHOICES: Readonly<Record<string, readonly string[]>> = {
  word: WORDS,
  user: USERS,
  Mon: ['Feb', 'Mar'],
  _d: [' 5', '12'],
  md: ['03-05'],
  ymd: ['2027-03-05', '2027-03-06'],
  service: 'nginx apt-daily billing logrotate man-db web fstrim'.split(' '),
  table: 'orders users line_items carts stock audit_log'.split(' '),
  app: ['Safari', 'Mail', 'Finder', 'Slack', 'Google Chrome', 'Notes'],
  bundle: 'com.example.mail com.example.maps.widget org.sample.reader com.sample.Player net.demo.chat'.split(' '),
  host: 'db1.example.com cache.example.org worker-7 localhost edge.example.net build-02.lan'.split(' '),
  agent: [
    'curl/8.4.0',
    'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Safari/605.1.15',
    'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0',
    'Example Uptime Monitor',
  ],
};

export interface LabelledEntry {
  readonly text: string;
  readonly label: string;
  readonly isError: boolean;
}

function valueMaker(random: () => number): (kind: string) => string | undefined {
  const below = (bound: number): number => Math.floor(random() * bound);
  const pick = (items: ArrayLike<string>): string => items[below(items.length)] ?? '';
  const many = (length: number, make: () => string | number, between = ''): string =>
    Array.from({ length }, make).join(between);
  const digits = (length: number): string => many(length, () => below(10));
  const hex = (length: number): string => many(length, () => below(16).toString(16));
  const uuid = (): string => [8, 4, 4, 4, 12].map(hex).join('-');
  const makers: Readonly<Record<string, () => string | number>> = {
    n: () => below(300),
    pid: () => 10_000 + below(50_000),
    float: () => (random() * 90).toFixed(2),
    size: () => `${below(900)}.${below(10)} ${pick(['B', 'KiB', 'MiB'])}`,
    list: () => many(1 + below(4), () => below(99), ', '),
    hms: () => many(3, () => 10 + below(14), ':'),
    ms: () => digits(3),
    us: () => digits(6),
    hex: () => hex(8),
    HEX: () => hex(10).toUpperCase(),
    uuid,
    UUID: () => uuid().toUpperCase(),
    id: () => many(12, () => pick(`${LETTERS}${LETTERS.toUpperCase()}0123456789`)),
    ip: () => `192.0.2.${below(255)}`,
    mac: () => many(6, () => hex(2), ':'),
    email: () => `${pick(USERS)}@example.com`,
    path: () => many(1 + below(3), () => `/${pick(WORDS)}`),
    phrase: () => many(1 + below(3), () => pick(WORDS), ' '),
  };
  return (kind) => {
    const choices = kind.includes('|') ? kind.split('|') : CHOICES[kind];
    return choices ? pick(choices) : makers[kind]?.().toString();
  };
}

/** A log made from a recipe, the same every time, in which the nth message is 1/n as common as the first. */
export function generateLog(recipe: string, length: number): LabelledEntry[] {
  let state = 1;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const make = valueMaker(random);
  const [header = '@', ...messages] = readFileSync(recipe, 'utf8').trimEnd().split('\n');
  return Array.from({ length }, () => {
    const label = messages[Math.floor((messages.length + 1) ** random()) - 1] ?? '';
    const message = label.replace(/^!/, '');
    const lines = message.startsWith('{"') ? message : message.replaceAll('\\n', '\n').replaceAll('\\t', '\t');
    const text = header
      .replace(/@$/, () => lines)
      .replaceAll(/\{([^{}"' ]+)\}/g, (whole, kind: string) => make(kind) ?? whole);
    return { text, label, isError: label !== message };
  });
}
