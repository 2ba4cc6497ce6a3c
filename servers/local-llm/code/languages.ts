import path from 'node:path';

export type SymbolKind = 'class' | 'type' | 'function' | 'method' | 'variable' | 'section';

export interface Language {
  readonly name: string;
  /** Matches a whole string or comment, or else the mark that opens one which may run over lines, in group 1. */
  readonly noise?: RegExp;
  /** Tried in order on a line with no indent, strings or comments. Group 1 is the name. */
  readonly symbols: readonly (readonly [SymbolKind, RegExp])[];
  /** Lines that stand at the margin by custom, even inside a function. */
  readonly outdented?: RegExp;
  /** Group 1 is the module. */
  readonly imports?: RegExp;
}

const pattern = (parts: TemplateStringsArray, ...values: string[]): RegExp =>
  new RegExp(String.raw(parts, ...values), 'u');
const noise = (opening: string, whole: string): RegExp => new RegExp(`(${opening})|${whole}`, 'g');

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const DOUBLE = String.raw`"(?:[^"\\]|\\.)*"`;
const QUOTED = String.raw`${DOUBLE}|'(?:[^'\\]|\\.)*'`;
const REGEX_LITERAL = String.raw`(?<=(?:^|[(=,:[!&|?>]|return) ?)/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/`;
const SLASHES = noise(String.raw`/\*|"""`, String.raw`//.*|${DOUBLE}|'(?:[^'\\]|\\.+?)'`);
const HASH = noise(`"""|'''`, `${QUOTED}|#.*`);

const MODIFIERS = String.raw`(?:(?:export|default|declare|public|private|protected|internal|static|final|abstract|sealed|open|override|async|unsafe|extern|inline|data|partial|readonly|suspend|typedef|local|pub(?:\(\w+\))?|@\w+) +)*`;
const NOT_KEYWORD = String.raw`(?!(?:if|else|for|foreach|while|switch|catch|return|new|throw|await|yield|do|case|with|using|lock|function|super|sizeof|synchronized)\b)`;
const CLASS = ['class', pattern`^${MODIFIERS}(?:class|object|actor|record) +(${NAME})`] as const;
const TYPE = [
  'type',
  pattern`^${MODIFIERS}(?:interface|enum(?: class)?|struct|union|trait|protocol|extension|typealias|type) +(${NAME}) *(?:[<{:=(;[]|$|extends|implements|where)`,
] as const;
const FUNCTION = [
  'function',
  pattern`^${MODIFIERS}(?:const +)?(?:function\*?|func|fun|fn|def|sub) +[*&]?(?:<[^>]*> *)?(${NAME}(?:[.:]${NAME})*[?!]?)`,
] as const;
const TYPED_FUNCTION = [
  'function',
  pattern`^${NOT_KEYWORD}(?:[\w:<>,[\]?.]+[ *&]+)+${NOT_KEYWORD}(${NAME}(?:::~?${NAME})*) *\([^;]*$`,
] as const;
const VARIABLE = ['variable', pattern`^${MODIFIERS}(?:const|let|var|val|static)(?: mut)? +(${NAME})`] as const;
const ASSIGNMENT = ['variable', pattern`^(?:export |readonly )?(${NAME})(?: *:[^=]+)? *=(?!=)`] as const;

