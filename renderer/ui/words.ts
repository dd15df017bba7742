const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
const dated = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const withDay = new Intl.DateTimeFormat(undefined, {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
});

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export const date = (time: number | string) => new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
export const dateAndTime = (time: number | string) => dated.format(new Date(time));
export const dayAndTime = (time: number | string) => withDay.format(new Date(time));

export function duration(ms: number): string {
  if (ms < MINUTE) return `${(ms / 1000).toFixed(ms < 95 ? 2 : 1)} s`;
  if (ms >= HOUR) return `${Math.floor(ms / HOUR)} h ${Math.floor((ms % HOUR) / MINUTE)} min`;
  return `${Math.floor(ms / MINUTE)} min ${Math.floor((ms % MINUTE) / 1000)} s`;
}

export function ago(time: number | string): string {
  const age = Date.now() - new Date(time).getTime();
  if (age < MINUTE) return 'just now';
  if (age < HOUR) return relative.format(-Math.floor(age / MINUTE), 'minute');
  if (age < DAY) return relative.format(-Math.floor(age / HOUR), 'hour');
  return age < 7 * DAY ? relative.format(-Math.floor(age / DAY), 'day') : dateAndTime(time);
}
