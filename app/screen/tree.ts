import { toFrameBox } from '../desktop/frame.ts';
import { areaOf, boundsOf, centreOf, contains, grow, intersection } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import { oncePer } from '../desktop/once.ts';
import { least, shareIn } from '../desktop/spans.ts';
import type { TreeNode } from '../desktop/tree.ts';
import { windowLayerOf } from './layers.ts';
import { phrasesOf } from './text/phrases.ts';
import { bare } from './text/wording.ts';
import type { View } from './view.ts';

/** An element of the tree, cut to what its scrolling ancestors let show. */
export interface ShownNode {
  readonly node: TreeNode;
  readonly box: FrameBox;
  /** The overlay that it belongs to, counted as `windowLayerOf` does. */
  readonly layer: number;
}

export const FIELDS = ['edit', 'spinner', 'combo box'];

export const TOGGLES = ['check box', 'radio button'];

export const BUTTONS = ['button', 'split button'];

export const CONTROLS = [...FIELDS, ...TOGGLES, ...BUTTONS, 'link', 'menu item', 'tab item', 'slider'];

export const ITEMS = ['list item', 'tree item', 'data item', 'header item'];

const CLIPPING = ['list', 'table', 'tree', 'document', 'pane'];

export const isFieldNode = ({ role }: TreeNode): boolean => FIELDS.includes(role);

export const isToggleNode = ({ role }: TreeNode): boolean => TOGGLES.includes(role);

export const isControlNode = ({ role }: TreeNode): boolean => CONTROLS.includes(role);

export const shownNodes = oncePer((view: View): readonly ShownNode[] => {
  const { scene, tree, overlays = [] } = view;
  const whole = boundsOf(scene.bitmap);
  const shown: ShownNode[] = [];
  const pending = tree ? [{ node: tree, bounds: whole, layer: overlays.length }] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node } = next;
    const full = node.box && toFrameBox(view, node.box);
    const overlay = full
      ? overlays.findIndex((box) => shareIn(grow(box, 4), full) > 0.95 && areaOf(full) > areaOf(box) * 0.6)
      : -1;
    const floats =
      node !== tree &&
      (['menu', 'dialog', 'window'].includes(node.role) || (overlay >= 0 && ['list', 'pane'].includes(node.role)));
    const layer =
      floats && overlay >= 0 ? overlay : node.role === 'menu item' && full ? windowLayerOf(view, full) : next.layer;
    const bounds = floats || node.role === 'menu item' ? whole : next.bounds;
    const box = full && intersection(bounds, full);
    if (full && box && node.visible && areaOf(box) > 9 && box.height >= Math.min(full.height / 2, 12))
      shown.push({ node, box, layer });
    const inner = full && areaOf(full) > 0 && CLIPPING.includes(node.role) ? (box ?? { ...whole, width: 0 }) : bounds;
    for (const child of node.children.toReversed()) pending.push({ node: child, bounds: inner, layer });
  }
  return shown;
});

/** The innermost control that shows at a point. A dropdown counts as one with its parts. */
export function controlAt(view: View, point: FramePoint): ShownNode | undefined {
  const layer = windowLayerOf(view, { ...point, width: 1, height: 1 });
  const under = shownNodes(view).filter(
    (shown) => isControlNode(shown.node) && shown.layer === layer && contains(shown.box, point),
  );
  return under.find(({ node }) => node.role === 'combo box') ?? least(under, ({ box }) => areaOf(box));
}

/** Roles that a program may swap for each other without the control meaning anything else. */
export function kindOfRole(role: string): string {
  if (FIELDS.includes(role)) return 'field';
  return BUTTONS.includes(role) || TOGGLES.includes(role) || role === 'link' ? 'button' : role;
}

/** Why the tree's word cannot be taken that a click here reaches this element. */
export function coverOf(view: View, { node, box, layer }: ShownNode): string | undefined {
  if (windowLayerOf(view, box) < layer) return 'A menu or a dialog is drawn over it.';
  if (isFieldNode(node) || ITEMS.includes(node.role)) return undefined;
  const own = [node, ...node.children].map(({ name }) => name.toLowerCase()).join(' ');
  const foreign = phrasesOf(view.scene).find(
    (phrase) =>
      phrase.sure &&
      /\p{L}{3}/u.test(phrase.text) &&
      shareIn(phrase.box, grow({ ...centreOf(box), width: 1, height: 1 }, 2)) > 0 &&
      shareIn(grow(box, 3), phrase.box) < 0.75 &&
      !phrase.words.some(({ text }) => own.includes(bare(text).toLowerCase())),
  );
  return foreign && `"${foreign.text}" is drawn over it.`;
}
