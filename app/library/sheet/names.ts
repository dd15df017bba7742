import { foldedWord } from '../../values/text.ts';

/** `Order No.`, `order_no` and ` ORDER NO ` are one name, and so are `Größe` and `grosse`. */
export function plainName(name: string): string {
  return foldedWord(name).replace(/[^\p{L}\p{N}]/gu, '') || name.trim();
}

const SHORT_FORMS: Readonly<Record<string, string>> = {
  '#': 'number',
  '€': 'eur',
  '£': 'gbp',
  $: 'usd',
  '%': 'percent',
  acct: 'account',
  addr: 'address',
  amt: 'amount',
  cust: 'customer',
  dept: 'department',
  desc: 'description',
  euro: 'eur',
  inv: 'invoice',
  nbr: 'number',
  no: 'number',
  nr: 'number',
  num: 'number',
  nummer: 'number',
  pct: 'percent',
  qty: 'quantity',
  ref: 'reference',
};

/** They say nothing of what a column holds. */
const FILLERS = /^(of|the|in|required|optional|dd|yy|yyyy)$/;
/** They say how a thing is named: "Invoice No." is the invoice, where "Invoice date" is not. */
const NAMINGS = new Set(['number', 'name', 'id', 'code']);
const UNITS = new Set([
  ...Intl.supportedValuesOf('currency').map((code) => code.toLowerCase()),
  ...['percent', 'kg', 'g', 'lb', 'lbs', 'km', 'm', 'cm', 'mm', 'l', 'pcs', 'h', 'hours', 'min', 'days'],
]);

function wordsOf(name: string): string[] {
  const spaced = name
    .replace(/\b[dmy]{1,4}([-./][dmy]{1,4}){2}\b/gi, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/\bn[°º]|№|^\s*(no|nr)\.(?= \p{L})/giu, ' number ');
  return (spaced.match(/[\p{L}\p{M}]+|\p{N}+|[#%\p{Sc}]/gu) ?? [])
    .map(plainName)
    .map((word) => (Object.hasOwn(SHORT_FORMS, word) ? (SHORT_FORMS[word] ?? word) : word))
    .filter((word) => !FILLERS.test(word));
}

/** What one has beyond the other, if it has all of the other's words. */
function beyond(longer: readonly string[], shorter: readonly string[]): string[] | undefined {
  return shorter.length > 0 && shorter.every((word) => longer.includes(word))
    ? longer.filter((word) => !shorter.includes(word))
    : undefined;
}

const isNeutral = (word: string) => NAMINGS.has(word) || UNITS.has(word);

/**
 * How a header fits a name. They are the `same` but for short forms, or one adds a `naming` or a `unit` to the other.
 * One that adds any other word is only `related`. `amount_eur` and "Amount (USD)" do not fit at all.
 */
export function fitOf(name: string, header: string): 'same' | 'naming' | 'unit' | 'related' | undefined {
  const [wanted, given] = [wordsOf(name), wordsOf(header)];
  if (wanted.length > 0 && wanted.join('') === given.join('')) return 'same';
  const extra = beyond(given, wanted) ?? beyond(wanted, given);
  if (!extra) return undefined;
  const shared = wanted.filter((word) => given.includes(word));
  // "Name" may be anyone's, and "Number of invoices" is no invoice number.
  if (!extra.every(isNeutral) || shared.every(isNeutral) || /\b(number|no\.?|#) of\b/i.test(header)) return 'related';
  // "From account" is not "Account from", but the order of "No. Invoice" is a language's.
  const meaningful = (words: string[]) => words.filter((word) => !isNeutral(word)).join();
  if (meaningful(wanted) !== meaningful(given) && !/ of /i.test(header)) return 'related';
  return extra.length === 0 ? 'same' : extra.some((word) => NAMINGS.has(word)) ? 'naming' : 'unit';
}

export const fits = (name: string, header: string): boolean =>
  plainName(name) === plainName(header) || (fitOf(name, header) ?? 'related') !== 'related';
