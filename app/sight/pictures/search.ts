import { boundsOf, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { partOf } from '../pixels/grey.ts';
import { correlate, likenessOf } from './correlate.ts';
import type { Scores } from './correlate.ts';
import { halfOf, isFeatureless } from './plane.ts';
import type { Grey } from '../pixels/grey.ts';

export interface PictureMatch {
  readonly box: FrameBox;
  /** From 0 to 1. */
  readonly score: number;
  /** Light and dark have changed places. */
  readonly inverted: boolean;
}

export interface SearchOptions {
  readonly least: number;
  readonly region?: FrameBox;
  /** Also finds the template with light and dark exchanged. */
  readonly eitherContrast?: boolean;
}

/** A template is shrunk for a first pass only while it keeps this many pixels, and loses no more of its score. */
const COARSE = { side: 7, area: 56, levels: 3, minLoss: 0.12, maxLoss: 0.4 };
/** A peak this far behind the best is no rival. */
const FAR_BEHIND = 0.2;
const MAX_MATCHES = 200;

const byScore = (a: PictureMatch, b: PictureMatch) => b.score - a.score;
type Overlap = (a: FrameBox, b: FrameBox) => boolean;
const overlaps: Overlap = (a, b) =>
  Math.abs(a.x - b.x) < Math.min(a.width / 2, a.height) && Math.abs(a.y - b.y) < a.height / 2;
/** A first pass may rank a neighbouring stripe higher than the true one, so it keeps both. */
const touches: Overlap = (a, b) =>
  Math.abs(a.x - b.x) < Math.max(2, (a.width - a.height) / 8) && Math.abs(a.y - b.y) < 2;

/** The best first, less those that are a better one seen again slightly aside. */
function distinct(matches: readonly PictureMatch[], isSame: Overlap): PictureMatch[] {
  const kept: PictureMatch[] = [];
  for (const match of [...matches].sort(byScore)) {
    if (!kept.some(({ box }) => isSame(box, match.box))) kept.push(match);
    if (kept.length === MAX_MATCHES) break;
  }
  return kept;
}

function peaksOf(
  { data, width, height }: Scores,
  region: FrameBox,
  template: Grey,
  { least, eitherContrast }: SearchOptions,
  loss: number,
): PictureMatch[] {
  const peaks: PictureMatch[] = [];
  let floor = Math.max(0.01, least - loss);
  for (let at = 0; at < data.length; at++) {
    const level = data[at]!;
    if (level < floor && (!eitherContrast || level > -floor)) continue;
    const sign = level < 0 ? -1 : 1;
    const score = sign * level;
    const x = at % width;
    const y = (at - x) / width;
    if ((x > 0 && sign * data[at - 1]! > score) || (x < width - 1 && sign * data[at + 1]! > score)) continue;
    if ((y > 0 && sign * data[at - width]! > score) || (y < height - 1 && sign * data[at + width]! > score)) continue;
    floor = Math.max(floor, score - FAR_BEHIND - loss);
    peaks.push({
      box: { x: region.x + x, y: region.y + y, width: template.width, height: template.height },
      score: Math.min(1, score),
      inverted: sign < 0,
    });
  }
  return distinct(
    peaks.filter(({ score }) => score >= floor),
    touches,
  );
}

function searchWhole(
  plane: Grey,
  template: Grey,
  wanted: FrameBox,
  options: SearchOptions,
  loss: number,
): PictureMatch[] {
  const region = intersection(boundsOf(plane), wanted);
  if (!region || region.width < template.width || region.height < template.height) return [];
  return peaksOf(correlate(plane, region, template), region, template, options, loss);
}

/** How much of its score the template can lose at half size, where a move by one pixel changes fine stripes altogether. */
function lossByHalving(template: Grey): number {
  const [width, height] = [template.width - 1, template.height - 1];
  if (Math.min(width, height) < 2 * COARSE.side - 1 || width * height < 4 * COARSE.area) return 1;
  const [even, odd] = [0, 1].map((shift) => halfOf(partOf(template, { x: shift, y: shift, width, height })));
  return Math.max(COARSE.minLoss, 1 - likenessOf(even!, odd!));
}

/** For each halving that the template can bear, how much of its score it may have lost by then. */
export function halvingsOf(template: Grey): number[] {
  const losses: number[] = [];
  for (let reduced = template; losses.length < COARSE.levels; reduced = halfOf(reduced)) {
    const loss = Math.max(losses.at(-1) ?? 0, lossByHalving(reduced));
    if (loss > COARSE.maxLoss) break;
    losses.push(loss);
  }
  return losses;
}

function searchLevel(
  plane: Grey,
  template: Grey,
  region: FrameBox,
  options: SearchOptions,
  [loss = 0, ...coarser]: readonly number[],
): PictureMatch[] {
  const isClose = (region.width - template.width) * (region.height - template.height) < 100;
  if (isClose || coarser.length === 0) return searchWhole(plane, template, region, options, loss);

  const halved = {
    x: region.x >> 1,
    y: region.y >> 1,
    width: (region.width >> 1) + 1,
    height: (region.height >> 1) + 1,
  };
  const refined = searchLevel(halfOf(plane), halfOf(template), halved, options, coarser).flatMap(({ box }) => {
    const around = intersection(
      region,
      grow({ x: box.x * 2, y: box.y * 2, width: template.width, height: template.height }, 2),
    );
    return around ? searchWhole(plane, template, around, options, loss).slice(0, 1) : [];
  });
  return distinct(refined, touches);
}

/** Every place where the template shows, the best first, so that the caller sees its twins. A blank template is nowhere. */
export function search(plane: Grey, template: Grey, options: SearchOptions): PictureMatch[] {
  if (isFeatureless(template)) return [];
  return distinct(
    searchLevel(plane, template, options.region ?? boundsOf(plane), options, [0, ...halvingsOf(template)]),
    overlaps,
  );
}
