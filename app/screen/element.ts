import { centreOf } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import type { TreeNode } from '../desktop/tree.ts';

export type Role =
  | 'text'
  | 'button'
  | 'link'
  | 'field'
  | 'text-area'
  | 'dropdown'
  | 'checkbox'
  | 'radio'
  | 'switch'
  | 'tab'
  | 'menu-item'
  | 'list'
  | 'list-item'
  | 'tree'
  | 'tree-node'
  | 'table'
  | 'header'
  | 'row'
  | 'cell'
  | 'scroll-area'
  | 'dialog'
  | 'message'
  | 'icon';

/** A state is absent where the element has none such, or where the screen does not make it plain. */
export interface State {
  readonly enabled: boolean;
  readonly checked?: boolean;
  readonly mixed?: boolean;
  readonly selected?: boolean;
  readonly focused?: boolean;
  readonly expanded?: boolean;
  readonly busy?: boolean;
}

export interface Label {
  readonly text: string;
  /** Absent where only the tree has the words. */
  readonly box?: FrameBox;
}

/** One thing on the screen. Most properties are worked out when first read, so read only those that you need. */
export interface Element {
  readonly role: Role;
  readonly box: FrameBox;
  /** Where a click reaches it, and none of its parts. */
  readonly point: FramePoint;
  /** Where a click opens a dropdown. */
  readonly opensAt?: FramePoint;
  /** An input's label, a cell's heading, or the words of anything else. Never a value. */
  readonly label?: Label;
  /** The words drawn on the screen that name it, likeliest first. */
  readonly drawnNames: readonly string[];
  /** The label is a form's and stands next to it. What stands next to a control in a table is data. */
  readonly isInForm?: boolean;
  /** At first reading. `textAt` also takes closer looks. */
  readonly value?: string;
  readonly placeholder?: string;
  readonly state: State;
  /** Its value or its words may go on out of view. */
  readonly truncated: boolean;
  readonly parent?: Element;
  /** As `layerOf` counts. */
  readonly layer: number;
  /** From 0 to 1. */
  readonly confidence: number;
  readonly source: 'tree' | 'text' | 'shape';
  readonly node?: TreeNode;
}

/** Pixels give one of two confidences. A doubtful element is listed, but a click is not put down to it. */
export const [PLAIN, DOUBTFUL] = [0.9, 0.4];

export const isTextInput = ({ role }: Pick<Element, 'role'>): boolean =>
  role === 'field' || role === 'text-area' || role === 'dropdown';

export const isCheckable = ({ role }: Pick<Element, 'role'>): boolean =>
  role === 'checkbox' || role === 'radio' || role === 'switch';

/** Its words are the program's own. Those of anything else may be data. */
export const isControl = (element: Pick<Element, 'role'>): boolean =>
  isTextInput(element) || isCheckable(element) || element.role === 'button' || element.role === 'tab';

export const isContainer = ({ role }: Pick<Element, 'role'>): boolean =>
  ['list', 'tree', 'table', 'row', 'scroll-area', 'dialog'].includes(role);

/** An element that has only a role and a place. */
export const plainElement = (role: Role, box: FrameBox, layer: number): Element => ({
  role,
  box,
  point: centreOf(box),
  drawnNames: [],
  state: { enabled: true },
  truncated: false,
  layer,
  confidence: PLAIN,
  source: 'shape',
});
