import { parseAmount } from '../../values/amount.ts';
import { isDate } from '../../values/date.ts';
import { hasDigit, looseKey, oneLine, wordsOf } from '../../values/text.ts';
import { saysStored } from '../../values/wording.ts';
import type { Template } from '../sentence-model.ts';
import { ANY_TEXT, literal } from '../template.ts';

export interface MessageWord {
  readonly text: string;
  /** Some of its letters could not be read. */
  readonly unclear?: boolean;
}

/** What is known of the run in which the message appeared. */
export interface MessageContext {
  /** The reference that stands for each value that was entered. */
  readonly references?: ReadonlyMap<string, Template>;
  /** Other texts that will differ on another run: what was picked, and what the form showed. */
  readonly data?: readonly string[];
  /** The program's own words, such as its labels and title. */
  readonly labels?: readonly string[];
  /** Whether a word says what happened. */
  readonly tellsOutcome?: (word: string) => boolean;
}

interface Token {
  /** Without the marks around it. */
  readonly word: string;
  readonly before: string;
  readonly after: string;
  readonly unclear: boolean;
  /** What is written in its place, if it changes from run to run. */
  mark?: Template;
}

/** A shorter value would be found in a message by chance. */
const MIN_REFERENCE_LENGTH = 3;
const setOf = (words: string) => new Set(words.split(/\s+/));
const CALENDAR =
  setOf(`january february march april may june july august september october november december jan feb mar
  apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat
  sun today tomorrow januar februar märz mai juni juli oktober dezember`);
/** What may follow a number as a part of it. */
const UNITS = /^(?:[ap]m|utc|uhr|[A-Z]{3}|\p{Sc}|%)$/u;
/** A name that follows one of these is data, even where every word has a capital. */
const LEADS_TO_DATA = setOf('for to by from via für an von durch pour par à');
/** In German a noun has a capital too. */
const LEADS_TO_NOUN = /^(?:d(?:er|ie|as|e[mns])|(?:ein|ihr|neu|dies|all)e?[mnrs]?|zu[mr]|im)$/i;

