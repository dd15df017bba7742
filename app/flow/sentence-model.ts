import type { Key, Modifier } from '../desktop/input.ts';

/** Text that may hold `${name}`, `${captured.name}` or `${each}` references, and expressions such as `${today + 1 day}`. */
export type Template = string;

export type Noun = 'button' | 'field' | 'dropdown' | 'checkbox' | 'link' | 'tab' | 'key' | 'icon';

export interface Scope {
  readonly kind: 'row' | 'item' | 'section';
  /** What a row or item holds. For a section, its heading or its parent in a tree, and then those further out. */
  readonly containing: readonly Template[];
  /** `the first row`, `the last row`: named by its place in its table, whatever it holds. */
  readonly end?: 'first' | 'last';
}

export type Target =
  /** `the 2nd "Amount" field`, `"Open" in the row containing "4711"`. Ordinals count from 1. */
  | {
      readonly kind: 'label';
      readonly label: Template;
      readonly noun?: Noun;
      readonly ordinal?: number;
      readonly within?: Scope;
    }
  /** `the "Status" column of the row containing "4711"` */
  | { readonly kind: 'cell'; readonly column: Template; readonly within: Scope }
  /** `the total_box field`, `"id:total_box"`. Needs an accessibility tree. */
  | { readonly kind: 'id'; readonly id: string; readonly noun?: Noun }
  /** `the icon`, `the pictured field`: a control with no words, found by its step's picture. */
  | { readonly kind: 'pictured'; readonly noun: Noun; readonly within?: Scope }
  /** `the guessed point 120,340`, in the window's pixels. */
  | { readonly kind: 'guessed'; readonly x: number; readonly y: number };

export interface KeyPress {
  readonly key: Key;
  /** `Mod` is Meta on macOS and Ctrl elsewhere. */
  readonly modifiers: readonly (Modifier | 'Mod')[];
}

/** These need no window. */
export type DataAction =
  | { readonly kind: 'remember-value'; readonly value: Template; readonly name: string }
  | { readonly kind: 'remember-pdf'; readonly label: Template; readonly file: Template; readonly name: string }
  | { readonly kind: 'download'; readonly folder?: Template; readonly name: string }
  | { readonly kind: 'save'; readonly table: Template; readonly file: Template; readonly overwrite?: boolean }
  | { readonly kind: 'move-file'; readonly file: Template; readonly to: Template }
  | { readonly kind: 'rename-file'; readonly file: Template; readonly to: Template }
  | { readonly kind: 'run-flow'; readonly flow: string; readonly inputs: Readonly<Record<string, Template>> };

export type SentenceAction =
  | DataAction
  | {
      readonly kind: 'click';
      readonly target: Target;
      readonly how: 'single' | 'double' | 'right';
      /** Percent of the target's box. */
      readonly at?: { readonly x: number; readonly y: number };
    }
  | { readonly kind: 'hover'; readonly target: Target }
  | { readonly kind: 'drag'; readonly target: Target; readonly onto: Target }
  /** `Type … into` and `Replace … with`. Empty text is `Clear`. */
  | { readonly kind: 'fill'; readonly target: Target; readonly text: Template }
  /** At the focus. */
  | { readonly kind: 'type'; readonly text: Template }
  | { readonly kind: 'set-checked'; readonly target: Target; readonly checked: boolean }
  /** With `suggested` it is `Choose`: the option is typed, and picked from what the field then suggests. */
  | { readonly kind: 'select'; readonly target: Target; readonly option: Template; readonly suggested?: boolean }
  | ({ readonly kind: 'press' } & KeyPress)
  | { readonly kind: 'remember'; readonly target: Target; readonly name: string }
  | { readonly kind: 'remember-count'; readonly target: Target; readonly name: string }
  /** `column` is a heading that tells it from other tables. `pager` turns to its next page. */
  | { readonly kind: 'remember-table'; readonly column: Template; readonly name: string; readonly pager?: Target };

/** The longer ones come first, as they are read. */
export const RELATIONS = [
  'is not',
  'is before',
  'is after',
  'is greater than',
  'is less than',
  'is at least',
  'is at most',
  'is',
  'contains',
  'does not contain',
  'starts with',
  'ends with',
] as const;
export type Relation = (typeof RELATIONS)[number];

export type ControlState = 'visible' | 'enabled' | 'checked' | 'empty';

/** The part of the window that a check is limited to. */
export type Region =
  | { readonly kind: 'row'; readonly containing: readonly Template[] }
  | { readonly kind: 'beside'; readonly side: 'above' | 'below' | 'left' | 'right'; readonly label: Template }
  | { readonly kind: 'rect'; readonly x: number; readonly y: number; readonly width: number; readonly height: number };

/** What the program does in answer to the last action, which no single look can show. */
export type WaitCondition =
  | { readonly kind: 'changes'; readonly target: Target }
  | { readonly kind: 'page-changes' }
  /** `page stops showing Loading`: it has come and gone. */
  | { readonly kind: 'text-goes'; readonly text: Template }
  /** `page stops being busy`, for a spinner or a greyed form. */
  | { readonly kind: 'busy-ends' };

export const isWait = (condition: { readonly kind: string }): condition is WaitCondition =>
  ['changes', 'page-changes', 'text-goes', 'busy-ends'].includes(condition.kind);

export type SentenceCondition =
  | PixelCondition
  /** `${each.Status} is Overdue`, which needs no window. */
  | { readonly kind: 'relates'; readonly left: Template; readonly relation: Relation; readonly right: Template };

export type PixelCondition =
  | WaitCondition
  | { readonly kind: 'page-shows'; readonly text: Template; readonly times?: number; readonly region?: Region }
  | { readonly kind: 'page-lacks'; readonly text: Template; readonly region?: Region }
  /** `shows` and `field contains`. */
  | { readonly kind: 'shows'; readonly target: Target; readonly text: Template }
  /** `shows ${captured.total} + 5` */
  | { readonly kind: 'shows-sum'; readonly target: Target; readonly capture: string; readonly offset: number }
  /** `the "Save" button is not enabled` has `holds: false`. */
  | { readonly kind: 'state'; readonly target: Target; readonly state: ControlState; readonly holds: boolean }
  | { readonly kind: 'appears'; readonly target: Target; readonly times: number }
  | {
      readonly kind: 'compare';
      readonly target: Target;
      readonly relation: 'greater' | 'less';
      readonly other: Target;
    };
