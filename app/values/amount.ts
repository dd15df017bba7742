import { userRegion } from './region.ts';
import type { DecimalMark, Region } from './region.ts';
import { digitsOf, hasDigit, oneLine } from './text.ts';

export interface Amount {
  /** Its value by each decimal mark that fits, as plain decimal text such as `-1234.5`. `1,234` has two. */
  readonly values: Readonly<Partial<Record<DecimalMark, string>>>;
  /** The digits and separators as written. */
  readonly figure: string;
  /** A currency or `%`. */
  readonly unit?: string;
}

export interface AmountInText {
  readonly amount: Amount;
  /** Where it stands, with its sign and unit. */
  readonly start: number;
  readonly end: number;
}

const UNIT = `\\p{Sc}|%|(?<!\\p{L})(?:${Intl.supportedValuesOf('currency').join('|')})(?!\\p{L})`;
const FIGURE = String.raw`[1-9]\d{0,2}(?:[ ']\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+`;
/** A dash between words or numbers, as in `ORD-123` and `1 - 5`, is no sign. */
const SIGN_BEFORE = String.raw`(?<![\p{L}\d])[-+](?=\S)|(?<![\p{L}\d] ?)[-+] `;
const SIGN_AFTER = String.raw`-(?![\p{L}\d])| -$| ?(?:CR|Cr|DR|Dr)(?![\p{L}\d-])`;
const AMOUNT = new RegExp(
  String.raw`(?<open>\( ?)?(?<sign>${SIGN_BEFORE})?(?:(?<unit>${UNIT}) ?(?<innerOpen>\()?(?<innerSign>[-+] ?)?)?` +
    String.raw`(?<![\p{N}])(?<figure>(?:(?<![\p{L}.,])|(?=\d))(?:${FIGURE}))(?<innerTrail>-(?= ?(?:${UNIT})))?` +
    String.raw`(?: ?(?<unitAfter>${UNIT})(?! ?\d))?(?<close> ?\))?(?<trail>${SIGN_AFTER})?(?: ?(?<lastUnit>${UNIT})(?! ?\d))?`,
  'gu',
);

function valueWith(figure: string, decimal: DecimalMark, negative: boolean): string | undefined {
  const group = `[${decimal === '.' ? ',' : '.'} ']`;
  // Indian amounts are grouped in twos above the thousands.
  const grouped = `[1-9]\\d{0,2}(?:${group}\\d{3})+|[1-9]\\d?(?:,\\d{2})+,\\d{3}`;
  const parts = new RegExp(`^(\\d*|${grouped})(?:[${decimal}](\\d+))?$`).exec(figure);
  if (!parts || parts[1]?.includes(decimal)) return undefined;
  const whole = (parts[1] ?? '').replace(/\D/g, '').replace(/^0+/, '') || '0';
  const fraction = (parts[2] ?? '').replace(/0+$/, '');
  const value = fraction ? `${whole}.${fraction}` : whole;
  return negative && value !== '0' ? `-${value}` : value;
}

/** Not `matchAll`, which would copy this long pattern and so have it compiled again and again. */
function matchesIn(text: string): RegExpExecArray[] {
  const matches = [];
  for (let match; hasDigit(text) && (match = AMOUNT.exec(text));) matches.push(match);
  return matches;
}

/** Every amount in a text that `normalise` has been through. A minus before or after, brackets and CR are negative. */
export function amountsIn(text: string): AmountInText[] {
  return matchesIn(text).flatMap(({ 0: match, index, groups = {} }) => {
    const { figure = '', open, innerOpen, close, sign, innerSign, trail, innerTrail } = groups;
    // The 3 of "Inbox (3)" is a count.
    const isAside = /^\( ?\d+ ?\)$/.test(match) && /\p{L} ?$/u.test(text.slice(0, index));
    const bracketed = close !== undefined && (open ?? innerOpen) !== undefined && !isAside;
    const negative = bracketed || [sign, innerSign, trail, innerTrail].some((mark) => /-|CR/i.test(mark ?? ''));
    const values = { '.': valueWith(figure, '.', negative), ',': valueWith(figure, ',', negative) };
    if (values['.'] === undefined && values[','] === undefined) return [];
    const amount = { values, figure, unit: groups.unit ?? groups.unitAfter ?? groups.lastUnit };
    const start = index + (bracketed ? 0 : (open?.length ?? 0));
    const end = index + (bracketed || !close ? match.length : match.lastIndexOf(close));
    return [{ amount, start, end }];
  });
}

/** The amount that the whole text is, if it is one. */
export function parseAmount(text: string): Amount | undefined {
  const line = oneLine(text);
  const [first] = amountsIn(line);
  return first?.start === 0 && first.end === line.length ? first.amount : undefined;
}

const meaningsOf = ({ values }: Amount): string[] => [
  ...new Set([values['.'], values[',']].filter((value) => value !== undefined)),
];

/** The decimal mark that the amount was written with: the only one that fits, or else the user's. */
const markOf = ({ values }: Amount, { decimal }: Region): DecimalMark =>
  values[decimal] !== undefined ? decimal : decimal === '.' ? ',' : '.';

/** As plain decimal text, which keeps every digit. */
export const decimalOf = (amount: Amount, region: Region): string | undefined => amount.values[markOf(amount, region)];

export const numberOf = (amount: Amount, region = userRegion()): number => Number(decimalOf(amount, region));

/** Two amounts of one program. Where only one can be read two ways, the other says which. */
export function numbersOf(a: Amount, b: Amount, region = userRegion()): [number, number] {
  const fitsBoth = (mark: DecimalMark) => a.values[mark] !== undefined && b.values[mark] !== undefined;
  const decimal = [region.decimal, '.' as const, ',' as const].find(fitsBoth) ?? region.decimal;
  return [numberOf(a, { ...region, decimal }), numberOf(b, { ...region, decimal })];
}

/** A symbol and a code cannot be compared, since `$` stands for many currencies. */
function otherUnit({ unit: a }: Amount, { unit: b }: Amount): boolean {
  return a !== undefined && b !== undefined && a !== b && (a.length === b.length || a === '%' || b === '%');
}

/** Whether `shown` is `wanted`, perhaps formatted another way. */
export function sameAmount(wanted: Amount, shown: Amount, region = userRegion()): boolean {
  // Leading zeros make it an identifier, which may be padded further but never shortened.
  const lostZeros = /^0\d+$/.test(wanted.figure) && !shown.figure.endsWith(wanted.figure);
  if (lostZeros || otherUnit(wanted, shown)) return false;
  const mark = markOf(wanted, region);
  const value = wanted.values[mark];
  const meanings = meaningsOf(shown);
  if (meanings.length === 1) return meanings[0] === value;
  // The shown one can be read two ways: as the wanted one was written, or with its digits only grouped.
  return (
    shown.values[mark] === value ||
    (!/[.,]/.test(wanted.figure) && digitsOf(shown.figure) === wanted.figure && meanings.includes(value ?? ''))
  );
}

/** Whether the part of a text from `start` to `end` leaves out digits or the sign of an amount that it touches. */
export function cutsAmount(text: string, start: number, end: number): boolean {
  return amountsIn(text).some((whole) => {
    const [from, to] = [Math.max(start, whole.start), Math.min(end, whole.end)];
    const part = text.slice(from, to);
    if (!/\d/.test(part) || (from === whole.start && to === whole.end)) return false;
    const [kept] = amountsIn(part);
    return !kept || !sameAmount(kept.amount, whole.amount);
  });
}
