import { bottomOf, centreOf, grow, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { placementOf } from '../../screen/pictures/parts.ts';
import { sight } from '../../screen/pictures/sightings.ts';
import type { Sighting } from '../../screen/pictures/sightings.ts';
import { chooseBySurroundings } from '../../screen/pictures/surroundings.ts';
import { phrasesOfRow, rowAround } from '../../screen/tables/rows.ts';
import type { View } from '../../screen/view.ts';
import type { Scene } from '../../sight/scene.ts';
import { locateAll } from '../locate.ts';
import type { Located, Place, Refusal } from '../place.ts';
import { isKnownByItsFace } from './find-pictured.ts';
import { questFor } from './picture-search.ts';
import type { PicturedQuery } from './picture-search.ts';

type Labelled = Extract<Target, { kind: 'label' }>;

const areStacked = (a: FrameBox, b: FrameBox) =>
  a.x < rightOf(b) && b.x < rightOf(a) && (a.y >= bottomOf(b) || b.y >= bottomOf(a));
const leadsItsRow = (scene: Scene, box: FrameBox) =>
  !phrasesOfRow(scene, rowAround(scene, box)).some((phrase) => rightOf(phrase.box) < box.x);

/** Two records with one identifier are a fault in the data, which a person must see. */
function namesRecords({ label, noun, within }: Labelled, places: readonly Place[], scene: Scene): boolean {
  if (within || /\d/.test(label)) return true;
  const rows = places.filter(({ box }) => leadsItsRow(scene, box));
  return (noun === undefined || noun === 'link') && rows.some((a) => rows.some((b) => areStacked(a.box, b.box)));
}

/** The picture laid on a place, as exactly as its face allows. */
export function sightingAt(query: PicturedQuery, scene: Scene, { box }: Place, scale: number): Sighting {
  const { picture } = query;
  const seen = isKnownByItsFace(query) ? sight(picture, scene, grow(box, 8), scale, 'grey')[0] : undefined;
  return { at: seen?.at ?? placementOf(centreOf(picture.box), centreOf(box), scale), box, score: 1, by: 'words' };
}

/** Of several places with equal words, the one whose surroundings are clearly the picture's. */
export async function breakTie(query: PicturedQuery, target: Labelled, tie: Refusal, view: View): Promise<Located> {
  const { scene } = view;
  const standing = (...notes: string[]): Refusal => ({ ...tie, notes: [...tie.notes, ...notes] });
  const places = (await locateAll(query, view)).filter(({ disabled }) => !disabled);
  if (places.length < 2) return tie;
  if (namesRecords(target, places, scene))
    return standing('Several rows have this value, and looks alone are not enough to choose one.');

  const notes: string[] = [];
  const { scales } = questFor(query, view);
  for (const scale of new Set([...scales.likely, 1])) {
    const twins = new Map(places.map((place) => [sightingAt(query, scene, place, scale), place]));
    const named = (sighting: Sighting) => twins.get(sighting)?.label;
    const choice = chooseBySurroundings({ picture: { ...query.picture, twins: true }, scene, named }, [
      ...twins.keys(),
    ]);
    notes.push(...choice.notes);
    const [winner, ...rivals] = choice.left;
    const place = winner && twins.get(winner);
    if (!place || rivals.length > 0 || !choice.confirmed) continue;
    const candidates = [...twins.keys()]
      .sort((a, b) => Number(b === winner) - Number(a === winner))
      .map((twin) => ({
        box: twin.box,
        text: target.label,
        source: 'picture' as const,
        score: twin === winner ? 1 : 0.9,
        lost: choice.lost.get(twin),
      }));
    return {
      ...place,
      source: 'picture',
      degraded: true,
      candidates,
      notes: [
        ...place.notes,
        `${places.length} places have these words. This one looks like the picture.`,
        ...choice.notes,
      ],
    };
  }
  return standing(...notes, 'None of them looks clearly more like the picture than the others.');
}
