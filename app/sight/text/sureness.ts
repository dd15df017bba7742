import { inOneScript } from '../../values/scripts.ts';
import type { Alternative, Character, TextLine, Word } from './reading.ts';

/** A word with a digit in it is an identifier or a number, where one wrong character is a wrong record. */
const SURE_OF_IDENTIFIER = 0.97;
const SURE_OF_WORD = 0.9;
/** The recogniser reports no reading below this, so it bounds every margin. */
const UNSEEN = 0.0005;

const twinOf = (text: string): string => (text === 'I' ? 'l' : 'I');

/** Leaves aside the choice between I and l where the font does not show it. */
function probabilityOf({ text, probability, alternatives, indistinct }: Character): number {
  return probability + ((indistinct && alternatives.find((other) => other.text === twinOf(text))?.probability) || 0);
}

/** Only where a number follows capitals or a capitalised word, as in INV-2041 and Billing2. */
function isSettledByCase(word: string, at: number): boolean {
  const [opening = '', letters = ''] = /^[^\p{L}\d]*(\p{L}+)\P{L}*$/u.exec(word) ?? [];
  if (at >= opening.length || letters.replace(/[Il]/g, '').length < 2) return false;
  return !/\p{Ll}/u.test(word) || (word[at] === 'l' && /^\p{Lu}\p{Ll}{3,}$/u.test(letters));
}

export function isSureWord(characters: readonly Character[]): boolean {
  const word = characters.map(({ text }) => text).join('');
  const identifier = /\d/.test(word);
  // An odd w in a Latin word is likelier than an omega.
  if (/[A-Za-z]/.test(word) && /[\p{Script=Greek}\p{Script=Cyrillic}]/u.test(word) && !/\P{L}/u.test(word))
    return false;
  return characters.every((character, at) => {
    if (probabilityOf(character) < (identifier ? SURE_OF_IDENTIFIER : SURE_OF_WORD) || character.probability < 0.75)
      return false;
    // I and l are nearly a 1 where they are not nearly each other, and an accent in an identifier is more likely a speck.
    const treacherous = /[Il]|(?![A-Za-z])\p{L}/u.test(character.text);
    return !identifier || !treacherous || isSettledByCase(word, at);
  });
}

export const isSureSpace = ({ probability }: Alternative): boolean => probability >= SURE_OF_WORD;

export interface Certainty {
  /** Whether the pixels read as this text. Where the font draws `I` and `l` alike, they read as either. */
  readonly matches: boolean;
  /**
   * The natural logarithm of how much likelier this text is than its likeliest rival: one that differs by a character
   * when it matches, and what was read when it does not. 3 means twenty times; below 0, the rival wins.
   */
  readonly margin: number;
  /** The match rests on an `I` or `l` that the font draws alike. */
  readonly indistinct: boolean;
}

function readingsOf(character: Character): Alternative[] {
  const { text, indistinct, alternatives } = character;
  const own = indistinct ? [text, twinOf(text)] : [text];
  const probability = Math.max(UNSEEN, probabilityOf(character));
  return [
    ...own.map((each) => ({ text: each, probability })),
    ...alternatives.filter((other) => !own.includes(other.text)),
  ];
}

/** Whether what was read can be the given text, and by what margin. Spaces, and the script of look-alikes, are left aside. It corrects nothing. */
export function readsAs(read: TextLine | Word | readonly Word[], expected: string): Certainty {
  const words = 'words' in read ? read.words : 'characters' in read ? [read] : read;
  const characters = words.flatMap((word) => word.characters);
  const wanted = inOneScript(expected.normalize('NFC')).replace(/\s/g, '');
  const missing = Math.log(UNSEEN);
  // For each prefix of the wanted text, its odds against the reading so far.
  let odds = Array.from({ length: wanted.length + 1 }, (_, length) => length * missing);
  let lead = -missing;
  for (const character of characters) {
    const readings = readingsOf(character).map(({ text, probability }) => ({
      text: inOneScript(text.trim()),
      probability,
    }));
    const best = readings[0]!;
    const rival = readings.slice(character.indistinct ? 2 : 1).find(({ text }) => text !== best.text);
    lead = Math.min(lead, Math.log(best.probability / Math.max(UNSEEN, rival?.probability ?? 0)));
    const before = odds;
    odds = [];
    for (let length = 0; length <= wanted.length; length++) {
      let most = Math.max(before[length]!, before[length - 1] ?? -Infinity, odds[length - 1] ?? -Infinity) + missing;
      for (const { text, probability } of readings) {
        if (wanted.endsWith(text, length))
          most = Math.max(most, before[length - text.length]! + Math.log(probability / best.probability));
      }
      odds.push(most);
    }
  }
  const matches =
    characters.length === wanted.length &&
    characters.every(
      ({ text, indistinct }, at) => wanted[at] === inOneScript(text) || (indistinct && wanted[at] === twinOf(text)),
    );
  return {
    matches,
    margin: matches ? lead : Math.min(0, odds.at(-1)!),
    indistinct: matches && characters.some(({ indistinct }) => indistinct),
  };
}
