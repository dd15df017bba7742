import { differenceInBusinessDays } from 'date-fns/differenceInBusinessDays';
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays';
import { differenceInMonths } from 'date-fns/differenceInMonths';
import { getDaysInMonth } from 'date-fns/getDaysInMonth';
import { setDate } from 'date-fns/setDate';
import { Decimal, ValueError } from '../../values/notation.ts';
import { columnNamed } from '../../values/table.ts';
import { didYouMean, excerpt } from '../suggest.ts';
import type { Converter, Value } from './values.ts';

export const MAX_TEXT_LENGTH = 10_000_000;

/** A function's arguments, each converted as it is asked for. */
export class Arguments {
  constructor(
    private readonly name: string,
    private readonly values: readonly Value[],
    readonly converter: Converter,
  ) {}

  has = (at: number) => at < this.values.length;
  text = (at: number) => this.converter.text(this.value(at));
  number = (at: number) => this.converter.number(this.value(at), this.name);
  whole = (at: number) => this.converter.whole(this.value(at), this.name);
  date = (at: number) => this.converter.date(this.value(at), this.name);
  table = (at: number) => this.converter.table(this.value(at), this.name);
  private value = (at: number) => this.values[at] ?? '';
}

interface Definition {
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  /** Absent where it needs the machine or the run, and so is the player's to work out. */
  readonly run?: (args: Arguments) => Value;
}

export function withinLimit(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw new ValueError(`The text grew past the limit of ${MAX_TEXT_LENGTH} characters.`);
}

function splitAt(text: string, mark: string): [before: string, after: string] {
  const at = text.indexOf(mark);
  if (at < 0) throw new ValueError(`"${excerpt(text)}" does not hold "${excerpt(mark)}".`);
  return [text.slice(0, at), text.slice(at + mark.length)];
}

function filledCells(args: Arguments): string[] {
  const [{ columns, rows }, wanted] = [args.table(0), args.text(1)];
  const column = columnNamed(columns, wanted);
  if (column === undefined) throw new ValueError(`The table has no "${wanted}" column.${didYouMean(wanted, columns)}`);
  return rows.map((row) => row[column] ?? '').filter((cell) => cell.trim() !== '');
}

function replace(args: Arguments): string {
  const [pieces, next] = [args.text(0).split(args.text(1)), args.text(2)];
  withinLimit(pieces.length * next.length);
  return pieces.join(next);
}

function pad(args: Arguments): string {
  withinLimit(args.whole(1));
  return args.text(0).padStart(args.whole(1), args.has(2) ? args.text(2) : '0');
}

function round(args: Arguments): Decimal {
  const scale = new Decimal(10).pow(args.has(1) ? args.whole(1) : 0);
  return args.number(0).times(scale).round().div(scale);
}

const between = (difference: (later: Date, earlier: Date) => number): Definition => ({
  takes: [2, 2],
  run: (args) => new Decimal(difference(args.date(1), args.date(0))),
});

const DEFINITIONS = {
  round: { takes: [1, 2], run: round },
  floor: { takes: [1, 1], run: (args) => args.number(0).floor() },
  ceil: { takes: [1, 1], run: (args) => args.number(0).ceil() },
  abs: { takes: [1, 1], run: (args) => args.number(0).abs() },
  min: { takes: [2, 2], run: (args) => Decimal.min(args.number(0), args.number(1)) },
  max: { takes: [2, 2], run: (args) => Decimal.max(args.number(0), args.number(1)) },
  start_of_month: { takes: [1, 1], run: (args) => setDate(args.date(0), 1) },
  end_of_month: { takes: [1, 1], run: (args) => setDate(args.date(0), getDaysInMonth(args.date(0))) },
  days_between: between(differenceInCalendarDays),
  working_days_between: between(differenceInBusinessDays),
  months_between: between(differenceInMonths),
  before: { takes: [2, 2], run: (args) => splitAt(args.text(0), args.text(1))[0].trim() },
  after: { takes: [2, 2], run: (args) => splitAt(args.text(0), args.text(1))[1].trim() },
  between: { takes: [3, 3], run: (args) => splitAt(splitAt(args.text(0), args.text(1))[1], args.text(2))[0].trim() },
  replace: { takes: [3, 3], run: replace },
  pad: { takes: [2, 3], run: pad },
  upper: { takes: [1, 1], run: (args) => args.text(0).toUpperCase() },
  lower: { takes: [1, 1], run: (args) => args.text(0).toLowerCase() },
  trim: { takes: [1, 1], run: (args) => args.text(0).trim() },
  strlen: { takes: [1, 1], run: (args) => new Decimal(new TextEncoder().encode(args.text(0)).length) },
  split_lines: {
    takes: [2, 2],
    run: (args) =>
      args
        .text(0)
        .replace(/\r?\n$/, '')
        .split(/\r\n?|\n/)
        .at(args.number(1).toNumber()) ?? '',
  },
  sum: {
    takes: [2, 2],
    run: (args) =>
      filledCells(args).reduce((sum, cell) => sum.plus(args.converter.number(cell, 'sum')), new Decimal(0)),
  },
  count: { takes: [1, 2], run: (args) => new Decimal((args.has(1) ? filledCells(args) : args.table(0).rows).length) },
  output_count: { takes: [1, 1] },
  dirname: { takes: [1, 1] },
  basename: { takes: [1, 1] },
  path_join: { takes: [2, 2] },
  regex_match: { takes: [2, 2] },
  regex_extract: { takes: [2, 2] },
} as const satisfies Record<string, Definition>;

export type FunctionName = keyof typeof DEFINITIONS;
export type HostFunction = {
  [Name in FunctionName]: 'run' extends keyof (typeof DEFINITIONS)[Name] ? never : Name;
}[FunctionName];

export const FUNCTIONS: Readonly<Record<FunctionName, Definition>> = DEFINITIONS;
