import { isCommitLabel, isDismissalLabel, isNavigationLabel } from './button-words.ts';
import type { Action } from './model.ts';
import type { KeyPress, Target } from './sentence-model.ts';
import { parseKeySequence } from './workflow/key-sequence.ts';
import type { WorkflowAction } from './workflow/model.ts';
import { roleKey } from './workflow/roles.ts';
import { parseSelector } from './workflow/selector.ts';
import type { Attribute } from './workflow/selector.ts';
import { WorkflowSyntaxError } from './workflow/syntax-error.ts';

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

const NOTHING: Input = { label: '' };
const MOVES_OR_EDITS =
  /^(Tab|Home|End|Arrow\w+|Page(Up|Down)|Backspace|Delete|Insert|ContextMenu|Shift|Ctrl|Alt|Meta)$/;
const HOLD_VALUES = new Set(['checkbox', 'radiobutton', 'slider', 'spinner']);
const TAKE_THE_FOCUS = new Set(['field', 'dropdown', 'tab', 'edit', 'combobox', 'tabitem', 'document', 'scrollbar']);
const ARE_RECORDS = new Set(['listitem', 'dataitem', 'treeitem']);

const wordsOfId = (id: string) => id.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/^(btn|button|cmd)/i, '');

function labelOf(target: Target): string {
  if (target.kind === 'label') return target.label;
  return target.kind === 'id' ? wordsOfId(target.id) : '';
}

function ofKey({ key, modifiers }: KeyPress): Input {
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

function ofText(text: string): Input {
  const isEnter = /[\r\n]$/.test(text);
  return { label: '', enters: true, presses: isEnter, isEnter, isWorded: isEnter };
}

/** `kind` is a sentence's noun or a selector's role. */
function ofClick(label: string, kind: string | undefined, isInRow = false): Input {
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
    if (error instanceof WorkflowSyntaxError) return undefined;
    throw error;
  }
}

function named(selector: string): { label: string; role?: string; isInRow: boolean } {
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

function ofKeys(keys: string): Input {
  const strokes = unlessUnreadable(() => parseKeySequence(keys));
  if (!strokes) return { label: '', presses: true, enters: true };
  const inputs = strokes.map((stroke) => (typeof stroke === 'string' ? ofText(stroke) : ofKey(stroke)));
  const press = inputs.find(({ isWorded }) => isWorded) ?? inputs.find(({ presses }) => presses);
  return { ...(press ?? inputs.at(-1) ?? NOTHING), enters: inputs.some(({ enters }) => enters) };
}

function ofWorkflow(action: WorkflowAction): Input {
  switch (action.type) {
    case 'Click':
    case 'DoubleClick':
    case 'ClickAt':
    case 'Invoke': {
      const { label, role, isInRow } = named(action.selector);
      if (action.type !== 'ClickAt') return ofClick(label, role, isInRow);
      // The point may be anything that is drawn inside the element.
      return action.kind === 'right' ? NOTHING : ofClick(label, role === 'document' ? undefined : role, isInRow);
    }
    case 'ClickForegroundButton':
    case 'ClickForeground':
      return ofClick(action.name, action.type === 'ClickForegroundButton' ? 'button' : undefined);
    case 'PressKey':
      return ofKeys(action.key);
    case 'TypeText':
      return { ...ofText(action.text), label: named(action.selector).label };
    case 'SetValue':
      return { label: named(action.selector).label, enters: true, field: action.scope + action.selector };
    case 'SetToggle':
      return { label: named(action.selector).label, enters: true };
    case 'Exec':
    case 'MoveFile':
    case 'WriteOutput':
    case 'BrowserEval':
      return { label: '', runsOutside: true };
    default:
      return NOTHING;
  }
}

function ofAction(action: Action): Input {
  switch (action.kind) {
    case 'workflow':
      return ofWorkflow(action.action);
    case 'press':
      return ofKey(action);
    case 'type':
      return ofText(action.text);
    case 'fill': {
      const field = JSON.stringify(action.target);
      // A field that a value names may be another one on each pass.
      return { label: labelOf(action.target), enters: true, field: field.includes('${') ? undefined : field };
    }
    case 'select':
    case 'set-checked':
      return { label: labelOf(action.target), enters: true };
    case 'drag':
      return { label: '', presses: true };
    case 'click': {
      const { target, how } = action;
      if (how === 'right') return NOTHING;
      if (target.kind === 'cell') return { label: '', presses: true, leadsOn: true };
      const isInRow = 'within' in target && target.within !== undefined && target.within.kind !== 'section';
      return ofClick(labelOf(target), 'noun' in target ? target.noun : undefined, isInRow);
    }
    default:
      return NOTHING;
  }
}

/** The timeline and the recorder ask about every step after each change. */
const known = new WeakMap<Action, Input>();

export function inputOf(action: Action): Input {
  const input = known.get(action) ?? ofAction(action);
  known.set(action, input);
  return input;
}
