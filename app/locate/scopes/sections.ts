import { toFrameBox } from '../../desktop/frame.ts';
import { bottomOf, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, unionOf } from '../../desktop/spans.ts';
import { flattenTree } from '../../desktop/tree.ts';
import { buttonAround } from '../../screen/boxes.ts';
import { formOf } from '../../screen/inputs/form.ts';
import { layerOf } from '../../screen/layers.ts';
import { areaUnder, entriesOf, entryAt } from '../../screen/text/outline.ts';
import type { Phrase } from '../../screen/text/phrases.ts';
import { bare } from '../../screen/text/wording.ts';
import { isTitle } from '../../screen/title-bar.ts';
import { shownNodes } from '../../screen/tree.ts';
import type { View } from '../../screen/view.ts';
import { findText } from '../text/find-text.ts';
import type { Refusal } from '../place.ts';
import { isRefusal } from '../search.ts';
import type { Search } from '../search.ts';

/** What stands under a heading, or under a parent in a tree. */
export interface Section {
  readonly heading: FrameBox;
  readonly box: FrameBox;
  readonly degraded: boolean;
  holds(box: FrameBox): boolean;
}

const CONTAINERS = ['group', 'tree item', 'list item', 'pane', 'list', 'table'];
/** More texts than this above a control are not searched for its heading. */
const MAX_TEXTS_ABOVE = 80;

function sectionAt(view: View, heading: FrameBox, box: FrameBox, degraded = false): Section {
  const holds = (other: FrameBox) =>
    holdsCentre(box, other) && !holdsCentre(heading, other) && layerOf(view, other) === layerOf(view, heading);
  return { heading, box, degraded, holds };
}

/** Where the tree has the heading's container, that says exactly what belongs to it. */
function containerOf(view: View, name: string, heading: FrameBox): FrameBox | undefined {
  for (const { node } of shownNodes(view)) {
    if (!CONTAINERS.includes(node.role) || bare(node.name) !== bare(name)) continue;
    const boxes = flattenTree(node).flatMap(({ box, visible }) =>
      box && visible && box.height > 0 ? [toFrameBox(view, box)] : [],
    );
    const whole = boxes.length > 1 ? unionOf(boxes) : undefined;
    // Some toolkits list the rows of a tree side by side, so a row with no rows in it says nothing.
    if (whole && holdsCentre(whole, heading) && bottomOf(whole) > bottomOf(heading) + 1.5 * heading.height)
      return whole;
  }
  return undefined;
}

async function sectionsHeaded(search: Search, name: string, outer: Section | undefined): Promise<Section[] | Refusal> {
  const { view } = search;
  const found = await findText(search, name);
  // A bullet that touches a name hides it from the search for words.
  const marked = entriesOf(view.scene)
    .filter(({ text, box }) => bare(text) === bare(name) && !found.some((match) => holdsCentre(box, match.box)))
    .map((phrase) => ({ ...phrase, phrase, extent: 'whole', degraded: false }));
  const matches = search.keep([...found, ...marked], ({ box, extent }) => {
    if (isTitle(view, box)) return "It is in the window's title bar.";
    if (extent !== 'whole' && !entryAt(view.scene, box)) return `"${name}" is only a part of this text.`;
    return outer && !outer.holds(box) ? 'It stands under another heading.' : undefined;
  });
  if (matches.length === 0) return search.refuse('missing', `There is no heading or parent "${name}" on the screen.`);
  const sections = matches.flatMap((match) => {
    const entry = entryAt(view.scene, match.box) ?? match.phrase;
    const area = containerOf(view, name, match.box) ?? areaUnder(view.scene, entry);
    const box = area && intersection(area, outer?.box ?? area);
    if (!box) search.lose(match, 'There is nothing under it.');
    return box ? [sectionAt(view, match.box, box, match.degraded || outer?.degraded)] : [];
  });
  return sections.length > 0
    ? sections
    : search.refuse('missing', `There is nothing under "${name}". It may be collapsed.`);
}

/** The one section with these headings, the nearest first. Each matches whole. */
export async function sectionOf(
  search: Search,
  [name = '', ...further]: readonly string[],
): Promise<Section | Refusal> {
  const outer = further.length > 0 ? await sectionOf(search, further) : undefined;
  if (outer && isRefusal(outer)) return outer;
  const sections = await sectionsHeaded(search, name, outer);
  if (!Array.isArray(sections)) return sections;
  const layer = ({ heading }: Section) => layerOf(search.view, heading);
  const front = sections.filter((section) => layer(section) === Math.min(...sections.map(layer)));
  if (front.length === 1) return front[0]!;
  for (const { heading } of front)
    search.lose({ box: heading, text: name }, `It is one of ${front.length} that match.`);
  return search.refuse(
    'ambiguous',
    `${front.length} headings read "${name}". Also name the heading above the right one.`,
  );
}

/** The headings and parents that a place stands under, the nearest first. */
export function headingsAbove(view: View, box: FrameBox): Phrase[] {
  const { scene } = view;
  const isLabel = (entry: Phrase) =>
    formOf(scene).settled.some(
      ({ label, field }) => areLevel(label.box, field.box) && holdsCentre(entry.box, label.box),
    );
  return entriesOf(scene)
    .filter((entry) => bottomOf(entry.box) <= box.y + 2 && entry.box.x <= box.x + box.width)
    .slice(-MAX_TEXTS_ABOVE)
    .filter((entry) => !isTitle(view, entry.box) && !buttonAround(scene, entry.box) && !isLabel(entry))
    .filter((entry) => {
      const area = areaUnder(scene, entry);
      return area !== undefined && sectionAt(view, entry.box, area).holds(box);
    })
    .reverse();
}
