export const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'] as const;

/** The recurring times that have plain words. `time` is `07:30`; a week's `day` counts from Sunday as 0. */
export type Timing =
  | { readonly every: 'weekday' | 'day'; readonly time: string }
  | { readonly every: 'week'; readonly day: number; readonly time: string }
  | { readonly every: 'month'; readonly day: number | 'last'; readonly time: string }
  | { readonly every: 'minutes'; readonly count: number };

export function cronOf(timing: Timing): string {
  if (timing.every === 'minutes') return timing.count === 60 ? '0 * * * *' : `*/${timing.count} * * * *`;
  const clock = timing.time.split(':').map(Number).reverse().join(' ');
  if (timing.every === 'month') return `${clock} ${timing.day === 'last' ? 'L' : timing.day} * *`;
  return `${clock} * * ${timing.every === 'week' ? timing.day : timing.every === 'day' ? '*' : '1-5'}`;
}

/** Undefined for an expression that is none of these. */
export function timingOf(cron: string): Timing | undefined {
  if (cron === '0 * * * *') return { every: 'minutes', count: 60 };
  const count = Number(/^\*\/(\d+) \* \* \* \*$/.exec(cron)?.[1]);
  if (count > 1 && 60 % count === 0) return { every: 'minutes', count };
  const [, minute, hour, date, weekday] = /^(\d\d?) (\d\d?) (\*|L|\d\d?) \* (\*|1-5|[0-6])$/.exec(cron) ?? [];
  if (!minute || !hour) return undefined;
  const time = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  if (date !== '*')
    return weekday === '*' ? { every: 'month', day: date === 'L' ? 'last' : Number(date), time } : undefined;
  if (weekday === '*' || weekday === '1-5') return { every: weekday === '*' ? 'day' : 'weekday', time };
  return { every: 'week', day: Number(weekday), time };
}

export const dayOfMonthWords = (day: number | 'last'): string => (day === 'last' ? 'the last day' : `day ${day}`);

export function timingWords(timing: Timing): string {
  switch (timing.every) {
    case 'minutes':
      return timing.count === 60 ? 'Every hour' : `Every ${timing.count} minutes`;
    case 'week':
      return `Every ${WEEKDAYS[timing.day]} at ${timing.time}`;
    case 'month':
      return `On ${dayOfMonthWords(timing.day)} of every month at ${timing.time}`;
    default:
      return `Every ${timing.every} at ${timing.time}`;
  }
}
