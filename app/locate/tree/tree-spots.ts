import { holdsCentre } from '../../desktop/spans.ts';
import type { Noun } from '../../flow/sentence-model.ts';
import { nodeElement } from '../../screen/from-tree.ts';
import { bare, spokenNames } from '../../screen/text/wording.ts';
import { BUTTONS, CONTROLS, coverOf, FIELDS, isToggleNode, ITEMS, shownNodes, TOGGLES } from '../../screen/tree.ts';
import type { ShownNode } from '../../screen/tree.ts';
import { spotOf } from '../search.ts';
import type { Limit, Search, Spot } from '../search.ts';

const ROLES: Readonly<Record<Noun, readonly string[]>> = {
  button: [...BUTTONS, 'link', 'menu item', 'tab item', ...TOGGLES],
  key: BUTTONS,
  icon: CONTROLS,
  field: FIELDS,
  dropdown: FIELDS,
  checkbox: [...TOGGLES, 'menu item', 'button'],
  link: ['link', ...BUTTONS],
  tab: ['tab item', 'radio button', 'link', ...BUTTONS],
};
/** How many of a noun's roles are meant first. */
const FIRST_ROLES: Readonly<Partial<Record<Noun, number>>> = { button: 2, checkbox: 2, link: 1, tab: 1 };

function spotsOf(search: Search, nodes: readonly ShownNode[], limit: Limit, noun?: Noun): Spot[] {
  const { view } = search;
  // A control and its own parts often share one name.
  const distinct = nodes.filter(
    ({ box }, index) =>
      !nodes.some(
        (other, before) => before < index && holdsCentre(other.box, box) && other.layer === nodes[index]!.layer,
      ),
  );
  const seen = distinct.map((shown) => ({ ...shown, text: shown.node.name, source: 'tree' as const }));
  return search
    .keep(seen, (shown) => limit(shown.box) ?? coverOf(view, shown))
    .map((shown) => spotOf(nodeElement(view, shown), shown.node.name, noun));
}

export const nodesWithId = (search: Search, id: string, limit: Limit, noun?: Noun): Spot[] =>
  spotsOf(
    search,
    shownNodes(search.view).filter(({ node }) => node.id === id),
    limit,
    noun,
  );

/** The controls that the tree names exactly. Items and plain text are left to the pixels, unless nothing is drawn there. */
export function nodesNamed(search: Search, wanted: string, limit: Limit, noun?: Noun, items = false): Spot[] {
  const label = bare(wanted).toLowerCase();
  const roles = items ? ITEMS : noun ? ROLES[noun] : CONTROLS;
  const fits = ({ node }: ShownNode): boolean =>
    roles.includes(node.role) && (noun !== 'checkbox' || isToggleNode(node) || node.checked !== undefined);
  const nodes = shownNodes(search.view).filter(fits);
  const named = (names: readonly string[], by: 'name' | 'help'): ShownNode[] =>
    nodes.filter(
      ({ node }) => names.includes(bare(node[by] ?? '').toLowerCase()) && (by === 'name' || node.name === ''),
    );
  for (const found of [named([label], 'name'), named(spokenNames(label), 'name'), named([label], 'help')]) {
    const spots = spotsOf(search, found, limit, noun);
    const first = noun ? roles.slice(0, FIRST_ROLES[noun]) : CONTROLS.filter((role) => !FIELDS.includes(role));
    if (spots.length > 0)
      return search.prefer(spots, ({ node }) => first.includes(node?.role ?? ''), 'It is another kind of control.');
  }
  return [];
}
