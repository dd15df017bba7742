import { randomBytes } from 'node:crypto';
import { access, constants, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { RepriseError } from '../desktop/errors.ts';
import { rm } from '../desktop/file-changes.ts';
import { namesOf } from '../flow/names.ts';
import { isSecretLabel } from '../flow/secrets/secret-labels.ts';
import { linked } from '../library/flows/called-flows.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { readSheet } from '../library/sheet/read-sheet.ts';
import { regionFor } from '../library/sheet/reading.ts';
import { refuseMissingParams, refuseUnknownNames, valuesBeside } from '../library/runs/values.ts';
import { fileError, truePath } from '../trace/files.ts';
import { permissionsOf } from './consent.ts';
import { returnTakenFiles } from './filing.ts';
import { logFile } from './log.ts';
import { changeSchedule, readSchedules, scheduleWithId, updateSchedules } from './schedule.ts';
import type { Schedule, ScheduleRequest } from './schedule.ts';
import { refuseBadTimes } from './times.ts';

const MAX_SCHEDULES = 500;

const refusal = (message: string) => new RepriseError('INVALID_ARGS', message);

export const flowOf = async (home: string, { flow }: Pick<Schedule, 'flow'>): Promise<LoadedFlow> =>
  linked(await loadFlowFile(flow), home);

async function refuseBadFolder(folder: string): Promise<void> {
  try {
    if (!(await stat(folder)).isDirectory())
      throw refusal(`${folder} is a file. Name the folder that spreadsheets arrive in.`);
    await access(folder, constants.W_OK);
  } catch (error) {
    throw fileError('write', folder, error);
  }
}

async function refuseUnrunnable(
  { flow, file }: LoadedFlow,
  { trigger, values, source }: ScheduleRequest,
): Promise<void> {
  const byHand = [...flow.setup, ...flow.steps].find(({ kind, disabled }) => kind === 'manual' && !disabled);
  if (byHand)
    throw refusal(`"${flow.name}" has a step that waits for a person, so it cannot be scheduled: ${byHand.intent}`);
  const given = Object.keys(values);
  refuseUnknownNames(flow, [...given, ...Object.keys(source.columns ?? {})]);
  const isPlain = (name: string) =>
    flow.params.some((param) => param.name === name && !param.secret) && !isSecretLabel(name.replaceAll('_', ' '));
  const secret = given.find((name) => !isPlain(name));
  if (secret)
    throw refusal(
      `"${secret}" may be a secret, which a schedule does not keep. Store it in Settings, or with "reprise secret set ${secret}".`,
    );
  const path = trigger.kind === 'folder' ? trigger.folder : trigger.data;
  if (path !== undefined && !isAbsolute(path))
    throw refusal(`"${path}" is not a whole path. Choose it with the button.`);
  regionFor(source);
  if (trigger.kind === 'time') refuseBadTimes(trigger);
  else await refuseBadFolder(trigger.folder);
  if (trigger.kind === 'time' && trigger.data !== undefined)
    await readSheet(trigger.data, { ...source, wanted: namesOf(flow) });
  if (trigger.kind === 'time' && trigger.data === undefined)
    refuseMissingParams(flow, [...given, ...Object.keys(await valuesBeside(file))]);
  else if (namesOf(flow).length === 0)
    throw refusal(`"${flow.name}" has no parameters, so every row of a spreadsheet would do the same.`);
}

const timesOrFolder = ({ trigger }: ScheduleRequest) =>
  trigger.kind === 'folder' ? truePath(trigger.folder) : [trigger.cron, trigger.zone];

/** Two schedules would take each other's files, or run one task twice. */
function refuseClash(schedule: Schedule, others: readonly Schedule[]): void {
  const targetOf = ({ flow, trigger, values }: Schedule) =>
    trigger.kind === 'folder'
      ? truePath(trigger.folder)
      : [truePath(flow), trigger.cron, trigger.zone, trigger.data, values];
  const other = others.find((each) => isDeepStrictEqual(targetOf(each), targetOf(schedule)));
  if (!other) return;
  const does = other.trigger.kind === 'folder' ? 'watches this folder' : 'runs at these times';
  throw refusal(`A schedule of "${other.name}" already ${does} (${other.id}).`);
}

/** Adds a schedule, or with `id` replaces one. It agrees to `consent`, or else to all that the flow does now. */
export async function saveSchedule(
  home: string,
  request: ScheduleRequest,
  { id, consent }: { readonly id?: string; readonly consent?: string[] } = {},
): Promise<Schedule> {
  const loaded = await flowOf(home, request);
  await refuseUnrunnable(loaded, request);
  const old = id === undefined ? undefined : await scheduleWithId(home, id);
  const now = new Date().toISOString();
  const isSameTrigger = old !== undefined && isDeepStrictEqual(timesOrFolder(old), timesOrFolder(request));
  const schedule: Schedule = {
    id: id ?? randomBytes(4).toString('hex'),
    name: loaded.flow.name,
    ...request,
    consent: consent ?? (await permissionsOf(home, loaded)),
    plannedFrom: old && isSameTrigger ? old.plannedFrom : now,
    resumedAt: old?.resumedAt ?? now,
    paused: old?.paused,
  };
  await updateSchedules(home, (all) => {
    const others = all.filter((other) => other.id !== id);
    if (others.length >= MAX_SCHEDULES) throw refusal(`A library may have ${MAX_SCHEDULES} schedules at most.`);
    refuseClash(schedule, others);
    return old ? all.map((other) => (other.id === id ? schedule : other)) : [...all, schedule];
  });
  if (old && !isSameTrigger) await returnFiles(old);
  return schedule;
}

/** A share that cannot be reached keeps them in "in progress". */
async function returnFiles({ id, trigger }: Schedule): Promise<void> {
  if (trigger.kind === 'folder') await returnTakenFiles(id, trigger.folder).catch(() => undefined);
}

/** Its runs stay, and so does the record of the rows that were posted. */
export async function removeSchedule(home: string, id: string): Promise<Schedule> {
  const schedule = await scheduleWithId(home, id);
  await updateSchedules(home, (all) => all.filter((other) => other.id !== id));
  await rm(logFile(home, id), { force: true });
  await returnFiles(schedule);
  return schedule;
}

/** `agreed` are the new permissions that the person was shown. */
export async function resumeSchedule(home: string, id: string, agreed: readonly string[]): Promise<void> {
  const { consent, paused, resumedAt } = await scheduleWithId(home, id);
  await changeSchedule(home, id, {
    paused: undefined,
    consent: [...new Set([...consent, ...agreed])],
    resumedAt: paused ? new Date().toISOString() : resumedAt,
  });
}

/** A flow that is renamed in the library keeps its schedules. */
export async function followRename(home: string, from: string, to: string, name: string): Promise<void> {
  if (!(await readSchedules(home).catch(() => [])).some(({ flow }) => flow === from)) return;
  await updateSchedules(home, (all) =>
    all.map((schedule) => (schedule.flow === from ? { ...schedule, flow: to, name } : schedule)),
  );
}
