import { saysItCommits } from '../../app/flow/commits/commits.ts';
import { setStepPicture } from '../../app/flow/edit/sections.ts';
import { setSentence, setStepOptions } from '../../app/flow/edit/steps.ts';
import type { ActStep, Flow, Picture, Step } from '../../app/flow/model.ts';
import { readFlow } from '../../app/flow/read.ts';
import type { Target } from '../../app/flow/sentence-model.ts';
import { printAction } from '../../app/flow/sentences/print.ts';
import { flowCalledBy } from '../../app/flow/traits/table.ts';
import type { StoredFlow } from '../../app/library/library.ts';
import type { TraceStep } from '../../app/trace/model.ts';
import { labelOf, nounOf } from '../overlay/ready-steps.tsx';
import { startRun } from '../run/start-run.tsx';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { allSteps } from '../../app/flow/walk.ts';
import type { Run } from './run-screen.tsx';

/** A step of a past run, in the flow as it is today. */
export interface StepNow {
  /** The flow that holds the step, which the run's own flow may have called. */
  readonly flowId: string;
  /** Where the step stands in a run. */
  readonly runPath: string;
  readonly stored: StoredFlow;
  readonly flow: Flow;
  readonly step: Step;
}

export async function readStepNow(
  flowId: string | undefined,
  { path, intent }: Pick<TraceStep, 'path' | 'intent'>,
): Promise<StepNow> {
  if (flowId === undefined) throw new Error('The flow of this step is not in your library. Import it first.');
  const stored = await ask('library.read', flowId);
  const { flow } = readFlow(stored.text);
  if (!flow) throw new Error('The flow has a mistake in it now. Open the flow, and fix what is marked in red.');
  const [outer, ...inner] = path.split('/');
  const caller = inner.length > 0 ? allSteps(flow).find((step) => step.path === outer) : undefined;
  const name = caller && flowCalledBy(caller);
  if (name !== undefined) {
    const called = await readStepNow(await ask('library.called', { flowId, name }), { path: inner.join('/'), intent });
    return { ...called, runPath: `${outer}/${called.runPath}` };
  }
  const alike = inner.length > 0 ? [] : allSteps(flow).filter((step) => step.intent === intent);
  const step = alike.find((candidate) => candidate.path === path) ?? (alike.length === 1 ? alike[0] : undefined);
  if (!step)
    throw new Error('This step has been changed since the run. Open the flow, and choose "Run from this step" there.');
  return { flowId, runPath: step.path, stored, flow, step };
}

export async function saveFix({ flowId, stored }: StepNow, text: string): Promise<void> {
  const { status } = await ask('library.save', { flowId, text, revision: stored.revision, reason: 'fixed' });
  if (status === 'conflict')
    throw new Error('The flow was changed a moment ago, so nothing was saved. Start the fix again.');
}

const NEEDS: Readonly<Record<string, readonly (string | undefined)[]>> = {
  fill: ['field', 'dropdown'],
  select: ['dropdown', 'field'],
  'set-checked': ['checkbox'],
};

/** The step's sentence with another target, or why it cannot have that one. */
export function retargeted({ action }: ActStep, target: Target): { sentence?: string; refusal?: string } {
  if (!('target' in action)) return { refusal: 'This step has no target to change.' };
  const needed = NEEDS[action.kind];
  if (needed && target.kind !== 'cell' && !needed.includes(nounOf(target)))
    return { refusal: `This step needs a ${needed[0]}. Click one in the picture.` };
  return { sentence: printAction({ ...action, target }) };
}

/** A commit stays one, whatever its button is called now. */
export function withTarget(
  text: string,
  step: ActStep,
  sentence: string,
  { target, picture }: { target: Target; picture: Picture },
): string {
  const reworded = setSentence(text, step.path, sentence);
  const marked = saysItCommits(step) ? setStepOptions(reworded, step.path, { commit: true }) : reworded;
  // A value that is read looks different each day, but a place among look-alikes is checked by its picture.
  const isRead = step.action.kind.startsWith('remember') && !picture.among;
  return isRead
    ? setStepOptions(marked, step.path, { picture: undefined })
    : setStepPicture(marked, step.path, picture, labelOf(target));
}

/** A batch plays its setup and reset steps itself, so those go on from its rows. */
export async function continueRun({ runId, model, flowId = '' }: Run, { runPath }: StepNow): Promise<void> {
  if (model.header.batchRow !== undefined && /^(setup|reset)/.test(runPath)) go({ screen: 'batch', flowId });
  else await startRun({ flowId, continues: runId, from: runPath });
}
