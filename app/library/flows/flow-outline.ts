import { checksOf, isCommit, saysItCommits } from '../../flow/commits/commits.ts';
import { plainWords } from '../../flow/display.ts';
import type { Action, Check, Flow, Handler, Step } from '../../flow/model.ts';
import { numberSteps } from '../../flow/numbers.ts';
import type { StepNumbers } from '../../flow/numbers.ts';
import { describeLoop } from '../../flow/reading/loops.ts';
import { same } from '../../flow/same.ts';
import { meaningOf } from '../../flow/sentences/parse.ts';
import { printAction } from '../../flow/sentences/print.ts';
import { windowsOfSteps } from '../../flow/step-windows.ts';
import type { StepWindow } from '../../flow/step-windows.ts';
import { checkVerb, conditionInWords, conditionWords, saysNothing } from '../../flow/traits/conditions.ts';
import { listsIn } from '../../flow/walk.ts';
import { counted } from '../../flow/words.ts';
import { describeAction } from '../../flow/workflow/describe-action.ts';
import type { Phase } from '../../flow/workflow/model.ts';

export interface OutlineStep {
  /** Empty for a line that is no step of the flow, as a handler's is not. Such a line has no number. */
  readonly path: string;
  readonly number?: number;
  readonly depth: number;
  /** Set where the window is another than that of the line before. */
  readonly window?: string;
  /** What it does, whatever its `intent` says. */
  readonly text: string;
  readonly remarks: readonly string[];
  readonly commits: boolean;
  /** What it checks. */
  readonly check?: string;
  /** What shows that a commit went through. */
  readonly confirmation?: string;
}

export interface OutlineSection {
  readonly title: string;
  readonly steps: readonly OutlineStep[];
  /** A run that goes well does not play it. */
  readonly isForErrors: boolean;
}

const AFTER_A_HANDLER: Readonly<Record<Handler['resume'], string>> = {
  retry_step: 'Then try the interrupted step again.',
  skip_step: 'Then skip the interrupted step.',
  retry_phase: 'Then begin the phase again.',
  fail: 'Then stop.',
};

const actionText = (action: Action) =>
  action.kind === 'workflow' ? describeAction(action.action) : printAction(action);
const pairsText = (pairs: Readonly<Record<string, string>>) =>
  Object.entries(pairs)
    .map(([name, value]) => `${name} = ${value}`)
    .join(', ');

const checkInWords = ({ condition, timeoutMs }: Check) =>
  conditionInWords(condition) + (timeoutMs === undefined ? '' : `, within ${counted(timeoutMs / 1000, 'second')}`);

/** The author's words are kept only if they mean what the step does. */
function textOf(step: Step): string {
  const meant = meaningOf(step.intent);
  switch (step.kind) {
    case 'act':
      return meant?.kind === 'act' && same(meant.action, step.action) ? step.intent : actionText(step.action);
    case 'assert':
      return `${checkVerb(step.intent)} ${checkInWords(step.check)}`;
    case 'screenshot':
      return `Check that the window looks like "${step.name}"`;
    case 'when':
      return `Only if ${conditionInWords(step.condition)}:`;
    case 'repeat':
      return `Repeat, at most ${step.max} times, until ${conditionInWords(step.until)}:`;
    case 'foreach':
      if (!('values' in step)) return `${describeLoop(step)}:`;
      return `For each of ${step.values.map((value) => (typeof value === 'string' ? value : Object.values(value).join(' / '))).join(', ')}:`;
    case 'in':
      return `In ${step.surface}:`;
    case 'manual':
    case 'freeform':
      return step.intent;
  }
}

function remarksOn(step: Step, text: string, previous: Step | undefined): string[] {
  if (step.kind === 'manual') return ['A person does this.'];
  if (step.kind !== 'act') return [];
  const { intent, action, precondition, expect, retry, fallback, onFailure } = step;
  const check = expect && !saysNothing(expect.condition) && expect;
  return [
    intent !== text && intent !== printAction(action) && `Its author calls this: ${intent}`,
    precondition && `Only if ${conditionInWords(precondition)}.`,
    step.commit === false &&
      saysItCommits({ ...step, commit: undefined }, previous) &&
      'Marked as changing nothing, so it may be repeated, and a rehearsal does it too.',
    check && `Then check that ${checkInWords(check)}.`,
    retry && retry.count > 0 && `If it fails, it is tried up to ${retry.count + 1} times in all.`,
    fallback && `If it fails: ${actionText(fallback)}`,
    onFailure === 'continue' && 'The run goes on even if this fails.',
  ].filter((remark) => typeof remark === 'string');
}

