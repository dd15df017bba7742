import { app, dialog, shell } from 'electron';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as z from 'zod';
import { Attention } from '../agent/attention.ts';
import type { AttentionItem } from '../agent/attention.ts';
import { permissionsOf, unconsented } from '../agent/consent.ts';
import { ScheduleLog } from '../agent/log.ts';
import type { LogEntry } from '../agent/log.ts';
import { flowOf, removeSchedule, resumeSchedule, saveSchedule } from '../agent/manage.ts';
import {
  changeSchedule,
  DEFAULT_CATCH_UP_MINUTES,
  readSchedules,
  requestSchema,
  scheduleWithId,
} from '../agent/schedule.ts';
import type { Schedule } from '../agent/schedule.ts';
import { nextTimes, refuseBadTimes, systemZone, timesWords } from '../agent/times.ts';
import { outcomeWords, PAUSED, triggerWords } from '../agent/wording.ts';
import type { UncertainRow } from '../batch/team/protocol.ts';
import { idOfFile } from '../library/flows/flow-parts.ts';
import { call, nothing } from './ipc/call.ts';
import { flowId } from './library.ts';
import { inputsOf } from './run-inputs.ts';
import type { Services } from './services.ts';
import { setStartAtSignIn, startsAtSignIn } from './shell/sign-in.ts';

export interface SchedulePushes {
  /** A schedule, its history, or what needs attention. */
  'schedules.changed': undefined;
}

export interface ShownItem extends Pick<AttentionItem, 'id' | 'kind' | 'name' | 'at' | 'reason'> {
  readonly runId?: string;
  readonly row?: number;
  readonly file?: string;
  readonly scheduleId?: string;
  readonly team?: UncertainRow;
}

const TIMES_SHOWN = 3;
const MAX_HISTORY_SHOWN = 200;

const id = z.string();
const permissions = z.array(z.string());
/** A flow of the library, or the flow of a schedule. */
const which = z.union([z.object({ flowId }), z.object({ id })]);

export function scheduleCalls({ engine, library, runs, window, agent, team, push }: Services) {
  const { home } = library;
  const attention = new Attention(home);
  const runIdOf = (trace: string | undefined) =>
    trace !== undefined && existsSync(trace) ? runs.idOf(trace) : undefined;
  const fileOf = async (flow: z.infer<typeof which>) =>
    'id' in flow ? (await scheduleWithId(home, flow.id)).flow : library.fileOf(flow.flowId);
  const changed = async () => void (await agent.sync());

  function libraryIdOf({ flow }: Schedule): string | undefined {
    const own = idOfFile(basename(flow));
    return own && library.fileOf(own) === flow && existsSync(flow) ? own : undefined;
  }

  const entryShown = ({ trigger }: Schedule, entry: LogEntry) => ({
    key: entry.key,
    at: entry.at,
    status: entry.status,
    file: entry.file,
    words: outcomeWords(entry),
    reason: entry.reason,
    runId: runIdOf(entry.trace),
    /** The spreadsheet, where it is now. */
    data:
      entry.rows && [trigger.kind === 'time' ? trigger.data : entry.filedAs].find((file) => file && existsSync(file)),
  });

  async function shown(schedule: Schedule) {
    const { trigger, paused } = schedule;
    const [last] = await ScheduleLog.read(home, schedule.id).then(
      ({ history }) => history,
      () => [],
    );
    return {
      ...schedule,
      flowId: libraryIdOf(schedule),
      when: triggerWords(schedule),
      next: trigger.kind === 'time' && !paused ? nextTimes(trigger, Date.now(), TIMES_SHOWN) : [],
      pauseWords: paused && PAUSED[paused],
      hold: agent.holdOf(schedule.id),
      last: last && entryShown(schedule, last),
    };
  }

  return {
    'schedules.list': call(nothing, async () => ({
      schedules: await Promise.all((await readSchedules(home)).map(shown)),
      refusal: agent.refusal,
    })),

    'schedules.history': call(id, async (wanted) => {
      const schedule = await scheduleWithId(home, wanted);
      const { history } = await ScheduleLog.read(home, wanted);
      return history.slice(0, MAX_HISTORY_SHOWN).map((entry) => entryShown(schedule, entry));
    }),

    /** What the form for a schedule must ask and say. */
    'schedules.prepare': call(which, async (flow) => {
      const loaded = await flowOf(home, { flow: await fileOf(flow) });
      const [inputs, does] = await Promise.all([inputsOf(loaded, engine.desktop.secrets), permissionsOf(home, loaded)]);
      return {
        name: loaded.flow.name,
        inputs,
        permissions: does,
        zone: systemZone(),
        catchUpMinutes: DEFAULT_CATCH_UP_MINUTES,
      };
    }),

    'schedules.times': call(z.object({ cron: z.string(), zone: z.string() }), (times) => {
      refuseBadTimes(times);
      return { words: timesWords(times), next: nextTimes(times, Date.now(), TIMES_SHOWN) };
    }),

    'schedules.chooseFolder': call(
      nothing,
      async () =>
        (await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] })).filePaths[0],
    ),

    'schedules.save': call(
      requestSchema.pick({ trigger: true, values: true, source: true }).extend({ flow: which, permissions }),
      async ({ flow, permissions: consent, ...chosen }) => {
        const old = 'id' in flow ? await scheduleWithId(home, flow.id) : undefined;
        const workingFolder = old?.workingFolder ?? app.getPath('documents');
        const request = { ...chosen, flow: await fileOf(flow), workingFolder, pixelsOnly: old?.pixelsOnly };
        const saved = await saveSchedule(home, request, { id: old?.id, consent });
        await changed();
        return saved.id;
      },
    ),

    'schedules.remove': call(id, (wanted) => removeSchedule(home, wanted).then(changed)),
    'schedules.pause': call(id, (wanted) => changeSchedule(home, wanted, { paused: 'user' }).then(changed)),

    /** What its flow has come to do that nobody agreed to. */
    'schedules.unconsented': call(id, async (wanted) => {
      const schedule = await scheduleWithId(home, wanted);
      return unconsented(home, await flowOf(home, schedule), schedule.consent);
    }),
    'schedules.resume': call(z.object({ id, permissions }), (asked) =>
      resumeSchedule(home, asked.id, asked.permissions).then(changed),
    ),

    'schedules.startsAtSignIn': call(nothing, startsAtSignIn),
    'schedules.startAtSignIn': call(z.boolean(), setStartAtSignIn),

    'attention.list': call(nothing, async (): Promise<ShownItem[]> => {
      const own = (await attention.list()).map(({ id, kind, name, at, reason, trace, ...item }) => ({
        id,
        kind,
        name,
        at,
        reason,
        runId: runIdOf(trace),
        row: 'row' in item ? item.row : undefined,
        file: 'file' in item ? basename(item.file) : undefined,
        scheduleId: 'scheduleId' in item ? item.scheduleId : undefined,
      }));
      const teams = (team.overview?.uncertain ?? []).map((uncertain) => {
        const { claim, flow, at, reason, row, file } = uncertain;
        return { id: claim, kind: 'row', name: flow, at, reason, row, file, team: uncertain } as const;
      });
      return [...own, ...teams].sort((a, b) => b.at.localeCompare(a.at));
    }),

    'attention.decide': call(z.object({ id, isDone: z.boolean() }), async (word) => {
      await attention.decide(word.id, word.isDone).finally(() => push('schedules.changed', undefined));
    }),

    'attention.reveal': call(id, async (wanted) => {
      const item = await attention.item(wanted);
      if (item.kind === 'file') shell.showItemInFolder(item.file);
    }),
  };
}
