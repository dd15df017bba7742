import { isCommitLabel, isDismissalLabel, isNavigationLabel } from '../commits/button-words.ts';
import type { KeyPress, SentenceAction, Target } from '../sentence-model.ts';
import { parseKeySequence } from '../workflow/key-sequence.ts';
import { roleKey } from '../workflow/roles.ts';
import { parseSelector } from '../workflow/selector.ts';
import type { Attribute } from '../workflow/selector.ts';
import { FlowSyntaxError } from '../syntax-error.ts';

/** What an action of either spelling gives the program, as far as its text tells. */
export interface Input {
  /** The words of its target. Empty for a key or an icon. */
  readonly label: string;
  /** It puts a value into a form. */
  readonly enters?: boolean;
  /** Names the field whose value it replaces. */
  readonly field?: string;
  /** A click or key that may set the program to work, unlike one that moves the focus or ticks a box. */
  readonly presses?: boolean;
  readonly isEnter?: boolean;
  /** Its words say that it commits. */
  readonly isWorded?: boolean;
  /** It reads like a way to another page, or picks a record. */
  readonly leadsOn?: boolean;
  /** It reads like a way to put a popup away. */
  readonly dismisses?: boolean;
  readonly isInRow?: boolean;
  /** It runs a program or a script, or changes a file. */
  readonly runsOutside?: boolean;
}

export const NOTHING: Input = { label: '' };
const MOVES_OR_EDITS =
  /^(Tab|Home|End|Arrow\w+|Page(Up|Down)|Backspace|Delete|Insert|ContextMenu|Shift|Ctrl|Alt|Meta)$/;
const HOLD_VALUES = new Set(['checkbox', 'radiobutton', 'slider', 'spinner']);
const TAKE_THE_FOCUS = new Set(['field', 'dropdown', 'tab', 'edit', 'combobox', 'tabitem', 'document', 'scrollbar']);
const ARE_RECORDS = new Set(['listitem', 'dataitem', 'treeitem']);

const wordsOfId = (id: string) => id.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/^(btn|button|cmd)/i, '');

export function labelOf(target: Target): string {
  if (target.kind === 'label') return target.label;
  return target.kind === 'id' ? wordsOfId(target.id) : '';
}

export function ofKey({ key, modifiers }: KeyPress): Input {
  const isCommand = modifiers.some((modifier) => modifier !== 'Shift');
  const isShortcut = modifiers.length === 1 && isCommand;
  if (key === 'Escape') return { label: '', dismisses: true };
  if (key === 'Enter' && (isCommand || modifiers.length === 0))
    return { label: '', presses: true, isEnter: true, isWorded: true };
  if (key === 'Enter' || MOVES_OR_EDITS.test(key)) return NOTHING;
  if (!isCommand && [...key].length === 1) return { label: '', enters: true };
  if (isShortcut && modifiers[0] !== 'Alt' && /^[acvxyz]$/.test(key)) return { label: '', enters: key === 'v' };
  // Space ticks a box or presses a button, whichever has the focus.
  return { label: '', presses: true, enters: key === 'Space', isWorded: isShortcut && key === 's' };
}

export function ofText(text: string): Input {
  const isEnter = /[\r\n]$/.test(text);
  return { label: '', enters: true, presses: isEnter, isEnter, isWorded: isEnter };
}

/** `kind` is a sentence's noun or a selector's role. */
export function ofClick(label: string, kind: string | undefined, isInRow = false): Input {
  if (HOLD_VALUES.has(kind ?? '')) return { label, enters: true };
  if (TAKE_THE_FOCUS.has(kind ?? '')) return { label };
  if ((kind === 'key' || kind === 'button') && /^\d$/.test(label)) return { label, enters: true };
  const isWorded = isCommitLabel(label);
  const picks = ARE_RECORDS.has(kind ?? '') || (kind !== 'button' && /\{|\d{2}/.test(label));
  const leadsOn = !isWorded && (picks || isNavigationLabel(label));
  return { label, presses: true, isWorded, leadsOn, dismisses: isDismissalLabel(label), isInRow };
}

/** A selector or a key that holds a value may be read only once that is filled in. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof FlowSyntaxError) return undefined;
    throw error;
  }
}

export function named(selector: string): { label: string; role?: string; isInRow: boolean } {
  const steps = unlessUnreadable(() => parseSelector(selector)) ?? [];
  const valuesOf = (wanted: Attribute, at: number) =>
    steps.at(at)?.predicates.flatMap(({ attribute, values }) => (attribute === wanted ? values : [])) ?? [];
  const isRow = (_: unknown, at: number) => valuesOf('role', at).some((role) => ARE_RECORDS.has(roleKey(role)));
  if (steps.at(-1)?.climb) return { label: '', isInRow: false };
  const names = [...valuesOf('name', -1), ...valuesOf('id', -1).map(wordsOfId)];
  const roles = valuesOf('role', -1).map(roleKey);
  return {
    label: names.find(isCommitLabel) ?? names[0] ?? '',
    role: roles.find((role) => !HOLD_VALUES.has(role) && !TAKE_THE_FOCUS.has(role)) ?? roles[0],
    isInRow: steps.slice(0, -1).some(isRow),
  };
}

export function ofKeys(keys: string): Input {
  const strokes = unlessUnreadable(() => parseKeySequence(keys));
  if (!strokes) return { label: '', presses: true, enters: true };
  const inputs = strokes.map((stroke) => (typeof stroke === 'string' ? ofText(stroke) : ofKey(stroke)));
  const press = inputs.find(({ isWorded }) => isWorded) ?? inputs.find(({ presses }) => presses);
  return { ...(press ?? inputs.at(-1) ?? NOTHING), enters: inputs.some(({ enters }) => enters) };
}

/** A click `atPoint` may hit anything that is drawn inside the element. */
export function ofSelectorClick(selector: string, atPoint = false): Input {
  const { label, role, isInRow } = named(selector);
  return ofClick(label, atPoint && role === 'document' ? undefined : role, isInRow);
}

export function ofTargetClick({ target, how }: Extract<SentenceAction, { kind: 'click' }>): Input {
  if (how === 'right') return NOTHING;
  if (target.kind === 'cell') return { label: '', presses: true, leadsOn: true };
  const isInRow = 'within' in target && target.within !== undefined && target.within.kind !== 'section';
  return ofClick(labelOf(target), 'noun' in target ? target.noun : undefined, isInRow);
}
