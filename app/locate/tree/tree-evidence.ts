import { contains, grow } from '../../desktop/geometry.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import type { RecordedElement } from '../../flow/model.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { bare } from '../../screen/text/wording.ts';
import { controlAt, kindOfRole } from '../../screen/tree.ts';
import type { View } from '../../screen/view.ts';
import { locate, locateAll } from '../locate.ts';
import type { Located, Place, Query, Refusal } from '../place.ts';

/** Finds a target by its words and its picture. */
type PixelSearch = (query: Query) => Promise<Located>;
type Labelled = Extract<Target, { kind: 'label' }>;

const folded = (text: string) => bare(text).toLowerCase();

/** A toolbar's icon often has only its tooltip. */
export const nameOfNode = ({ name, help = '' }: TreeNode): string => bare(name || help);

/** Whether one holds the other, as the name "Open contract" holds the caption "Open". */
export const goesWith = (name: string, label: string): boolean =>
  folded(name).includes(folded(label)) || folded(label).includes(folded(name));

const isElement = (node: TreeNode, { role, name }: RecordedElement) =>
  kindOfRole(node.role) === kindOfRole(role) && folded(nameOfNode(node)) === folded(name);

const nodeOf = (place: Place, view: View) => place.node ?? controlAt(view, place.point)?.node;

function refusal(status: Refusal['status'], reason: string, ...places: Place[]): Refusal {
  const candidates = places.flatMap((place) =>
    place.candidates.map((each) => ({ ...each, lost: each.lost ?? reason })),
  );
  return { status, reason, candidates, notes: places.flatMap(({ notes }) => notes) };
}

/** Refuses a place where the tree has some other control. Where it has none, or one with no name, it says nothing. */
function confirmed(located: Located, element: RecordedElement, view: View, label?: string): Located {
  const node = located.status === 'found' ? nodeOf(located, view) : undefined;
  if (located.status !== 'found' || !node || nameOfNode(node) === '') return located;
  const found = `${node.role} "${nameOfNode(node)}"`;
  if (isElement(node, element) || (label !== undefined && isElement(node, { ...element, name: label })))
    return { ...located, notes: [...located.notes, `The program agrees: it is the ${found}.`] };
  return refusal(
    'missing',
    `The ${found} stands there, and the ${element.role} "${element.name}" was recorded.`,
    located,
  );
}

/** The label is the tree's alone. The same words drawn elsewhere, as in a heading or a menu, are not the target. */
async function wordless(query: Query, target: Labelled, element: RecordedElement, view: View, see: PixelSearch) {
  const pictured: Query = {
    ...query,
    target: { kind: 'pictured', noun: target.noun ?? 'icon', within: target.within },
  };
  const byTree = view.tree && (await locate({ ...query, quick: true }, view));
  if (byTree?.status !== 'found' || !byTree.node || !isElement(byTree.node, element))
    return confirmed(await see(pictured), element, view);
  const byPicture = await see({ ...pictured, quick: true });
  if (byPicture.status !== 'found' || contains(grow(byTree.box, 2), byPicture.point)) return byTree;
  return refusal(
    'ambiguous',
    "The program's own name for the control and the picture point to different places.",
    byTree,
    byPicture,
  );
}

/** Of several places with equal words, the only one that the tree calls what it called the recorded one. */
async function onlyNamesake(query: Query, element: RecordedElement, view: View): Promise<Place | undefined> {
  const places = await locateAll(query, view);
  const nodes = places.map((place) => nodeOf(place, view));
  const isIt = (node?: TreeNode) => node !== undefined && isElement(node, element);
  const only = nodes.filter(isIt).length === 1 ? places[nodes.findIndex(isIt)] : undefined;
  const note = `${places.length} places have these words. The program names this one as it did when recorded.`;
  return only && places.length > 1 ? { ...only, source: 'tree', notes: [...only.notes, note] } : undefined;
}

/** Adds what the tree called the control when it was recorded to what its words and picture say now. */
export async function locateAsRecorded(query: Query, view: View, see: PixelSearch): Promise<Located> {
  const { target, picture } = query;
  const element = picture?.element;
  if (!element || (target.kind !== 'label' && target.kind !== 'pictured')) return see(query);
  if (target.kind === 'pictured') return confirmed(await see(query), element, view);
  // A sentence that has been reworded since means another control.
  if (!goesWith(element.name, target.label)) return see(query);
  if (element.wordless)
    return folded(element.name) === folded(target.label) ? wordless(query, target, element, view, see) : see(query);
  const located = await see(query);
  const mayChoose = located.status === 'ambiguous' && view.tree && !target.within && !/\d/.test(target.label);
  const chosen = mayChoose ? await onlyNamesake(query, element, view) : undefined;
  return chosen ?? confirmed(located, element, view, target.label);
}
