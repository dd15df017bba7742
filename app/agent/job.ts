import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { isBusy, messageOf, RepriseError } from '../desktop/errors.ts';
import { reserveDesktop } from '../library/runs/desktop-lock.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { History } from '../library/runs/history.ts';
import { codeOf, writeWhole } from '../trace/files.ts';
import { openCommits } from '../trace/model.ts';
import { unconsented } from './consent.ts';
import type { AgentEngine, AgentHost, Desk } from './desk.ts';
import { DONE, fileAway, freeNameIn, NEEDS_ATTENTION, takeFile } from './filing.ts';
import type { TakenFile } from './filing.ts';
import type { LogEntry, MissCause, ScheduleLog } from './log.ts';
import { flowOf } from './manage.ts';
import { changeSchedule, readSchedules } from './schedule.ts';
import type { PauseCause, Schedule } from './schedule.ts';
import { iso } from './timetable.ts';
import { entryNotice, MAX_FAILURES, pausedNotice, refusalWords, uncertainNotice } from './wording.ts';
import { batchRun, singleRun } from './work.ts';
import type { Outcome, Work, WorkContext } from './work.ts';

export interface JobContext {
  readonly engine: AgentEngine;
  readonly home: string;
  readonly host: AgentHost;
  readonly desk: Desk;
  /** Aborted when the agent is to end. */
  readonly signal: AbortSignal;
}

/** A planned time, a file that has arrived, or one that was taken before. */
export type Due = { readonly time: number } | { readonly arrived: string } | TakenFile;

/** Why a job is still to do. With `retry` it was tried, and its file waits for another try. */
export type DelayReason = MissCause | 'postponed' | 'retry';

const failure = (error: unknown): Outcome => ({
  status: 'error',
  reason: messageOf(error),
  works: false,
  isHeldUp: true,
});

/** One attempt at one planned time or one file. */
export class Job {
  private loaded?: LoadedFlow;
  private taken?: TakenFile;
  private bytes?: number;
  private hasToldOfUncertain = false;

  constructor(
    private readonly context: JobContext,
    private readonly schedule: Schedule,
    private readonly log: ScheduleLog,
    private readonly due: Due,
  ) {
    if ('key' in due) this.taken = due;
  }

  /** Throws if its file cannot be moved, or its log cannot be written. */
  async attempt(): Promise<DelayReason | undefined> {
    const { home, desk } = this.context;
    let loaded: LoadedFlow;
    try {
      loaded = this.loaded = await flowOf(home, this.schedule);
    } catch (error) {
      await this.take();
      return this.finish(failure(error));
    }
    const cause = await this.causeToPause(loaded);
    if (cause) return this.pause(cause);
    const obstacle = await desk.obstacle(loaded.flow);
    if (obstacle) return obstacle;
    try {
      return await reserveDesktop(() => this.run(loaded));
    } catch (error) {
      if (isBusy(error)) return 'busy';
      throw error;
    }
  }

  private async take(): Promise<void> {
    if ('arrived' in this.due) this.taken = await takeFile(this.schedule.id, this.due.arrived);
  }

  private async causeToPause(loaded: LoadedFlow): Promise<PauseCause | undefined> {
    const { home } = this.context;
    const { consent, resumedAt } = this.schedule;
    if (this.log.failuresSince(resumedAt) >= MAX_FAILURES) return 'failures';
    if ((await unconsented(home, loaded, consent)).length > 0) return 'consent';
    return (await this.hasUncertainItem(loaded)) ? 'uncertain' : undefined;
  }

  /** A loop's commits are known only within their run, so the next run would meet the same row as new. */
  private async hasUncertainItem({ file }: LoadedFlow): Promise<boolean> {
    const { trigger, resumedAt } = this.schedule;
    if (trigger.kind === 'folder' || trigger.data !== undefined) return false;
    const history = History.of(this.context.home, file);
    for (const { id, startedAt } of await history.undecided())
      if (startedAt > resumedAt && openCommits(await history.commitsOf(id)).some(({ key }) => key.includes('#')))
        return true;
    return false;
  }

  private async pause(cause: PauseCause): Promise<DelayReason> {
    await changeSchedule(this.context.home, this.schedule.id, { paused: cause });
    this.context.host.notify(pausedNotice(this.schedule, cause));
    return 'paused';
  }

