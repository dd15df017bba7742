import { CronDate, CronExpressionParser } from 'cron-parser';
import cronstrue from 'cronstrue';
import { messageOf, RepriseError } from '../desktop/errors.ts';
import { timingOf, timingWords } from '../values/timing.ts';
import type { TimedTrigger } from './schedule.ts';

const CLOCK_CHANGE_MS = 2 * 3_600_000;

type Times = Pick<TimedTrigger, 'cron' | 'zone'>;

export const systemZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The planned times after this one. A time that the clocks skip comes an hour later, and one that they repeat comes once. */
export function* timesAfter({ cron, zone }: Times, after: number): Generator<number, never> {
  const from = (time: number) => CronExpressionParser.parse(cron, { tz: zone, currentDate: time, hashSeed: cron });
  const offsetAt = (time: number) => new CronDate(time, zone).getUTCOffset();
  const before = after - CLOCK_CHANGE_MS;
  let times = from(after);
  // The parser finds the times of a skipped hour only if it starts before the change.
  if (offsetAt(before) < offsetAt(after) && times.fields.hour.values.length < 24) times = from(before);
  for (;;) {
    const time = times.next().getTime();
    if (time > after) yield time;
  }
}

export function nextTimes(trigger: Times, after: number, count: number): number[] {
  const times = timesAfter(trigger, after);
  return Array.from({ length: count }, () => times.next().value);
}

export function refuseBadTimes({ cron, zone }: Times): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone: zone });
  } catch {
    throw new RepriseError('INVALID_ARGS', `"${zone}" is not a time zone. Write one such as Europe/Berlin.`);
  }
  try {
    // The parser would fill in missing fields, and so run far more often than was meant.
    if (!/^@\w+$|^\S+( \S+){4,5}$/.test(cron))
      throw new Error('It takes a minute, an hour, a day, a month and a weekday');
    nextTimes({ cron, zone }, Date.now(), 1);
  } catch (error) {
    throw new RepriseError(
      'INVALID_ARGS',
      `"${cron}" is not a cron expression. ${messageOf(error)}. For every weekday at 07:30, write "30 7 * * 1-5".`,
    );
  }
}

/** "Every weekday at 07:30", with the zone if it is not this machine's. */
export function timesWords({ cron, zone }: Times): string {
  const timing = timingOf(cron);
  const words = timing ? timingWords(timing) : describedCron(cron);
  return zone === systemZone() ? words : `${words}, ${zone} time`;
}

function describedCron(cron: string): string {
  try {
    return cronstrue.toString(cron, { use24HourTimeFormat: true });
  } catch {
    return `At the times "${cron}"`;
  }
}
