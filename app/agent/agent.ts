import { setTimeout as delay } from 'node:timers/promises';
import { watch } from 'chokidar';
import { isBusy, messageOf } from '../desktop/errors.ts';
import { desktopName, withLock } from '../library/runs/desktop-lock.ts';
import { truePath } from '../trace/files.ts';
import { Desk } from './desk.ts';
import type { AgentEngine, AgentHost } from './desk.ts';
import { Job } from './job.ts';
import type { Due, JobContext } from './job.ts';
import type { MissCause } from './log.ts';
import { flowOf } from './manage.ts';
import { readSchedules, schedulesFile } from './schedule.ts';
import { POLL_MS, TeamWorker } from './team/worker.ts';
import type { TeamOptions } from './team/worker.ts';
import { Track } from './track.ts';
import { problemNotice, WAITING } from './wording.ts';

/** Timers know nothing of sleep or of a changed clock, and a share may send no events. */
export const MAX_WAIT_MS = 10_000;
const OVERDUE_WAIT_MS = 1000;
/** A share is often gone for a moment, as after sleep. */
const PROBLEM_NOTICE_MS = 2 * 60_000;
const ALL = '';

/** Runs a library's schedules on this desktop, one job at a time, and between them the rows of a hub. */
export class Agent {
  readonly team?: TeamWorker;
  private readonly context: JobContext;
  private readonly tracks = new Map<string, Track>();
  /** By schedule, or under `ALL`. */
  private readonly problems = new Map<string, { readonly message: string; noticeAt: number }>();
  private hasUsedWorkers = true;
  private runsSchedules = true;
  private isTeamHeld = false;
  private woken = new AbortController();

  constructor(engine: AgentEngine, home: string, host: AgentHost, signal: AbortSignal, team?: TeamOptions) {
    this.context = { engine, home, host, signal, desk: new Desk(engine, home, host) };
    this.team = team && new TeamWorker(this.context, team);
  }

  /** Why this schedule's work is not being done, if it has any. */
  holdOf(id: string): { readonly words: string; readonly isProblem: boolean } | undefined {
    const problem = this.problems.get(ALL) ?? this.problems.get(id);
    const waiting = this.tracks.get(id)?.waiting;
    return problem
      ? { words: problem.message, isProblem: true }
      : waiting && { words: WAITING[waiting], isProblem: false };
  }

  readonly wake = (): void => this.woken.abort();

  /** Until the signal. Refuses with `BUSY` if the desktop has an agent, or without a hub if the library has. */
  run(onStarted?: () => void): Promise<void> {
    const { home, signal } = this.context;
    const loop = async () => {
      const watcher = watch(schedulesFile(home), { ignoreInitial: true })
        .on('all', this.wake)
        .on('error', () => undefined);
      signal.addEventListener('abort', this.wake);
      onStarted?.();
      while (!signal.aborted) {
        this.woken = new AbortController();
        const waitMs = Math.min(await this.step(), MAX_WAIT_MS);
        if (waitMs > 0) await delay(waitMs, undefined, { signal: this.woken.signal }).catch(() => undefined);
      }
      await Promise.all([watcher, ...this.tracks.values()].map((part) => part.close()));
      await this.team?.close();
    };
    return withLock(
      `agent on ${desktopName()}`,
      'Reprise is already running schedules on this desktop, in the app or as "reprise agent".',
      () =>
        withLock(
          `agent of ${truePath(home)}`,
          `An agent on another desktop is already running the schedules of ${home}.`,
          loop,
        ).catch((error: unknown) => {
          if (!this.team || !isBusy(error)) throw error;
          this.runsSchedules = false;
          return loop();
        }),
    );
  }

  /** Does the first job that can be done, and gives how long nothing more will be due. It never throws. */
  async step(): Promise<number> {
    const jobs: { track: Track; due: Due }[] = [];
    await this.guarded(ALL, async () => {
      for (const track of await this.currentTracks()) {
        await this.guarded(track.schedule.id, async () => {
          const due = await track.due();
          if (due) jobs.push({ track, due });
          else this.setWaiting(track, undefined);
          return due || track.hasRetries ? 'unsettled' : undefined;
        });
      }
    });
    // A planned time can be missed, and a file cannot. Among folders, the one that has waited longest goes first.
    const orderOf = ({ track, due }: (typeof jobs)[number]) =>
      'time' in due ? due.time - Number.MAX_SAFE_INTEGER : Date.parse(track.log.entries.at(-1)?.at ?? '0');
    for (const { track, due } of jobs.sort((a, b) => orderOf(a) - orderOf(b)))
      if (this.context.signal.aborted || (await this.attempt(track, due))) return 0;
    if (await this.playForTeam()) return 0;

    if (this.hasUsedWorkers) await this.context.host.rest();
    this.hasUsedWorkers = false;
    const waits = [...this.tracks.values()].map(({ waitMs }) => (waitMs < 0 ? OVERDUE_WAIT_MS : waitMs));
    return Math.min(
      jobs.length > 0 || this.problems.size > 0 ? MAX_WAIT_MS : Infinity,
      this.team ? POLL_MS : Infinity,
      ...waits,
    );
  }

