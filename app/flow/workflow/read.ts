import * as z from 'zod';
import { defined } from '../lint/defined.ts';
import { parseDuration } from '../duration.ts';
import type { Action, ActStep, Condition, Finding, Flow, Handler, Retry } from '../model.ts';
import { decodeFlow } from '../yaml/decode.ts';
import type { YamlNode } from '../yaml/node.ts';
import { parseYaml } from '../yaml/parse.ts';
import { peek, YamlReader } from '../yaml/reader.ts';
import { actionSchema } from './actions.ts';
import { conditionSchema } from './conditions.ts';
import { Decoder } from './decode.ts';
import { handlerSchema, workflowSchema } from './document.ts';
import type { HandlerDocument, PhaseDocument, RetryDocument, StepDocument, WorkflowDocument } from './document.ts';
import { lintPart } from './lint-parts.ts';
import type { Part } from './lint-parts.ts';
import { WorkflowLinter } from './lint.ts';
import { OWN_WINDOW } from './model.ts';
import type { Phase, Workflow, WorkflowAction, WorkflowCondition } from './model.ts';

const asAction = (action: WorkflowAction): Action => ({ kind: 'workflow', action });
const asCondition = (condition: WorkflowCondition): Condition => ({ kind: 'workflow', condition });
const milliseconds = (duration?: string) => (duration === undefined ? undefined : parseDuration(duration));

function toRetry(retry: RetryDocument = 'none'): Retry | undefined {
  if (retry === 'none') return undefined;
  return retry === 'with_recovery'
    ? { count: 0, delayMs: 0 }
    : { count: retry.fixed.count, delayMs: milliseconds(retry.fixed.delay) ?? 0 };
}

function toHandler([name, { trigger, actions, resume }]: readonly [string, HandlerDocument]): Handler {
  return { name, trigger: asCondition(trigger), actions: actions.map(asAction), resume };
}

function toStep(step: StepDocument, path: string, decoder: Decoder): ActStep {
  return defined({
    kind: 'act',
    path,
    intent: step.intent,
    position: decoder.at(step).position,
    disabled: step.disabled,
    action: asAction(step.action),
    expect: { condition: asCondition(step.expect) },
    commit: step.commit,
    timeoutMs: milliseconds(step.timeout),
    precondition: step.precondition && asCondition(step.precondition),
    retry: toRetry(step.retry),
    fallback: step.fallback && asAction(step.fallback),
    onFailure: step.on_failure,
    onSuccess: step.on_success,
  });
}

function toPhase(phase: PhaseDocument, path: string, handlers: readonly Handler[], decoder: Decoder): Phase {
  const base = { name: phase.name, path, position: decoder.at(phase).position };
  if ('flow_control' in phase) {
    return {
      ...base,
      kind: 'branch',
      condition: asCondition(phase.flow_control.condition),
      goTo: phase.flow_control.go_to,
    };
  }
  if ('subflow' in phase) return { ...base, kind: 'subflow', file: phase.subflow, params: phase.params ?? {} };
  return defined({
    ...base,
    kind: 'steps',
    steps: phase.steps.map((step, index) => toStep(step, `${path}.steps.${index}`, decoder)),
    mount: phase.mount ?? [],
    unmount: phase.unmount ?? [],
    precondition: phase.precondition && asCondition(phase.precondition),
    finally: phase.finally ?? false,
    handlers: (phase.recovery?.handlers ?? []).flatMap((name) => handlers.filter((handler) => handler.name === name)),
    recoveryLimit: phase.recovery?.limit,
  });
}

function toFlow(document: WorkflowDocument, decoder: Decoder): Flow {
  const { defaults = {}, global_recovery_handlers: global = {} } = document;
  const globals = typeof global === 'string' ? [] : Object.entries(global);
  const handlers = Object.entries(document.recovery_handlers ?? {}).map(toHandler);
  const workflow: Workflow = defined({
    anchors: document.anchors ?? {},
    launch: document.launch,
    outputs: document.outputs,
    actionSnapshot: defaults.action_snapshot ?? false,
    handlers,
    handlerFiles:
      typeof global === 'string'
        ? [{ file: global }]
        : globals.flatMap(([name, file]) => (typeof file === 'string' ? [{ name, file }] : [])),
    phases: (document.phases ?? []).map((phase, index) => toPhase(phase, `phases.${index}`, handlers, decoder)),
  });
  return defined({
    name: document.name,
    description: document.description,
    params: document.params ?? [],
    defaults: defined({
      timeoutMs: milliseconds(defaults.timeout),
      retry: toRetry(defaults.retry),
      recoveryLimit: defaults.recovery?.limit,
    }),
    handlers: globals.flatMap(([name, handler]) => (typeof handler === 'string' ? [] : [toHandler([name, handler])])),
    workflow,
    ...{ surfaces: {}, setup: [], steps: [], reset: [], redact: [], exports: {}, skipUnlessEnv: [], pictures: {} },
  });
}

/** Reads and lints a whole workflow. Undefined when it has an error. */
export function readWorkflow(root: YamlNode, reader: YamlReader): Flow | undefined {
  const decoder = new Decoder(reader);
  const document = decoder.decode(workflowSchema, root, 'the workflow');
  if (document) new WorkflowLinter(document, decoder).lint();
  return document && !reader.failed ? toFlow(document, decoder) : undefined;
}

function readPart<P extends Part>(
  schema: z.ZodType<P>,
  node: YamlNode,
  reader: YamlReader,
  what: string,
): P | undefined {
  const decoder = new Decoder(reader, { scope: OWN_WINDOW, anchor: OWN_WINDOW });
  const part = decoder.decode(schema, node, what);
  lintPart(part, decoder);
  return schema.safeParse(part).success ? part : undefined;
}

/** For a sentence flow's long form, where a scope that is left out is the flow's window. */
export function readWorkflowAction(node: YamlNode, reader: YamlReader): WorkflowAction | undefined {
  return readPart(actionSchema, node, reader, 'the action');
}

export function readWorkflowCondition(node: YamlNode, reader: YamlReader): WorkflowCondition | undefined {
  return readPart(conditionSchema, node, reader, 'the condition');
}

/** A file of global handlers: one handler, which takes `name`, or several by name. */
export function readHandlerFile(
  source: string | Uint8Array,
  name: string,
): { handlers?: Handler[]; findings: Finding[] } {
  const { text, refusal } = decodeFlow(source);
  if (refusal) return { findings: [{ line: 1, column: 1, severity: 'error', message: refusal }] };
  const { root, findings } = parseYaml(text);
  if (!root) return { findings };
  const reader = new YamlReader();
  const decoder = new Decoder(reader);
  const named = peek(root, 'trigger')
    ? { [name]: decoder.decode(handlerSchema, root, 'the handler') }
    : decoder.decode(z.record(z.string(), handlerSchema), root, 'the file');
  const entries = Object.entries(named ?? {}).flatMap(([key, handler]) => (handler ? [[key, handler] as const] : []));
  if (!reader.failed)
    entries.flatMap(([, { trigger, actions }]) => [trigger, ...actions]).forEach((part) => lintPart(part, decoder));
  return { handlers: reader.failed ? undefined : entries.map(toHandler), findings: reader.findings };
}