function checkOf(step: Step): string | undefined {
  if (step.kind === 'screenshot') return `the window looks like "${step.name}"`;
  const check = step.kind === 'assert' ? step.check : step.kind === 'act' ? step.expect : undefined;
  return check && !saysNothing(check.condition) ? checkInWords(check) : undefined;
}

function linesOf(flow: Flow, numbers: StepNumbers, steps: readonly Step[], depth = 0): OutlineStep[] {
  const enabled = steps.filter(({ disabled }) => !disabled);
  const isPart = (step: Step | undefined) => step !== undefined && numbers[step.path]?.isPart === true;
  return enabled.flatMap((step, index) => {
    if (isPart(step)) return [];
    if (step.kind === 'in') return linesOf(flow, numbers, step.steps, depth);
    const [text, previous] = [textOf(step), enabled[index - 1]];
    const keys: Step[] = [];
    for (let at = index + 1; isPart(enabled[at]); at++) keys.push(enabled[at]!);
    const line: OutlineStep = {
      path: step.path,
      number: numbers[step.path]?.number,
      depth,
      text:
        keys.length > 0
          ? `${text}, then press ${keys.map((key) => textOf(key).replace(/^\S+ /, '')).join(', ')}`
          : text,
      remarks: [step, ...keys].flatMap((each) => remarksOn(each, textOf(each), previous)),
      // A handler's actions have no place among the flow's steps.
      commits: step.path === '' ? step.kind === 'act' && saysItCommits(step, previous) : isCommit(flow, step),
      check: checkOf(step),
      confirmation: checksOf(enabled, index).map(checkInWords).join(', and ') || undefined,
    };
    const [inner = [], otherwise = []] = listsIn(step).map((list) => linesOf(flow, numbers, list, depth + 1));
    const orElse = { path: '', depth, text: 'Otherwise:', remarks: [], commits: false };
    return [line, ...inner, ...(otherwise.length > 0 ? [orElse, ...otherwise] : [])];
  });
}

function withWindows(lines: readonly OutlineStep[], windows: ReadonlyMap<string, StepWindow>): OutlineStep[] {
  let last: string | undefined;
  return lines.map((line) => {
    const here = windows.get(line.path);
    const words = here && `In the ${here.isDialog ? 'dialog' : 'window'} "${here.title}"`;
    return words === undefined || words === last ? line : { ...line, window: (last = words) };
  });
}

type Part = readonly [title: string, steps: readonly Step[]];
const said = (intent: string): Step => ({ kind: 'freeform', path: '', intent });

function partOfPhase(phase: Phase): Part {
  if (phase.kind === 'branch')
    return [phase.name, [said(`If ${conditionWords(phase.condition)}, go on at "${phase.goTo}"`)]];
  if (phase.kind === 'subflow') {
    const given = pairsText(phase.params);
    return [phase.name, [said(`Follow the flow ${phase.file}${given && `, with ${given}`}`)]];
  }
  const when = [
    phase.precondition && `only if ${conditionWords(phase.precondition)}`,
    phase.finally && 'even after a failure',
  ];
  return [[phase.name, ...when].filter(Boolean).join(', '), phase.steps];
}

function partOfHandler({ trigger, actions, resume }: Handler): Part {
  const steps = actions.map((action): Step => ({ kind: 'act', path: '', intent: printAction(action), action }));
  return [`Whenever ${plainWords(conditionInWords(trigger))}`, [...steps, said(AFTER_A_HANDLER[resume])]];
}

/** All that a flow may do, in the order of a run, and then its handlers. Disabled steps are left out. */
export function outlineOf(flow: Flow): OutlineSection[] {
  const { phases = [] } = flow.workflow ?? {};
  const handlers = [...phases.flatMap((phase) => (phase.kind === 'steps' ? phase.handlers : [])), ...flow.handlers];
  const usual: Part[] = [['Once, at the start', flow.setup], ['The task', flow.steps], ...phases.map(partOfPhase)];
  const forErrors: Part[] = [
    ['To look the record up', flow.verify ?? []],
    ['To get back to the starting screen', flow.reset],
    ...[...new Set(handlers)].map(partOfHandler),
  ];
  const [numbers, windows] = [numberSteps(flow), windowsOfSteps(flow)];
  return [...usual, ...forErrors].flatMap((part) => {
    const [title, steps] = part;
    const lines = withWindows(linesOf(flow, numbers, steps), windows);
    return lines.length > 0 ? [{ title, steps: lines, isForErrors: forErrors.includes(part) }] : [];
  });
}
