import { centreOf, contains, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { Scene } from '../../sight/scene.ts';
import { percent } from '../../values/text.ts';
import { partsOf, placed } from './parts.ts';
import type { DecodedPicture } from './parts.ts';
import { compareSide, showsSomething, sidesOf } from './sides.ts';
import type { Resemblance, Surrounding } from './sides.ts';
import type { Sighting } from './sightings.ts';

/** The lead that the best of several twins needs. Anything less is a coin flip. */
export const TWIN_MARGIN = 0.02;
const NAMES = { strip: 'label', band: 'row', context: 'area' };

export interface Choice {
  /** One is the winner. Several cannot be told apart. None has the picture's surroundings. */
  readonly left: readonly Sighting[];
  /** Whether any surroundings were seen to agree, as opposed to the picture having none. */
  readonly confirmed: boolean;
  readonly lost: ReadonlyMap<Sighting, string>;
  readonly notes: readonly string[];
}

export interface Setting {
  readonly picture: DecodedPicture;
  readonly scene: Scene;
  /** Boxes whose content varies from run to run: the fields beside a field. */
  readonly overlooked?: readonly FrameBox[];
  /** The controls are fields, so words on their left are their label, and what is on their right belongs to others. */
  readonly areFields?: boolean;
  /** The words that named the control, which say nothing about which twin is meant. */
  readonly named?: (sighting: Sighting) => FrameBox | undefined;
}

function wordsBeside({ scene, overlooked = [], named }: Setting, sighting: Sighting, part: FrameBox): string[] {
  const area = placed(sighting.at, part);
  const own = [sighting.box, named?.(sighting), ...overlooked].filter((box) => box !== undefined);
  return scene.lines
    .filter(({ box }) => intersection(area, grow(box, 0, -2)) && !own.some((other) => contains(other, centreOf(box))))
    .map(({ text }) => text)
    .filter((text) => text.length > 1 || /\d/.test(text));
}

function compare(
  setting: Setting,
  sighting: Sighting,
  surrounding: Surrounding,
  sides: readonly FrameBox[],
): Resemblance {
  const each = sides.map((side) =>
    compareSide(setting.picture, side, setting.scene, sighting.at, setting.overlooked ?? []),
  );
  const isRow = surrounding !== 'context';
  // Across scales pixels cannot tell one digit from another, and a number never matches fuzzily.
  const restsOnDigits =
    isRow &&
    sighting.at.scale !== 1 &&
    sides.flatMap((side) => wordsBeside(setting, sighting, side)).some((text) => /\d/.test(text));
  return {
    score: each.reduce((sum, { score }) => sum + score, 0) / each.length,
    agrees: !restsOnDigits && (isRow ? each.every(({ agrees }) => agrees) : each.some(({ agrees }) => agrees)),
  };
}

/**
 * Tells twins apart by what stands around them. Their own row comes first, because it moves with them when rows are
 * reordered and the rest does not. Nothing wider may overrule the words in that row.
 */
export function chooseBySurroundings(setting: Setting, twins: readonly Sighting[]): Choice {
  const [lost, notes] = [new Map<Sighting, string>(), [] as string[]];
  let [left, confirmed] = [twins, false];
  const hasWordsIn = (part: FrameBox) => left.some((sighting) => wordsBeside(setting, sighting, part).length > 0);

  /** False when the picture has such surroundings and no twin has. */
  function narrow(surrounding: Surrounding): boolean {
    const name = NAMES[surrounding];
    const [before, after] = sidesOf(setting.picture, surrounding).map((side) =>
      showsSomething(setting.picture, side) ? side : undefined,
    );
    const isLabel = setting.areFields && surrounding === 'strip' && before && hasWordsIn(before);
    const sides = [before, isLabel ? undefined : after].filter((side) => side !== undefined);
    if (sides.length === 0) {
      notes.push(`The picture's ${name} is blank, so it was not compared.`);
      return true;
    }
    const judged = left
      .map((sighting) => ({ sighting, ...compare(setting, sighting, surrounding, sides) }))
      .sort((a, b) => b.score - a.score);
    const best = judged.find(({ agrees }) => agrees);
    const scores = judged
      .slice(0, 3)
      .map(({ score }) => percent(score))
      .join(', ');
    if (!best) {
      notes.push(`None of them has the picture's ${name}. The best are ${scores} alike.`);
      return false;
    }
    const isRival = ({ score, agrees }: Resemblance) => best.score - score < TWIN_MARGIN || agrees;
    for (const other of judged)
      if (!isRival(other))
        lost.set(
          other.sighting,
          `Its ${name} is ${percent(other.score)} like the picture's, and another's is ${percent(best.score)}.`,
        );
    notes.push(`Their ${name} is ${scores} like the picture's. The best must lead by ${percent(TWIN_MARGIN)}.`);
    [left, confirmed] = [judged.filter(isRival).map(({ sighting }) => sighting), true];
    return true;
  }

  const hasWordsInRow = () => hasWordsIn(partsOf(setting.picture).strip);
  const rowAgrees = narrow('strip') || (!hasWordsInRow() && narrow('band'));
  const isSettled = confirmed && left.length === 1;
  const contextMayDecide = rowAgrees ? !(confirmed && hasWordsInRow()) : !setting.picture.twins && !hasWordsInRow();
  const contextAgrees = !isSettled && contextMayDecide && narrow('context');
  if (!confirmed && !(rowAgrees && contextAgrees)) {
    for (const sighting of left) lost.set(sighting, 'Its surroundings differ from the picture.');
    left = [];
  }
  return { left, confirmed, lost, notes };
}
