/** Seeded business records. They share no word list with the recogniser's training data. */

export function seeded(seed: number) {
  let state = seed * 2654435761 + 1;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = <T>(from: ArrayLike<T>): T => from[Math.floor(next() * from.length)];
  const some = (from: string, count: number) => Array.from({ length: count }, () => pick(from)).join('');
  return { next, pick, some };
}

export type Random = ReturnType<typeof seeded>;

const DIGITS = '0123456789';
const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const GIVEN =
  'Åsa Björn Zoë José Łukasz François Søren Jürgen Inês Ilse Oğuz Renée Matěj Núria Olivia Ian Phillip Anaïs Dóra Wei'.split(
    ' ',
  );
const FAMILY =
  "Müller Núñez Wójcik Lefèvre Sørensen Dvořák Groß O'Neill Çelik Johansson Kovács Ibáñez Öberg Hall Conceição Smith-Lloyd".split(
    ' ',
  );
const FIRMS = [
  'Acme Ltd.',
  'Nordlys A/S',
  'Krüger & Söhne GmbH',
  'Ibéria Lda',
  'Crème Brûlée SARL',
  'Hill, Allen LLP',
  'Orion (UK) plc',
  'Żywiec S.A.',
];
const STATES = ['Open', 'Paid', 'On hold', 'In transit', 'Overdue', 'Cancelled', 'Part. billed', 'N/A'];

export function identifier({ pick, some }: Random): string {
  return pick([
    () => `45${some(DIGITS, 8)}`,
    () => `${pick(['PO', 'INV', 'SO', 'CN', 'RMA'])}-${some(DIGITS, 6)}`,
    () => `${some(CAPITALS, 2)}${some(DIGITS, 4)}-${some(CAPITALS, 1)}`,
    () => some(CAPITALS + DIGITS + DIGITS, 8),
    () => `${some(DIGITS, 3)}/${some(DIGITS, 5)}`,
    () => `${some(DIGITS + 'abcdef', 4)}-${some(DIGITS + 'abcdef', 4)}`,
  ])();
}

function amount({ next, pick }: Random): string {
  const value = 10 ** (next() * 6);
  const [english, german] = ['en', 'de'].map((locale) =>
    value.toLocaleString(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
  );
  const sign = pick(['', '', '', '-', '−', '+']);
  return pick([
    `${sign}${german} €`,
    `${sign}$${english}`,
    `${sign}£${english}`,
    `(${english})`,
    `${sign}${english} CHF`,
    `${sign}${english}`,
  ]);
}

function date({ next, pick }: Random): string {
  const day = new Date(Date.UTC(2015, 0, 1) + Math.floor(next() * 5000) * 864e5);
  const [y, m, d] = day.toISOString().slice(0, 10).split('-');
  return pick([`${y}-${m}-${d}`, `${d}.${m}.${y}`, `${m}/${d}/${y}`, day.toUTCString().slice(5, 16)]);
}

export const HEADINGS = ['Document', 'Contact', 'Company', 'Date', 'Qty', 'Amount', 'Status'];

export function records(random: Random, count: number): string[][] {
  const { next, pick } = random;
  return Array.from({ length: count }, () => [
    identifier(random),
    `${pick(GIVEN)} ${pick(FAMILY)}`,
    pick(FIRMS),
    date(random),
    String(Math.floor(10 ** (next() * 2.5))),
    amount(random),
    pick(STATES),
  ]);
}
