import * as z from 'zod';
import { authorFlow } from '../assist/author.ts';
import { endOfChecks } from '../assist/drafts.ts';
import type { Draft } from '../assist/drafts.ts';
import { MODEL_KEY, noModel, openModel } from '../assist/model/model.ts';
import type { Question } from '../assist/model/provider.ts';
import { usageToday } from '../assist/model/usage.ts';
import { packageOf } from '../assist/repair/package.ts';
import { Repairer } from '../assist/repair/propose.ts';
import type { Proposal } from '../assist/repair/propose.ts';
import { tryRepair } from '../assist/repair/trial.ts';
import { cellsOf } from '../batch/halted-row.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { Flow, Param } from '../flow/model.ts';
import { readFlow } from '../flow/read.ts';
import { namesNeeded } from '../library/runs/continued.ts';
import { earlierRun } from '../library/runs/earlier-run.ts';
import { loadFlowText, readFlowText } from '../library/flows/flow-file.ts';
import { readSettings } from '../library/settings.ts';
import { stepAfter } from '../library/flows/step-places.ts';
import type { Values } from '../library/runs/values.ts';
import type { ActivityHandle } from './activity/activities.ts';
import { call, nothing } from './ipc/call.ts';
import { flowId } from './library.ts';
import { showOnBar, targetsOf } from './run.ts';
import type { Services } from './services.ts';
import { stopKeyOf } from './settings.ts';
import { bringForward } from './shell/main-window.ts';
import { systemFetch } from './system-fetch.ts';

export type Asking = { readonly question: Question } | { readonly drafts: readonly Draft[]; readonly why: string };

export interface AssistPushes {
  /** Authoring waits for the analyst's consent, or has ceased to. */
  'assist.asking': Asking | undefined;
}

const values = z.record(z.string(), z.string());

/** A name that the flow does not declare is a secret, and what comes from the environment is never traced. */
function valuesFor({ params }: Flow, given: Values) {
  const declared = (wanted: boolean) =>
    Object.fromEntries(
      Object.entries(given).filter(([key, value]) => value && params.some(({ name }) => name === key) === wanted),
    );
  return { values: declared(true), environment: { ...process.env, ...declared(false) } };
}

export function assistCalls({ engine, library, runs, activities, window, push }: Services) {
  const { home } = library;
  const { secrets } = engine.desktop;
  /** The page approves what is kept here, and never sends a change of its own. */
  let open: { runId: string; repairer: Repairer; question?: Question; proposal?: Proposal } | undefined;

  function opened(runId: string) {
    if (open?.runId !== runId) throw new RepriseError('INVALID_ARGS', 'Start the repair again.');
    return open;
  }

  async function theModel() {
    const model = await openModel(home, secrets, systemFetch);
    if (!model) throw noModel();
    return model;
  }

  async function running<T>(flow: Flow, work: (session: ActivityHandle) => Promise<T>): Promise<T> {
    void engine.warmUp();
    return activities.during(
      { kind: 'running', stopKey: (await stopKeyOf(home)).words, isTarget: targetsOf(flow) },
      work,
    );
  }

  const controlled = (flow: Flow, session: ActivityHandle, given: Values) => ({
    home,
    ...valuesFor(flow, given),
    signal: session.signal,
    attendant: session.controls,
    listener: showOnBar(flow, session),
    onStart: () => session.update({ phase: 'active' }),
  });

  /** It holds the run as a manual step does: going on agrees, and stopping does not. */
  async function consentTo(asking: Asking, { controls, signal }: ActivityHandle): Promise<boolean> {
    const held = controls.doByHand(
      'question' in asking ? 'Agree to send this window to the model' : asking.why,
      signal,
    );
    push('assist.asking', asking);
    bringForward(window);
    return held
      .then(
        () => true,
        () => false,
      )
      .finally(() => push('assist.asking', undefined));
  }

  const shown = (proposal: Proposal | undefined) => proposal && { why: proposal.why, drafts: proposal.drafts };

  return {
    'model.state': call(nothing, async () => ({
      today: await usageToday(home),
      keyName: MODEL_KEY,
      hasKey: Boolean(process.env[MODEL_KEY] || (await secrets.get(MODEL_KEY))),
      canKeepKey: await secrets.available(),
    })),

    'assist.author': call(z.object({ flowId, values, review: z.boolean() }), async ({ flowId, values, review }) => {
      const [file, model] = [library.fileOf(flowId), await theModel()];
      const text = await readFlowText(file);
      const { flow = loadFlowText(text, file).flow } = readFlow(text, { allowFreeform: true });
      const { result, trace, saved } = await running(flow, (session) =>
        authorFlow(engine, file, {
          ...controlled(flow, session, values),
          model,
          consent: {
            send: async (question) => !review || consentTo({ question }, session),
            play: (drafts, why) => consentTo({ drafts, why }, session),
          },
        }),
      );
      return { runId: runs.idOf(trace.file), status: result.status, saved: saved.length };
    }),

    /** Sends nothing. Without a plain successor it gives the question that a model could be asked. */
    'repair.open': call(z.object({ runId: z.string(), flowId }), async ({ runId, flowId }) => {
      const { model, allowGuessedClicks } = await readSettings(home);
      const pack = await packageOf(engine, runs.trace(runId), library.fileOf(flowId));
      const repairer = await Repairer.of(engine, pack, allowGuessedClicks);
      const proposal = await repairer.byRule();
      const question = model && !proposal ? await repairer.question(model.sendPictures) : undefined;
      open = { runId, repairer, proposal, question };
      const { step, recorded, commits, loaded } = pack;
      const { flow } = loaded;
      const earlier = await earlierRun(home, runs.trace(runId), flow, step.path);
      const known = { ...earlier.values, ...(await cellsOf(home, loaded, runs.trace(runId))) };
      const needed = new Set(namesNeeded(flow, { from: step.path, to: endOfChecks(flow, step.path) }));
      const needs = [...needed]
        .filter((name) => !Object.hasOwn(known, name))
        .map((name): Param => {
          const param = flow.params.find((declared) => declared.name === name);
          const secret = !param || param.secret || earlier.secrets.includes(name);
          return { name, description: param?.description, secret };
        });
      return { was: step.intent, recorded, commits, needs, question, proposal: shown(proposal) };
    }),

    'repair.ask': call(z.string(), async (runId) => {
      const repair = opened(runId);
      const { question } = repair;
      if (!question) throw new RepriseError('NOT_ALLOWED', 'The model is asked once for each repair.');
      repair.question = undefined;
      repair.proposal = await repair.repairer.byModel(await theModel(), question);
      return shown(repair.proposal);
    }),

    'repair.try': call(z.object({ runId: z.string(), values }), async ({ runId, values }) => {
      const { repairer, proposal } = opened(runId);
      if (!proposal) throw new RepriseError('INVALID_ARGS', 'There is no change to try.');
      open = undefined;
      const { flow } = loadFlowText(proposal.text, repairer.pack.loaded.file);
      const cells = await cellsOf(home, repairer.pack.loaded, runs.trace(runId));
      const { saved, trace } = await running(flow, (session) => {
        const request = controlled(flow, session, values);
        return tryRepair(engine, runs.trace(runId), repairer.pack, proposal, {
          ...request,
          values: { ...cells, ...request.values },
        });
      });
      const next = stepAfter(flow, endOfChecks(flow, proposal.path));
      return { saved, runId: runs.idOf(trace.file), path: proposal.path, next };
    }),
  };
}
