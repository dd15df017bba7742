import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FLOW } from '../batch/testing/sample-batch.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { cronOf, timingOf } from '../values/timing.ts';
import { logFile, ScheduleLog } from './log.ts';
import { followRename, saveSchedule } from './manage.ts';
import { readSchedules, schedulesFile } from './schedule.ts';
import { systemZone, timesWords } from './times.ts';

function library(text = FLOW) {
  const home = scratchFolder();
  const flow = join(home, 'post.flow.yaml');
  writeFileSync(flow, text);
  const add = ({ values = {}, ...trigger } = {}) =>
    saveSchedule(home, {
      flow,
      values,
      source: {},
      workingFolder: home,
      trigger: trigger.folder
        ? { kind: 'folder', ...trigger }
        : { kind: 'time', cron: '30 7 * * *', zone: 'UTC', catchUpMinutes: 60, ...trigger },
    });
  return { home, flow, add };
}

describe('a new schedule', () => {
  it.each([
    [{ cron: '30 7 *' }, /not a cron expression\. It takes a minute/],
    [{ cron: '61 7 * * *' }, /not a cron expression.*61/],
    [{ cron: '0 0 30 2 *' }, /not a cron expression/],
    [{ zone: 'Berlin' }, /"Berlin" is not a time zone/],
    [{ folder: join(import.meta.dirname, 'no such folder') }, /no such file or folder/],
    [{ data: join(import.meta.dirname, 'no such file.csv') }, /no such file or folder/],
    [{ values: { custmer: 'A' } }, /Did you mean "customer"/],
  ])('is refused for %j', async (request, message) => {
    const { home, add } = library();
    await expect(add(request)).rejects.toMatchObject({ code: 'INVALID_ARGS', message: expect.stringMatching(message) });
    expect(await readSchedules(home)).toEqual([]);
  });

  it('keeps no secret, and waits for no person', async () => {
    const withPin = library(FLOW.replace('Press Tab', 'Type ${code} into the "PIN" field'));
    await expect(withPin.add({ values: { code: '4711' } })).rejects.toThrow(/^"code" may be a secret(?!.*4711)/);
    await expect(library(FLOW.replace('Press Tab', 'manual: Sign the form')).add()).rejects.toThrow(
      'waits for a person',
    );
  });

  it('is refused if it would double another', async () => {
    const { home, add } = library();
    await Promise.all([add(), add({ folder: home }), add({ cron: '0 8 * * *' })]);
    await expect(add()).rejects.toThrow('already runs at these times');
    await expect(add({ folder: home })).rejects.toThrow('already watches this folder');
    expect(await readSchedules(home)).toHaveLength(3);
  });

  it('follows its flow to a new name', async () => {
    const { home, flow, add } = library();
    await add();
    await followRename(home, flow, join(home, 'new.flow.yaml'), 'New');
    expect(await readSchedules(home)).toMatchObject([{ name: 'New', flow: join(home, 'new.flow.yaml') }]);
  });
});

describe('what is stored', () => {
  it.each([
    ['{"version": 2, "plans": []}', /saved by a newer Reprise/],
    ['{"version": 1, "schedules": [{"id": "a"}]}', /damaged: "schedules\.0\.flow"/],
    ['{"version": 1, "sched', /damaged: it is not JSON/],
  ])('is refused and left unchanged when it is %s', async (text, message) => {
    const { home, add } = library();
    writeFileSync(schedulesFile(home), text);
    await expect(add()).rejects.toThrow(message);
    expect(readFileSync(schedulesFile(home), 'utf8')).toBe(text);
  });

  it("keeps a history's latest thousand entries", async () => {
    const home = scratchFolder();
    const entry = (index) => ({ key: String(index), at: new Date(index).toISOString(), status: 'passed' });
    await (await ScheduleLog.read(home, 'a')).write(entry(0));
    writeFileSync(
      logFile(home, 'a'),
      Array.from({ length: 2999 }, (_, index) => `${JSON.stringify(entry(index + 1))}\n`).join(''),
      { flag: 'a' },
    );
    await (await ScheduleLog.read(home, 'a')).write(entry(3000));
    const { entries } = await ScheduleLog.read(home, 'a');
    expect([entries[0].key, entries.at(-1).key]).toEqual(['2000', '3000']);
  });
});

it.each([
  ['30 7 * * 1-5', 'Every weekday at 07:30'],
  ['5 18 * * *', 'Every day at 18:05'],
  ['0 9 * * 0', 'Every Sunday at 09:00'],
  ['0 17 L * *', 'On the last day of every month at 17:00'],
  ['0 8 15 * *', 'On day 15 of every month at 08:00'],
  ['*/15 * * * *', 'Every 15 minutes'],
  ['0 * * * *', 'Every hour'],
])('says %s as "%s", and makes it from those words', (cron, words) => {
  expect([timesWords({ cron, zone: systemZone() }), cronOf(timingOf(cron))]).toEqual([words, cron]);
});
