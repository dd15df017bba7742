import { evaluate } from '../../../app/flow/expression/evaluate.ts';
import { parseExpression } from '../../../app/flow/expression/parse.ts';
import { quoteText } from '../../../app/flow/expression/print.ts';
import { Converter } from '../../../app/flow/expression/values.ts';
import type { Value } from '../../../app/flow/expression/values.ts';
import { formatNumber, notationOf, readNumber, ValueError } from '../../../app/values/notation.ts';
import { regionOf } from '../../../app/values/region.ts';

export interface Operation {
  readonly label: string;
  readonly gives: 'date' | 'number' | 'text';
  /** What it asks for. */
  readonly asks: readonly { readonly label: string; readonly isNumber?: boolean }[];
  write(value: string, args: readonly string[]): string;
}

const period = (unit: string): Operation => ({
  label: `Add ${unit}`,
  gives: 'date',
  asks: [{ label: 'How many (-1 goes back)', isNumber: true }],
  write: (value, [count = '']) =>
    `${value} ${count.startsWith('-') ? '-' : '+'} ${count.replace('-', '')} ${/^-?1$/.test(count) ? unit.slice(0, -1) : unit}`,
});

const arithmetic = (label: string, sign: string): Operation => ({
  label,
  gives: 'number',
  asks: [{ label: 'Number', isNumber: true }],
  write: (value, [number]) => `${value} ${sign} ${number}`,
});

const applying = (label: string, name: string, gives: Operation['gives'], ...asks: string[]): Operation => ({
  label,
  gives,
  asks: asks.map((ask) => ({ label: ask, isNumber: ask === 'Length' })),
  write: (value, args) => `${name}(${[value, ...args].join(', ')})`,
});

export const OPERATIONS: readonly Operation[] = [
  ...['days', 'working days', 'weeks', 'months', 'years'].map(period),
  applying('The first day of its month', 'start_of_month', 'date'),
  applying('The last day of its month', 'end_of_month', 'date'),
  { label: 'The days since then', gives: 'number', asks: [], write: (value) => `days_between(${value}, today)` },
  arithmetic('Add a number', '+'),
  arithmetic('Subtract a number', '-'),
  arithmetic('Multiply by', '*'),
  arithmetic('Divide by', '/'),
  applying('The text before…', 'before', 'text', 'Before'),
  applying('The text after…', 'after', 'text', 'After'),
  applying('The text between…', 'between', 'text', 'After', 'Before'),
  applying('Replace some text', 'replace', 'text', 'Replace', 'With'),
  applying('Add leading zeros', 'pad', 'text', 'Length'),
  applying('In capitals', 'upper', 'text'),
  applying('In small letters', 'lower', 'text'),
  applying("The sum of a table's column", 'sum', 'number', 'Column'),
  applying("The number of a table's rows", 'count', 'number'),
];

export const FORMATS: Readonly<Record<Operation['gives'], readonly string[]>> = {
  date: ['YYYY-MM-DD', 'DD.MM.YYYY', 'DD/MM/YYYY', 'MM/DD/YYYY', 'D MMMM YYYY', 'YYYYMMDD'],
  number: ['0', '0.00', '#,##0.00'],
  text: [],
};

export interface Calculation {
  /** As an expression names it. */
  readonly source: string;
  readonly operation: Operation;
  readonly args: readonly string[];
  readonly format: string;
}

/** Undefined until each number has been given. The analyst writes those as the flow's locale does. */
export function expressionOf({ source, operation, args, format }: Calculation, locale?: string): string | undefined {
  const written = operation.asks.map(({ isNumber }, at) => {
    const typed = args[at] ?? '';
    const number = readNumber(typed, notationOf(locale));
    return isNumber
      ? number && formatNumber(number, regionOf('en'))
      : /[{}]/.test(typed)
        ? undefined
        : quoteText(typed);
  });
  return written.every((arg) => arg !== undefined)
    ? operation.write(source, written) + (format && ` as ${format}`)
    : undefined;
}

/** What it gives for an example of its source, or why it gives nothing. */
export function exampleOf(
  expression: string,
  example: Value,
  today: Date,
  locale?: string,
): { text?: string; error?: string } {
  const converter = new Converter(notationOf(locale));
  try {
    const value = evaluate(parseExpression(expression), {
      converter,
      valueOf: (leaf) => (leaf.kind === 'text' ? leaf.value : leaf.name === 'today' ? today : example),
      host() {
        throw new ValueError('This is worked out only in a run.');
      },
    });
    return { text: converter.text(value) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}
