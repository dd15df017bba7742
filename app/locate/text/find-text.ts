import { distance } from 'fastest-levenshtein';
import { grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, inReadingOrder, least, shareIn } from '../../desktop/spans.ts';
import { continues, isWorded, phraseOf, phrasesOf, wordOf } from '../../screen/text/phrases.ts';
import type { Phrase } from '../../screen/text/phrases.ts';
import { hasInkBefore, phrasesCloser, phrasesOnUnreadButtons, unreadPatches } from '../../screen/text/unread.ts';
import { bare, isKey, withNumberSign } from '../../screen/text/wording.ts';
import type { Scene } from '../../sight/scene.ts';
import { readsAs } from '../../sight/text/sureness.ts';
import { digitsOf, hasDigit, withoutAccents } from '../../values/text.ts';
import { EXTENTS, isPartial, matchesIn } from './match-text.ts';
import type { Match } from './match-text.ts';
import type { Limit, Search } from '../search.ts';

const ZOOMS = [2, 3] as const;
/** The least probability, for each character, at which an identifier is believed: at first sight, and on average after closer looks. */
const SURE = { atOnce: 0.9, onAverage: 0.7 };
/** The least at which the reader's second choice may stand for a letter of a plain word. */
const LIKELY_LETTER = 0.25;
/** From this probability on, an unclear identifier may be a second match. For a plain word it is odds, as a logarithm. */
const POSSIBLE_TWIN = 0.25;
const TWIN_MARGIN = 4;
const MAX_CLOSER_LOOKS = 8;
const MAX_KEYS = 48;
const MAX_ICON_CHARACTERS = 3;

/** Phrases joined across a line break or a wide space, where the label begins in one and goes on in the next. */
function joinedPhrases(scene: Scene, label: string): Phrase[] {
  const words = label.split(' ');
  const phrases = phrasesOf(scene);
  const extend = (phrase: Phrase, last: FrameBox): Phrase[] => {
    const count = phrase.words.length;
    if (count >= words.length || !matchesIn([phrase], words.slice(0, count).join(' ')).length) return [];
    return phrases
      .filter((next) => continues(scene, last, next.box))
      .flatMap((next) => {
        const joined = phraseOf([...phrase.words, ...next.words], phrase.sure && next.sure);
        return [joined, ...extend(joined, next.box)];
      });
  };
  return words.length > 1 ? phrases.flatMap((phrase) => extend(phrase, phrase.box)) : [];
}

/** The fewest edits that turn some run of a phrase's words into the label. */
function editsTo(label: string, { words }: Phrase): number {
  const wanted = label.toLowerCase();
  const count = wanted.split(' ').length;
  let fewest = Infinity;
  for (let start = 0; start < words.length; start++) {
    for (let size = Math.max(1, count - 1); size <= count + 1; size++) {
      const run = words.slice(start, start + size).map(({ text }) => text);
      const text = run.join(' ');
      if (Math.abs(text.length - wanted.length) <= wanted.length * 0.4 + 3)
        fewest = Math.min(fewest, distance(wanted, bare(text).toLowerCase()));
    }
  }
  return fewest;
}

async function matchesCloser(scene: Scene, label: string, box: FrameBox, zoom: 2 | 3): Promise<Match[]> {
  return matchesIn(await phrasesCloser(scene, box, zoom), label).filter((match) =>
    holdsCentre(grow(box, 2), match.box),
  );
}

function isBelieved(match: Match, label: string): boolean {
  if (!hasDigit(label)) return match.misread === 0 || (!isKey(label) && match.likelihood >= LIKELY_LETTER);
  return match.misread === 0 && (match.phrase.sure || match.likelihood >= SURE.atOnce);
}

/** `name` for `Name`, with ink just before it: the reader has lost the first word of `Last name`. */
function isTailOfMore(scene: Scene, { box, text, extent }: Match, label: string): boolean {
  if (extent !== 'whole' || !/^\p{Lu}/u.test(label) || !/^\p{Ll}/u.test(text) || /^[lcosuvwxz]/.test(text))
    return false;
  return hasInkBefore(scene, box);
}

/** A doubtful reading stands only if closer looks bear it out. */
async function confirmed(search: Search, match: Match, label: string): Promise<Match | undefined> {
  let sum = match.likelihood;
  let best: Match | undefined;
  for (const [index, zoom] of ZOOMS.entries()) {
    const again = (await matchesCloser(search.view.scene, label, match.phrase.box, zoom)).find(({ box }) =>
      holdsCentre(grow(match.box, 2), box),
    );
    sum += again?.likelihood ?? 0;
    if (again?.misread === 0) best = again;
    if (best && (!hasDigit(label) || sum / (index + 2) >= SURE.onAverage)) {
      search.note(`"${label}" was hard to read, and was confirmed when enlarged ${zoom} times.`);
      return { ...match, misread: 0, likelihood: best.likelihood, degraded: match.degraded || match.misread > 0 };
    }
  }
  if (sum / (ZOOMS.length + 1) >= POSSIBLE_TWIN && !isPartial(match)) search.doubts.push(match);
  search.lose({ ...match, score: 0.85 }, `It may read "${label}", but not every character could be confirmed.`);
  return undefined;
}

