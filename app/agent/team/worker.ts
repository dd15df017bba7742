import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_ANSWER_AGE_MS } from '../../batch/late-answers.ts';
import { RowPlayer } from '../../batch/row-player.ts';
import { BatchSession } from '../../batch/batch-session.ts';
import type { StartFailure } from '../../batch/starting-screen.ts';
import { HubUnavailable } from '../../batch/team/client.ts';
import type { HubClient } from '../../batch/team/client.ts';
import { TraceKeeper } from '../../batch/trace-keeper.ts';
import type { RowResult } from '../../batch/row-outcome.ts';
import { isBusy, messageOf } from '../../desktop/errors.ts';
import { rm } from '../../desktop/file-changes.ts';
import { reserveDesktop } from '../../library/runs/desktop-lock.ts';
import { DAY_MS } from '../../library/runs/history.ts';
import { readSettings } from '../../library/settings.ts';
import { ifMissing } from '../../trace/files.ts';
import type { UnattendedOptions } from '../desk.ts';
import type { JobContext } from '../job.ts';
import { WAITING } from '../wording.ts';
import { HubFlow } from './hub-flow.ts';
import { HubLink } from './hub-link.ts';
import { HubQueue } from './hub-queue.ts';
import { desktopIn } from './membership.ts';

export const POLL_MS = 3000;
/** It doubles each time that the program is still not ready. */
const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 10 * 60_000;
const MAX_REASON_LENGTH = 2000;

export interface TeamOptions {
  readonly hub: HubClient;
  /** Where the files that a flow names lie, unless their paths are absolute. */
  readonly folder?: string;
  readonly isPaused?: boolean;
  /** The stop key or the Stop button has paused it. */
  readonly onStopped?: () => void;
  readonly onState?: (state: TeamState) => void;
  readonly onRow?: (flow: string, result: RowResult) => void;
}

export interface TeamState {
  /** The flow whose rows it is playing. */
  readonly playing?: string;
  /** Why it takes no rows. */
  readonly waiting?: string;
  /** A batch that waits for this desktop's owner. */
  readonly request?: Pick<HubFlow, 'batch' | 'name' | 'permissions'>;
}

/** Takes rows from a hub whenever this desktop is free and ready for them. */
export class TeamWorker {
  state: TeamState = {};
  private isPaused: boolean;
  private link?: HubLink;
  private flows = new Map<string, HubFlow>();
  /** The batches whose program was not ready. */
  private readonly retries = new Map<string, { reason: string; at: number; waitMs: number }>();

  constructor(
    private readonly context: JobContext,
    private readonly options: TeamOptions,
  ) {
    this.isPaused = options.isPaused ?? false;
  }

