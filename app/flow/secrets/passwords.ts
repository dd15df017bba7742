import { looseKey } from '../../values/text.ts';
import type { Action, ActStep, Flow } from '../model.ts';
import { isSecretLabel } from './secret-labels.ts';
import { namesIn, plainText } from '../template.ts';
import { traitsOf } from '../traits/table.ts';
import { allSteps } from '../walk.ts';
import { isSpeltOut, tokensIn } from '../workflow/tokens.ts';

/** Text that a flow types into a field which is labelled as a password's. */
export interface Password {
  readonly label: string;
  /** The password itself, where the flow spells it out. */
  readonly written?: string;
  /** The names whose values it is made of. */
  readonly names: readonly string[];
  /** Absent in a handler. */
  readonly step?: ActStep;
}

type LabelTest = (label: string) => boolean;

/** The words by which the action names its target. Of a selector's last step, those that pass the test. */
function labelOf(action: Action | undefined, isMeant: LabelTest): string {
  if (action?.kind === 'workflow') {
    const selector = 'selector' in action.action ? action.action.selector : '';
    const tests = selector.slice(selector.lastIndexOf('>') + 1).matchAll(/=['"]?([^\]'"]*)/g);
    return [...tests].map(([, value = '']) => value.replaceAll('_', ' ')).find(isMeant) ?? '';
  }
  const target = action && 'target' in action ? action.target : undefined;
  return target?.kind === 'label' ? target.label : target?.kind === 'id' ? target.id.replaceAll('_', ' ') : '';
}

const typedBy = (action: Action) => traitsOf(action).types;

function partsOf(text: string, isWorkflow: boolean): Pick<Password, 'written' | 'names'> {
  const tokens = tokensIn(text);
  const written = isWorkflow ? (tokens.length === 0 ? text : undefined) : plainText(text);
  return {
    written: written?.replace(/[\r\n]+$/, '') || undefined,
    names: isWorkflow ? tokens.flatMap(({ source, name }) => (source === 'param' ? name : [])) : namesIn(text),
  };
}

function entriesOf(flow: Flow, isMeant: LabelTest, enteredBy: typeof typedBy): Password[] {
  const acts = allSteps(flow).filter((step) => step.kind === 'act');
  const sequences: { action: Action; step?: ActStep }[][] = [
    acts.map((step) => ({ action: step.action, step })),
    ...acts.flatMap((step) => (step.fallback ? [[{ action: step.fallback, step }]] : [])),
    ...[...flow.handlers, ...(flow.workflow?.handlers ?? [])].map(({ actions }) =>
      actions.map((action) => ({ action })),
    ),
  ];
  return sequences.flatMap((sequence) =>
    sequence.flatMap(({ action, step }, index) => {
      const text = enteredBy(action);
      const before = sequence[index - 1]?.action;
      // Text that is typed at the focus goes into the field that was just clicked.
      const label = labelOf(action.kind === 'type' && before?.kind === 'click' ? before : action, isMeant);
      return text && isMeant(label) ? [{ label, step, ...partsOf(text, flow.workflow !== undefined) }] : [];
    }),
  );
}

/** All that can be told without the screen. A masked field under another label is found out only by a run. */
export const passwordsOf = (flow: Flow): Password[] => entriesOf(flow, isSecretLabel, typedBy);

/** What the flow enters into the fields that its `redact` names. A run finds those that it covers in other ways. */
export function redactedEntriesOf(flow: Flow): Password[] {
  const names = flow.redact.flatMap((rule) =>
    rule.kind === 'rect' ? [] : [looseKey(rule.kind === 'label' ? rule.label : rule.id)],
  );
  const enteredBy = (action: Action) => (action.kind === 'select' ? action.option : typedBy(action));
  return names.length === 0 ? [] : entriesOf(flow, (label) => names.includes(looseKey(label)), enteredBy);
}

/** The passwords that stand in the file itself, in a step or as a parameter's default. */
export function writtenPasswordsOf(flow: Flow): (Password & { readonly written: string })[] {
  const defaults = new Map(flow.params.map((param) => [param.name, param.default]));
  return passwordsOf(flow).flatMap((password) =>
    [password.written, ...password.names.map((name) => defaults.get(name))].flatMap((written) =>
      written && isSpeltOut(written) ? [{ ...password, written }] : [],
    ),
  );
}
