import { isCommit, saysItCommits } from '../flow/commits.ts';
import type { Action, Flow, Handler, Step } from '../flow/model.ts';
import { describeLoop } from '../flow/reading/loops.ts';
import { same } from '../flow/same.ts';
import { meaningOf } from '../flow/sentences/parse.ts';
import { printAction, printCheck } from '../flow/sentences/print.ts';
import { conditionWords, saysNothing } from '../flow/traits/conditions.ts';
import { listsIn } from '../flow/walk.ts';
import { describeAction } from '../flow/workflow/describe-action.ts';
import type { Phase } from '../flow/workflow/model.ts';

export interface OutlineStep {
  /** Such as `3`, or `3.1` inside a block. */
  readonly number: string;
  readonly depth: number;
  /** What it does, whatever its `intent` says. */
  readonly text: string;
  readonly remarks: readonly string[];
  readonly commits: boolean;
  /** A key of the flow's pictures. */
  readonly picture?: string;
}

export interface OutlineSection {
  readonly title: string;
  readonly steps: readonly OutlineStep[];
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

/** The author's words are kept only if they mean what the step does. */
function textOf(step: Step): string {
  const meant = meaningOf(step.intent);
  switch (step.kind) {
    case 'act':
      return meant?.kind === 'act' && same(meant.action, step.action) ? step.intent : actionText(step.action);
    case 'assert': {
      const isOwn = meant?.kind === 'assert' && same(meant.check.condition, step.check.condition);
      if (isOwn && /^wait /i.test(step.intent)) return step.intent;
      return `Check: ${isOwn ? step.intent : conditionWords(step.check.condition)}`;
    }
    case 'screenshot':
      return `Check: the window looks like "${step.name}"`;
    case 'when':
      return `Only if ${conditionWords(step.condition)}:`;
    case 'repeat':
      return `Repeat, at most ${step.max} times, until ${conditionWords(step.until)}:`;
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
    precondition && `Only if ${conditionWords(precondition)}.`,
    step.commit === false &&
      saysItCommits({ ...step, commit: undefined }, previous) &&
      'Its author says that this changes nothing, so it may be repeated, and a rehearsal does it too.',
    check && `Then check: ${check.condition.kind === 'workflow' ? conditionWords(check.condition) : printCheck(check)}`,
    retry && retry.count > 0 && `If it fails, it is tried up to ${retry.count + 1} times in all.`,
    fallback && `If it fails: ${actionText(fallback)}`,
    onFailure === 'continue' && 'The run goes on even if this fails.',
  ].filter((remark) => typeof remark === 'string');
}

function linesOf(flow: Flow, steps: readonly Step[], before: number, within: readonly number[] = []): OutlineStep[] {
  const enabled = steps.filter(({ disabled }) => !disabled);
  return enabled.flatMap((step, index) => {
    const [number, text, previous] = [[...within, before + index + 1], textOf(step), enabled[index - 1]];
    const line: OutlineStep = {
      number: number.join('.'),
      depth: within.length,
      text,
      remarks: remarksOn(step, text, previous),
      // A handler's actions have no place among the flow's steps.
      commits: step.path === '' ? step.kind === 'act' && saysItCommits(step, previous) : isCommit(flow, step),
      picture: step.kind === 'act' ? step.picture : undefined,
    };
    const [inner = [], otherwise = []] = listsIn(step);
    const first = linesOf(flow, inner, 0, number);
    const second = linesOf(flow, otherwise, inner.filter(({ disabled }) => !disabled).length, number);
    return [line, ...first, ...(second.length > 0 ? [{ ...line, text: 'Otherwise:' }, ...second] : [])];
  });
}

type Part = readonly [title: string, steps: readonly Step[]];
const inWords = (intent: string): Step => ({ kind: 'freeform', path: '', intent });

function partOfPhase(phase: Phase): Part {
  if (phase.kind === 'branch')
    return [phase.name, [inWords(`If ${conditionWords(phase.condition)}, go on at "${phase.goTo}"`)]];
  if (phase.kind === 'subflow') {
    const given = pairsText(phase.params);
    return [phase.name, [inWords(`Follow the flow ${phase.file}${given && `, with ${given}`}`)]];
  }
  const when = [
    phase.precondition && `only if ${conditionWords(phase.precondition)}`,
    phase.finally && 'even after a failure',
  ];
  return [[phase.name, ...when].filter(Boolean).join(', '), phase.steps];
}

function partOfHandler({ name, trigger, actions, resume }: Handler): Part {
  const steps = actions.map((action): Step => ({ kind: 'act', path: '', intent: printAction(action), action }));
  return [`Whenever ${conditionWords(trigger)} (the handler "${name}")`, [...steps, inWords(AFTER_A_HANDLER[resume])]];
}

/** All that a flow may do, in the order of a run, and then its handlers. Disabled steps are left out. */
export function outlineOf(flow: Flow): OutlineSection[] {
  const { phases = [] } = flow.workflow ?? {};
  const handlers = [...phases.flatMap((phase) => (phase.kind === 'steps' ? phase.handlers : [])), ...flow.handlers];
  const parts: Part[] = [
    ['First, once', flow.setup],
    ['Steps', flow.steps],
    ...phases.map(partOfPhase),
    ['To look the record up', flow.verify ?? []],
    ['To get back to the start', flow.reset],
    ...[...new Set(handlers)].map(partOfHandler),
  ];
  let count = 0;
  return parts.flatMap(([title, steps]) => {
    const lines = linesOf(flow, steps, count);
    count += lines.filter(({ depth }) => depth === 0).length;
    return lines.length > 0 ? [{ title, steps: lines }] : [];
  });
}
