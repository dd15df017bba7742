import { hasCyrillicOrGreek, lookAlikesOf, scriptOf, SCRIPTS } from '../../../values/scripts.ts';
import type { Script } from '../../../values/scripts.ts';
import { hasDigit } from '../../../values/text.ts';
import type { Glyph } from '../recognition/glyphs.ts';
import type { Piece } from '../recognition/pieces.ts';
import type { Alternative } from '../reading.ts';

const pairs = (list: string) => new Map(list.split(' ').map((pair) => [pair[0]!, pair[1]!]));
/** Letters of other scripts that small type draws nearly as this script's. */
const NEARLY: Record<Script, ReadonlyMap<string, string>> = {
  Latin: pairs('υu ρp χx γy ηn αa ιi кk УY'),
  Cyrillic: pairs('τт πп φф ΛЛ YУ kк lІ ρр χх γу'),
  Greek: pairs('uυ pρ тτ xχ yγ nη пπ фφ aα ıι iι ЛΛ kκ lΙ УΥ áά íί úύ ïϊ'),
};
const NEARLY_AS_LIKELY = 0.2;
const OUT_OF_SCRIPT = 0.01;
/** Scripts that explain a word about this well are left to its line to choose among. */
const TIE = 1 / 3;
/** A letter that its word overruled, or could not, is never sure. */
const MAX_IF_OVERRULED = 0.89;

const twinIn = (script: Script, letter: string): string | undefined =>
  scriptOf(letter) ? lookAlikesOf(letter).find((twin) => scriptOf(twin) === script) : letter;

/** A reading as the script would spell it, weighed by how well it can. */
function speltIn(script: Script, { text, probability }: Alternative): Alternative {
  let spelt = '';
  for (const letter of text) {
    const [twin, near] = [twinIn(script, letter), NEARLY[script].get(letter)];
    spelt += twin ?? near ?? letter;
    if (!twin) probability *= near ? NEARLY_AS_LIKELY : OUT_OF_SCRIPT;
  }
  return { text: spelt, probability };
}

const readingsIn = (script: Script, glyph: Glyph): Alternative[] =>
  [glyph, ...glyph.alternatives].map((reading) => speltIn(script, reading));
const total = (readings: readonly Alternative[]): number =>
  readings.reduce((sum, { probability }) => sum + probability, 0);

function glyphIn(script: Script, glyph: Glyph, isLetter: boolean): Glyph {
  if (!scriptOf(glyph.text) && !isLetter) return glyph;
  const readings = readingsIn(script, glyph).map(({ text, probability }) => ({
    text,
    probability: probability * (isLetter && hasDigit(text) ? OUT_OF_SCRIPT : 1),
  }));
  const odds = new Map<string, number>();
  for (const { text, probability } of readings) odds.set(text, (odds.get(text) ?? 0) + probability / total(readings));
  const ranked = [...odds]
    .map(([text, probability]) => ({ text, probability }))
    .sort((a, b) => b.probability - a.probability);
  const best = ranked.find(({ text }) => text.length === 1)!;
  const stands = best.text === readings[0]!.text && twinIn(script, best.text) !== undefined;
  return {
    ...glyph,
    text: best.text,
    probability: Math.min(best.probability, stands ? 1 : MAX_IF_OVERRULED),
    alternatives: ranked.filter((other) => other !== best),
    indistinct: glyph.indistinct && script === 'Latin',
  };
}

/** Runs of letters and digits, and what stands between them, so that the parts of PDF-файл may differ. */
function runsOf(glyphs: readonly Glyph[]): Glyph[][] {
  const runs: Glyph[][] = [[]];
  for (const glyph of glyphs) {
    if (/[\p{L}\d]/u.test(glyph.text)) runs.at(-1)!.push(glyph);
    else runs.push([glyph], []);
  }
  return runs;
}

function likelyScripts(run: readonly Glyph[]): Script[] {
  const odds = SCRIPTS.map((script) => run.reduce((product, glyph) => product * total(readingsIn(script, glyph)), 1));
  return SCRIPTS.filter((_, at) => odds[at]! >= Math.max(...odds) * TIE);
}

/** Whether some word cannot well be Latin. */
export const needsOtherScript = (glyphs: readonly Glyph[]): boolean =>
  runsOf(glyphs).some((run) => !likelyScripts(run).includes('Latin'));

/** A digit inside a word, as in 3берегти, is more likely the letter that it resembles. */
const isInsideWord = (run: readonly Glyph[], at: number): boolean =>
  run.length > 3 && at < run.length - 1 && run.every(({ text }, other) => other === at || scriptOf(text));

/** Among equals, the earliest of `usual` wins. */
function withWordScripts(glyphs: readonly Glyph[], usual: readonly Script[]): Glyph[] {
  const runs = runsOf(glyphs).map((run) => ({ run, likely: likelyScripts(run) }));
  const lettersIn = (script: Script): number =>
    runs.reduce((count, { run, likely }) => count + (likely.includes(script) ? run.length : 0), 0);
  return runs.flatMap(({ run, likely }) => {
    const script = usual
      .filter((each) => likely.includes(each))
      .reduce((best, other) => (lettersIn(other) > lettersIn(best) ? other : best));
    return run.map((glyph, at) => glyphIn(script, glyph, script !== 'Latin' && isInsideWord(run, at)));
  });
}

export const textOf = (glyphs: readonly Glyph[]): string => glyphs.map(({ text }) => text).join('');
export const canBe = (script: Script, text: string): boolean => [...text].every((letter) => twinIn(script, letter));

export const holdsOtherScript = (glyphs: readonly Glyph[]): boolean =>
  glyphs.length > 1 && glyphs.some(({ text, probability }) => probability > 0.9 && hasCyrillicOrGreek(text));

/**
 * The recogniser has one class for letters that are drawn alike. Each takes the script of its word. A word made only of
 * them takes that of its line, and such a line that of most lines in the window, unless it is a code.
 */
export function scriptTeller(window: readonly Piece[]): (glyphs: readonly Glyph[]) => readonly Glyph[] {
  const mixed = window.some(({ glyphs }) => holdsOtherScript(glyphs));
  const texts = mixed ? window.map(({ glyphs }) => textOf(glyphs)).filter((text) => !hasDigit(text)) : [];
  const linesIn = (script: Script): number => texts.filter((text) => canBe(script, text)).length;
  const usual = SCRIPTS.toSorted((a, b) => linesIn(b) - linesIn(a));
  return (glyphs) => {
    const text = textOf(glyphs);
    const follows = usual[0] !== 'Latin' && !hasDigit(text) && canBe(usual[0]!, text);
    return follows || hasCyrillicOrGreek(text) ? withWordScripts(glyphs, usual) : glyphs;
  };
}
