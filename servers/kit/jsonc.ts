import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { UserError } from './errors.ts';

/** Parses JSON as people edit it, with comments, trailing commas and a byte order mark. Empty text gives nothing. */
export function parseJsonc(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text.replace(/^\uFEFF/, ' '), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  const [first] = errors;
  if (first === undefined) return value;
  const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
  const problem = printParseErrorCode(first.error)
    .replaceAll(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
  throw new UserError(
    `${file} has a mistake on line ${line} (${problem}), so Perch left it alone. Fix that line and try again.`,
  );
}
