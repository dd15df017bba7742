import { kindOfFormat } from '../../values/notation.ts';
import { didYouMean } from '../suggest.ts';
import { FlowSyntaxError } from '../syntax-error.ts';
import { TOKEN_PATTERN } from '../workflow/tokens.ts';
import { FUNCTIONS } from './functions.ts';
import type { FunctionName } from './functions.ts';

export const LEVELS = [['||'], ['&&'], ['==', '!=', '<=', '>=', '<', '>'], ['+', '-'], ['*', '/', '%']] as const;
export const COMPARISONS = 2;

export type BinaryOperator = (typeof LEVELS)[number][number];

export const UNITS = ['day', 'working day', 'week', 'month', 'year'] as const;
export type Unit = (typeof UNITS)[number];

const SOURCES = ['param', 'output', 'local', 'captured', 'each'] as const;

export type Expression =
  | { readonly kind: 'number'; readonly value: number }
  /** May hold tokens such as `{param.x}`. */
  | { readonly kind: 'text'; readonly value: string }
  | { readonly kind: 'name'; readonly source: (typeof SOURCES)[number]; readonly name: string }
  | { readonly kind: 'negate'; readonly operand: Expression }
  /** `30 days` */
  | { readonly kind: 'period'; readonly operand: Expression; readonly unit: Unit }
  /** `… as 0.00`, which ends an expression. */
  | { readonly kind: 'format'; readonly operand: Expression; readonly format: string }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: 'call'; readonly name: FunctionName; readonly args: readonly Expression[] };

export const MAX_EXPRESSION_LENGTH = 4000;
export const MAX_EXPRESSION_NESTING = 64;

export const ESCAPES: Readonly<Record<string, string>> = { "'": "'", '\\': '\\', n: '\n', r: '\r', t: '\t' };
const WORD = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const QUOTED = String.raw`'(?:[^'\\]|\\.)*'`;
/** A column's name may be several words, up to one that the language uses. */
const COLUMN = String.raw`each\.(?:${QUOTED}|[\p{L}\p{N}_-]+(?: (?!(?:as|working|business|(?:day|week|month|year)s?)\b)[\p{L}\p{N}_]+)*)`;
const LEXEME = new RegExp(
  String.raw`\d+(?:\.\d+)?|${QUOTED}|${COLUMN}|${TOKEN_PATTERN}|${WORD}(?:\.${WORD})?|\|\||&&|[=!<>]=|\S`,
  'gsu',
);

const HINTS: Readonly<Record<string, string>> = {
  "'": 'This text is never closed.',
  '"': "Write text in single quotes: 'like this'.",
  ',': 'Write a number with a point here, as in 1.19.',
  '=': 'Write == to compare.',
  '!': 'There is no "!". Use != or the Not condition.',
};

class Parser {
  private readonly lexemes: RegExpExecArray[];
  private index = 0;
  private nesting = 0;

  constructor(private readonly text: string) {
    this.lexemes = [...text.matchAll(LEXEME)];
  }

  whole(): Expression {
    const expression = this.level(0);
    if (this.next === '') return expression;
    if (!this.take('as')) this.unexpected();
    const format = this.text.slice(this.lexemes[this.index]?.index ?? this.text.length).trim();
    if (!kindOfFormat(format)) this.fail(`"${format}" is not a format. Write one like YYYY-MM-DD or 0.00.`);
    return { kind: 'format', operand: expression, format };
  }

  private get next(): string {
    return this.lexemes[this.index]?.[0] ?? '';
  }

  private level(level: number): Expression {
    const operators: readonly string[] | undefined = LEVELS[level];
    if (!operators) return this.period();
    let left = this.level(level + 1);
    for (let count = 0; operators.includes(this.next); count++) {
      if (level === COMPARISONS && count > 0) this.fail('Comparisons cannot be chained. Join them with &&.');
      const operator = this.next as BinaryOperator;
      this.index++;
      left = { kind: 'binary', operator, left, right: this.level(level + 1) };
    }
    return left;
  }

  private period(): Expression {
    const operand = this.unary();
    const isWorking = this.take('working') || this.take('business');
    const unit = UNITS.find((known) => this.next.replace(/s$/, '') === known);
    if (isWorking && unit !== 'day') this.fail('Expected "days" here.');
    if (!unit) return operand;
    this.index++;
    return { kind: 'period', operand, unit: isWorking ? 'working day' : unit };
  }

