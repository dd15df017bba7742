import { BAR, BARE_STEMS, GAP, ICON } from './alphabet.ts';
import type { Alternative } from '../reading.ts';

/** One thing that an engine saw in a line: a character, a space or a mark. */
export interface Glyph {
  readonly text: string;
  /** In the columns of the line's ink. */
  readonly centre: number;
  readonly probability: number;
  /** An empty one means that nothing is there; a longer one, that something was missed after it. */
  readonly alternatives: readonly Alternative[];
  readonly indistinct: boolean;
  /** Its doubt comes from an icon or caret beside it, and would be lost by reading it without. */
  readonly besideMark?: boolean;
}

/** A network's output for one line: for each frame, the probability of each class. Class 0 is CTC's blank. */
export interface Frames {
  readonly probabilities: Float32Array;
  readonly classes: readonly string[];
  /** Whether the frames are so narrow that a letter spans several. */
  readonly fine: boolean;
  columnAt(frame: number): number;
}

const NEGLIGIBLE = 0.001;
const MAX_ALTERNATIVES = 4;
const WIDTHLESS = ` .,${BAR}${GAP}`;
const NARROW = "Iijlrtf!|:;'‘’()[]";

type Probabilities = Map<string, number>;

/** A frame's readings, or undefined where it is surely blank. A plain stem counts toward the letter that it stands for. */
function oddsAt({ probabilities, classes }: Frames, frame: number): { odds: Probabilities; bare: number } | undefined {
  const start = frame * classes.length;
  let rest = 1 - probabilities[start]!;
  if (rest < NEGLIGIBLE) return undefined;
  const odds: Probabilities = new Map([['', probabilities[start]!]]);
  let bare = 0;
  for (let index = 1; index < classes.length && rest >= NEGLIGIBLE; index++) {
    const probability = probabilities[start + index]!;
    if (probability < NEGLIGIBLE) continue;
    rest -= probability;
    const stem = BARE_STEMS[classes[index]!];
    if (stem) bare += probability;
    const text = stem ?? classes[index]!;
    odds.set(text, (odds.get(text) ?? 0) + probability);
  }
  return { odds, bare };
}

/** Something beats nothing when all the readings together do, however they share it. */
function likeliest(odds: Probabilities): string {
  let [best, most] = ['', 0];
  if (odds.get('')! < 0.5)
    for (const [text, probability] of odds) if (text && probability > most) [best, most] = [text, probability];
  return best;
}

interface Peak {
  text: string;
  odds: Probabilities;
  bare: number;
  first: number;
  last: number;
  /** What the frames around it hold that was not read. */
  readonly missed: Probabilities;
}

export function decodeGlyphs(frames: Frames): Glyph[] {
  const peaks: Peak[] = [];
  const unread: { frame: number; odds: Probabilities }[] = [];
  for (let frame = 0; frame < frames.probabilities.length / frames.classes.length; frame++) {
    const seen = oddsAt(frames, frame);
    if (!seen) continue;
    const text = likeliest(seen.odds);
    const previous = peaks.at(-1);
    if (text === '') unread.push({ frame, odds: seen.odds });
    else if (
      previous?.last === frame - 1 &&
      (previous.text === text || (frames.fine && isOneGlyph(previous, text, seen.odds)))
    ) {
      previous.last = frame;
      previous.odds = pooled(previous.odds, seen.odds);
      previous.text = likeliest(previous.odds);
      previous.bare = Math.max(previous.bare, seen.bare);
    } else peaks.push({ text, ...seen, first: frame, last: frame, missed: new Map() });
  }
  let at = 0;
  for (const { frame, odds } of peaks.length > 0 ? unread : []) {
    while (peaks[at + 1] && peaks[at + 1]!.first < frame) at++;
    noteMissed(frame, odds, peaks[at]!, peaks[at + 1]);
  }
  return peaks.map((peak) => glyphOf(peak, frames));
}

/** Two letters cannot peak in neighbouring frames unless both are very narrow. One that wavers between two readings does. */
function isOneGlyph(previous: Peak, text: string, odds: Probabilities): boolean {
  const both = [previous.text, text];
  const wavers = (previous.odds.get(text) ?? 0) > 0.05 && (odds.get(previous.text) ?? 0) > 0.05;
  return wavers || !(both.some((each) => WIDTHLESS.includes(each)) || both.every((each) => NARROW.includes(each)));
}

/** What two frames of one glyph say together. A reading counts by how surely its frame shows anything at all. */
function pooled(a: Probabilities, b: Probabilities): Probabilities {
  const blank = a.get('')! * b.get('')!;
  const [weightA, weightB] = [1 - a.get('')!, 1 - b.get('')!];
  const scale = (1 - blank) / (weightA ** 2 + weightB ** 2);
  const odds: Probabilities = new Map(
    [...a.keys(), ...b.keys()].map((text) => [
      text,
      ((a.get(text) ?? 0) * weightA + (b.get(text) ?? 0) * weightB) * scale,
    ]),
  );
  return odds.set('', blank);
}

function noteMissed(frame: number, odds: Probabilities, peak: Peak, next: Peak | undefined): void {
  const adjacent = [peak, next].filter((p) => p && (p.last === frame - 1 || p.first === frame + 1));
  for (const [text, probability] of odds) {
    if (text === '' || text === BAR || text === ICON) continue;
    // Beside a peak there is no room for another letter, so this is a reading of the same one.
    const shoulder = adjacent.find((p) => p!.odds.has(text) || !WIDTHLESS.includes(text));
    if (shoulder?.text === text) shoulder.odds.set('', shoulder.odds.get('')! * (1 - probability));
    else if (shoulder) shoulder.odds.set(text, Math.max(shoulder.odds.get(text) ?? 0, probability));
    if (shoulder) continue;
    const whole = frame < peak.first ? text + peak.text : peak.text + text;
    peak.missed.set(whole, Math.max(probability, peak.missed.get(whole) ?? 0));
  }
}

function glyphOf({ text, odds, bare, first, last, missed }: Peak, frames: Frames): Glyph {
  const others: Probabilities = new Map();
  for (const [other, probability] of [...odds, ...missed]) {
    const plain = other.replaceAll(GAP, ' ').replace(BAR, '').replace(ICON, '');
    if (other !== text && plain !== text) others.set(plain, (others.get(plain) ?? 0) + probability);
  }
  const alternatives = [...others]
    .map(([other, probability]) => ({ text: other, probability }))
    .filter(({ probability }) => probability >= NEGLIGIBLE)
    .sort((a, b) => b.probability - a.probability);
  const doubt = alternatives.reduce((sum, { probability }) => sum + probability, 0);
  return {
    text,
    centre: frames.columnAt((first + last) / 2),
    probability: Math.max(1 - doubt, Math.min(odds.get(text)!, 0.2)),
    alternatives: alternatives.slice(0, MAX_ALTERNATIVES),
    indistinct: (text === 'I' || text === 'l') && bare > 0.25,
  };
}
