import { centreOf, grow } from '../desktop/geometry.ts';
import { lazy } from '../desktop/once.ts';
import { holdsCentre, shareIn } from '../desktop/spans.ts';
import type { TreeNode } from '../desktop/tree.ts';
import { opensAt, pointIn } from './boxes.ts';
import { holdsSeveralLines } from './inputs/inner-labels.ts';
import { parentOf } from './containers.ts';
import { isCheckable, isTextInput } from './element.ts';
import type { Element, Role } from './element.ts';
import { togglesIn } from './inputs/toggles.ts';
import { layerOf } from './layers.ts';
import { phrasesOf, unitOf } from './text/phrases.ts';
import { bare } from './text/wording.ts';
import { isFieldNode, isToggleNode } from './tree.ts';
import type { ShownNode } from './tree.ts';
import type { View } from './view.ts';

const ROLES: Readonly<Record<string, Role>> = {
  button: 'button',
  'split button': 'button',
  slider: 'button',
  link: 'link',
  edit: 'field',
  spinner: 'field',
  'combo box': 'dropdown',
  'check box': 'checkbox',
  'radio button': 'radio',
  'tab item': 'tab',
  'menu item': 'menu-item',
  list: 'list',
  'list item': 'list-item',
  tree: 'tree',
  'tree item': 'tree-node',
  table: 'table',
  'header item': 'header',
  'data item': 'cell',
  dialog: 'dialog',
};

export const hasRole = ({ role }: TreeNode): boolean => role in ROLES;

/** The tree gives a checkbox's words as a part of it, and does not say where a field's arrows are. */
function shapeOf({ scene }: View, { node, box }: ShownNode): Pick<Element, 'box' | 'point' | 'opensAt'> {
  if (isToggleNode(node)) {
    const square = togglesIn(scene).find((toggle) => shareIn(grow(box, 2), toggle) > 0.9) ?? box;
    return { box: square, point: centreOf(square) };
  }
  const drawn = isFieldNode(node)
    ? scene
        .controls()
        .find((control) => control.arrows && shareIn(box, control.box) > 0.7 && shareIn(control.box, box) > 0.5)
    : undefined;
  if (drawn) return { box, point: pointIn(drawn), opensAt: opensAt(drawn) };
  const inset = node.role === 'spinner' ? Math.min(box.width / 4, unitOf(scene)) : undefined;
  return { box, point: { ...centreOf(box), ...(inset !== undefined && { x: Math.round(box.x + inset) }) } };
}

/** `drawn` is what the pixels show at the same place. */
export function nodeElement(view: View, shown: ShownNode, drawn?: Element): Element {
  const { node, box } = shown;
  const { enabled, checked, mixed, selected, focused, expanded } = node;
  const role = node.role === 'edit' && holdsSeveralLines(view.scene, box) ? 'text-area' : (ROLES[node.role] ?? 'text');
  const name = bare(node.name);
  const isInput = isTextInput({ role });
  const facts = lazy(
    {},
    {
      isDrawn: () => name !== node.value && phrasesOf(view.scene).some(({ text }) => bare(text) === name),
      twin: () => (drawn && isTextInput(drawn) === isInput && holdsCentre(grow(box, 3), drawn.box) ? drawn : undefined),
    },
  );
  return lazy(
    {
      role,
      ...shapeOf(view, shown),
      value: node.password ? undefined : node.value,
      state: { enabled, checked, mixed, selected, focused, expanded },
      truncated: false,
      layer: shown.layer < (view.overlays?.length ?? 0) ? shown.layer : layerOf(view, box),
      confidence: 1,
      source: 'tree' as const,
      node,
    },
    {
      label: () => (name ? { text: name } : facts.twin?.label),
      // These come before the tree's name in a recording, so that it also runs without a tree.
      drawnNames: () => [...(facts.isDrawn ? [name] : []), ...(facts.twin?.drawnNames ?? [])],
      isInForm: () => (isInput || isCheckable({ role })) && (drawn?.isInForm === true || facts.isDrawn),
      placeholder: () => facts.twin?.placeholder,
      parent: () => parentOf(view, box),
    },
  );
}
