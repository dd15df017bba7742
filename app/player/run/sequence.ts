import { checksOf, countsAsCommit, standingsAmong } from '../../flow/commits/commits.ts';
import { lastCommitsIn } from '../../flow/commits/last-commits.ts';
import type { ActStep, BlockStep, Step } from '../../flow/model.ts';
import { isOffScreen } from '../../flow/references.ts';
import { traitsOf } from '../../flow/traits/table.ts';
import { allSteps, taskOf, walkSteps } from '../../flow/walk.ts';
import { playAct } from './act-step.ts';
import type { ActionOf } from '../actions/pointing.ts';
import { calledRun, playCalled, sourceOf } from '../blocks/called-flow.ts';
import { playForEach } from '../blocks/for-each.ts';
import { isVerified, lookingUp, settleByLookUp } from '../blocks/verify.ts';
import { checkScreenshot } from '../checks/screenshot.ts';
import { awaitCheck, holdsNow } from '../checks/watcher.ts';
import { handlingOf } from '../commit/handling.ts';
import { skippedFieldsOf } from '../entered/skipped.ts';
import { Halt, blocked, failed } from '../halt.ts';
import type { Section } from '../options.ts';
import { Recovery, RetryPhase } from './recovery.ts';
import type { Call, Run } from './run.ts';
import { asStep } from './step-call.ts';

export interface ListContext {
  readonly recovery: Recovery;
  /** Tells one pass of a loop, a jump or a subflow from the next, by its item's key or its number. Empty outside any. */
  readonly pass: string;
  /** The step that is played after this list. */
  readonly after?: Step;
}

/** Thrown after the step that the run was to stop at. */
export class ReachedEnd extends Error {}
class ReturnFromPhase extends Error {}

const holds = (step: Step, path: string) =>
  [...walkSteps([step])].some((inner) => inner.path === path || path.startsWith(`${inner.path}/`));

const stepAfter = (steps: readonly Step[], index: number, scope: ListContext) =>
  steps.slice(index + 1).find((other) => !other.disabled) ?? scope.after;

/** What follows the last step of `setup` or of a phase. */
function firstOfNextSection({ flow, prefix }: Run, { path }: Step): Step | undefined {
  const steps = [...walkSteps([...flow.setup, ...taskOf(flow)])].filter(({ disabled }) => !disabled);
  const at = steps.findIndex((step) => prefix + step.path === path);
  // After the last step of a loop or a branch comes whatever follows the block.
  return at < 0 || steps[at + 1]?.path.includes('.else.') ? undefined : steps[at + 1];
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
    if (isOffScreen(step)) return work(call);
    await run.enterSurface(call.progress);
    await run.win?.refuseObstacle();
    return work(call);
  });
}

const passing = (work: (call: Call) => Promise<void>) => async (call: Call) => {
  await work(call);
  return 'passed' as const;
};

async function byHand(call: Call, instruction: string): Promise<void> {
  const { options, stop } = call.session;
  if (!options.attendant?.doByHand)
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
  call.run.win?.dialogs.expect('any');
}

async function playBlock(run: Run, step: BlockStep, scope: ListContext): Promise<void> {
  const { memory } = run.values;
  const inPass = (pass: string) => playList(run, step.steps, { ...scope, pass });
  // A run that starts inside a block has already been let into it.
  const { startAt } = run.session;
  const entering = startAt !== undefined;
  switch (step.kind) {
    case 'when': {
      const decide = async (call: Call) => ((await holdsNow(call, step.condition)) ? 'passed' : 'skipped');
      const isTrue = entering
        ? !startAt.startsWith(`${step.path}.else.`)
        : (await begin(run, step, decide)) === 'passed';
      return playList(run, isTrue ? step.steps : (step.otherwise ?? []), scope);
    }
    case 'repeat':
      for (let firstPass = memory.takePass(step.path) ?? 1, pass = firstPass; ; pass++) {
        memory.notePass(step.path, pass);
        const decide = async (call: Call) => {
          if (await holdsNow(call, step.until)) return 'passed';
          if (pass > step.max)
            throw failed(
              'limit',
              `The steps were repeated ${step.max} times, and the condition is still not true.`,
              'Allow more repeats, or correct the condition.',
            );
          return 'skipped';
        };
        if (!(entering && pass === firstPass) && (await begin(run, step, decide)) === 'passed') return;
        await inPass(`${scope.pass}#${pass}`);
      }
    case 'foreach':
      return playForEach(run, step, scope.pass, inPass);
    case 'in': {
      const outer = run.surface;
      run.surface = run.flow.surfaces[step.surface];
      await playList(run, step.steps, scope).finally(() => (run.surface = outer));
    }
  }
}

/** Plays `Run the flow`. A run that is continued inside one of that flow's loops begins the flow again. */
async function playCall(
  run: Run,
  step: ActStep,
  action: ActionOf<'run-flow'>,
  { pass, recovery }: ListContext,
): Promise<void> {
  const { session } = run;
  let child: Run | undefined;
  const isEntering = session.startAt !== undefined;
  await begin(run, step, async (call) => {
    if (step.precondition && !isEntering && !(await holdsNow(call, step.precondition))) return 'skipped';
    child = calledRun(run, await sourceOf(run, action), { path: step.path, pass, handlers: recovery.handlers });
    return 'passed';
  });
  if (!child) return;
  const loop = child
    .withPrefix(allSteps(child.flow))
    .find((inner) => (inner.kind === 'foreach' || inner.kind === 'repeat') && holds(inner, session.startAt ?? ''));
  if (loop) session.startAt = undefined;
  await playCalled(run, child, playFlow);
}

