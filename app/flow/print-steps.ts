import { printDuration } from './duration.ts';
import type { Action, ActStep, AssertStep, Check, Condition, Retry, Step } from './model.ts';
import { same } from './same.ts';
import { meaningOf } from './sentences/parse.ts';
import { printAction, printCheck, printCondition } from './sentences/print.ts';
import { printWorkflowAction, printWorkflowCondition } from './workflow/print.ts';
import { Inline } from './yaml/write.ts';

type Data = Record<string, unknown>;

export const durationData = (ms: number | undefined) => (ms === undefined ? undefined : printDuration(ms));
export const retryData = (retry: Retry | undefined) =>
  retry && new Inline({ count: retry.count, delay: printDuration(retry.delayMs) });

export function actionData(action: Action): unknown {
  return action.kind === 'workflow' ? printWorkflowAction(action.action) : printAction(action);
}

export function conditionData(condition: Condition): unknown {
  return condition.kind === 'workflow' ? printWorkflowCondition(condition.condition) : printCondition(condition);
}

const checkData = (check: Check) =>
  check.condition.kind === 'workflow' ? conditionData(check.condition) : printCheck(check);

/** An intent that is a sentence is the step itself, or what the step once was. Any other is the writer's label. */
function labelOf({ intent }: Step, usual: string): string | undefined {
  return intent === '' || intent === usual || meaningOf(intent) ? undefined : intent;
}

function actData(step: ActStep): Data {
  const { action, intent, expect, precondition, fallback } = step;
  return {
    intent: labelOf(step, printAction(action)),
    do: same(meaningOf(intent), { kind: 'act', action }) ? intent : actionData(action),
    precondition: precondition && conditionData(precondition),
    expect: expect && checkData(expect),
    opens: step.opens,
    commit: step.commit,
    verify: step.verify,
    responds: step.responds,
    timeout: durationData(step.timeoutMs),
    retry: retryData(step.retry),
    fallback: fallback && actionData(fallback),
    on_failure: step.onFailure,
    on_success: step.onSuccess,
    picture: step.picture,
    onto_picture: step.ontoPicture,
  };
}

function assertData(step: AssertStep): Data {
  const { check, intent } = step;
  if (same(meaningOf(intent), { kind: 'assert', check }))
    return /^wait\s/i.test(intent) ? { do: intent } : { assert: intent };
  const timeout = check.condition.kind === 'workflow' ? durationData(check.timeoutMs) : undefined;
  return { intent: labelOf(step, printCondition(check.condition)), assert: checkData(check), timeout };
}

const labelUnless = (usual: RegExp, { intent }: Step) => (intent === '' || usual.test(intent) ? undefined : intent);

function longData(step: Step): Data {
  switch (step.kind) {
    case 'act':
      return actData(step);
    case 'assert':
      return assertData(step);
    case 'freeform':
      return { do: step.intent };
    case 'manual':
      return { manual: step.intent };
    case 'screenshot': {
      const { name, mask, threshold } = step;
      const body = { name, mask: mask.length > 0 ? new Inline(mask) : undefined, threshold: threshold || undefined };
      return { intent: labelUnless(/^The window looks like /, step), assert_screenshot: body };
    }
    case 'when':
      return {
        intent: labelUnless(/^When /, step),
        when: conditionData(step.condition),
        steps: stepsData(step.steps),
        else: step.otherwise && stepsData(step.otherwise),
      };
    case 'in':
      return { intent: labelUnless(/^In \S+$/, step), in: step.surface, steps: stepsData(step.steps) };
    case 'repeat':
      return {
        intent: labelUnless(/^Repeat until /, step),
        repeat: { until: conditionData(step.until), max: step.max, steps: stepsData(step.steps) },
      };
    case 'foreach': {
      const source =
        'rows' in step
          ? { rows: step.rows, key: step.key }
          : 'files' in step
            ? { files: step.files }
            : { values: step.values };
      return {
        intent: labelUnless(/^For each (of \d|row of|file in)/, step),
        foreach: { ...source, steps: stepsData(step.steps) },
      };
    }
  }
}

/** A bare sentence where that says it all, and else the long form. */
export function stepData(step: Step): unknown {
  const data: Data = { ...longData(step), disabled: step.disabled || undefined };
  const isBare = typeof data.do === 'string' && Object.values(data).filter((value) => value !== undefined).length === 1;
  return isBare ? data.do : data;
}

export const stepsData = (steps: readonly Step[]): unknown[] => steps.map(stepData);
