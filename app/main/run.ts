import { app } from 'electron';
import * as z from 'zod';
import { continueRow } from '../batch/continue-row.ts';
import { readHaltedRow } from '../batch/halted-row.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import type { Flow } from '../flow/model.ts';
import { countSteps, numberAt, numberSteps } from '../flow/numbers.ts';
import { plainText } from '../flow/template.ts';
import { allSteps, pictureOf } from '../flow/walk.ts';
import { withRow } from '../flow/words.ts';
import { linked } from '../library/flows/called-flows.ts';
import { namesNeeded } from '../library/runs/continued.ts';
import { earlierRun } from '../library/runs/earlier-run.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { lastRun } from '../library/runs/last-run.ts';
import type { LastRun } from '../library/runs/last-run.ts';
import { runFlow } from '../library/runs/run-flow.ts';
import type { RunEvent } from '../player/events.ts';
import { openCommits, outcomeOf } from '../trace/model.ts';
import type { Trace } from '../trace/trace.ts';
import type { ActivityHandle, ShownStep } from './activity/activities.ts';
import { call } from './ipc/call.ts';
import { flowId } from './library.ts';
import { inputsOf, withSecrets } from './run-inputs.ts';
import type { Continued } from './run-inputs.ts';
import type { Services } from './services.ts';
import { stopKeyOf } from './settings.ts';

export interface RunPushes {
  /** A run began, finished a step or ended. */
  'run.changed': { readonly flowId: string; readonly runId: string };
}

/** The windows that the flow names. */
export function targetsOf({ surface, surfaces }: Flow): (window: WindowInfo) => boolean {
  const titles = [surface, ...Object.values(surfaces)].flatMap(
    (named) => (named && plainText(named.title)?.toLowerCase()) ?? [],
  );
  return ({ title }) => titles.some((part) => title.toLowerCase().includes(part));
}

/** A listener that shows a run's steps on the control bar. */
export function showOnBar(flow: Flow, session: ActivityHandle): (event: RunEvent) => void {
  const [steps, numbers, count] = [allSteps(flow), numberSteps(flow), countSteps(flow)];
  const shown = new Map<number, ShownStep>();
  return (event) => {
    if (event.type === 'step-started') {
      const step = steps.find(({ path }) => path === event.path);
      const picture = step && pictureOf(step, flow);
      const number = numberAt(numbers, event.path)?.number;
      shown.set(event.call, { number, intent: withRow(event.intent, event.row), status: 'running', picture });
      const progress =
        number === undefined ? undefined : number > count ? `Step ${number}` : `Step ${number} of ${count}`;
      session.update({ progress, steps: [...shown.values()] });
    } else if (event.type === 'step-ended') {
      const step = shown.get(event.call);
      if (step) shown.set(event.call, { ...step, status: event.result.status });
      session.update({ steps: [...shown.values()] });
    }
  };
}

/** The commits that a person may choose to send again. Those of a loop's finished rows are not among them. */
function sentAtHalt(flow: Flow, keys: readonly string[], trace: Trace | undefined) {
  const passOf = (key = '') => /#.*/.exec(key)?.[0];
  const { steps = [], journal = [] } = trace?.model ?? {};
  const lastPass = passOf(journal.at(-1)?.key ?? keys.at(-1));
  return keys
    .filter((key) => passOf(key) === undefined || passOf(key) === lastPass)
    .map((key) => {
      const [path] = key.split('#');
      const row = steps.findLast((step) => step.path === path && step.result?.status !== 'blocked')?.row;
      return { key, intent: withRow(allSteps(flow).find((step) => step.path === path)?.intent ?? key, row) };
    });
}

const texts = z.record(z.string(), z.string());
const request = z.object({
  flowId,
  from: z.string().optional(),
  to: z.string().optional(),
  /** The run that this one goes on from. Its commits are not sent again, except those in `again`. */
  continues: z.string().optional(),
  /** The run whose values the form starts from. When absent, the newest. */
  like: z.string().optional(),
});
type Request = z.infer<typeof request>;

