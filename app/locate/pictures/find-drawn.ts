import { grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { atBestScale } from '../../screen/pictures/best-scale.ts';
import { placed, rounded } from '../../screen/pictures/parts.ts';
import type { DecodedPicture } from '../../screen/pictures/parts.ts';
import { onOtherBackgrounds } from '../../screen/pictures/reground.ts';
import { timesApart } from '../../screen/pictures/scales.ts';
import { isSamePlace, sight } from '../../screen/pictures/sightings.ts';
import type { Domain, Sighting } from '../../screen/pictures/sightings.ts';
import { chooseBySurroundings } from '../../screen/pictures/surroundings.ts';
import type { Located } from '../place.ts';
import type { PictureSearch } from './picture-search.ts';
import { Findings } from './verdict.ts';

const NEAR_LAST_PLACE = 48;
/** One drawing scores this much apart at two positions between pixels. */
const SAME_DRAWING = 0.05;
/** One search covers the scales within this factor of its own. */
const SCALES_COVERED = 1.07;

function lastPlace({ picture, window }: PictureSearch, scale: number): FrameBox {
  const at = { x: window.x + picture.origin.x * scale, y: window.y + picture.origin.y * scale, scale };
  return grow(rounded(placed(at, picture.box)), NEAR_LAST_PLACE);
}

function* attempts(pictureSearch: PictureSearch): Generator<[number, Domain, DecodedPicture?]> {
  const { picture, scene, region, scales } = pictureSearch;
  const showsAtLastPlace = (scale: number) => {
    const near = intersection(region, lastPlace(pictureSearch, scale));
    return near && sight(picture, scene, near, scale, 'grey').some(({ unlike }) => !unlike);
  };
  for (const scale of scales.likely) yield [scale, 'grey'];
  for (const regrounded of onOtherBackgrounds(picture, scene, region)) {
    for (const scale of scales.likely) yield [scale, 'background', regrounded];
  }
  const others: number[] = [];
  for (const scale of scales.others) {
    if ([...scales.likely, ...others].every((tried) => timesApart(tried, scale) > SCALES_COVERED)) others.push(scale);
  }
  // Trying every scale near the last place costs less than trying one everywhere.
  for (const scale of new Set([others.find(showsAtLastPlace) ?? [], others].flat())) yield [scale, 'grey'];
  for (const scale of scales.likely) yield [scale, 'edges'];
}

function trueSightings(pictureSearch: PictureSearch, findings: Findings): Sighting[] {
  const { picture, scene, region, scales } = pictureSearch;
  // No other scale or domain, which may see it less sharply, can make a look-alike the target.
  const refuted: Sighting[] = [];
  function look(scale: number, domain: Domain, sought = picture): Sighting[] {
    const seen = sight(sought, scene, region, scale, domain).filter(
      (sighting) => !refuted.some((other) => isSamePlace(other, sighting)),
    );
    if (scales.likely.includes(scale)) refuted.push(...seen.filter(({ unlike, plainlySeen }) => unlike && plainlySeen));
    return seen;
  }

  for (const [scale, domain, sought] of attempts(pictureSearch)) {
    let seen = look(scale, domain, sought);
    const best = seen.find(({ unlike }) => !unlike);
    if (best && !scales.likely.includes(scale)) {
      const fit = atBestScale(picture, scene, best);
      if (!fit.isSupported)
        seen = seen.map((sighting) => ({
          ...sighting,
          unlike: 'It has another size than the picture, and nothing around it fits.',
        }));
      else if (fit.scale !== scale) seen = look(fit.scale, domain);
    }
    findings.seen.push(...seen);
    const alike = seen.filter(({ unlike }) => !unlike);
    if (alike.length > 0) return alike;
  }
  const tried = [...scales.likely, ...scales.others].map((scale) => Math.round(scale * 100));
  findings.notes.push(
    `The picture was looked for at ${Math.min(...tried)}% to ${Math.max(...tried)}% of its size, and in other colours.`,
  );
  return [];
}

/** Finds a control by what is drawn on it, as an icon is. Twins are told apart by their surroundings. */
export function findDrawn(pictureSearch: PictureSearch): Located {
  const { picture } = pictureSearch;
  const findings = new Findings();
  const alike = trueSightings(pictureSearch, findings);
  const [best] = alike;
  if (!best) return findings.refuse('missing', 'Nothing in the window looks like the picture.');

  const twins = alike.filter(
    ({ score, faded }) => picture.twins || faded !== best.faded || best.score - score < SAME_DRAWING,
  );
  for (const other of alike)
    if (!twins.includes(other)) findings.lost.set(other, 'Another looks more like the picture.');
  const hadTwins = picture.twins && !pictureSearch.inRow;
  if (twins.length === 1 && !hadTwins) return pictureSearch.choose(findings, best);

  const choice = chooseBySurroundings(pictureSearch, twins);
  findings.include(choice);
  const [winner] = choice.left;
  if (winner && choice.left.length === 1 && choice.confirmed) return pictureSearch.choose(findings, winner);

  const unchanged = twins.filter(({ faded, recoloured }) => !faded && !recoloured);
  const [only, ...rest] = unchanged.length > 0 ? unchanged : twins.filter(({ faded }) => !faded);
  if (only && rest.length === 0 && !hadTwins) {
    for (const other of twins)
      findings.lost.set(other, other.faded ? 'It is greyed out.' : 'It has another colour than the picture.');
    return pictureSearch.choose(findings, only);
  }
  return choice.left.length > 1 || !hadTwins
    ? findings.refuse(
        'ambiguous',
        `${twins.length} controls look like the picture, and their surroundings do not tell them apart.`,
      )
    : findings.refuse('missing', 'The pictured control has look-alikes here, but none has its surroundings.');
}
