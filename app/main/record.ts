import pLimit from 'p-limit';
import * as z from 'zod';
import { messageOf } from '../desktop/errors.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import { asLookUp } from '../flow/edit/look-up.ts';
import { pathAt, sibling } from '../flow/edit/paths.ts';
import { appendFlow } from '../flow/edit/sections.ts';
import type { Place } from '../flow/edit/step-nodes.ts';
import { numberSteps } from '../flow/numbers.ts';
import { printFlow } from '../flow/print.ts';
import { readFlow } from '../flow/read.ts';
import { leafSteps, pictureOf } from '../flow/walk.ts';
import { Demonstration } from '../library/flows/demonstration.ts';
import { withDesktop } from '../library/runs/desktop-lock.ts';
import type { Library, StoredFlow } from '../library/library.ts';
import { recordedLocale } from '../recorder/draft/near-today.ts';
import { DraftSaver } from '../recorder/draft/saver.ts';
import { startRecording } from '../recorder/record.ts';
import type { Draft, Flag } from '../recorder/recording.ts';
import type { ActivityHandle, ShownStep } from './activity/activities.ts';
import { call, nothing } from './ipc/call.ts';
import { flowId } from './library.ts';
import { pickedWindow } from './picked-window.ts';
import type { Services } from './services.ts';
import { stopKeyOf } from './settings.ts';

const request = z.object({
  windowId: z.string(),
  /** A new flow, or a place in an old one. */
  into: z.union([
    z.object({ name: z.string().trim().min(1) }),
    z.object({
      flowId,
      place: z.union([
        z.object({ before: z.string() }),
        z.object({ after: z.string() }),
        z.object({ endOf: z.string() }),
      ]),
    }),
  ]),
  /** What the bar says to do. */
  task: z.string().optional(),
});

type RecordingPhase = 'recording' | 'recorded';

/** Puts a recording's drafts in the library. */
class DraftKeeper {
  stored?: StoredFlow;
  failure?: string;

  constructor(
    private readonly library: Library,
    private base?: StoredFlow & { readonly place: Place },
  ) {}

  keep(draft: Draft, reason: RecordingPhase): Promise<void> {
    return this.save(draft, reason).catch((error: unknown) => void (this.failure = messageOf(error)));
  }

  private async save({ flow }: Draft, reason: RecordingPhase): Promise<void> {
    const { library, base } = this;
    if (flow.steps.length === 0 && !this.stored) return;
    const own =
      base && 'endOf' in base.place && base.place.endOf === 'verify' ? readFlow(base.text).partial : undefined;
    const text = base ? appendFlow(base.text, own ? asLookUp(flow, own) : flow, base.place) : printFlow(flow);
    const current = this.stored ?? base;
    const outcome = current && (await library.save(current.id, text, current.revision, reason));
    if (outcome?.status === 'saved') return void (this.stored = outcome.flow);
    this.base = undefined;
    this.stored = await library.create(flow.name, printFlow(flow), reason);
    if (outcome)
      this.failure = `Another program changed the flow meanwhile, so the recording was saved apart, as "${this.stored.id}".`;
  }
}

/** Asks on the control bar about one window at a time. Reprise's own are never part of a task. */
function askingOn(session: ActivityHandle, included: Set<string>) {
  const oneAtATime = pLimit(1);
  const ask = async ({ id, title }: WindowInfo) => {
    session.update({ otherWindow: title });
    const isIncluded = await new Promise<boolean>((resolve) => (session.include = resolve));
    session.update({ otherWindow: undefined });
    if (isIncluded) included.add(id);
    return isIncluded;
  };
  return async (window: WindowInfo) => window.pid !== process.pid && window.title !== '' && oneAtATime(ask, window);
}

function shownSteps({ flow }: Draft): ShownStep[] {
  const numbers = numberSteps(flow);
  return leafSteps(flow).map((step) => ({
    number: numbers[step.path]?.number,
    intent: step.intent,
    picture: pictureOf(step, flow),
  }));
}

export function recordCalls({ engine, library, activities }: Services) {
  const { windows } = engine.desktop;

  async function record({ windowId, into, task }: z.infer<typeof request>) {
    const window = pickedWindow(await windows.list(), windowId);
    const base = 'flowId' in into ? { ...(await library.read(into.flowId)), place: into.place } : undefined;
    const included = new Set([windowId]);
    const name = 'name' in into ? into.name : into.flowId;
    const keeper = new DraftKeeper(library, base);
    const stopKey = await stopKeyOf(library.home);

    const watch = async (session: ActivityHandle) => {
      await windows.activate(windowId);
      const saver = new DraftSaver((draft) => keeper.keep(draft, 'recording'));
      const onDraft = (draft: Draft) => {
        session.update({ steps: shownSteps(draft) });
        saver.keep(draft);
      };
      const recording = await startRecording(engine, {
        name,
        window,
        stopKey: stopKey.chord,
        onDraft,
        include: askingOn(session, included),
      });
      session.steered = {
        pause() {
          recording.pause();
          session.update({ hold: { why: 'paused' } });
        },
        resume() {
          recording.resume();
          session.update({ hold: undefined });
        },
      };
      session.signal.addEventListener('abort', () => recording.stop());
      if (session.signal.aborted) recording.stop();
      else session.update({ phase: 'active', task });
      const draft = await recording.finished.finally(() => saver.end());
      await keeper.keep(draft, 'recorded');
      return draft;
    };

    const plan = {
      kind: 'recording',
      stopKey: stopKey.words,
      isTarget: ({ id }: { id: string }) => included.has(id),
    } as const;
    const draft = await withDesktop(() => activities.during(plan, watch));
    const { flow, flags, offers, dropped } = draft;
    const own = base && readFlow(base.text).partial;
    const first = own && base ? pathAt(own, base.place) : 'steps.0';
    if (keeper.stored && flow.steps.length > 0)
      await new Demonstration(library.home, keeper.stored.file)
        .add(draft, keeper.stored.id !== base?.id ? 'whole' : first.startsWith('steps') ? 'part' : 'extra')
        .catch(
          (error: unknown) =>
            (keeper.failure ??= `The flow is saved, but not the windows for its process document. ${messageOf(error)}`),
        );
    const moved = (flag: Flag): Flag => ({
      ...flag,
      path: flag.path.replace(/^steps\.(\d+)/, (_, index: string) => sibling(first, Number(index))),
    });
    return {
      flowId: keeper.stored?.id,
      /** The text that the flags' paths hold for. */
      text: keeper.stored?.text,
      steps: flow.steps.length,
      flags: flags.map(moved),
      offers: offers.map(moved),
      dropped,
      failure: keeper.failure,
    };
  }

  return { 'record.start': call(request, record), 'record.locale': call(nothing, recordedLocale) };
}