  private async playForTeam(): Promise<boolean> {
    if (!this.team) return false;
    const began = Date.now();
    let lookedAt = performance.now();
    const outcome = await this.team.step(async () => {
      if (performance.now() - lookedAt < MAX_WAIT_MS) return false;
      lookedAt = performance.now();
      return this.canRunSchedule();
    });
    if (outcome === 'played') this.noteBusy(began);
    this.hasUsedWorkers ||= this.isTeamHeld && outcome === 'idle';
    this.isTeamHeld = outcome === 'held';
    return outcome === 'played';
  }

  /** A schedule that is due comes before the team's next row. */
  private async canRunSchedule(): Promise<boolean> {
    const { home, desk } = this.context;
    const canRun = async (track: Track) =>
      (await track.due()) !== undefined && !(await desk.obstacle((await flowOf(home, track.schedule)).flow));
    for (const track of desk.isPostponed ? [] : await this.currentTracks().catch(() => []))
      if (!this.problems.has(track.schedule.id) && (await canRun(track).catch(() => false))) return true;
    return false;
  }

  private async currentTracks(): Promise<Track[]> {
    const schedules = this.runsSchedules ? await readSchedules(this.context.home) : [];
    for (const [id, track] of this.tracks) {
      if (schedules.some((schedule) => schedule.id === id)) continue;
      this.tracks.delete(id);
      this.problems.delete(id);
      await track.close();
    }
    for (const schedule of schedules) {
      const track = this.tracks.get(schedule.id);
      if (track) track.schedule = schedule;
      else
        await this.guarded(schedule.id, async () => {
          this.tracks.set(schedule.id, await Track.open(this.context, schedule, this.wake));
        });
    }
    return [...this.tracks.values()];
  }

  /** Whether anything came of it, or time has passed. */
  private async attempt(track: Track, due: Due): Promise<boolean> {
    const { schedule, log } = track;
    const began = Date.now();
    if (this.context.desk.isPostponed) return this.hold(track, 'busy');
    let isDone = false;
    await this.guarded(schedule.id, async () => {
      const setback = await new Job(this.context, schedule, log, due).attempt().catch((error: unknown) => {
        track.retryLater(due);
        isDone = !('time' in due);
        throw error;
      });
      if (setback === 'retry') track.retryLater();
      isDone = setback === undefined || setback === 'retry' || setback === 'paused' || setback === 'postponed';
      if (setback === undefined || setback === 'retry') this.setWaiting(track, undefined);
      else this.hold(track, setback === 'postponed' ? 'busy' : setback);
    });
    if (isDone) this.noteBusy(began);
    return isDone;
  }

  private noteBusy(began: number): void {
    this.hasUsedWorkers = true;
    // A batch waits out a lock, and the times that pass meanwhile are missed for that.
    const locks = this.context.desk.takeLocks();
    for (const other of this.tracks.values()) {
      other.timetable.noteHold('busy', began, Date.now());
      for (const { from, until } of locks) other.timetable.noteHold('locked', from, until);
    }
    this.context.host.onChange?.();
  }

  private hold(track: Track, why: MissCause): false {
    track.timetable.noteHold(why, Date.now(), Date.now() + 2 * MAX_WAIT_MS);
    this.setWaiting(track, why === 'paused' ? undefined : why);
    return false;
  }

  private setWaiting(track: Track, why: MissCause | undefined): void {
    if (track.waiting === why) return;
    track.waiting = why;
    this.hasUsedWorkers ||= why === undefined;
    this.context.host.onChange?.();
  }

  /** An error in one schedule must not stop the others. It is told once, and forgotten when the work succeeds. */
  private async guarded(id: string, work: () => Promise<'unsettled' | void>): Promise<void> {
    const { host } = this.context;
    try {
      if ((await work()) !== 'unsettled' && this.problems.delete(id)) host.onChange?.();
    } catch (error) {
      const message = messageOf(error);
      const known = this.problems.get(id);
      if (known?.message !== message) {
        this.problems.set(id, { message, noticeAt: performance.now() + PROBLEM_NOTICE_MS });
        host.onProblem?.(message);
        host.onChange?.();
      } else if (performance.now() >= known.noticeAt) {
        known.noticeAt = Infinity;
        host.notify(problemNotice(this.tracks.get(id)?.schedule, message));
      }
    }
  }
}
