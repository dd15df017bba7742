import { checksOf, countsAsCommit, standingsAmong } from '../flow/commits.ts';
import type { ActStep, BlockStep, Step } from '../flow/model.ts';
import { walkSteps } from '../flow/walk.ts';
import { workflowSteps } from '../flow/workflow/model.ts';
import { playAct } from './act-step.ts';
import type { Call } from './call.ts';
import { checkScreenshot } from './checks/screenshot.ts';
import { awaitCheck, holdsNow } from './checks/watcher.ts';
import { handlingOf } from './commit/handling.ts';
import { Halt, blocked, failed } from './halt.ts';
import { RetryPhase } from './recovery.ts';
import type { Recovery } from './recovery.ts';
import type { Run } from './run.ts';
import { asStep } from './step-call.ts';

export interface Scope {
  readonly recovery: Recovery;
  /** Tells one pass of a loop, a jump or a subflow from the next, such as `#3`. Empty outside any. */
  readonly pass: string;
  /** The step that is played after this list. */
  readonly after?: Step;
}

/** Thrown after the step that the run was to stop at. */
export class ReachedEnd extends Error {}
class ReturnFromPhase extends Error {}

const holds = (step: Step, path: string) => [...walkSteps([step])].some((inner) => inner.path === path);

const stepAfter = (steps: readonly Step[], index: number, scope: Scope) =>
  steps.slice(index + 1).find((other) => !other.disabled) ?? scope.after;

/** What follows the last step of `setup` or of a phase. */
function firstOfNextSection({ flow }: Run, step: Step): Step | undefined {
  const steps = [...walkSteps([...flow.setup, ...flow.steps, ...workflowSteps(flow)])].filter(
    ({ disabled }) => !disabled,
  );
  return steps.includes(step) ? steps[steps.indexOf(step) + 1] : undefined;
}

/** Starts a step: the person's pause comes before its clock does, and the window is found within it. */
async function begin<Status extends 'passed' | 'skipped'>(
  run: Run,
  step: Step,
  work: (call: Call) => Promise<Status>,
): Promise<Status> {
  const { options, stop } = run.session;
  const waitedSince = Date.now();
  await options.attendant?.beforeStep(step, stop.signal).catch(() => stop.check());
  if (Date.now() - waitedSince > 100) stop.forgetTouch();
  return asStep(run, step, async (call) => {
    await run.enterSurface(call.progress);
    await run.stage?.refuseObstacle();
    return work(call);
  });
}

const passing = (work: (call: Call) => Promise<void>) => async (call: Call) => {
  await work(call);
  return 'passed' as const;
};

async function byHand(call: Call, instruction: string): Promise<void> {
  const { options, stop } = call.session;
  if (!options.attendant)
    throw blocked(
      'needs-person',
      `This step needs a person: ${instruction}`,
      'Run the flow in the app, which waits for you.',
    );
  await options.attendant.doByHand(instruction, stop.signal).catch((error: unknown) => {
    stop.check();
    throw error;
  });
  stop.forgetTouch();
  call.run.stage?.dialogs.expect('any');
}

async function playBlock(run: Run, step: BlockStep, scope: Scope): Promise<void> {
  const { memory } = run.values;
  const firstPass = memory.takePass(step.path) ?? 1;
  const inPass = (pass: number) => playList(run, step.steps, { ...scope, pass: `${scope.pass}#${pass}` });
  // A run that starts inside a block has already been let into it.
  const entering = run.session.startAt !== undefined;
  switch (step.kind) {
    case 'when': {
      const decide = async (call: Call) => ((await holdsNow(call, step.condition)) ? 'passed' : 'skipped');
      if (entering || (await begin(run, step, decide)) === 'passed') await playList(run, step.steps, scope);
      return;
    }
    case 'repeat':
      for (let pass = firstPass; ; pass++) {
        memory.notePass(step.path, pass);
        const decide = async (call: Call) => {
          if (await holdsNow(call, step.until)) return 'passed';
          if (pass > step.max)
            throw failed(
              'limit',
              `The condition still did not hold after ${step.max} passes.`,
              'Raise max, or check the condition.',
            );
          return 'skipped';
        };
        if (!(entering && pass === firstPass) && (await begin(run, step, decide)) === 'passed') return;
        await inPass(pass);
      }
    case 'foreach':
      for (const [index, value] of step.values.entries()) {
        if (index + 1 < firstPass) continue;
        memory.notePass(step.path, index + 1);
        run.values.each.push(value);
        await inPass(index + 1).finally(() => run.values.each.pop());
      }
      return;
    case 'in': {
      const outer = run.surface;
      run.surface = run.flow.surfaces[step.surface];
      await playList(run, step.steps, scope).finally(() => (run.surface = outer));
    }
  }
}