  private async run(loaded: LoadedFlow): Promise<DelayReason | undefined> {
    const { desk, signal } = this.context;
    await this.take();
    let work: Work;
    try {
      this.bytes = this.taken && (await stat(this.taken.file)).size;
      work = await this.workFor(loaded);
    } catch (error) {
      const isRefusal = error instanceof RepriseError && !codeOf(error.cause);
      if (!this.taken || !isRefusal) return this.finish(failure(error));
      return this.finish({ status: 'error', reason: refusalWords(error.message, this.taken.file) });
    }
    if (!work.needsScreen) return this.finish(await work.run().catch(failure));

    const { result, isPostponed } = await desk.use(loaded.flow, signal, async (options) => {
      // The countdown leaves time for a lock, or for a change to the schedule.
      const obstacle = (await desk.obstacle(loaded.flow)) ?? ((await this.hasChanged()) ? 'busy' : undefined);
      if (obstacle) return obstacle;
      await this.write({ status: 'running', pid: process.pid, startedAt: iso(Date.now()) });
      return work.run(options).catch(failure);
    });
    if (typeof result !== 'object') return result ?? 'postponed';
    const setback = await this.finish(result, isPostponed);
    return isPostponed ? 'postponed' : setback;
  }

  private async hasChanged(): Promise<boolean> {
    const now = (await readSchedules(this.context.home)).find(({ id }) => id === this.schedule.id);
    return JSON.stringify(now) !== JSON.stringify(this.schedule);
  }

  private async workFor(loaded: LoadedFlow): Promise<Work> {
    const { schedule } = this;
    const { engine, home, host } = this.context;
    const onUncertain = (row: number) => {
      if (!this.hasToldOfUncertain) host.notify(uncertainNotice(schedule, row));
      this.hasToldOfUncertain = true;
    };
    const context: WorkContext = { engine, home, schedule, loaded, onUncertain };
    const data = schedule.trigger.kind === 'time' ? schedule.trigger.data : this.taken?.file;
    return data === undefined ? singleRun(context) : batchRun(context, data);
  }

  private async write(facts: Omit<LogEntry, 'key' | 'at'>): Promise<LogEntry> {
    const at = iso('time' in this.due ? this.due.time : Date.now());
    const key = this.taken?.key ?? at;
    const entry = { key, at, file: this.taken && basename(this.taken.file), ...this.log.get(key), ...facts };
    await this.log.write(entry);
    this.context.host.onChange?.();
    return entry;
  }

  private async finish(
    { works, isHeldUp, ...outcome }: Outcome,
    isPostponed = false,
  ): Promise<DelayReason | undefined> {
    const { schedule, taken, loaded } = this;
    const { host, signal } = this.context;
    const isStopped = outcome.status === 'stopped';
    const before = this.log.failuresSince(schedule.resumedAt);
    const failures = works === undefined ? before : works ? 0 : before + 1;
    const filedAs = taken && !isHeldUp && !isStopped ? await this.destinationOf(taken, outcome) : undefined;
    const entry = await this.write({
      ...{ reason: undefined, rows: undefined, ...outcome },
      ...(isStopped && signal.aborted && { status: 'interrupted' }),
      endedAt: iso(Date.now()),
      failures,
      filedAs,
      bytes: this.bytes,
    });
    if (taken && filedAs) await fileAway(taken, filedAs);

    const hasNews = entry.status !== 'passed' || Object.values(entry.rows ?? {}).some(Boolean);
    if (taken ? filedAs : hasNews && !isStopped) host.notify(entryNotice(schedule, entry));
    if (isStopped && !signal.aborted && !isPostponed) return this.pause('stopped');
    if (failures >= MAX_FAILURES) return this.pause('failures');
    if (entry.status === 'uncertain' && loaded && (await this.hasUncertainItem(loaded))) return this.pause('uncertain');
    return taken && !filedAs ? 'retry' : undefined;
  }

  /** A file that was refused whole gets the reason as its results. */
  private async destinationOf({ key, file }: TakenFile, { status, rows, reason }: Outcome): Promise<string> {
    if (!rows) await writeWhole(`${file.slice(0, -extname(file).length)}.results.txt`, `${reason}\r\n`);
    const folder = join(dirname(dirname(dirname(file))), status === 'passed' ? DONE : NEEDS_ATTENTION);
    // After a crash in the middle of the move, its results may already be there.
    const { filedAs } = this.log.get(key) ?? {};
    return filedAs !== undefined && dirname(filedAs) === folder ? filedAs : freeNameIn(folder, file);
  }
}
