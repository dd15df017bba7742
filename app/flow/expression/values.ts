import { exactly } from '../../values/reading.ts';
import { sameValue } from '../../values/compare.ts';
import { Decimal, formatDate, formatNumber, readDate, readNumber, ValueError } from '../../values/notation.ts';
import type { Notation } from '../../values/notation.ts';
import type { Table } from '../../values/table.ts';
import { excerpt } from '../suggest.ts';
import type { Unit } from './parse.ts';

export class Period {
  constructor(
    readonly count: number,
    readonly unit: Unit,
  ) {}
}

export type Value = string | boolean | Decimal | Date | Period | Table;

const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)$/;
const ISO_DATE = 'YYYY-MM-DD';
const PLAIN = { decimal: '.', group: ',' } as const;

export const isTable = (value: Value): value is Table => typeof value === 'object' && 'rows' in value;

/** Turns values into one another. A workflow's numbers are plain whatever the region, and its dates are ISO. */
export class Converter {
  constructor(
    private readonly notation: Notation,
    readonly isPlain = false,
    private readonly dateFormat = isPlain ? ISO_DATE : undefined,
  ) {}

  /** For a date that is only compared, and so must not be written in a way that reads as two. */
  withIsoDates(): Converter {
    return new Converter(this.notation, this.isPlain, ISO_DATE);
  }

  text(value: Value, format?: string): string {
    const { region } = this.notation;
    if (value instanceof Date) return formatDate(value, region, format ?? this.dateFormat);
    if (value instanceof Decimal) return formatNumber(value, this.isPlain ? PLAIN : region, format);
    if (value instanceof Period)
      throw new ValueError('A period, such as "30 days", cannot be used by itself. Add it to a date.');
    if (isTable(value))
      throw new ValueError('A table cannot be used as text. Save it, count it, or go through its rows.');
    return String(value);
  }

  /** In a workflow, an identifier too long for a number stays text, so that `+` joins it. */
  asNumber(value: Value): Decimal | undefined {
    if (typeof value !== 'string') return value instanceof Decimal ? value : undefined;
    if (!this.isPlain) return readNumber(value, this.notation);
    const isNumber = PLAIN_NUMBER.test(value.trim()) && Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER;
    return isNumber ? new Decimal(value.trim()) : undefined;
  }

  asDate(value: Value): Date | undefined {
    return typeof value === 'string' ? readDate(value, this.notation) : value instanceof Date ? value : undefined;
  }

  number(value: Value, user: string): Decimal {
    return this.asNumber(value) ?? this.refuse(value, user, 'a number');
  }

  whole(value: Value, user: string): number {
    const number = this.number(value, user);
    return number.isInteger() ? number.toNumber() : this.refuse(value, user, 'a whole number');
  }

  date(value: Value, user: string): Date {
    return this.asDate(value) ?? this.refuse(value, user, 'a date');
  }

  table(value: Value, user: string): Table {
    return isTable(value) ? value : this.refuse(value, user, 'a table');
  }

  /** A local keeps a comparison's result as text. */
  truth(value: Value, user: string): boolean {
    const text = this.text(value);
    return /^(true|false)$/.test(text) ? text === 'true' : this.refuse(value, user, 'true or false');
  }

  areEqual(left: Value, right: Value): boolean {
    if (left instanceof Date || right instanceof Date) return this.order(left, right, 'A comparison') === 0;
    const isText = !this.isPlain && typeof left === 'string' && typeof right === 'string';
    if (isText) return sameValue(right, exactly(left), this.notation.region);
    const [a, b] = [this.asNumber(left), this.asNumber(right)];
    return a && b ? a.eq(b) : this.text(left) === this.text(right);
  }

  /** Below 0 where the left is the smaller number or the earlier date. */
  order(left: Value, right: Value, user: string): number {
    const date = this.asNumber(left) ? undefined : this.asDate(left);
    if (!date && !(right instanceof Date)) return this.number(left, user).cmp(this.number(right, user));
    return Math.sign(this.date(left, user).getTime() - this.date(right, user).getTime());
  }

  private refuse(value: Value, user: string, wanted: string): never {
    throw new ValueError(`${user} needs ${wanted}, but was given "${excerpt(this.text(value))}".`);
  }
}