function tokensOf(words: readonly MessageWord[]): Token[] {
  return words.map(({ text, unclear = false }) => {
    const [, before = '', word = '', after = ''] = /^(["'(«]*)(.*?)([.,;:!?"')»]*)$/su.exec(oneLine(text)) ?? [];
    return { word, before, after, unclear };
  });
}

/** Where a text stands as whole words, whatever its case and marks. */
function runsOf(tokens: readonly Token[], text: string): Token[][] {
  const key = looseKey(text);
  return tokens.flatMap((_, start) => {
    let joined = '';
    for (let end = start; end < tokens.length && joined.length < key.length; end++) {
      joined += /[\p{L}\d]/u.test(tokens[end]!.word) ? looseKey(tokens[end]!.word) : '';
      if (joined === '') break;
      if (joined === key) return [tokens.slice(start, end + 1)];
    }
    return [];
  });
}

const textOf = (tokens: readonly Token[]) => tokens.map(({ before, word, after }) => before + word + after).join(' ');
const isCapitalised = ({ word }: Token) => /^\p{Lu}/u.test(word);

/** A program that repeats one amount or date as typed may well format the next. */
const isRepeatable = (value: string) =>
  value.length >= MIN_REFERENCE_LENGTH && !isDate(value) && (/^\d+$/.test(value) || !parseAmount(value));

function markValues(
  tokens: Token[],
  { references = new Map(), data = [] }: MessageContext,
  isOwn: (token: Token) => boolean,
) {
  const values = [...references.keys(), ...data].sort((a, b) => b.length - a.length);
  for (const value of values) {
    for (const run of runsOf(tokens, value)) {
      if (run.some(({ mark }) => mark !== undefined) || run.every(isOwn)) continue;
      const isAsTyped = isRepeatable(value) && textOf(run).includes(oneLine(value)) && !oneLine(value).endsWith('.');
      const mark = (isAsTyped && references.get(value)) || ANY_TEXT;
      for (const token of run) token.mark = mark;
    }
  }
  // A message may repeat a part of a value, such as a first name.
  const parts = new Set(values.flatMap(wordsOf).filter(({ length }) => length > 3));
  for (const token of tokens)
    if (isCapitalised(token) && !isOwn(token) && parts.has(wordsOf(token.word).join(''))) token.mark ??= ANY_TEXT;
}

function markByForm(tokens: Token[], isOwn: (token: Token) => boolean): void {
  const hasAllCapitals = tokens.every((token) => isCapitalised(token) || !/^\p{L}{4}/u.test(token.word));
  let isQuoted = false;
  tokens.forEach((token, index) => {
    const { word, before, after } = token;
    const previous = tokens[index - 1];
    const wasQuoted: boolean = isQuoted || /["'«]/.test(before);
    isQuoted = wasQuoted && !/["'»]/.test(after);
    const followsNumber = previous !== undefined && hasDigit(previous.word) && previous.after === '';
    const isDated =
      CALENDAR.has(word.toLowerCase()) && (isCapitalised(token) || followsNumber || word.startsWith('to'));
    // "1 line" will be "2 lines".
    const isCounted =
      followsNumber &&
      /^\d{1,3}$/.test(previous.word) &&
      /^\p{Ll}{4}/u.test(word) &&
      !isOwn(token) &&
      (previous.word === '1' || word.endsWith('s'));
    const startsSentence = !previous || /[.!?]/.test(previous.after) || !/[\p{L}\d]/u.test(previous.word);
    const followsLead =
      previous !== undefined &&
      (LEADS_TO_DATA.has(previous.word.toLowerCase()) ||
        /[:,]/.test(previous.after) ||
        (previous.mark !== undefined && isCapitalised(previous) && !hasDigit(previous.word)));
    const isName =
      isCapitalised(token) &&
      !startsSentence &&
      !isOwn(token) &&
      (followsLead || !(hasAllCapitals || LEADS_TO_NOUN.test(previous.word)));
    // A lone l or O is a misread digit.
    const isWord = (/^\p{L}+(?:[-'.]\p{L}+)*$/u.test(word) && !/^[lO]$/.test(word)) || !/[\p{L}\d\uFFFD]/u.test(word);
    const isUnit = followsNumber && UNITS.test(word);
    if (!isWord || token.unclear || wasQuoted || isDated || isCounted || isName || isUnit || /^\p{Sc}$/u.test(word))
      token.mark ??= ANY_TEXT;
  });
}

/** An icon at either end of a message is often read as a character. */
function withoutIcons(tokens: Token[]): Token[] {
  const isText = ({ word, unclear }: Token) => (word.length > 1 ? /[\p{L}\d]/u.test(word) : hasDigit(word) && !unclear);
  return tokens.slice(Math.max(0, tokens.findIndex(isText)), tokens.findLastIndex(isText) + 1);
}

/**
 * Between two fixed parts `${*}` never matches a word in lower case, which might be a "not". So the wording ends or
 * begins at such a word, and keeps the side that says more.
 */
function cutAtProse(tokens: readonly Token[], weightOf: (token: Token) => number): readonly Token[] {
  const isAny = (token: Token | undefined) => token?.mark === ANY_TEXT;
  const at = tokens.findIndex(
    (token, index) =>
      isAny(token) &&
      /^\p{Ll}{2,}$/u.test(textOf([token])) &&
      !(isAny(tokens[index - 1]) && isAny(tokens[index + 1])) &&
      [tokens.slice(0, index), tokens.slice(index)].every((side) => !side.every(isAny)),
  );
  if (at < 0) return tokens;
  const [left, right] = [tokens.slice(0, at + 1), tokens.slice(at)];
  const weight = (side: readonly Token[]) => side.reduce((sum, token) => sum + (token.mark ? 0 : weightOf(token)), 0);
  return cutAtProse(weight(left) >= weight(right) ? left : right, weightOf);
}

function printed(tokens: readonly Token[]): Template {
  const parts: string[] = [];
  tokens.forEach(({ word, before, after, mark }, index) => {
    if (mark === undefined) return void parts.push(literal(before + word + after));
    const goesOn = tokens[index - 1]?.mark === mark;
    if (goesOn) parts.pop();
    // Marks around a changing part may be its own, as are an amount's brackets.
    parts.push(mark + (/[.,;:!?]$/.exec(after)?.[0] ?? ''));
  });
  return parts.join(' ').replace(/[\s.,;:!]+$/, '');
}

/**
 * The text of a check for a message: its whole wording, with a reference where it repeats an entered value as typed
 * and `${*}` for whatever else will differ on another run. Undefined when too little would be left to know it by.
 */
export function wordingOfMessage(words: readonly MessageWord[], context: MessageContext = {}): Template | undefined {
  const { labels = [], tellsOutcome = saysStored } = context;
  const own = new Set(labels.flatMap(wordsOf));
  const isOwn = ({ word }: Token) => tellsOutcome(word) || (!hasDigit(word) && own.has(wordsOf(word).join('')));
  const tokens = withoutIcons(tokensOf(words));
  markValues(tokens, context, isOwn);
  markByForm(tokens, isOwn);
  const kept = cutAtProse(tokens, ({ word }) => (tellsOutcome(word) ? tokens.length : 1));
  return kept.some(({ word, mark }) => mark === undefined && /\p{L}{3}/u.test(word)) ? printed(kept) : undefined;
}
