import type { Action, Step } from '../model.ts';
import type { SentenceAction } from '../sentence-model.ts';
import type { WorkflowAction } from '../workflow/model.ts';
import { labelOf, named, NOTHING, ofClick, ofKey, ofKeys, ofSelectorClick, ofTargetClick, ofText } from './inputs.ts';
import type { Input } from './inputs.ts';

/** Something that a flow does beyond its window, which an import must show. */
export interface Effect {
  readonly kind: 'command' | 'file' | 'browser' | 'guessed';
  readonly text: string;
  /** It runs another flow, and so does nothing that a summary of that one does not show. */
  readonly isCall?: boolean;
}

/** What the rules about commits, secrets, rehearsals and imports know of an action. They ask nothing else. */
export interface Traits {
  /** How it finds what it acts on: in the flow's window, through a workflow's anchors, or not at all. */
  readonly aim: 'window' | 'anchors' | 'none';
  readonly input: Input;
  /** The text that it types. */
  readonly types?: string;
  /** The names that it gives values to. */
  readonly remembers?: readonly (string | undefined)[];
  /** It sets a state and verifies it, so beginning again does no harm. */
  readonly setsState?: boolean;
  /** It takes a value from the screen, so a busy program must finish first. */
  readonly reads?: boolean;
  readonly effect?: Effect;
}

type Actions = { [A in SentenceAction as A['kind']]: A } & { [A in WorkflowAction as A['type']]: A };
type More = Omit<Traits, 'aim' | 'input'>;

const inWindow = (input = NOTHING, more?: More): Traits => ({ aim: 'window', input, ...more });
const byAnchors = (input = NOTHING, more?: More): Traits => ({ aim: 'anchors', input, ...more });
const offScreen = (input = NOTHING, more?: More): Traits => ({ aim: 'none', input, ...more });
const reading = ({ name }: { readonly name: string }) => inWindow(NOTHING, { reads: true, remembers: [name] });
const has = (kind: Effect['kind'], text: string): More => ({ effect: { kind, text } });

const OUTSIDE: Input = { label: '', runsOutside: true };
const movesNothing = () => byAnchors();

/** One row for each action of either spelling. A new one does not compile without its row. */
const TABLE: { readonly [Kind in keyof Actions]: (action: Actions[Kind]) => Traits } = {
  click: (action) => inWindow(ofTargetClick(action)),
  hover: () => inWindow(),
  drag: () => inWindow({ label: '', presses: true }),
  fill({ target, text }) {
    const field = JSON.stringify(target);
    // A field that a value names may be another one on each pass.
    const input = { label: labelOf(target), enters: true, field: field.includes('${') ? undefined : field };
    return inWindow(input, { types: text, setsState: true });
  },
  type: ({ text }) => inWindow(ofText(text), { types: text }),
  'set-checked': ({ target }) => inWindow({ label: labelOf(target), enters: true }, { setsState: true }),
  select: ({ target }) => inWindow({ label: labelOf(target), enters: true }, { setsState: true }),
  press: (action) => inWindow(ofKey(action)),
  remember: reading,
  'remember-count': reading,
  'remember-table': reading,
  'remember-value': ({ name }) => offScreen(NOTHING, { remembers: [name] }),
  'remember-pdf': ({ name, file }) =>
    offScreen(NOTHING, { remembers: [name], ...has('file', `Reads the PDF ${file}`) }),
  download: ({ name, folder = 'Downloads' }) =>
    offScreen(NOTHING, { remembers: [name], ...has('file', `Watches the folder ${folder}`) }),
  save: ({ file, overwrite }) => offScreen(OUTSIDE, has('file', `Writes ${overwrite ? 'over ' : ''}the file ${file}`)),
  'move-file': ({ file, to }) => offScreen(OUTSIDE, has('file', `Moves the file ${file} to ${to}`)),
  'rename-file': ({ file, to }) => offScreen(OUTSIDE, has('file', `Renames the file ${file} to ${to}`)),
  'run-flow': () => offScreen(),

  Click: ({ selector }) => byAnchors(ofSelectorClick(selector)),
  DoubleClick: ({ selector }) => byAnchors(ofSelectorClick(selector)),
  Invoke: ({ selector }) => byAnchors(ofSelectorClick(selector)),
  ClickAt: ({ selector, kind }) => byAnchors(kind === 'right' ? NOTHING : ofSelectorClick(selector, true)),
  ClickForeground: ({ name }) => byAnchors(ofClick(name, undefined)),
  ClickForegroundButton: ({ name }) => byAnchors(ofClick(name, 'button')),
  PressKey: ({ key }) => byAnchors(ofKeys(key)),
  TypeText: ({ selector, text }) => byAnchors({ ...ofText(text), label: named(selector).label }, { types: text }),
  SetValue: ({ scope, selector, value }) =>
    byAnchors({ label: named(selector).label, enters: true, field: scope + selector }, { types: value }),
  SetToggle: ({ selector }) => byAnchors({ label: named(selector).label, enters: true }),
  Hover: movesNothing,
  Focus: movesNothing,
  ScrollIntoView: movesNothing,
  ExpandCollapse: movesNothing,
  ActivateWindow: movesNothing,
  MinimizeWindow: movesNothing,
  CloseWindow: movesNothing,
  DismissDialog: movesNothing,
  Sleep: movesNothing,
  NoOp: movesNothing,
  Extract: ({ key }) => byAnchors(NOTHING, { remembers: [key] }),
  Eval: ({ key, output }) => byAnchors(NOTHING, { remembers: [key, output] }),
  Exec: ({ key, command, args = [] }) =>
    byAnchors(OUTSIDE, { remembers: [key], ...has('command', `Runs the command: ${[command, ...args].join(' ')}`) }),
  WriteOutput: ({ path }) => byAnchors(OUTSIDE, has('file', `Writes over the file ${path}`)),
  MoveFile: ({ source, destination }) => byAnchors(OUTSIDE, has('file', `Moves the file ${source} to ${destination}`)),
  BrowserNavigate: ({ url }) => byAnchors(NOTHING, has('browser', `Opens the address ${url}`)),
  BrowserEval: ({ key, expr }) =>
    byAnchors(OUTSIDE, { remembers: [key], ...has('browser', `Runs a script in the browser: ${expr}`) }),
};

const rowOf = <Kind extends keyof Actions>(kind: Kind, action: Actions[Kind]): Traits => TABLE[kind](action);

/** The timeline and the recorder ask about every step after each change. */
const known = new WeakMap<Action, Traits>();

export function traitsOf(action: Action): Traits {
  const traits =
    known.get(action) ??
    (action.kind === 'workflow' ? rowOf(action.action.type, action.action) : rowOf(action.kind, action));
  known.set(action, traits);
  return traits;
}

export const inputOf = (action: Action): Input => traitsOf(action).input;

/** The name of the flow that this step runs, if it runs one. */
export const flowCalledBy = (step: Step): string | undefined =>
  step.kind === 'act' && step.action.kind === 'run-flow' ? step.action.flow : undefined;