/** In small type `rn` is drawn much as `m` is, an `r` melts into the `m` after it, and a leading `l` passes for a border. */
function withLettersRunTogether(phrases: readonly Phrase[], label: string): Match[] {
  if (label.length < 6 || label.split(' ').some((word) => hasDigit(word) && /\p{L}/u.test(word))) return [];
  const swaps = [
    [/r[nm]/g, 'm'],
    [/m/g, 'rn'],
    [/(?<= )l(?=\p{L}{2})/gu, ''],
  ] as const;
  const spellings = swaps.flatMap(([pattern, other]) =>
    [...label.matchAll(pattern)].map(
      ({ index, 0: found }) => label.slice(0, index) + other + label.slice(index + found.length),
    ),
  );
  const matches = spellings.flatMap((spelling) => matchesIn(phrases, spelling));
  return matches
    .filter((match) => match.misread === 0 && isBelieved(match, label))
    .map((match) => ({ ...match, degraded: true }));
}

/** An icon or a tree's branch that touches a caption is read as doubtful characters before its capital. */
function afterIcons(phrases: readonly Phrase[], label: string): Match[] {
  if (!/^\p{Lu}\p{Ll}/u.test(label) || hasDigit(label)) return [];
  const captions = phrases.flatMap(({ text, words: [first, ...rest] }) => {
    const at = text.indexOf(label);
    const icon = first?.characters.slice(0, at) ?? [];
    const isIcon =
      at > 0 && at <= MAX_ICON_CHARACTERS && icon.every((one) => !isWorded(one) || one.probability < SURE.onAverage);
    return first && isIcon && first.characters.length > at
      ? [phraseOf([wordOf(first.characters.slice(at)), ...rest], false)]
      : [];
  });
  return matchesIn(captions, label)
    .filter(({ misread }) => misread === 0)
    .map((match) => ({ ...match, degraded: true }));
}

async function lookCloser(search: Search, label: string, regions: readonly FrameBox[]): Promise<Match[]> {
  const found: Match[] = [];
  for (const region of regions) {
    for (const zoom of ZOOMS) {
      const seen = await matchesCloser(search.view.scene, label, region, zoom);
      const believed = seen.filter((match) => match.misread === 0 && isBelieved(match, label));
      found.push(...believed.map((match) => ({ ...match, degraded: true })));
      if (believed.length === 0) continue;
      search.note(`"${label}" was read when enlarged ${zoom} times.`);
      break;
    }
  }
  return found;
}

async function onUnreadButtons(search: Search, label: string, isAllowed: (box: FrameBox) => boolean): Promise<Match[]> {
  const matches = matchesIn(await phrasesOnUnreadButtons(search.view.scene, label.length, isAllowed), label).filter(
    (match) => match.misread === 0 && isBelieved(match, label),
  );
  if (matches.length > 0) search.note(`"${label}" was read on its button alone.`);
  return matches.map((match) => ({ ...match, degraded: true }));
}

/** Whether the reader, sure of each digit, saw a different number of the same length. */
function isOtherIdentifier(label: string, phrase: Phrase): boolean {
  const certain = phrase.words
    .flatMap(({ characters }) => characters)
    .every((c) => !hasDigit(c.text) || c.probability >= SURE.atOnce);
  return (
    hasDigit(label) &&
    certain &&
    digitsOf(phrase.text).length >= digitsOf(label).length &&
    !digitsOf(phrase.text).includes(digitsOf(label))
  );
}

