import { cronOf, dayOfMonthWords, timingOf, WEEKDAYS } from '../../app/values/timing.ts';
import type { Timing } from '../../app/values/timing.ts';
import { ask } from '../shell/ipc.ts';
import { SelectField, TextField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { dayAndTime } from '../ui/words.ts';

const KINDS = [
  ['weekday', 'Every weekday'],
  ['day', 'Every day'],
  ['week', 'Every week'],
  ['month', 'Every month'],
  ['minutes', 'All day long'],
  ['folder', 'When a spreadsheet arrives in a folder'],
  ['cron', 'By a cron expression'],
] as const;

/** Later days do not come in every month. */
const MONTH_DAYS = [...Array.from({ length: 28 }, (_, index) => index + 1), 'last' as const];
const MINUTES = [5, 10, 15, 30, 60];

/** Every field keeps its value while another kind is tried. */
export interface When {
  readonly kind: (typeof KINDS)[number][0];
  readonly time: string;
  readonly weekday: number;
  readonly monthDay: number | 'last';
  readonly minutes: number;
  readonly cron: string;
}

export function whenOf(cron = '30 7 * * 1-5'): When {
  const timing = timingOf(cron);
  return {
    kind: timing?.every ?? 'cron',
    time: timing && 'time' in timing ? timing.time : '07:30',
    weekday: timing?.every === 'week' ? timing.day : 1,
    monthDay: timing?.every === 'month' ? timing.day : 1,
    minutes: timing?.every === 'minutes' ? timing.count : 60,
    cron,
  };
}

/** Undefined for a folder, and while the time is not filled in. */
export function cronFor({ kind, time, weekday, monthDay, minutes, cron }: When): string | undefined {
  if (kind === 'folder') return undefined;
  if (kind === 'cron') return cron.trim().replace(/\s+/g, ' ');
  if (kind === 'minutes') return cronOf({ every: kind, count: minutes });
  const timing: Timing =
    kind === 'week'
      ? { every: kind, day: weekday, time }
      : kind === 'month'
        ? { every: kind, day: monthDay, time }
        : { every: kind, time };
  return time ? cronOf(timing) : undefined;
}

export function TimingFields({ when, onChange }: { readonly when: When; readonly onChange: (when: When) => void }) {
  const { kind } = when;
  const change = (part: Partial<When>) => onChange({ ...when, ...part });
  return (
    <div className="field-row">
      <SelectField label="When" options={KINDS} value={kind} onChange={(chosen) => change({ kind: chosen })} />
      {kind === 'week' && (
        <SelectField
          label="On"
          options={[1, 2, 3, 4, 5, 6, 0].map((day) => [String(day), WEEKDAYS[day] ?? ''])}
          value={String(when.weekday)}
          onChange={(day) => change({ weekday: Number(day) })}
        />
      )}
      {kind === 'month' && (
        <SelectField
          label="On"
          options={[...new Set([...MONTH_DAYS, when.monthDay])].map((day) => [String(day), dayOfMonthWords(day)])}
          value={String(when.monthDay)}
          onChange={(day) => change({ monthDay: day === 'last' ? day : Number(day) })}
        />
      )}
      {kind === 'minutes' && (
        <SelectField
          label="Every"
          options={[...new Set([...MINUTES, when.minutes])].map((count) => [
            String(count),
            count === 60 ? 'hour' : `${count} minutes`,
          ])}
          value={String(when.minutes)}
          onChange={(count) => change({ minutes: Number(count) })}
        />
      )}
      {kind === 'cron' && <TextField label="Expression" value={when.cron} onChange={(cron) => change({ cron })} />}
      {['weekday', 'day', 'week', 'month'].includes(kind) && (
        <TextField label="At" type="time" value={when.time} onChange={(time) => change({ time })} />
      )}
    </div>
  );
}

export function NextTimes({ cron, zone }: { readonly cron: string; readonly zone: string }) {
  const { value, error } = useLoaded(`${cron} ${zone}`, () => ask('schedules.times', { cron, zone }));
  if (error) return <Notice tone="warn">{error}</Notice>;
  return (
    <Notice tone="info" title={value?.words ?? 'Working out the times…'}>
      {value?.next.map(dayAndTime).join('\n')}
    </Notice>
  );
}