  /** Pausing lets the row in hand finish. Resuming tries at once whatever was put off. */
  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    if (!isPaused) this.context.desk.endPostponement();
    this.retries.clear();
  }

  /** Plays the first batch that it can until `mustYield`, and never throws. `held` means that there are rows which it cannot take. */
  async step(mustYield: () => Promise<boolean>): Promise<'played' | 'held' | 'idle'> {
    try {
      const link = (this.link ??= await this.open());
      await link.deliver();
      const waiting = this.state.waiting?.slice(0, MAX_REASON_LENGTH);
      const { batches, resting } = await link.call('poll', { ...link.presence, waiting });
      const own = this.isPaused ? 'It was paused at the desktop.' : resting;
      this.flows = new Map([...this.flows].filter(([batch]) => batches.includes(batch)));
      const holds: TeamState[] = [];
      for (const batch of own === undefined ? batches : []) {
        const hold = await this.attempt(link, batch, mustYield).catch((error: unknown) => {
          if (error instanceof HubUnavailable) throw error;
          return { waiting: isBusy(error) ? WAITING.busy : messageOf(error) };
        });
        if (!hold) return 'played';
        holds.push(hold);
      }
      this.show(holds.find((hold: TeamState) => hold.request) ?? holds[0] ?? { waiting: own });
      if (holds.length > 0) return 'held';
    } catch (error) {
      this.show({ waiting: messageOf(error) });
    }
    return 'idle';
  }

  async close(): Promise<void> {
    await this.link?.journal.close();
  }

  private async open(): Promise<HubLink> {
    const { home } = this.context;
    const oldest = Date.now() - (await readSettings(home)).keepRunsDays * DAY_MS;
    const link = await HubLink.open(this.options.hub, home);
    const { batches } = desktopIn(home);
    for (const name of await readdir(batches).catch(ifMissing([]))) {
      const folder = join(batches, name);
      if ((await stat(folder)).mtimeMs < oldest && !link.journal.last?.file.startsWith(folder))
        await rm(folder, { recursive: true, force: true }).catch(() => undefined);
    }
    return link;
  }

  private show(state: TeamState): void {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    const isNewRequest = state.request?.batch !== this.state.request?.batch;
    this.state = state;
    this.options.onState?.(state);
    if (state.request && isNewRequest)
      this.context.host.notify(
        {
          title: `The team's flow "${state.request.name}" waits for your permission`,
          body: 'It does more than type and click. This desktop takes none of its rows until you allow that.',
        },
        'team',
      );
  }

  /** Gives why it took no rows, if it took none. */
  private async attempt(
    link: HubLink,
    batch: string,
    mustYield: () => Promise<boolean>,
  ): Promise<TeamState | undefined> {
    const { engine, home, desk, signal } = this.context;
    const flow = this.flows.get(batch) ?? (await HubFlow.fetch(link.hub, batch, home));
    this.flows.set(batch, flow);
    const { name, permissions, loaded } = flow;
    if (!(await flow.isAllowed(home)))
      return {
        waiting: `"${name}" needs the permission of this desktop's owner.`,
        request: { batch, name, permissions },
      };
    const retry = this.retries.get(batch);
    if (retry && performance.now() < retry.at) return { waiting: retry.reason };
    const obstacle = desk.isPostponed ? 'busy' : await desk.obstacle(loaded.flow);
    const waiting = obstacle ? WAITING[obstacle] : await flow.lack(engine);
    if (waiting !== undefined) return { waiting };

    const mustEnd = async () => this.isPaused || !(await flow.isAllowed(home)) || mustYield();
    const { result, isPostponed } = await reserveDesktop(() =>
      desk.use(loaded.flow, signal, (options) => this.sit(link, flow, options, mustEnd)),
    );
    const { trouble, queue } = result ?? {};
    this.show({});
    if (isPostponed) return undefined;
    if (trouble?.status === 'stopped') this.stopped();
    else if (trouble && trouble.cause !== 'locked')
      this.retryLater(batch, trouble, queue?.done === 1 && queue.hasSetupPressed);
    // Others were quicker to the last rows.
    return queue?.done === 0 ? {} : undefined;
  }

  private stopped(): void {
    if (this.context.signal.aborted) return;
    this.isPaused = true;
    this.options.onStopped?.();
  }

  /** Signing in again and again with a wrong password would lock the account. */
  private retryLater(batch: string, { reason = '', cause, trace }: StartFailure, mayHaveSignedIn: boolean): void {
    const doubled = Math.min(MAX_RETRY_MS, 2 * (this.retries.get(batch)?.waitMs ?? FIRST_RETRY_MS / 2));
    const waitMs = mayHaveSignedIn && trace ? Infinity : cause === 'unanswered' ? MAX_ANSWER_AGE_MS : doubled;
    const until = waitMs === Infinity ? ' It is not tried again until Reprise is started again on this desktop.' : '';
    this.retries.set(batch, { reason: reason + until, waitMs, at: performance.now() + waitMs });
  }

  private async sit(
    link: HubLink,
    flow: HubFlow,
    { signal = this.context.signal, onProgress, ...unattended }: UnattendedOptions,
    mustEnd: () => Promise<boolean>,
  ): Promise<{ readonly trouble?: StartFailure; readonly queue: HubQueue }> {
    const { engine, home } = this.context;
    const { loaded, environment, spec } = flow;
    const { values, pixelsOnly, fallbacks } = spec;
    this.show({ playing: flow.name });
    const context = { engine: flow.confined(engine), home, settings: await readSettings(home), loaded };
    const queue = new HubQueue(link, flow, signal, mustEnd);
    const options = { ...unattended, signal, values, environment, pixelsOnly, folder: this.options.folder };
    const batchSession = new BatchSession(
      context,
      queue,
      new RowPlayer(context, queue, options, fallbacks),
      await TraceKeeper.in(queue.traces),
      {
        signal,
        onProgress,
        // The hub rests a desktop, since it sees how the others are doing.
        maxFailures: Infinity,
        onRow: (result) => {
          if (result.status === 'passed') this.retries.delete(flow.batch);
          this.options.onRow?.(flow.name, result);
        },
      },
    );
    const trouble = await batchSession.play().catch((error: unknown) => {
      if (!signal.aborted) throw error;
      return undefined;
    });
    return { queue, trouble: signal.aborted ? { status: 'stopped' } : trouble };
  }
}
