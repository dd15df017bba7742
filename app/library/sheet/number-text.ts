import { format } from 'numfmt';

export const EXACT_DIGITS = 15;
/** Arithmetic on amounts leaves errors of about this size, as in 0.0599999999999454. */
const NOISE = 1e-9;
const NOISE_DECIMALS = 6;

/** Whatever a pattern shows besides the number. Conditions such as `[>999]` stay. */
const LITERALS = /"[^"]*"|[\\_*].|\[[^<>=][^\]]*\]/g;
const MINUS = /[-−–]/g;

/** How a number is written: in a pattern, and with which decimal sign. */
export interface Writer {
  readonly decimal: string;
  write(pattern: string, value: number): string;
}

/** Without the errors of binary arithmetic. */
function meant(value: number): number {
  const rounded = Number(value.toFixed(NOISE_DECIMALS));
  const isLong = Number(value.toPrecision(EXACT_DIGITS - 3)) !== value;
  return isLong && Math.abs(value - rounded) < NOISE ? rounded : Number(value.toPrecision(EXACT_DIGITS));
}

const PLAIN = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: EXACT_DIGITS });

/** Every digit, and nothing but its sign. */
export function plainNumber(value: number, decimal: string, fewestDecimals = 0): string {
  const [whole = '', fraction = ''] = PLAIN.format(meant(value) || 0).split('.');
  return [whole, fraction.padEnd(fewestDecimals, '0')].filter(Boolean).join(decimal);
}

/** The size that a number without its literals shows. An exponent shows none, as it is never what is to be typed. */
function sizeShown(bare: string): number {
  if (/e/i.test(bare) || !/\d/.test(bare)) return NaN;
  const [, whole = 0, above, below] = /^\D*(?:(\d+) +)?(\d+)\/(\d+)\D*$/.exec(bare) ?? [];
  const size = below ? Number(whole) + Number(above) / Number(below) : Number(bare.replace(/[^\d.]/g, ''));
  return bare.includes('%') ? size / 100 : size;
}

const minusesIn = (text: string) => text.match(MINUS)?.length ?? 0;

/** A number in its format, unless that would round it, scale it, hide it or leave out its minus. */
export function numberText(value: number, pattern: string, writer: Writer): string {
  const text = writer.write(pattern, value);
  const barePattern = pattern.replace(LITERALS, '');
  // A format such as "Yes";;"No" turns numbers into words.
  if (!/[0#?]|general/i.test(barePattern.replace(/\[.*?\]/g, '')) && /\p{L}/u.test(text)) return text;

  const bare = barePattern ? format(barePattern, value, { throws: false }) : '';
  const decimals = /\.(\d*)/.exec(bare)?.[1]?.length ?? 0;
  const plain = () =>
    bare.includes('%')
      ? `${plainNumber(value * 100, writer.decimal, decimals)}%`
      : plainNumber(value, writer.decimal, /e/i.test(bare) ? 0 : decimals);
  const number = meant(value);
  if (meant(sizeShown(bare)) !== Math.abs(number)) return plain();
  if (number >= 0) return /^[-−–]/.test(text) ? plain() : text;

  const positive = writer.write(pattern, -value);
  if (minusesIn(text) > minusesIn(positive)) return text.replace(/^[−–]/, '-');
  // Its sign was a colour, brackets or a word, which a program may drop.
  return text.replace(/[()\s]/g, '') === positive.replace(/\s/g, '') ? `-${positive}` : plain();
}
