import { defined } from '../lint/defined.ts';
import { printDuration } from '../duration.ts';
import type { Action, ActStep, Condition, Flow, Handler, Retry } from '../model.ts';
import type { HandlerDocument, PhaseDocument, RetryDocument, StepDocument, WorkflowDocument } from './document.ts';
import type { Phase, WorkflowAction, WorkflowCondition } from './model.ts';

/** The model holds actions and conditions as they are written. */
export const printWorkflowAction = (action: WorkflowAction): WorkflowAction => action;
export const printWorkflowCondition = (condition: WorkflowCondition): WorkflowCondition => condition;

function actionOf(action: Action): WorkflowAction {
  if (action.kind !== 'workflow') throw new TypeError('A workflow cannot hold a sentence.');
  return action.action;
}

function conditionOf(condition: Condition): WorkflowCondition {
  if (condition.kind !== 'workflow') throw new TypeError('A workflow cannot hold a sentence.');
  return condition.condition;
}

const unlessEmpty = <T extends object>(value: T): T | undefined => (Object.keys(value).length > 0 ? value : undefined);
const duration = (ms?: number) => (ms === undefined ? undefined : printDuration(ms));

function printRetry(retry?: Retry): RetryDocument | undefined {
  return retry && { fixed: { count: retry.count, delay: printDuration(retry.delayMs) } };
}

function printHandlers(handlers: readonly Handler[]): Record<string, HandlerDocument> {
  return Object.fromEntries(
    handlers.map(({ name, trigger, actions, resume }) => [
      name,
      { trigger: conditionOf(trigger), actions: actions.map(actionOf), resume },
    ]),
  );
}

function printStep(step: ActStep): StepDocument {
  return defined({
    intent: step.intent,
    precondition: step.precondition && conditionOf(step.precondition),
    action: actionOf(step.action),
    expect: step.expect ? conditionOf(step.expect.condition) : { type: 'Always' },
    timeout: duration(step.timeoutMs),
    retry: printRetry(step.retry),
    fallback: step.fallback && actionOf(step.fallback),
    on_failure: step.onFailure,
    on_success: step.onSuccess,
    commit: step.commit,
    disabled: step.disabled,
  });
}

function printPhase(phase: Phase): PhaseDocument {
  const { name } = phase;
  if (phase.kind === 'branch')
    return { name, flow_control: { condition: conditionOf(phase.condition), go_to: phase.goTo } };
  if (phase.kind === 'subflow') return defined({ name, subflow: phase.file, params: unlessEmpty(phase.params) });
  return defined({
    name,
    precondition: phase.precondition && conditionOf(phase.precondition),
    mount: unlessEmpty([...phase.mount]),
    unmount: unlessEmpty([...phase.unmount]),
    finally: phase.finally || undefined,
    recovery: unlessEmpty(
      defined({ handlers: unlessEmpty(phase.handlers.map((handler) => handler.name)), limit: phase.recoveryLimit }),
    ),
    steps: phase.steps.map(printStep),
  });
}

/** The workflow as plain data, ready to be written as YAML. */
export function printWorkflow({ name, description, params, defaults, handlers, workflow }: Flow): WorkflowDocument {
  const files = workflow?.handlerFiles ?? [];
  const named = Object.fromEntries(files.map((entry) => [entry.name ?? '', entry.file]));
  return defined({
    name,
    description,
    params: unlessEmpty([...params]),
    outputs: workflow?.outputs && [...workflow.outputs],
    defaults: unlessEmpty(
      defined({
        timeout: duration(defaults.timeoutMs),
        retry: printRetry(defaults.retry),
        action_snapshot: workflow?.actionSnapshot || undefined,
        recovery: defaults.recoveryLimit === undefined ? undefined : { limit: defaults.recoveryLimit },
      }),
    ),
    launch: workflow?.launch,
    anchors: unlessEmpty(workflow?.anchors ?? {}),
    recovery_handlers: unlessEmpty(printHandlers(workflow?.handlers ?? [])),
    global_recovery_handlers: named[''] ?? unlessEmpty({ ...printHandlers(handlers), ...named }),
    phases: (workflow?.phases ?? []).map(printPhase),
  });
}