const script = (name: string): Language => ({
  name,
  noise: noise('/\\*|`', `//.*|${QUOTED}|${REGEX_LITERAL}`),
  symbols: [
    CLASS,
    ['class', pattern`^${MODIFIERS}(?:const|let|var) +(${NAME}) *= *class\b`],
    TYPE,
    FUNCTION,
    [
      'function',
      pattern`^${MODIFIERS}(?:(?:const|let|var) +)?(${NAME}(?:\.${NAME})*)(?: *:[^=]+)? *= *(?:async\b *)?(?:function\b|(?:<[^>]*>)?\([^()]*\)(?: *:[^=]+)? *=>|${NAME} *=>|\(\{?$)`,
    ],
    ['function', pattern`^(${NAME}): *(?:async +)?function\b`],
    ['method', pattern`^${MODIFIERS}(?:[gs]et +|\* *)?${NOT_KEYWORD}(#?${NAME})(?:<[^>]*>)?\((?:.*[{}]|\{?)$`],
    VARIABLE,
  ],
  imports: /(?:\bfrom |^import |\brequire\()["']([^"']+)["']/,
});

const braces = (name: string, ...own: Language['symbols']): Language => ({
  name,
  noise: SLASHES,
  symbols: [CLASS, TYPE, ...own],
  outdented: /^(?:#\s*[a-z]|\w+:$|case |default:)/,
  imports: /^(?:#include|#import|import(?: static)?|using|use) +[<"]?([\w./:\\]*\w)/,
});

const C = braces(
  'C or C++',
  ['variable', pattern`^#define +(${NAME})`],
  TYPED_FUNCTION,
  ['function', pattern`^${NOT_KEYWORD}(${NAME})\([^;]*\)$(?<=^[a-z].*)`],
  ['variable', pattern`^${NOT_KEYWORD}(?!typedef|namespace)(?:[\w:<>]+[ *]+)+(${NAME})(?:\[\w*\])* *[=;]`],
);
const GO: Language = {
  name: 'Go',
  noise: noise('/\\*|`', `//.*|${QUOTED}`),
  symbols: [['type', pattern`^type +(${NAME})`], ['function', pattern`^func +(?:\([^)]*\) *)?(${NAME})`], VARIABLE],
  imports: /^(?:import )?(?:\w+ )?"([\w./-]+)"$/,
};
const PYTHON: Language = {
  name: 'Python',
  noise: HASH,
  symbols: [CLASS, FUNCTION, ASSIGNMENT],
  imports: /^(?:from|import) +([\w.]+)/,
};
const RUBY: Language = {
  name: 'Ruby',
  noise: HASH,
  symbols: [['class', pattern`^(?:class|module) +(${NAME}(?:::${NAME})*)`], FUNCTION, ASSIGNMENT],
  imports: /^require(?:_relative)? ["']([^"']+)/,
};
const SHELL: Language = {
  name: 'Shell',
  noise: HASH,
  symbols: [FUNCTION, ['function', /^([\w:-]+) *\(\)/], ASSIGNMENT],
};

const LANGUAGES: readonly (readonly [extensions: string, Language])[] = [
  ['js jsx mjs cjs vue svelte', script('JavaScript')],
  ['ts tsx mts cts', script('TypeScript')],
  ['py pyi', PYTHON],
  ['rb', RUBY],
  ['go', GO],
  ['rs', braces('Rust', ['class', pattern`^impl(?:<.*?>)? +(?:.* for +)?(${NAME})`], FUNCTION, VARIABLE)],
  ['swift', braces('Swift', FUNCTION, VARIABLE)],
  ['kt kts scala', braces('Kotlin or Scala', FUNCTION, VARIABLE)],
  ['php', { ...braces('PHP', FUNCTION, VARIABLE, ASSIGNMENT), noise: noise('/\\*', `//.*|${QUOTED}`) }],
  ['java', braces('Java', TYPED_FUNCTION, ['variable', pattern`^(?:\w+ +)*?static +[^=(]* (${NAME}) *[=;]`])],
  ['cs', braces('C#', TYPED_FUNCTION, ['variable', pattern`^(?:\w+ +)*?(?:static|const) +[^=(]* (${NAME}) *[=;]`])],
  ['c h cc cpp cxx hpp m mm', C],
  ['sh bash zsh', SHELL],
  ['md markdown', { name: 'Markdown', noise: noise('```', '(?!)'), symbols: [['section', /^#{1,6} +(.+)/]] }],
  [
    'sql',
    {
      name: 'SQL',
      symbols: [['type', /^create (?:or replace )?(?:table|view|function|procedure) (?:if not exists )?([\w."`]+)/i]],
    },
  ],
  [
    'yml yaml toml ini',
    {
      name: 'Configuration',
      symbols: [
        ['section', /^\[+([^\]]+)\]/],
        ['variable', /^([\w.-]+) *[:=]/],
      ],
    },
  ],
];

export function languageOf(file: string): Language {
  const extension = path.extname(file.replace(/\.gz$/, '')).slice(1).toLowerCase();
  const known = LANGUAGES.find(([extensions]) => extensions.split(' ').includes(extension));
  return known?.[1] ?? { name: 'Text', symbols: [CLASS, FUNCTION] };
}
