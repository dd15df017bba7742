import { RepriseError } from '../../desktop/errors.ts';
import { isCommit } from '../../flow/commits/commits.ts';
import type { ActStep, Picture } from '../../flow/model.ts';
import type { SentenceAction, Target } from '../../flow/sentence-model.ts';
import { allSteps } from '../../flow/walk.ts';
import { loadFlowFile } from '../../library/flows/flow-file.ts';
import type { LoadedFlow } from '../../library/flows/flow-file.ts';
import type { Values } from '../../library/runs/values.ts';
import type { Candidate } from '../../locate/place.ts';
import { HIDDEN, REDACTED } from '../../player/secrets/privacy.ts';
import type { View } from '../../screen/view.ts';
import type { Engine } from '../../sight/engine.ts';
import { outcomeOf } from '../../trace/model.ts';
import type { Trace } from '../../trace/trace.ts';
import { safeViewOf } from '../elements.ts';
import { refusal } from '../scene-question.ts';

const MAX_CANDIDATES = 8;
const MAX_LOG_LINES = 12;
const STEPS_BEFORE = 3;

export type TargetedStep = ActStep & { readonly action: Extract<SentenceAction, { target: Target }> };

/** All that is known of one blocked step. It comes from the trace, so it holds no secret. */
export interface RepairPackage {
  /** The flow as it is today. */
  readonly loaded: LoadedFlow;
  readonly step: TargetedStep;
  /** The sentence as the trace has it. */
  readonly intent: string;
  readonly commits: boolean;
  readonly cause: 'missing' | 'ambiguous';
  readonly reason: string;
  readonly recorded?: Picture;
  readonly actual: View;
  readonly candidates: readonly Candidate[];
  readonly log: readonly string[];
  readonly stepsBefore: readonly string[];
  readonly values: Values;
}

/** A step with a secret or a redacted value in its words is traced with a mark in their place. */
function isSameStep(written: string, traced: string): boolean {
  const [start = '', ...rest] = traced.replaceAll(REDACTED, HIDDEN).split(HIDDEN);
  return rest.length === 0 ? written === traced : written.startsWith(start) && written.endsWith(rest.at(-1) ?? '');
}

export async function packageOf(
  engine: Engine,
  trace: Trace,
  file = trace.model.header.flowFile,
): Promise<RepairPackage> {
  const { status, cause, reason = '' } = outcomeOf(trace.model);
  if (status !== 'blocked')
    throw refusal(
      `This run is ${status}, not blocked. A repair finds a lost target: it never changes a check or sends a commit again.`,
    );
  const halted = trace.model.steps.findLast(({ result }) => result?.status === 'blocked');
  const decision = halted?.decisions.findLast(({ located }) => located.status !== 'found');
  if ((cause !== 'missing' && cause !== 'ambiguous') || !halted || !decision)
    throw refusal(`${reason} Changing the step's target would not help.`);
  if (halted.commit && halted.commit !== 'unsent') throw refusal('This step has already sent its commit.');
  if (file === undefined) throw new RepriseError('INVALID_ARGS', 'The saved run does not say where its flow is.');
  const loaded = await loadFlowFile(file);
  if (loaded.flow.workflow) throw refusal("A workflow's selectors are not repaired. Try one in the Tree tab.");
  const alike = allSteps(loaded.flow).filter(({ intent }) => isSameStep(intent, halted.intent));
  const step = alike.find(({ path }) => path === halted.path) ?? (alike.length === 1 ? alike[0] : undefined);
  if (!step) throw refusal('The step has been changed since this run. Run the flow again.');
  if (step.kind !== 'act' || !('target' in step.action) || step.action.kind === 'drag')
    throw refusal('Only a step with one target is repaired, and never a check.');
  const png = decision.frame && (await trace.frame(decision.frame.name));
  if (!png) throw refusal('The saved run has no picture of the window at that step.');
  return {
    loaded,
    step: { ...step, action: step.action },
    intent: halted.intent,
    commits: isCommit(loaded.flow, step),
    cause,
    reason,
    recorded: step.picture === undefined ? undefined : loaded.flow.pictures[step.picture],
    actual: await safeViewOf(await engine.desktop.images.decode(png), engine.reader),
    candidates: decision.located.candidates.slice(0, MAX_CANDIDATES),
    log: halted.log.slice(-MAX_LOG_LINES).map(({ message }) => message),
    stepsBefore: trace.model.steps
      .filter(({ call }) => call < halted.call)
      .slice(-STEPS_BEFORE)
      .map(({ intent }) => intent),
    values: trace.model.params,
  };
}
