export const SCRIPTS = ['Latin', 'Cyrillic', 'Greek'] as const;
export type Script = (typeof SCRIPTS)[number];

/** Letters of different scripts that are drawn alike, as resources/recogniser/recipe/alphabet.py groups them. */
const ALIKE =
  'AАΑ BВΒ CС EЕΕ HНΗ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥ ZΖ ËЁ ÏЇΪ ГΓ ПΠ ФΦ aа cс eе iі jј oоο pр sѕ xх yу ëё ïї óό кκ µμ vν'.split(
    ' ',
  );
const GROUPS = new Map(ALIKE.flatMap((group) => [...group].map((letter) => [letter, [...group]] as const)));

export const hasCyrillicOrGreek = (text: string): boolean => /[\u0370-\u04ff]/.test(text);

/** The micro sign counts as Latin. */
export function scriptOf(letter: string): Script | undefined {
  if (!hasCyrillicOrGreek(letter)) return /\p{L}/u.test(letter) ? 'Latin' : undefined;
  return letter < '\u0400' ? 'Greek' : 'Cyrillic';
}

/** The letter and those that are drawn like it. */
export const lookAlikesOf = (letter: string): readonly string[] => GROUPS.get(letter) ?? [letter];

/** One spelling for texts that are drawn alike: the Russian СОРТ becomes the Latin COPT. */
export const inOneScript = (text: string): string =>
  text.replace(/[\u0370-\u04ff]/g, (letter) => lookAlikesOf(letter)[0]!);

/** Small letters in the script of their capitals' look-alikes, so that a word is one key in either case. */
const smallInOneScript = (word: string): string =>
  word.replace(/[\u0370-\u04ff]/g, (letter) => {
    const capital = letter.toUpperCase();
    return lookAlikesOf(GROUPS.has(capital) ? capital : letter.toLowerCase().replace('ς', 'σ'))[0]!.toLowerCase();
  });

/** Lower case, with one spelling for words that are drawn alike in any case. Accents stay, so й is not и. */
export function caselessInOneScript(text: string): string {
  if (!hasCyrillicOrGreek(text)) return text.toLowerCase();
  return text.replace(/\p{L}+/gu, (word) => {
    // Among Latin letters only the shape counts: μg is not mg.
    const byShape = /[A-Za-z]/.test(word) || !hasCyrillicOrGreek(inOneScript(word));
    return (byShape ? inOneScript(word) : smallInOneScript(word)).toLowerCase();
  });
}

/** Greek capitals are written without the accent. */
const capitalOf = (letter: string): string =>
  inOneScript(letter.toUpperCase().replace(/[Ά-Ώ]/, (capital) => capital.normalize('NFD')[0]!));

/** Whether two letters are the same but for case, or are drawn alike. */
export function isSameLetter(a: string, b: string): boolean {
  if (a.toLowerCase() === b.toLowerCase()) return true;
  if (!hasCyrillicOrGreek(a + b)) return false;
  if (inOneScript(a) === inOneScript(b) || a.toUpperCase() === b.toUpperCase()) return true;
  return [a, b].some((letter) => inOneScript(letter) === capitalOf(letter)) && capitalOf(a) === capitalOf(b);
}

/** Lets each letter of a regular expression's plain text match its look-alikes. */
export const inAnyScript = (pattern: string): string =>
  pattern.replace(/\p{L}/gu, (letter) => (GROUPS.has(letter) ? `[${lookAlikesOf(letter).join('')}]` : letter));
