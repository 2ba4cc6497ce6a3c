import { symlinkSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { sharedLlm } from './session.ts';

const llm = sharedLlm();

describe('analyze_huge_file', () => {
  const analyse = (name: string, lines: string[], more = {}) =>
    llm.call('analyze_huge_file', { path: llm.home.write(name, lines.join('\n')), ...more });

  test('computes a script’s outline, and is not fooled by comments or strings', async () => {
    const lines = [
      "import express from 'express';",
      'const PORT = 80; // function one() {',
      '/*',
      'function two() {}',
      '*/',
      'const page = `',
      'class Three {}',
      '`;',
      'export class Cart {',
      '  async total(items) {',
      '    const tick = /[`]/;',
      '    if (items) {',
      '    }',
      '  }',
      '}',
      'const pay = async (order) => {};',
      "app.post('/pay', pay);",
    ];
    expect(await analyse('shop.js', lines)).toMatchObject({
      architecture: 'JavaScript, 17 lines: 2 variables, 1 class, 1 method, 1 function. Imports express.',
      global_variables: [
        { name: 'PORT', line: 2 },
        { name: 'page', line: 6 },
      ],
      entry_points: [
        { name: 'post /pay', line: 17 },
        { name: 'Cart', kind: 'export', line: 9 },
      ],
      main_logic: expect.stringContaining('Cart (lines 9-15), Cart.total (lines 10-14)'),
      original_size: lines.join('\n').length,
      model: null,
    });
  });

  test.each([
    [
      'a.py',
      'LIMIT: int = 3|class Job:|    """|def no(): pass|    """|    async def run(self):|        x = 1|def main():',
      'LIMIT Job Job.run main',
    ],
    [
      'a.ts',
      'export interface Job {|  run(): void;|}|type Id = string;|export default async function start<T>(|  a: T,|) {}',
      'Job Id start',
    ],
    ['a.go', 'var limit = 3|type Job struct {|}|func (j *Job) Run() {|}|func main() {', 'limit Job Run main'],
    [
      'a.rs',
      "static LIMIT: u8 = 3;|pub struct Job;|impl<'a> Run for Job {|    pub const fn run(a: &'a str) {|    }|}",
      'LIMIT Job Job Job.run',
    ],
    [
      'A.java',
      'public class Job {|  static final int LIMIT = 3;|  public static void main(String[] a) {|    return run(a,|  }|}',
      'Job Job.LIMIT Job.main',
    ],
    [
      'a.c',
      '#define LIMIT 3|static int count = 0;|int run(void);|char *name(int a)|{|  if (a) {|  }|}',
      'LIMIT count name',
    ],
    ['a.swift', 'let limit = 3|struct Job {|  private func run() {|  }|}', 'limit Job Job.run'],
    ['a.rb', 'module Shop|  def self.open?|  end|end', 'Shop Shop.self.open?'],
    ['a.md', '# Plan|```|# not this|```|## Next', 'Plan Next'],
  ])('finds the symbols of %s', async (name, text, expected) => {
    const { symbols } = await analyse(name, text.split('|'));
    expect(symbols.map((symbol: { name: string }) => symbol.name).join(' ')).toBe(expected);
  });

  test('a C function outlasts the labels and directives at its margin', async () => {
    const lines = ['int run(void) {', '#ifdef A', '  a();', '#endif', 'done:', '  b();', '}', '#define B 1', '#endif'];
    expect((await analyse('a.c', lines)).symbols).toMatchObject([
      { name: 'run', end_line: 7 },
      { name: 'B', end_line: 8 },
    ]);
  });

  test('gives under a tenth of a large file, with the rest a page away', async () => {
    const lines = Array.from(
      { length: 1500 },
      (_, n) => `export function step${n}(order) {\n  return order.total * ${n};\n}`,
    );
    const result = await analyse('big.js', lines);
    expect(JSON.stringify(result).length).toBeLessThan(result.original_size / 10);
    expect(result).toMatchObject({ total: 1500, total_entry_points: 1500, lines: 4500 });
    expect((await analyse('big.js', lines, { offset: 1499 })).symbols).toEqual([
      { name: 'step1499', kind: 'function', line: 4498, end_line: 4500 },
    ]);
  });

  test.each(['.env', 'prod.env', 'server.pem', 'id_ed25519', '.aws/config', '.perch/secrets.json'])(
    'refuses %s',
    async (name) => {
      expect(await llm.fail('analyze_huge_file', { path: llm.home.write(`keys/${name}`, 'A=1') })).toContain(
        'never reads',
      );
    },
  );
});

describe('codebase_discovery', () => {
  const find = (query: string, folder = 'shop') =>
    llm.call('codebase_discovery', { query, root_path: llm.home.path(folder) });
  const paths = async (query: string, folder?: string) =>
    (await find(query, folder)).files.map(({ path }: { path: string }) => path);

  beforeAll(() => {
    const files = {
      '.git/HEAD': 'payment',
      '.gitignore': 'dist/\r\n*.gen.js\r\n',
      '.env': 'PAYMENT_KEY=1',
      'dist/app.js': 'processPayment()',
      'node_modules/a/index.js': 'processPayment()',
      'README.md': 'Payments are processed nightly.',
      'src/.gitignore': '!kept.gen.js\n/local.js',
      'src/local.js': 'payment',
      'src/lost.gen.js': 'payment',
      'src/kept.gen.js': 'payment',
      'src/billing.js':
        '// Billing\n\nexport function processPayment(order) {\n  const paymentToken = "tok-hunter";\n}',
      'compose.yml': 'POSTGRES_PASSWORD: swordfish',
      'src/checkout.js': 'processPayment(cart);',
      'src/session.py': 'def check_auth(user):\n    retry = 1',
    };
    for (const [name, text] of Object.entries(files)) llm.home.write(`shop/${name}`, text);
    symlinkSync(llm.home.write('outside.js', 'payment'), llm.home.path('shop/link.js'));
  });

  test('puts the definition first, and leaves out what is ignored, secret or outside', async () => {
    const result = await find('where is payment processed?');
    expect(result).toMatchObject({
      total: 4,
      total_occurrences: 5,
      summary: expect.stringContaining('src/billing.js, at line 3'),
    });
    expect(result.files.map(({ path }: { path: string }) => path).toSorted()).toEqual([
      'README.md',
      'src/billing.js',
      'src/checkout.js',
      'src/kept.gen.js',
    ]);
    expect(result.files[0].lines[1]).toEqual({ line: 4, text: 'const paymentToken = "[hidden]";' });
  });

  test('follows the repository’s rules from a sub-folder, unless that folder is itself ignored', async () => {
    expect(await paths('payment', 'shop/src')).not.toContain('lost.gen.js');
    expect(await paths('payment', 'shop/dist')).toEqual(['app.js']);
  });

  test('hides a password in a line that it quotes', async () => {
    expect((await find('postgres')).files[0].lines).toEqual([{ line: 1, text: 'POSTGRES_PASSWORD: [hidden]' }]);
  });

  test('matches abbreviations and other forms of a word', async () => {
    expect(await paths('authentication')).toEqual(['src/session.py']);
    expect(await paths('retries')).toEqual(['src/session.py']);
    expect(await find('C++ zebra')).toMatchObject({ files: [], summary: expect.stringContaining('None of') });
  });

  test('says what is wrong with a call', async () => {
    expect(await llm.fail('codebase_discovery', { query: 'payment' })).toContain('Give root_path');
    await expect(find('where is it?')).rejects.toThrow('no word to search for');
    await expect(find('payment', 'shop/README.md')).rejects.toThrow('is a file');
    await expect(find('payment', 'gone')).rejects.toThrow('There is nothing at');
  });
});
