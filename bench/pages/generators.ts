import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { pythonEnvironment } from '#test/python.ts';
import { THREADS } from '#test/threads.ts';
import { forDocusaurus, forMkDocs, forPandoc, forSphinx } from './dialects.ts';

const CACHE = path.join(homedir(), '.cache/perch-bench-pages');
const PYTHON_PACKAGES = `sphinx==9.0.4 myst-parser==5.2.1 sphinx-design==0.8.0 furo==2025.12.19 sphinx-rtd-theme==3.1.1
  pydata-sphinx-theme==0.20.0 sphinx-book-theme==1.4.0 mkdocs==1.6.1 mkdocs-material==9.8.3 pymdown-extensions==14.1
  trac==1.6 setuptools<80`;
const NODE_PACKAGES = `@docusaurus/core@3.10.2 @docusaurus/preset-classic@3.10.2 @docusaurus/faster@3.10.2 react@19.3.1
  react-dom@19.3.1 remark-math@6.0.0 rehype-katex@7.0.1 mathjax-full@3.2.2`;
const SPHINX_THEMES = ['alabaster', 'furo', 'sphinx_rtd_theme', 'pydata_sphinx_theme', 'sphinx_book_theme'];
const MKDOCS_THEMES = ['mkdocs', 'readthedocs', 'material'];
const PANDOC_MATHS = ['mathjax', 'katex', 'mathml', 'webtex'];

/** The source of each text, by its name. */
export const TEXTS = new Map(
  readdirSync(path.join(import.meta.dirname, 'texts')).map((file) => [
    path.parse(file).name,
    readFileSync(path.join(import.meta.dirname, 'texts', file), 'utf8'),
  ]),
);

export interface BuiltPage {
  readonly generator: string;
  /** The name of its text, or the title of its thread. */
  readonly source: string;
  readonly html: string;
}

function run(folder: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e8 });
}

function python(folder: string, ...args: string[]): string {
  const bin = pythonEnvironment('perch-bench-pages/python', PYTHON_PACKAGES.split(/\s+/));
  return run(folder, path.join(bin, 'python'), ...args);
}

/** Does the work unless it was done before with the same input, and gives the folder that it was done in. */
function once(name: string, input: unknown, work: (folder: string) => void): string {
  const folder = path.join(CACHE, name);
  const stamp = path.join(folder, 'built-from.json');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === JSON.stringify(input)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  work(folder);
  writeFileSync(stamp, JSON.stringify(input));
  return folder;
}

/** Writes the texts and the settings, has a generator build them into `out`, and reads the pages back. */
function site(
  name: string,
  dialect: (text: string) => string,
  settings: Record<string, string>,
  build: (folder: string) => void,
): BuiltPage[] {
  const files = [
    ...Object.entries(settings),
    ...[...TEXTS].map(([source, text]) => [`docs/${source}.md`, dialect(text)]),
  ];
  const built = once(name, files, (folder) => {
    for (const part of ['docs', 'out']) mkdirSync(path.join(folder, part));
    for (const [file = '', text = ''] of files) writeFileSync(path.join(folder, file), text);
    build(folder);
  });
  return [...TEXTS.keys()].map((source) => ({
    generator: path.basename(name),
    source,
    html: readFileSync(path.join(built, `out/${source}.html`), 'utf8'),
  }));
}

function sphinx(theme: string): BuiltPage[] {
  const settings = {
    'docs/conf.py': `project = 'Drizzle'\nhtml_theme = '${theme}'\nextensions = ['myst_parser', 'sphinx_design']
myst_enable_extensions = ['colon_fence', 'deflist', 'dollarmath']`,
    'docs/index.md': `# Drizzle\n\n:::{toctree}\n${[...TEXTS.keys()].join('\n')}\n:::`,
  };
  return site(`sphinx-${theme}`, forSphinx, settings, (folder) => python(folder, '-m', 'sphinx', 'docs', 'out'));
}

function mkdocs(theme: string): BuiltPage[] {
  const extensions = [
    'admonition',
    'def_list',
    'footnotes',
    'pymdownx.details',
    'pymdownx.superfences',
    { toc: { permalink: true } },
    { 'pymdownx.tabbed': { alternate_style: true } },
    { 'pymdownx.arithmatex': { generic: theme === 'material' } },
  ];
  const config = {
    site_name: 'Drizzle',
    site_dir: 'out',
    use_directory_urls: false,
    theme: { name: theme },
    markdown_extensions: extensions,
  };
  return site(`mkdocs-${theme}`, forMkDocs, { 'mkdocs.yml': JSON.stringify(config) }, (folder) =>
    python(folder, '-m', 'mkdocs', 'build'),
  );
}

function docusaurus(output: string): BuiltPage[] {
  const config = `import math from 'remark-math';\nimport katex from 'rehype-katex';
export default { title: 'Drizzle', url: 'https://example.com', baseUrl: '/', trailingSlash: false, onBrokenLinks: 'ignore',
  future: { v4: { removeLegacyPostBuildHeadAttribute: true }, faster: true },
  presets: [['classic', { blog: false, docs: { routeBasePath: '/', remarkPlugins: [math], rehypePlugins: [[katex, { output: '${output}' }]] } }]] };`;
  const settings = { 'docusaurus.config.mjs': config, 'package.json': '{}' };
  return site(`node/docusaurus-katex-${output}`, forDocusaurus, settings, (folder) =>
    run(folder, '../node_modules/.bin/docusaurus', 'build', '--out-dir', 'out'),
  );
}

function pandoc(maths: string): BuiltPage[] {
  return site(`pandoc-${maths}`, forPandoc, {}, (folder) => {
    for (const name of TEXTS.keys())
      run(folder, 'pandoc', '--standalone', '--toc', `--${maths}`, `docs/${name}.md`, '-o', `out/${name}.html`);
  });
}

function mathjax(): BuiltPage[] {
  const page = path.join(CACHE, 'pandoc-mathjax/out/maths.html');
  const outputs = ['chtml', 'svg'];
  const script = path.join(import.meta.dirname, 'typeset.mjs');
  const built = once('node/mathjax', TEXTS.get('maths'), (folder) =>
    run(folder, process.execPath, script, page, ...outputs),
  );
  return outputs.map((output) => ({
    generator: `mathjax-${output}`,
    source: 'maths',
    html: readFileSync(path.join(built, output), 'utf8'),
  }));
}

function trac(): BuiltPage[] {
  return THREADS.map((thread, index) => {
    const built = once(`trac-${index}`, thread, (folder) => {
      const script = path.join(import.meta.dirname, 'ticket.py');
      writeFileSync(
        path.join(folder, 'ticket.html'),
        python(folder, script, path.join(folder, 'project'), JSON.stringify(thread)),
      );
    });
    return { generator: 'trac', source: thread.title, html: readFileSync(path.join(built, 'ticket.html'), 'utf8') };
  });
}

/** The texts as each generator publishes them. The first call installs the generators, and needs Python and Pandoc. */
export function buildPages(): BuiltPage[] {
  once('node', NODE_PACKAGES.split(/\s+/), (folder) => {
    run(folder, 'npm', 'install', '--prefix', '.', '--ignore-scripts', ...NODE_PACKAGES.split(/\s+/));
  });
  return [
    ...PANDOC_MATHS.flatMap(pandoc),
    ...mathjax(),
    ...trac(),
    ...MKDOCS_THEMES.flatMap(mkdocs),
    ...SPHINX_THEMES.flatMap(sphinx),
    ...['htmlAndMathml', 'html'].flatMap(docusaurus),
  ];
}