const lookUpIn = (run: Run, scope: ListContext) => () =>
  playList(run, run.withPrefix(run.flow.verify ?? []), { ...scope, after: undefined });

/** Gives how many of the assertions after the step it has already seen to hold, as a commit does. */
async function playActing(
  run: Run,
  steps: readonly Step[],
  index: number,
  step: ActStep,
  scope: ListContext,
): Promise<number> {
  const handling = handlingOf(run, step);
  const checks = handling && handling !== 'journalled' ? checksOf(steps, index) : [];
  const key = step.path + scope.pass;
  let wasLookedUp = false;
  try {
    const outcome = await begin(run, step, async (call) => {
      call.next = stepAfter(steps, index, scope) ?? firstOfNextSection(run, step);
      return playAct(call, step, { key, recovery: scope.recovery, handling, checks }).catch(async (error: unknown) => {
        const isInDoubt =
          error instanceof Halt && error.status === 'uncertain' && run.session.commits.get(key) === 'uncertain';
        if (!isInDoubt || !isVerified(run, step)) throw error;
        await settleByLookUp(call, step, key, lookUpIn(run, scope), error);
        wasLookedUp = true;
        return 'passed' as const;
      });
    });
    if (outcome === 'skipped') return 0;
  } catch (error) {
    const mayGoOn = error instanceof Halt && (error.status === 'failed' || error.status === 'blocked');
    if (step.onFailure === 'continue' && mayGoOn) return 0;
    throw error;
  }
  // The steps after the last commit count on an answer that never came.
  const isLast = () =>
    scope.pass === run.pass && lastCommitsIn(run.flow, run.flow.steps).includes(run.withoutPrefix(step).path);
  if (step.onSuccess === 'return_phase' || (wasLookedUp && isLast())) throw new ReturnFromPhase();
  if (!wasLookedUp && (step.verify ?? run.session.options.answerOutstanding) && isVerified(run, step))
    run.unverified = { step, key };
  return step.expect ? 0 : checks.length;
}

/** Looks up the record of a commit that asked for it, once the steps that read the program's answer are done. */
async function verifyIfDue(run: Run, next: Step | undefined, scope: ListContext): Promise<void> {
  const { unverified } = run;
  const reads = next?.kind === 'assert' || (next?.kind === 'act' && traitsOf(next.action).reads);
  if (!unverified || reads || next?.disabled) return;
  run.unverified = undefined;
  const { step, key } = unverified;
  const announced = { path: step.path, intent: `Look up the record of: ${step.intent}` };
  await asStep(
    run,
    announced,
    passing((call) => settleByLookUp(call, step, key, lookUpIn(run, scope))),
  );
}

async function playList(run: Run, steps: readonly Step[], scope: ListContext): Promise<void> {
  const { session } = run;
  let confirmed = 0;
  for (const [index, step] of steps.entries()) {
    if (session.startAt === step.path) session.startAt = undefined;
    if (step.disabled || (session.startAt !== undefined && !holds(step, session.startAt))) {
      if (!step.disabled && session.options.earlier)
        skippedFieldsOf(session).noteSkipped(step, countsAsCommit(run.standingAt(step.path)));
      await asStep(run, step, () => Promise.resolve('skipped'));
    } else if (step.kind === 'act' && step.action.kind === 'run-flow') {
      await playCall(run, step, step.action, scope);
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
      await (run.interpreter.author?.(step, {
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
    await verifyIfDue(run, steps[index + 1], scope);
    if (!run.parent && step.path === session.options.to) throw new ReachedEnd();
  }
}

async function confirmedAlready(call: Call): Promise<void> {
  call.progress.log('This was seen when the commit before it was confirmed');
  if (call.run.win?.lastSnapshot) await call.show('before', call.run.win.lastSnapshot);
}

export const notAuthored = (step: Step): Halt =>
  blocked(
    'needs-person',
    `"${step.intent}" is not a step that Reprise can run yet.`,
    'Record the step, rewrite it, or have a model write it.',
  );

/** Plays a section of a sentence flow, or one phase of a workflow. A halt is thrown. */
export async function playSteps(run: Run, steps: readonly Step[], scope: ListContext): Promise<void> {
  for (;;) {
    try {
      return await playList(run, steps, scope);
    } catch (error) {
      if (error instanceof ReturnFromPhase) return;
      if (!(error instanceof RetryPhase)) throw error;
    }
  }
}

/** Plays sections of a flow of either spelling, called or not. A halt is thrown. */
export async function playFlow(run: Run, sections: readonly Section[] = ['setup', 'steps']): Promise<void> {
  const { flow, pass } = run;
  if (flow.workflow && sections.includes('steps')) return run.workflow.playPhases();
  const recovery = new Recovery([...flow.handlers, ...run.inherited], flow.defaults.recoveryLimit);
  for (const name of sections) {
    const play = () => playSteps(run, run.withPrefix(flow[name] ?? []), { recovery, pass });
    await (name === 'verify' ? lookingUp(run, play) : play());
  }
}
