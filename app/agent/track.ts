import { stat } from 'node:fs/promises';
import { Arrivals, Stillness } from './arrivals.ts';
import { putBack, takenFiles } from './filing.ts';
import type { Due, JobContext } from './job.ts';
import { ScheduleLog } from './log.ts';
import type { LogEntry, MissCause } from './log.ts';
import type { Schedule } from './schedule.ts';
import { iso, Timetable } from './timetable.ts';
import { entryNotice } from './wording.ts';

const SETTLING_POLL_MS = 1000;
const RETRY_MS = 60_000;
const STALLED_COPY_MS = 10 * 60_000;
const MISSED_NOTICE_GAP_MS = 50 * 60_000;

/** What the agent knows of one schedule while it runs. */
export class Track {
  /** Why its work has not started. */
  waiting?: MissCause;
  readonly timetable: Timetable;
  private arrivals?: Arrivals;
  private isDataSettling = false;
  private readonly stillness = new Stillness();
  private readonly retryAt = new Map<string, number>();
  private lastMissed?: { readonly why: MissCause; readonly at: number };

  private constructor(
    private readonly context: JobContext,
    public schedule: Schedule,
    readonly log: ScheduleLog,
    private readonly wake: () => void,
  ) {
    this.timetable = new Timetable(log, (entry) => this.tellOfMissed(entry));
  }

  /** A run that the log shows as running was cut off with the last agent. A planned time is not run again; a file is. */
  static async open(context: JobContext, schedule: Schedule, wake: () => void): Promise<Track> {
    const log = await ScheduleLog.read(context.home, schedule.id);
    for (const running of log.entries.filter(({ status }) => status === 'running')) {
      const entry = { ...running, status: 'interrupted' } as const;
      await log.write(entry);
      if (entry.file === undefined) context.host.notify(entryNotice(schedule, entry));
    }
    return new Track(context, schedule, log, wake);
  }

  /** How long until it may have something new to do. */
  get waitMs(): number {
    if (this.arrivals?.isSettling ?? this.isDataSettling) return SETTLING_POLL_MS;
    return this.schedule.trigger.kind === 'time' ? this.timetable.nextAt - Date.now() : Infinity;
  }

  get hasRetries(): boolean {
    return this.retryAt.size > 0;
  }

  /** What is to be done first. */
  async due(): Promise<Due | undefined> {
    const { schedule } = this;
    const { trigger } = schedule;
    const folder = trigger.kind === 'folder' && !schedule.paused ? trigger.folder : undefined;
    if (this.arrivals?.folder !== folder) await this.close();
    if (trigger.kind === 'time') {
      const time = await this.timetable.due(schedule, trigger, Date.now());
      const data =
        time !== undefined && trigger.data !== undefined ? await this.stillness.look(trigger.data) : undefined;
      this.isDataSettling = data?.isStill === false;
      if (this.isDataSettling) this.timetable.noteHold('busy', Date.now(), Date.now());
      return time === undefined || this.isDataSettling ? undefined : { time };
    }
    if (folder === undefined) return undefined;
    await this.retakeGrown(folder);
    const ready = await (this.arrivals ??= new Arrivals(folder, this.wake)).ready();
    for (const [file, time] of this.retryAt) if (time <= performance.now()) this.retryAt.delete(file);
    const [taken] = (await takenFiles(schedule.id, folder)).filter(({ file }) => !this.retryAt.has(file));
    const arrived = ready.find((file) => !this.retryAt.has(file));
    if (this.retryAt.has(folder)) return undefined;
    return taken ?? (arrived === undefined ? undefined : { arrived });
  }

  /** Leaves this file alone for a while, or with none the whole folder, whose next file would fail the same way. */
  retryLater(due?: Due): void {
    const path = !due ? this.arrivals?.folder : 'arrived' in due ? due.arrived : 'file' in due ? due.file : undefined;
    if (path !== undefined) this.retryAt.set(path, performance.now() + RETRY_MS);
  }

  async close(): Promise<void> {
    await this.arrivals?.close();
    this.arrivals = undefined;
    this.retryAt.clear();
  }

  /** Outside Windows a file can be moved while it is open, and a copy that had stalled then goes on into it. */
  private async retakeGrown(folder: string): Promise<void> {
    const since = iso(Date.now() - STALLED_COPY_MS);
    const recent = this.log.entries.filter(({ endedAt = '' }) => endedAt > since);
    for (const [file, { status, bytes = Infinity }] of new Map(recent.map((entry) => [entry.filedAs, entry]))) {
      if (file === undefined || status !== 'passed') continue;
      if (((await stat(file).catch(() => undefined))?.size ?? 0) > bytes) await putBack(file, folder);
    }
  }

  private tellOfMissed(entry: LogEntry): void {
    const { host } = this.context;
    const why = entry.missed?.why ?? 'paused';
    host.onChange?.();
    const isRepeat = this.lastMissed?.why === why && performance.now() - this.lastMissed.at < MISSED_NOTICE_GAP_MS;
    if (why === 'paused' || isRepeat) return;
    this.lastMissed = { why, at: performance.now() };
    host.notify(entryNotice(this.schedule, entry));
  }
}
