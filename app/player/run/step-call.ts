import { Rehearsed } from '../commit/rehearsed.ts';
import type { StepResult, StepStatus } from '../events.ts';
import { asHalt } from '../halt.ts';
import type { Halt } from '../halt.ts';
import { RetryPhase } from './recovery.ts';
import type { Run } from './run.ts';
import { Call } from './run.ts';

export interface Announced {
  readonly path: string;
  readonly intent: string;
  readonly timeoutMs?: number;
}

/** The last picture of a step. A step that halted gets a fresh one, which is what the analyst opens first. */
async function showAfter(call: Call, halt: Halt | undefined): Promise<void> {
  const { win } = call.run;
  if (!win || !call.session.options.listener) return;
  if (halt) await call.run.workflowInUse?.noteHalt(call);
  if (halt && call.hasShown && !call.gate.sent) return;
  if (!halt && !call.gate.sent) return;
  // Looking raises the window, which must not happen once a person has taken the desktop back.
  const mayLook = !call.progress.signal.aborted && halt?.why !== 'covered' && halt?.why !== 'locked';
  const capture = halt && mayLook ? await win.captureIfOpen(call.progress) : win.lastCapture;
  if (capture) await call.show('after', await win.read(capture));
}

/** Plays `work` as one step in the trace and the results. A halt is recorded and thrown on. */
export async function asStep<Status extends StepStatus>(
  run: Run,
  step: Announced,
  work: (call: Call) => Promise<Status>,
): Promise<Status> {
  const { session } = run;
  const { path, intent } = step;
  const call = new Call(run, step.timeoutMs);
  const began = performance.now();
  session.emit({ type: 'step-started', call: call.id, path, intent, ...(session.row && { row: session.row }) });
  const end = async (status: StepStatus, halt?: Halt, note?: string) => {
    await showAfter(call, halt).catch(() => call.progress.log('No picture could be taken after this step'));
    const { source, degraded } = call;
    const why = halt ? { reason: halt.message, cause: halt.why, advice: halt.advice } : { reason: note };
    const result: StepResult = {
      path,
      intent,
      status,
      durationMs: Math.round(performance.now() - began),
      ...why,
      source,
      degraded,
    };
    session.results.push(result);
    session.emit({ type: 'step-ended', call: call.id, result });
  };
  let status: Status;
  try {
    session.stop.check();
    status = await work(call);
  } catch (error) {
    if (error instanceof Rehearsed) await end('skipped', undefined, error.message);
    else if (error instanceof RetryPhase)
      await end('skipped', undefined, 'A popup was answered, and these steps began again.');
    else {
      const halt = asHalt(error);
      await end(halt.status, halt);
      throw halt;
    }
    throw error;
  }
  await end(status);
  return status;
}
