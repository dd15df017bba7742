import { bottomOf, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { messagesIn } from '../../screen/text/messages.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { amountsIn, cutsAmount, sameAmount } from '../../values/amount.ts';
import { inAnyScript } from '../../values/scripts.ts';
import { escapeRegExp, hasDigit, normalise, withoutAccents } from '../../values/text.ts';

type Line = Pick<TextLine, 'text' | 'box' | 'sure'>;

export interface Sighting {
  /** The whole of the lines that hold the text. */
  readonly text: string;
  readonly box: FrameBox;
  readonly sure: boolean;
}

/** The text of a check, with its references filled in. */
export interface Wording {
  /** Its fixed parts. Between each two stands one that changes. */
  readonly parts: readonly string[];
  /** Its last word is a value, which matches whole. */
  readonly endsInValue?: boolean;
}

const MAX_CHANGING_LENGTH = 120;

const isDigit = (character = '') => /\d/.test(character);
const isLetter = (character = '') => /\p{L}/u.test(character);

/** Marks that a reader drops or invents at a word's edge. Signs and currency are not among them. */
const EDGE_MARKS = `[.,:;!?'"()\\[\\]]`;

const ACCENTED = Array.from({ length: 0xc0 }, (_, at) => String.fromCharCode(0xc0 + at)).filter(
  (letter) => withoutAccents(letter) !== normalise(letter),
);

/** In small type one accent is drawn much like another. A letter with none is still another letter. */
function withAnyAccent(letter: string): string | undefined {
  if (!ACCENTED.includes(letter)) return undefined;
  return `[${ACCENTED.filter((other) => withoutAccents(other) === withoutAccents(letter)).join('')}]`;
}

function tolerantPattern(text: string): string {
  const words = text
    .split(/\s+/)
    .map((word) => word.replace(new RegExp(`^${EDGE_MARKS}+(?<![.,](?=\\d))|${EDGE_MARKS}+$`, 'g'), ''))
    .filter((word) => word !== '');
  if (words.length === 0) return exactPattern(text);
  const glyph = (character: string) =>
    /[il]/i.test(character) ? '[il]' : (withAnyAccent(character) ?? inAnyScript(escapeRegExp(character)));
  const gap = (before?: string, after?: string) => (isDigit(before) && isDigit(after) ? '' : ' ?');
  const spell = ([...word]: string) =>
    word.map((character, at) => (at > 0 ? gap(word[at - 1], character) : '') + glyph(character)).join('');
  return words.reduce((pattern, word, at) => {
    if (at === 0) return spell(word);
    const betweenNumbers = isDigit(words[at - 1]?.at(-1)) && isDigit(word[0]);
    return pattern + (betweenNumbers ? `${EDGE_MARKS}*\\s+${EDGE_MARKS}*` : `(?:${EDGE_MARKS}|\\s)*`) + spell(word);
  }, '');
}

const exactPattern = (text: string): string => inAnyScript(escapeRegExp(text)).replace(/\s/g, '\\s');

/** A match may not start inside a word, nor cut a number, an identifier or a value short. */
function standsAlone(page: string, start: number, end: number, endsInValue: boolean): boolean {
  const [before, match, after] = [page.slice(Math.max(0, start - 3), start), page.slice(start, end), page.slice(end)];
  if (isLetter(match[0]) && isLetter(before.at(-1)) && !/\p{Ll}\p{Lu}/u.test(page.slice(start - 1, start + 1)))
    return false;
  if (isDigit(match[0]) && /\d[.,]?$/.test(before)) return false;
  const lastWord = /\S*$/.exec(match)?.[0] ?? '';
  if (!hasDigit(lastWord) && !endsInValue) return true;
  if (isDigit(match.at(-1)) && /^[.,](?!0+(?![\d.,]\d|\d))\d/.test(after)) return false;
  // An exclamation mark may be read as an l, and a unit may follow a number.
  const goesOn = /^[\d.,]+$/.test(lastWord) ? /^(?:\d|\p{Lu}(?!\p{L}))/u : /^[\p{L}\d]/u;
  const isCut =
    (goesOn.test(after) && !/^[lI](?:\s|$)/.test(after)) || /^(?:[-/_][\p{L}\d]|\. ?\.|\uFFFD)/u.test(after);
  return !isCut || !/[\p{L}\d]$/u.test(match);
}

/** Lines on one row are joined by a space, and rows by a line break, so that a phrase may span both. */
function pageOf(lines: readonly Line[], respell: (text: string) => string) {
  let text = '';
  const spans = lines.map((line, at) => {
    const previous = lines[at - 1];
    if (previous) text += line.box.y + line.box.height / 2 < bottomOf(previous.box) ? ' ' : '\n';
    const start = text.length;
    text += respell(normalise(line.text));
    return { line, start, end: text.length };
  });
  return { text, spans };
}

interface Matching {
  readonly pattern: (text: string) => string;
  readonly ignoresCase: boolean;
  /** Whether the match must stand alone. */
  readonly whole: boolean;
  readonly respell?: (text: string) => string;
}

/** A changing part is data, so a word in lower case at its edge, such as "not" in any language, is no part of it. */
function isData(text: string, at: number, parts: readonly string[]): boolean {
  const words = text.trim().split(/\s+/);
  const isProse = (word = '') => /^\p{Ll}+$/u.test(word) && word.length > 1;
  return parts[at] === '' || ['', '?'].includes(parts[at + 1] ?? '') || !(isProse(words[0]) || isProse(words.at(-1)));
}

function sightingsIn(lines: readonly Line[], { parts, endsInValue = false }: Wording, how: Matching): Sighting[] {
  const { text, spans } = pageOf(lines, how.respell ?? String);
  const pattern = parts.map(how.pattern).join(`\\s*(\\S[^]{0,${MAX_CHANGING_LENGTH}}?)\\s*`);
  return [...text.matchAll(new RegExp(pattern, how.ignoresCase ? 'giu' : 'gu'))].flatMap((match) => {
    const [start, end] = [match.index, match.index + match[0].length];
    const touched = spans.filter((span) => span.start < end && span.end > start);
    if (touched.length === 0 || !match.slice(1).every((part, at) => isData(part, at, parts))) return [];
    // Where a changing part stands at an end, the match takes in all that follows or precedes it.
    const [from, to] = [parts[0] === '' ? 0 : start, parts.at(-1) === '' ? text.length : end];
    const cuts = (span: (typeof spans)[number]) =>
      cutsAmount(text.slice(span.start, span.end), from - span.start, to - span.start);
    if (how.whole && (!standsAlone(text, from, to, endsInValue) || touched.some(cuts))) return [];
    const found = touched.map(({ line }) => line);
    const box = found.map((line) => line.box).reduce(union);
    return [{ text: found.map((line) => line.text).join(' '), box, sure: found.every((line) => line.sure) }];
  });
}

/** Text in another column may come between the lines of a wrapped message, so each message is searched alone too. */
function sightings(lines: readonly Line[], wording: Wording, how: Matching): Sighting[] {
  const onPage = wording.parts.length === 1 ? sightingsIn(lines, wording, how) : [];
  return onPage.length > 0 ? onPage : messagesIn(lines).flatMap((message) => sightingsIn(message.lines, wording, how));
}

function wordingOf(wanted: string | Wording): Wording {
  const wording = typeof wanted === 'string' ? { parts: [wanted] } : wanted;
  return { ...wording, parts: wording.parts.map((part) => normalise(part).trim()) };
}

const standingAmounts = (text: string) =>
  amountsIn(text).filter(
    ({ start, end }) => !/[\p{L}\d-]$/u.test(text.slice(0, start)) && !/^[-/\d]/.test(text.slice(end)),
  );

/** Writes each amount that the check names as the check does, so that 1250.5 finds 1,250.50. */
function asWrittenIn({ parts }: Wording): Matching['respell'] {
  const named = parts.flatMap((part) =>
    standingAmounts(part).map(({ amount, start, end }) => ({ amount, text: part.slice(start, end) })),
  );
  if (named.length === 0) return undefined;
  return (line) =>
    standingAmounts(line).reduceRight((text, { amount, start, end }) => {
      const same = named.find((wanted) => sameAmount(wanted.amount, amount));
      return same ? text.slice(0, start) + same.text + text.slice(end) : text;
    }, line);
}

/** Where the page shows the text: exactly or, failing that, apart from case, spacing, marks and the format of amounts. */
export function findShown(lines: readonly Line[], wanted: string | Wording): Sighting[] {
  const wording = wordingOf(wanted);
  const exact = sightings(lines, wording, { pattern: exactPattern, ignoresCase: false, whole: true });
  if (exact.length > 0) return exact;
  const tolerant = { pattern: tolerantPattern, ignoresCase: true, whole: true };
  const alike = sightings(lines, wording, tolerant);
  const respell = asWrittenIn(wording);
  // The tolerant pattern drops brackets, which around an amount are its sign.
  if (wording.parts.some((part) => standingAmounts(part).some(({ start }) => part[start] === '(')))
    return sightings(lines, wording, { ...tolerant, pattern: exactPattern, respell });
  return alike.length > 0 || !respell ? alike : sightings(lines, wording, { ...tolerant, respell });
}

/** What `does not show` looks for: the same characters in any case, or the same amounts, with no further tolerance. */
export function findExactly(lines: readonly Line[], wanted: string | Wording): Sighting[] {
  const wording = wordingOf(wanted);
  const text = wording.parts.join('');
  const how = { pattern: exactPattern, ignoresCase: true, whole: isDigit(text[0]) || isDigit(text.at(-1)) };
  const exact = sightings(lines, wording, how);
  const respell = asWrittenIn(wording);
  return exact.length > 0 || !respell ? exact : sightings(lines, wording, { ...how, respell });
}

export function textShows(text: string, wanted: string | Wording): boolean {
  return findShown([{ text, sure: true, box: { x: 0, y: 0, width: 1, height: 1 } }], wanted).length > 0;
}
