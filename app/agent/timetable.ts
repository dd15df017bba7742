import type { LogEntry, MissCause, ScheduleLog } from './log.ts';
import type { Schedule, TimedTrigger } from './schedule.ts';
import { timesAfter } from './times.ts';

const MINUTE_MS = 60_000;
/** A planned time that lies this far ahead was reached by a clock that was wrong. */
const WRONG_CLOCK_MS = 24 * 60 * MINUTE_MS;
const MAX_COUNTED = 1000;

export const iso = (time: number): string => new Date(time).toISOString();

/** A stretch of time in which the agent was on, and could not start this schedule's run. */
interface Hold {
  readonly why: MissCause;
  readonly from: number;
  readonly until: number;
}

/** Accounts for each planned time of one schedule: the latest may still run, and the others are logged as missed. */
export class Timetable {
  private holds: Hold[] = [];
  /** Where planning starts over after the clock was put back. */
  private restartedAt?: number;
  private upcoming?: { readonly stamp: string; readonly time: number };

  constructor(
    private readonly log: ScheduleLog,
    private readonly onMissed: (entry: LogEntry) => void,
  ) {}

  /** When there is next something to do. */
  get nextAt(): number {
    return this.upcoming?.time ?? Infinity;
  }

  noteHold(why: MissCause, from: number, until: number): void {
    const last = this.holds.at(-1);
    if (last?.why === why && from <= last.until) this.holds.splice(-1, 1, { ...last, until });
    else this.holds = [...this.holds.slice(-MAX_COUNTED), { why, from, until }];
  }

  /** The planned time that is to be run now, if there is one. */
  async due(schedule: Schedule, trigger: TimedTrigger, now: number): Promise<number | undefined> {
    const after = this.accountedUntil(schedule, now);
    const stamp = JSON.stringify([trigger, after]);
    if (this.upcoming?.stamp === stamp && now < this.upcoming.time) return undefined;

    const times: number[] = [];
    for (const time of timesAfter(trigger, after)) {
      if (time > now) {
        this.upcoming = { stamp: times.length === 0 ? stamp : '', time };
        break;
      }
      // A time is known by itself, whatever the clock has done since.
      if (!this.log.get(iso(time))) times.push(time);
      if (times.length <= MAX_COUNTED) continue;
      const [first = time] = times;
      await this.miss(first, { why: this.causeAt(schedule, first, now), until: iso(Math.max(time, now - MINUTE_MS)) });
      return this.due(schedule, trigger, now);
    }

    const windowMs = trigger.catchUpMinutes * MINUTE_MS;
    const latest = times.at(-1) ?? -Infinity;
    const canRun = now - latest <= windowMs && !schedule.paused && latest >= Date.parse(schedule.resumedAt);
    const missed = times.slice(0, canRun ? -1 : undefined).map((time, index) => {
      const lastChance = Math.min(time + windowMs, times[index + 1] ?? Infinity);
      return { time, why: this.causeAt(schedule, time, lastChance) };
    });
    let start = 0;
    for (const [index, { time, why }] of missed.entries()) {
      if (missed[index + 1]?.why === why) continue;
      await this.miss(times[start] ?? time, { why, until: iso(time), count: index + 1 - start });
      start = index + 1;
    }
    return canRun ? latest : undefined;
  }

  private accountedUntil({ plannedFrom }: Schedule, now: number): number {
    const isSane = (time: number) => time < now + WRONG_CLOCK_MS;
    const last = this.log.entries.findLast(({ file }) => file === undefined);
    const planned = Date.parse(plannedFrom);
    const logged = last ? Date.parse(last.missed?.until ?? last.at) : planned;
    if (isSane(logged)) {
      this.restartedAt = undefined;
      return isSane(planned) ? Math.max(logged, planned) : logged;
    }
    return (this.restartedAt ??= now);
  }

  private causeAt({ paused, resumedAt }: Schedule, time: number, lastChance: number): MissCause {
    const hold = this.holds.findLast(({ from, until }) => from < lastChance && until >= time);
    return hold?.why ?? (paused || time < Date.parse(resumedAt) ? 'paused' : 'off');
  }

  private async miss(first: number, missed: NonNullable<LogEntry['missed']>): Promise<void> {
    const entry: LogEntry = { key: iso(first), at: iso(first), status: 'missed', missed };
    const last = this.log.entries.at(-1);
    if (last?.missed?.why === missed.why && last.missed.until < entry.at) {
      const count = last.missed.count && missed.count && last.missed.count + missed.count;
      await this.log.write({ ...last, missed: { ...missed, count } });
    } else await this.log.write(entry);
    this.onMissed(entry);
  }
}
