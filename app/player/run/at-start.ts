import type { ActStep, Flow } from '../../flow/model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { walkSteps } from '../../flow/walk.ts';
import { capitalised } from '../../flow/words.ts';
import { locate } from '../../locate/locate.ts';
import { textAt } from '../../screen/inputs/value.ts';
import type { Engine } from '../../sight/engine.ts';
import { awaitLateAnswer } from '../commit/late-answer.ts';
import { Rehearsed } from '../commit/rehearsed.ts';
import type { Cause } from '../events.ts';
import { asHalt } from '../halt.ts';
import { endRun, startRun } from '../play.ts';
import type { PlayOptions } from '../play.ts';
import { Call } from './run.ts';
import { seek } from '../search/seek.ts';

const READY_LIMIT_MS = 3000;

export interface Readiness {
  readonly ready: boolean;
  readonly reason?: string;
  readonly cause?: Cause;
  /** The flow's fields that hold text. */
  readonly filled: readonly string[];
}

async function leftOver(call: Call, steps: readonly ActStep[]): Promise<string[]> {
  const filled: string[] = [];
  const snapshot = await call.win.settledSnapshot(call.progress);
  for (const { action } of steps) {
    if (action.kind !== 'fill') continue;
    // A field named by a value that this row lacks is none of the starting screen's.
    const target = await call.run.values.target(action.target).catch(() => undefined);
    const located = target && (await locate({ target, purpose: 'act', quick: true }, snapshot));
    if (located?.status === 'found' && (await textAt(located, snapshot)).text !== '')
      filled.push(printTarget(action.target));
  }
  return filled;
}

/** Whether the window is on the flow's starting screen: the first step's target is there, and its fields are empty. */
export async function atStart(flow: Flow, engine: Engine, options: PlayOptions): Promise<Readiness> {
  const run = startRun(flow, engine, { ...options, listener: undefined });
  const call = new Call(run, READY_LIMIT_MS);
  const steps = [...walkSteps(flow.steps)].filter((step) => step.kind === 'act').filter((step) => !step.disabled);
  try {
    if (!flow.surface) return { ready: true, filled: [] };
    await run.enterSurface(call.progress);
    if (options.answerOutstanding) await awaitLateAnswer(call);
    const [first] = flow.steps.filter((step) => !step.disabled);
    if (first?.kind === 'act' && 'target' in first.action)
      await seek(call, first.action.target, { picture: first.picture, scroll: false });
    const filled = await leftOver(call, steps);
    return { ready: filled.length === 0, reason: filled[0] && `${capitalised(filled[0])} still holds text.`, filled };
  } catch (error) {
    // The rehearsal itself will end at the same place, and say so.
    if (error instanceof Rehearsed) return { ready: true, filled: [] };
    const { message, why } = asHalt(error);
    return { ready: false, reason: run.session.privacy.scrub(message), cause: why, filled: [] };
  } finally {
    await endRun(run);
  }
}