/** Every place where a label stands, in reading order, with near misses left as evidence. */
export async function findText(search: Search, wanted: string, limit: Limit = () => undefined): Promise<Match[]> {
  const { scene } = search.view;
  const label = bare(wanted);
  const phrases = phrasesOf(scene);
  const possible = matchesIn([...phrases, ...joinedPhrases(scene, label)], label);
  const isAllowed = (box: FrameBox): boolean => limit(box) === undefined;
  const settled = await Promise.all(
    possible.map(async (match) => {
      if (isBelieved(match, label)) return match;
      return isAllowed(match.box) ? confirmed(search, match, label) : undefined;
    }),
  );
  const matches = search.keep(
    settled.filter((match) => match !== undefined),
    (match) =>
      isTailOfMore(scene, match, label) ? 'It seems to be the end of a longer text that could not be read.' : undefined,
  );

  if (matches.length === 0) matches.push(...withLettersRunTogether(phrases, label), ...afterIcons(phrases, label));

  const near = phrases
    .filter((phrase) => isAllowed(phrase.box) && !possible.some((match) => holdsCentre(match.phrase.box, phrase.box)))
    .map((phrase) => ({ phrase, edits: editsTo(label, phrase) }))
    .filter(({ phrase, edits }) =>
      isKey(label)
        ? phrase.text.length <= 3
        : edits <= label.length * (phrase.sure ? 0.4 : 0.5) || phrase.text.includes(label),
    )
    .sort((a, b) => a.edits - b.edits);
  // A twin that was misread would hide an ambiguity or shift an ordinal, so it is looked at even beside a match.
  const hasWhole = matches.some(({ extent, box }) => extent === 'whole' && isAllowed(box));
  const suspects = near
    .filter(
      ({ phrase, edits }) =>
        !phrase.sure && !isOtherIdentifier(label, phrase) && (!hasWhole || (edits <= 2 && !isKey(label))),
    )
    .map(({ phrase }) => phrase.box);
  if (hasWhole || !search.quick) {
    const regions = [...suspects, ...(hasWhole ? [] : unreadPatches(scene, label).filter(isAllowed))];
    matches.push(...(await lookCloser(search, label, regions.slice(0, isKey(label) ? MAX_KEYS : MAX_CLOSER_LOOKS))));
  }
  if (!search.quick && !isKey(label) && !matches.some(({ box }) => isAllowed(box)))
    matches.push(...(await onUnreadButtons(search, label, isAllowed)));
  for (const { phrase, edits } of near) {
    const unresolved = edits === 1 && !phrase.sure && !matches.some(({ box }) => holdsCentre(phrase.box, box));
    if (unresolved && !hasDigit(label) && !isKey(label) && readsAs(phrase.words, label).margin > -TWIN_MARGIN)
      search.doubts.push(phrase);
  }
  for (const { phrase, edits } of near.slice(0, 5)) {
    const why = hasDigit(label) ? 'numbers and identifiers must match exactly' : 'only whole words match';
    search.lose(
      { ...phrase, score: Math.max(0.05, 0.8 - edits / label.length) * (hasWhole ? 0.4 : 1) },
      `It reads "${phrase.text}", and ${why}.`,
    );
  }
  const distinct = matches.filter((match, i) => matches.findIndex(({ box }) => shareIn(box, match.box) > 0.6) === i);
  return inReadingOrder(distinct);
}

/** Without what a reader gets wrong in small type: accents, the dot of an i, narrow spaces and the marks between letters. */
const skeletonOf = (text: string): string =>
  withoutAccents(withNumberSign(bare(text)))
    .toLowerCase()
    .replace(/l/g, 'i')
    .replace(/[\s°º*•"'`.,:;]/gu, '');

/**
 * A label, which may be spelt a little otherwise when nothing spells it exactly. A caption may be a name, and Müller and
 * Muller are two people, so it has that allowance only where it could not be read for sure.
 */
export async function findLabel(
  search: Search,
  wanted: string,
  of: 'field' | 'caption',
  limit?: Limit,
): Promise<Match[]> {
  const matches = await findText(search, wanted, limit);
  if (matches.length > 0 || !/\p{L}{3}/u.test(wanted) || hasDigit(withNumberSign(wanted))) return matches;
  const alike = phrasesOf(search.view.scene).filter(
    ({ text, sure }) => (of === 'field' || !sure) && skeletonOf(text) === skeletonOf(wanted),
  );
  for (const { text } of alike) search.note(`"${text}" is taken for "${wanted}".`);
  return alike.map((phrase) => ({
    ...phrase,
    phrase,
    extent: 'whole',
    likelihood: LIKELY_LETTER,
    misread: 1,
    otherCase: false,
    degraded: true,
  }));
}

/** The matches of the best kind there is: whole phrases before parts, and the label's own case before another. */
export function bestMatches<M extends Match>(search: Search, matches: readonly M[]): M[] {
  const best = least(matches, ({ extent }) => EXTENTS.indexOf(extent))?.extent;
  return search.prefer(
    matches,
    ({ extent }) => extent === best,
    'The label is only a part of this text, and is matched better elsewhere.',
  );
}

export const scoreOf = ({ extent, degraded, otherCase }: Match): number =>
  1 - EXTENTS.indexOf(extent) * 0.08 - (degraded ? 0.1 : 0) - (otherCase ? 0.03 : 0);