export function runCalls({ engine, library, runs, activities, push }: Services) {
  const { home } = library;
  const { secrets } = engine.desktop;

  const load = async (id: string) => linked(await loadFlowFile(library.fileOf(id)), home);

  async function continuedBy(loaded: LoadedFlow, { continues, from, to }: Request): Promise<Continued | undefined> {
    if (continues === undefined) return undefined;
    const trace = runs.trace(continues);
    const isRow = trace.model.header.batchRow !== undefined;
    const row = isRow ? await readHaltedRow(home, loaded, trace, from) : undefined;
    const earlier = row?.earlier ?? (await earlierRun(home, trace, loaded.flow, from));
    const doubt = row
      ? row.doubt
      : openCommits(trace.model.journal).length > 0
        ? outcomeOf(trace.model).reason
        : undefined;
    return { earlier, row, doubt, needed: namesNeeded(loaded.flow, row?.startsOver ? {} : { from, to }) };
  }

  /** The run that a new one takes its values from. One that can no longer be read has none to give. */
  async function lastRunOf({ flow }: LoadedFlow, { flowId, like }: Request): Promise<LastRun | undefined> {
    const [newest] = like === undefined ? await library.runs(flowId, 1) : [];
    const runId = like ?? (newest && runs.idOf(newest.trace));
    return runId === undefined
      ? undefined
      : Promise.resolve()
          .then(() => lastRun(home, runs.trace(runId, true), flow))
          .catch(() => undefined);
  }

  /** What the form before a run must ask and say. */
  async function prepare(asked: Request) {
    void engine.warmUp();
    const { flowId } = asked;
    const loaded = await load(flowId);
    const { flow } = loaded;
    const continued = await continuedBy(loaded, asked);
    const { earlier, row } = continued ?? {};
    const before = continued ? undefined : await lastRunOf(loaded, asked);
    const inputs = await inputsOf(loaded, secrets, continued, before);
    const sent = sentAtHalt(
      flow,
      earlier?.sent ?? [],
      asked.continues === undefined ? undefined : runs.trace(asked.continues),
    );
    const [last] = await library.runs(flowId, 1);
    return {
      name: flow.name,
      inputs,
      sent,
      before: before && { startedAt: before.startedAt, hasPosted: before.hasPosted },
      row: row && { number: row.row, isLeftBehind: row.isLeftBehind, startsOver: row.startsOver },
      doubt: continued ? continued.doubt : last?.status === 'uncertain' && !last.isChecked ? last.reason : undefined,
      canKeepSecrets: inputs.some(({ secret }) => secret) && (await secrets.available()),
      stopKey: (await stopKeyOf(home)).words,
    };
  }

  const start = request.extend({
    values: texts,
    secrets: texts,
    again: z.array(z.string()),
    stepping: z.boolean().optional(),
  });

  async function run({ flowId, from, to, continues, again, stepping, ...typed }: z.infer<typeof start>) {
    const loaded = await load(flowId);
    const { flow } = loaded;
    const before = continues === undefined ? undefined : runs.trace(continues);
    const isRow = before?.model.header.batchRow !== undefined;
    const earlier = before && !isRow ? await earlierRun(home, before, flow, from) : undefined;
    const plan = { kind: 'running', stopKey: (await stopKeyOf(home)).words, isTarget: targetsOf(flow) } as const;
    const changed = () => runs.live && push('run.changed', { flowId, runId: runs.idOf(runs.live.file) });

    return activities.during(plan, async (session) => {
      let show = showOnBar(flow, session);
      if (stepping) session.controls.step();
      const options = {
        home,
        from,
        folder: app.getPath('documents'),
        ...withSecrets(flow, typed.values, typed.secrets),
        signal: session.signal,
        attendant: session.controls,
        onStart(trace: Trace) {
          runs.live = trace;
          show = showOnBar(flow, session);
          session.update({ phase: 'active' });
        },
        listener(event: RunEvent) {
          show(event);
          if (event.type === 'step-started' || event.type === 'step-ended') changed();
        },
      };
      try {
        if (before && isRow) {
          const { trace, status, reason, warnings } = await continueRow(engine, loaded, before, { ...options, again });
          return { runId: trace && runs.idOf(trace), status, reason, warnings };
        }
        const { result, trace, warnings } = await runFlow(engine, loaded, {
          ...options,
          to,
          earlier: earlier && { ...earlier, sent: earlier.sent.filter((key) => !again.includes(key)) },
        });
        if (warnings.length > 0) runs.unsaved = trace;
        changed();
        return { runId: runs.idOf(trace.file), status: result.status, reason: result.reason, warnings };
      } finally {
        runs.live = undefined;
      }
    });
  }

  return { 'run.prepare': call(request, prepare), 'run.start': call(start, run) };
}
