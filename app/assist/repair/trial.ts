import type { Step } from '../../flow/model.ts';
import { withLists } from '../../flow/walk.ts';
import { earlierRun } from '../../library/runs/earlier-run.ts';
import { loadFlowText } from '../../library/flows/flow-file.ts';
import { History } from '../../library/runs/history.ts';
import type { FinishedRun } from '../../library/runs/play-traced.ts';
import { runFlow } from '../../library/runs/run-flow.ts';
import type { RunRequest } from '../../library/runs/run-flow.ts';
import type { Call } from '../../player/run/run.ts';
import { inputsOf } from '../../screen/elements.ts';
import type { Engine } from '../../sight/engine.ts';
import { sentCommits } from '../../trace/model.ts';
import { openTrace } from '../../trace/trace.ts';
import type { Trace } from '../../trace/trace.ts';
import { endOfChecks, saveVersion } from '../drafts.ts';
import { withoutPasswords, wordsOn } from '../elements.ts';
import { refusal } from '../scene-question.ts';
import type { RepairPackage } from './package.ts';
import type { Proposal } from './propose.ts';

export interface Tried extends FinishedRun {
  readonly saved: boolean;
}

/** An earlier trial, or a run that went on from this one, may have sent the commit. */
async function refuseSentSince(home: string, { model: { header } }: Trace, file: string): Promise<void> {
  const later = (await History.of(home, file).list()).filter(({ id }) => id > header.id);
  for (const { trace, status } of later) {
    const mayHaveSent = () => {
      try {
        return status === 'running' || sentCommits(openTrace(trace).model.journal).length > 0;
      } catch {
        return true;
      }
    };
    if (mayHaveSent())
      throw refusal(
        'A later run of this flow has sent a commit, and a repair never repeats one. Repair from the newest run.',
      );
  }
}

/** A commit posts whatever the form holds, so that must be what the blocked run left in it. */
async function refuseChangedForm({ actual }: RepairPackage, { win, progress, session }: Call): Promise<void> {
  const squashed = (text = '') => text.replace(/[^\p{L}\d]/gu, '');
  const now = inputsOf(await withoutPasswords(await win.settledSnapshot(progress), session.engine.reader));
  const changed = inputsOf(actual).find(
    (old) =>
      squashed(old.value) &&
      !now.some((field) => wordsOn(field) === wordsOn(old) && squashed(field.value) === squashed(old.value)),
  );
  if (changed)
    throw refusal(
      `"${wordsOn(changed)}" no longer holds what the run left in it, so the commit is not tried. Run the flow again.`,
    );
}

/** Plays the repaired step and its checks in the window as it is now, and saves the flow only if they pass. */
export async function tryRepair(
  engine: Engine,
  trace: Trace,
  pack: RepairPackage,
  proposal: Proposal,
  request: RunRequest & { readonly home: string },
): Promise<Tried> {
  const { home } = request;
  const { file, text } = pack.loaded;
  const loaded = loadFlowText(proposal.text, file);
  const { flow } = loaded;
  if (pack.commits) await refuseSentSince(home, trace, file);
  // A batch's row is tried outside its journal, so the trial must hold no commit.
  const { batchRow } = trace.model.header;
  if (batchRow !== undefined && pack.commits)
    throw refusal(
      `This run is row ${batchRow} of a batch, which keeps track of what was posted. Use "Fix this step" in the app.`,
    );
  const earlier = await earlierRun(home, trace, flow, proposal.path);

  // The form is compared inside the run, under the desktop's lock, as a step of its own ahead of the others.
  const guard = { kind: 'freeform', path: 'form', intent: 'Compare the form with the blocked run' } as const;
  const from = pack.step.path;
  const guarded = (steps: readonly Step[]): Step[] =>
    steps.flatMap((step) => (step.path === from ? [guard, step] : withLists(step, guarded)));
  const played = pack.commits
    ? { ...flow, setup: guarded(flow.setup), steps: guarded(flow.steps), reset: guarded(flow.reset) }
    : flow;
  const finished = await runFlow(
    engine,
    { ...loaded, flow: played },
    {
      ...request,
      sections: from.startsWith('reset') ? ['reset'] : undefined,
      from: pack.commits ? guard.path : from,
      to: endOfChecks(flow, proposal.path),
      earlier,
      author: async (_, run) => void (await run.attend((call) => refuseChangedForm(pack, call))),
    },
  );
  const { status, steps } = finished.result;
  const saved = status === 'passed' && steps.some((step) => step.path === proposal.path && step.status === 'passed');
  if (saved) await saveVersion(home, file, text, proposal.text, 'fixed');
  return { ...finished, saved };
}
