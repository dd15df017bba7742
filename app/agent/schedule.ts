import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod';
import { isBusy, RepriseError } from '../desktop/errors.ts';
import { withLock } from '../library/runs/desktop-lock.ts';
import { readingSchema } from '../library/sheet/reading.ts';
import { readVersioned, writeVersioned } from '../library/versioned-file.ts';
import { truePath } from '../trace/files.ts';

const LOCK_RETRY_MS = 25;
const MAX_LOCK_RETRIES = 400;

export const DEFAULT_CATCH_UP_MINUTES = 240;
export const MAX_CATCH_UP_MINUTES = 7 * 24 * 60;

const texts = z.record(z.string(), z.string());

const timedSchema = z.object({
  kind: z.literal('time'),
  cron: z.string().max(200),
  zone: z.string(),
  /** How late a run may still start. */
  catchUpMinutes: z.int().min(1).max(MAX_CATCH_UP_MINUTES),
  /** With it, each run is a batch. */
  data: z.string().optional(),
});

/** What the user chooses. Paths are absolute. */
export const requestSchema = z.object({
  flow: z.string(),
  trigger: z.discriminatedUnion('kind', [timedSchema, z.object({ kind: z.literal('folder'), folder: z.string() })]),
  /** Never secrets. */
  values: texts.default({}),
  source: readingSchema
    .extend({ sheet: z.string().optional(), columns: texts.optional(), key: z.string().optional() })
    .default({}),
  pixelsOnly: z.boolean().optional(),
  /** Where the files that steps name lie. */
  workingFolder: z.string(),
});

const scheduleSchema = requestSchema.extend({
  id: z.string().regex(/^[a-z\d]+$/),
  /** The flow's, when it was last read. */
  name: z.string(),
  /** What the flow was allowed to do, beyond typing and clicking. */
  consent: z.array(z.string()),
  /** No time before this is planned. */
  plannedFrom: z.iso.datetime(),
  /** What went wrong before this has been seen by a person. */
  resumedAt: z.iso.datetime(),
  paused: z.enum(['user', 'stopped', 'failures', 'uncertain', 'consent']).optional(),
});

const FORMAT = {
  version: 1,
  schema: z.object({ schedules: z.array(scheduleSchema) }),
  remedy: 'add the schedules again',
};

export type ScheduleRequest = z.infer<typeof requestSchema>;
export type Schedule = z.infer<typeof scheduleSchema>;
export type TimedTrigger = z.infer<typeof timedSchema>;
export type PauseCause = NonNullable<Schedule['paused']>;

export const schedulesFile = (home: string): string => join(home, 'schedules.json');

export async function readSchedules(home: string): Promise<Schedule[]> {
  return (await readVersioned(schedulesFile(home), FORMAT))?.schedules ?? [];
}

/** The app, the command and the agent all change the file, one at a time. */
export async function updateSchedules(home: string, change: (schedules: Schedule[]) => Schedule[]): Promise<void> {
  async function update() {
    const schedules = change(await readSchedules(home));
    await writeVersioned(schedulesFile(home), FORMAT, { schedules });
  }
  for (let retries = 0; ; retries++) {
    try {
      return await withLock(`schedules ${truePath(home)}`, 'The schedules are being changed. Try again.', update);
    } catch (error) {
      if (!isBusy(error) || retries === MAX_LOCK_RETRIES) throw error;
      await delay(LOCK_RETRY_MS);
    }
  }
}

export const changeSchedule = (home: string, id: string, changes: Partial<Schedule>): Promise<void> =>
  updateSchedules(home, (all) => all.map((schedule) => (schedule.id === id ? { ...schedule, ...changes } : schedule)));

export async function scheduleWithId(home: string, id: string): Promise<Schedule> {
  const schedule = (await readSchedules(home)).find((other) => other.id === id);
  if (schedule) return schedule;
  throw new RepriseError('INVALID_ARGS', `There is no schedule "${id}". "reprise schedule list" shows their ids.`);
}
