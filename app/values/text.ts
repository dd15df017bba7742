import { caselessInOneScript } from './scripts.ts';

/** One spelling for the dashes, quotes and spaces that fonts and keyboards write in several ways. Line breaks stay. */
export function normalise(text: string): string {
  if (/^[!-_a-~]*$/.test(text)) return text;
  return text
    .replace(/[‘’‚′´`]/g, "'")
    .normalize('NFKC')
    .replace(/[‐-―−]/g, '-')
    .replace(/[“”„]/g, '"')
    .replace(/\r\n?/g, '\n')
    .replace(/[^\S\n]+/g, ' ');
}

export const oneLine = (text: string): string => normalise(text).replace(/\s+/g, ' ').trim();

export const withoutAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '');

/** Lower case with no accents, for looking a word up in a list. */
export const foldedWord = (text: string): string => withoutAccents(text.toLowerCase().replaceAll('ß', 'ss'));

export const wordsOf = (text: string): string[] => foldedWord(text).match(/[\p{L}\p{N}]+/gu) ?? [];

export const digitsOf = (text: string): string => text.replace(/\D/g, '');

export const hasDigit = (text: string): boolean => /\d/.test(text);

/** Folds case and the glyphs that fonts draw alike. Only for text whose spelling is already known. */
export function foldLookAlikes(text: string): string {
  return caselessInOneScript(normalise(text))
    .replace(/[il|1]/g, '1')
    .replaceAll('o', '0');
}

/** The same without spaces, which a reader may miss or invent. */
export const glyphKey = (text: string): string => foldLookAlikes(text).replace(/\s/g, '');

/** Also without accents and punctuation. It finds text that may be the same, and never proves that it is. */
export function looseKey(text: string): string {
  const key = glyphKey(withoutAccents(text)).replaceAll('ł', '1').replaceAll('ø', '0');
  return key.replace(/[^\p{L}\d]/gu, '') || key;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** 0.973 is "97%". */
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
