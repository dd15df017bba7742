import { grow } from '../../desktop/geometry.ts';
import { outlinesIn } from '../../screen/boxes.ts';
import { outlines, withoutLabelled } from '../../screen/pictures/outlines.ts';
import { showsSomething, sidesOf } from '../../screen/pictures/sides.ts';
import { chooseBySurroundings } from '../../screen/pictures/surroundings.ts';
import type { Located } from '../place.ts';
import type { PictureSearch } from './picture-search.ts';
import { Findings } from './verdict.ts';

function findAtScale(pictureSearch: PictureSearch, scale: number): Located {
  const { picture, scene, region, inRow } = pictureSearch;
  const findings = new Findings();
  const controls = outlinesIn(scene);
  const shapes = outlines(picture, scene, controls, region, scale);
  findings.seen.push(...shapes);
  const [first] = shapes;
  if (!first) return findings.refuse('missing', 'No control in the window has the shape of the pictured one.');
  const isLikely = pictureSearch.scales.likely.includes(scale);
  if (inRow && shapes.length === 1 && isLikely) return pictureSearch.choose(findings, first);

  const plausible = inRow ? shapes : withoutLabelled(picture, scene, shapes);
  for (const shape of shapes)
    if (!plausible.includes(shape)) findings.lost.set(shape, 'It has a label, and the pictured control has none.');
  const fields = controls.filter(
    ({ kind, box }) => kind !== 'checkbox' && kind !== 'radio' && Math.abs(box.height - first.box.height) <= 3,
  );
  const choice = chooseBySurroundings(
    { picture, scene, areFields: !inRow, overlooked: fields.map(({ box }) => grow(box, 2)) },
    plausible,
  );
  findings.include(choice);
  const [winner] = choice.left;
  if (winner && choice.left.length === 1 && choice.confirmed) return pictureSearch.choose(findings, winner);

  const [only] = plausible;
  const standsAlone = !sidesOf(picture, 'strip').some((side) => showsSomething(picture, side));
  if (only && plausible.length === 1 && standsAlone && !picture.twins && isLikely && only.by === 'outline')
    return pictureSearch.choose(findings, only);
  return choice.left.length > 1
    ? findings.refuse(
        'ambiguous',
        `${choice.left.length} controls have the pictured shape, and their surroundings do not tell them apart.`,
      )
    : findings.refuse('missing', 'No control of the pictured shape has the surroundings in the picture.');
}

/** Finds a control that has no content to match, such as a field, by its outline and what stands around it. */
export function findBlank(pictureSearch: PictureSearch): Located {
  const { likely, others } = pictureSearch.scales;
  const refusals: Located[] = [];
  for (const scale of [...likely, ...others]) {
    const located = findAtScale(pictureSearch, scale);
    if (located.status !== 'missing') return located;
    refusals.push(located);
  }
  return refusals.find(({ candidates }) => candidates.length > 0) ?? refusals[0]!;
}
