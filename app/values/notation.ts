import { Decimal as Unconfigured } from 'decimal.js';
import { decimalOf, parseAmount } from './amount.ts';
import { daysIn } from './date.ts';
import { regionOf, userRegion } from './region.ts';
import type { Region } from './region.ts';
import { oneLine } from './text.ts';

export const Decimal = Unconfigured.clone({ precision: 40, rounding: Unconfigured.ROUND_HALF_UP });
export type Decimal = Unconfigured;

/** A value that cannot be read or worked out. The message is for the analyst. */
export class ValueError extends Error {}

/** How a flow's dates and numbers are read and written. */
export interface Notation {
  readonly region: Region;
  /** The flow names its locale, so `01/02/2027` has one meaning. */
  readonly isDeclared: boolean;
}

export const notationOf = (locale: string | undefined): Notation => ({
  region: locale === undefined ? userRegion() : regionOf(locale),
  isDeclared: locale !== undefined,
});

export function readNumber(text: string, { region }: Notation): Decimal | undefined {
  const amount = parseAmount(text);
  const plain = amount && decimalOf(amount, region);
  return plain === undefined ? undefined : new Decimal(plain).div(amount?.unit === '%' ? 100 : 1);
}

const TIME_AFTER = /,?[ T]\d{1,2}:\d{2}(?::\d{2})?(?: ?[ap]m)?$/i;
const SEPARATOR = /^\d{1,2}([/-]) ?\d/;

/** At noon, so that a clock change never moves it to another day. */
export const dayAt = ([year = 0, month = 1, day = 1]: readonly number[]): Date => new Date(year, month - 1, day, 12);

export const dayOf = (iso: string): Date => dayAt(iso.split('-').map(Number));

/** Undefined for what is no date. One that may mean two days is refused, unless the flow's locale writes it that way. */
export function readDate(text: string, { region, isDeclared }: Notation): Date | undefined {
  const written = oneLine(text).replace(TIME_AFTER, '');
  const [day, other] = daysIn(written, region);
  if (!day) return undefined;
  const [, separator] = SEPARATOR.exec(written) ?? [];
  const isLocal = isDeclared && separator !== undefined && /^[dm]+(.)/.exec(region.dateFormat)?.[1] === separator;
  if (isLocal && parseInt(written) !== day[region.monthFirst ? 1 : 2])
    throw new ValueError(`"${text}" is not a date in ${region.locale}, which writes ${region.dateFormat}.`);
  // With dots, the day comes first everywhere.
  if (!other || isLocal || separator === undefined) return dayAt(day);
  throw new ValueError(
    `"${text}" is ambiguous: its day and month could be either way round. Say how the program writes dates, in the flow's Details or as its locale.`,
  );
}

const DATE_LETTERS = /Y{4}|YY|M{1,4}|D{1,4}/gi;
/** `0`, `0.00`, `#,##0.00`, and the same with a decimal comma. */
const NUMBER_FORMAT = /^(#+[.,' ]#*|#*)(0+)(?:[.,](0+))?$/;

const isDateFormat = (format: string) =>
  format.search(DATE_LETTERS) >= 0 && /^[^\p{L}\d]*$/u.test(format.replace(DATE_LETTERS, ''));

export const kindOfFormat = (format: string): 'date' | 'number' | undefined =>
  NUMBER_FORMAT.test(format) ? 'number' : isDateFormat(format) ? 'date' : undefined;

export function formatDate(date: Date, { locale, dateFormat }: Region, format = dateFormat): string {
  return format.replace(DATE_LETTERS, (letters) => {
    const { length } = letters;
    if (/y/i.test(letters)) return String(date.getFullYear()).slice(-length);
    const isMonth = /m/i.test(letters);
    if (length <= 2) return String(isMonth ? date.getMonth() + 1 : date.getDate()).padStart(length, '0');
    const part = isMonth ? 'month' : 'weekday';
    // Some languages inflect a month's name beside its day.
    const options = { calendar: 'gregory', day: 'numeric', [part]: length === 3 ? 'short' : 'long' } as const;
    const parts = new Intl.DateTimeFormat(locale, options).formatToParts(date);
    return parts.find(({ type }) => type === part)?.value ?? '';
  });
}

/** A quotient that does not end is cut to this many digits. */
const QUOTIENT_DIGITS = 15;

export function formatNumber(number: Decimal, region: Pick<Region, 'decimal' | 'group'>, format?: string): string {
  const [, grouping = '', zeros = '0', places = ''] = NUMBER_FORMAT.exec(format ?? '') ?? [];
  const rounded =
    format !== undefined
      ? number.toDecimalPlaces(places.length)
      : number.decimalPlaces() < QUOTIENT_DIGITS
        ? number
        : number.toSignificantDigits(QUOTIENT_DIGITS);
  const [whole = '', fraction] = rounded
    .abs()
    .toFixed(format === undefined ? undefined : places.length)
    .split('.');
  const padded = whole.padStart(zeros.length, '0');
  const grouped = /[^#]/.test(grouping) ? padded.replace(/\B(?=(\d{3})+$)/g, region.group) : padded;
  return (rounded.lt(0) ? '-' : '') + grouped + (fraction ? region.decimal + fraction : '');
}