/** Gives how many of the assertions after the step it has already seen to hold, as a commit does. */
async function playActing(
  run: Run,
  steps: readonly Step[],
  index: number,
  step: ActStep,
  scope: Scope,
): Promise<number> {
  const handling = handlingOf(run, step);
  const checks = handling && handling !== 'journalled' ? checksOf(steps, index) : [];
  try {
    const outcome = await begin(run, step, (call) => {
      call.next = stepAfter(steps, index, scope) ?? firstOfNextSection(run, step);
      return playAct(call, step, { key: step.path + scope.pass, recovery: scope.recovery, handling, checks });
    });
    if (outcome === 'skipped') return 0;
  } catch (error) {
    const mayGoOn = error instanceof Halt && (error.status === 'failed' || error.status === 'blocked');
    if (step.onFailure === 'continue' && mayGoOn) return 0;
    throw error;
  }
  if (step.onSuccess === 'return_phase') throw new ReturnFromPhase();
  return step.expect ? 0 : checks.length;
}

async function playList(run: Run, steps: readonly Step[], scope: Scope): Promise<void> {
  const { session } = run;
  let confirmed = 0;
  for (const [index, step] of steps.entries()) {
    if (session.startAt === step.path) session.startAt = undefined;
    if (step.disabled || (session.startAt !== undefined && !holds(step, session.startAt))) {
      if (!step.disabled && session.options.earlier)
        session.skippedFields.noteSkipped(step, countsAsCommit(run.standingAt(step.path)));
      await asStep(run, step, () => Promise.resolve('skipped'));
    } else if (step.kind === 'act') {
      confirmed = await playActing(run, steps, index, step, scope);
    } else if (step.kind === 'assert') {
      await begin(
        run,
        step,
        passing(async (call) => (confirmed-- > 0 ? confirmedAlready(call) : awaitCheck(call, step.check))),
      );
    } else if (step.kind === 'screenshot') {
      await begin(
        run,
        step,
        passing((call) => checkScreenshot(call, step)),
      );
    } else if (step.kind === 'manual') {
      await asStep(
        run,
        step,
        passing((call) => byHand(call, step.intent)),
      );
    } else if (step.kind === 'freeform') {
      const written: Step[] = [];
      await (session.options.author?.(step, {
        attend: (work) => begin(run, step, passing(work)),
        play: (authored) => {
          written.push(...authored);
          run.learn(standingsAmong(written, run.standingAt(step.path) !== undefined));
          return playList(run, authored, scope);
        },
      }) ?? asStep(run, step, () => Promise.reject(notAuthored(step))));
    } else {
      await playBlock(run, step, { ...scope, after: stepAfter(steps, index, scope) });
    }
    if (!run.parent && step.path === session.options.to) throw new ReachedEnd();
  }
}

async function confirmedAlready(call: Call): Promise<void> {
  call.progress.log('This held when the commit before it was confirmed');
  if (call.stage.lastLook) await call.show('before', call.stage.lastLook);
}

export const notAuthored = (step: Step): Halt =>
  blocked(
    'needs-person',
    `"${step.intent}" is not a sentence that Reprise knows, and has not been authored yet.`,
    'Rewrite it, or have it authored.',
  );

/** Plays a section of a sentence flow, or one phase of a workflow. A halt is thrown. */
export async function playSteps(run: Run, steps: readonly Step[], scope: Scope): Promise<void> {
  for (;;) {
    try {
      return await playList(run, steps, scope);
    } catch (error) {
      if (error instanceof ReturnFromPhase) return;
      if (!(error instanceof RetryPhase)) throw error;
    }
  }
}