  private unary(): Expression {
    if (++this.nesting > MAX_EXPRESSION_NESTING) this.fail(`An expression may nest ${MAX_EXPRESSION_NESTING} deep.`);
    const expression: Expression = this.take('-') ? { kind: 'negate', operand: this.unary() } : this.primary();
    this.nesting--;
    return expression;
  }

  private primary(): Expression {
    if (this.take('(')) {
      const inner = this.level(0);
      this.expect(')');
      return inner;
    }
    const lexeme = this.next;
    if (/^[\p{L}_]/u.test(lexeme))
      return this.lexemes[this.index + 1]?.[0] === '(' ? this.call(lexeme) : this.name(lexeme);
    if (!/^(\d|['{].)/s.test(lexeme)) this.unexpected();
    const value = lexeme.startsWith("'") ? this.unescape(lexeme.slice(1, -1)) : lexeme;
    this.index++;
    return /^\d/.test(lexeme) ? { kind: 'number', value: Number(lexeme) } : { kind: 'text', value };
  }

  private unescape(text: string): string {
    return text.replace(
      /\\(.)/gs,
      (_, letter: string) =>
        ESCAPES[letter] ?? this.fail(`\\${letter} is not an escape. Write \\\\${letter} for a backslash.`),
    );
  }

  private name(lexeme: string): Expression {
    const [, prefix = 'local', written = ''] = /^(?:([^.]+)\.)?(.*)$/s.exec(lexeme) ?? [];
    const source = SOURCES.find((known) => known === prefix);
    if (!source) this.fail(`A name begins with captured., each., param., output. or local., not "${prefix}."`);
    const name = written.startsWith("'") ? this.unescape(written.slice(1, -1)) : written;
    this.index++;
    return { kind: 'name', source, name };
  }

  private call(name: string): Expression {
    const start = this.index;
    if (!Object.hasOwn(FUNCTIONS, name))
      this.fail(
        `"${name}" is not a function.${didYouMean(name, Object.keys(FUNCTIONS)) || ` Use one of ${Object.keys(FUNCTIONS).join(', ')}.`}`,
      );
    this.index += 2;
    const args = this.next === ')' ? [] : [this.level(0)];
    while (this.take(',')) args.push(this.level(0));
    this.expect(')');
    const [fewest, most] = FUNCTIONS[name as FunctionName].takes;
    const counts = [...new Set([fewest, most])].map((count) => ['one', 'two', 'three'][count - 1]).join(' or ');
    if (args.length < fewest || args.length > most)
      this.fail(`${name} takes ${counts} argument${most > 1 ? 's' : ''}.`, start);
    return { kind: 'call', name: name as FunctionName, args };
  }

  private take(lexeme: string): boolean {
    if (this.next !== lexeme) return false;
    this.index++;
    return true;
  }

  private expect(lexeme: string): void {
    if (!this.take(lexeme)) this.fail(HINTS[this.next] ?? `Expected "${lexeme}" here.`);
  }

  private unexpected(): never {
    if (this.next === '') this.fail('The expression ends too soon.');
    const hint = didYouMean(
      this.next,
      UNITS.map((unit) => `${unit}s`),
    );
    return this.fail(HINTS[this.next] ?? `"${this.next}" is not expected here.${this.next.length > 2 ? hint : ''}`);
  }

  private fail(message: string, index = this.index): never {
    throw new FlowSyntaxError(message, this.lexemes[index]?.index ?? this.text.length);
  }
}

export function parseExpression(text: string): Expression {
  if (text.length > MAX_EXPRESSION_LENGTH) {
    throw new FlowSyntaxError(`An expression may be ${MAX_EXPRESSION_LENGTH} characters long.`);
  }
  return new Parser(text).whole();
}

/** The expression and every expression inside it. */
export function partsOf(expression: Expression): Expression[] {
  if ('operand' in expression) return [expression, ...partsOf(expression.operand)];
  if (expression.kind === 'binary') return [expression, ...partsOf(expression.left), ...partsOf(expression.right)];
  return [expression, ...(expression.kind === 'call' ? expression.args.flatMap(partsOf) : [])];
}
