import { decimalOf, parseAmount, sameAmount } from './amount.ts';
import { dayIn, sameDate, sameTime, secondsOf } from './date.ts';
import { isWhole } from './reading.ts';
import type { Reading } from './reading.ts';
import { userRegion } from './region.ts';
import { glyphKey, hasDigit, oneLine } from './text.ts';

/** An input mask added separators, as for a date, a phone number or an IBAN. */
function sameButForMask(wanted: string, shown: string): boolean {
  const isBare = /^[\p{L}\d ]+$/u.test(wanted) && hasDigit(wanted);
  return isBare && glyphKey(wanted) === glyphKey(shown).replace(/[-./():_]/g, '');
}

/**
 * The one meaning of "the same value". Amounts, dates and times may be formatted another way. Other text matches
 * whole, apart from case, spaces and glyphs that fonts draw alike. A reading that is not whole equals nothing.
 */
export function sameValue(wanted: string, shown: Reading, region = userRegion()): boolean {
  if (!isWhole(shown)) return false;
  const [a, b] = [oneLine(wanted), oneLine(shown.text)];
  if (glyphKey(a) === glyphKey(b)) return true;
  const [amount, other] = [parseAmount(a), parseAmount(b)];
  if (amount && other) return sameAmount(amount, other, region);
  return sameDate(a, b, region) || sameTime(a, b) || sameButForMask(a, b);
}

/**
 * One text for all the ways in which a spreadsheet rewrites a value when it saves it: `12.50` and `12.5`, `007` and `7`,
 * `2027-01-31` and `31/01/2027`, `true` and `TRUE`.
 */
export function valueKey(text: string, region = userRegion()): string {
  const line = oneLine(text);
  if (!hasDigit(line)) return /^(true|false)$/i.test(line) ? line.toLowerCase() : line;
  const amount = parseAmount(line);
  if (amount) return `${decimalOf(amount, region)}${amount.unit === '%' ? '%' : ''}`;
  const [, date = line, time = '0:00'] = /^(.+?)[ T](\d{1,2}:\d{2}.*)$/.exec(line) ?? [];
  const [day, seconds] = [dayIn(date, region), secondsOf(time)];
  if (day !== undefined && seconds !== undefined) return `${day} ${seconds}s`;
  return secondsOf(line) === undefined ? line : `${secondsOf(line)}s`;
}
