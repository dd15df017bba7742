import { parseAmount, sameAmount } from './amount.ts';
import { sameDate, sameTime } from './date.ts';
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
