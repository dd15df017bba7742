import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ordersOf, writeOrders } from '../../batch/orders.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { reprise, startReprise } from '../../support/reprise.ts';
import { until } from '../../support/until.ts';
import { scoreRows } from '../batch/score-rows.ts';
import { onDesktop } from '../../support/desktop.ts';
import { damagedFiles, poorMessage } from './aftermath.ts';
import { appDoor, commandDoor } from './doors.ts';
import type { Door } from './doors.ts';
import { putTask, randoms, Tally, Trials } from './trials.ts';
import type { Plan } from './trials.ts';

const DISK_MEGABYTES = 48;
const ROW_MS = 1500;

/** Mounting needs root. */
async function withMount<T>(folder: string, how: readonly string[], work: () => Promise<T>): Promise<T> {
  execFileSync('mount', [...how, folder]);
  const unmount = () => execFileSync('umount', ['--lazy', folder]);
  process.on('exit', unmount);
  try {
    return await work();
  } finally {
    process.off('exit', unmount);
    unmount();
  }
}

/** Puts the library on a small disk of its own. */
function onSmallDisk(work: (desktop: TestDesktop, disk: { fill(): Promise<boolean>; free(): void }) => Promise<void>) {
  return onDesktop((desktop) => {
    const filler = join(desktop.home, 'filler');
    async function fill() {
      try {
        writeFileSync(filler, Buffer.alloc(DISK_MEGABYTES * 2 ** 20));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
      return true;
    }
    return withMount(desktop.home, ['-t', 'tmpfs', '-o', `size=${DISK_MEGABYTES}m`, 'tmpfs'], () =>
      work(desktop, { fill, free: () => rmSync(filler, { force: true }) }),
    );
  });
}

/** The disk with the library and the results fills up in each sitting. Then room is made, and the batch is resumed. */
function fullDuringBatch({ trials, seed }: Plan, tally: Tally) {
  return onSmallDisk(async (desktop, disk) => {
    const random = randoms(seed);
    const orders = ordersOf(4 * trials);
    const { flow, data } = writeOrders(desktop.folder, orders);
    const command = ['run', flow, '--data', data, '--results', join(desktop.home, 'results.csv'), '--resume', '--json'];
    const form = await launchForm(desktop, 'tk', { delay: 200 });
    for (let count = 0; count < trials; count++) {
      const before = form.events().length;
      const { child, ended } = startReprise(command, { desktop });
      await until('input', () => child.exitCode !== null || form.events().length > before, 300_000);
      await sleep(random() * ROW_MS);
      await disk.fill();
      const { status, reason, warnings = [] } = JSON.parse((await ended).stdout);
      disk.free();
      const message = [reason, ...warnings].join(' ');
      tally.add('a batch', 'halted', message, {
        damaged: await damagedFiles(desktop.home),
        unexplained: message.includes('the disk is full') ? poorMessage({ status, message }) : [message],
      });
    }
    scoreRows(form, orders, (await reprise(command, { desktop })).json.rows);
  });
}

export async function fullDisk(plan: Plan): Promise<void> {
  const tally = new Tally();
  for (const [name, openDoor, trials] of [
    ['the command', commandDoor, plan.trials],
    ['the app', appDoor, plan.trials / 2],
  ] as const) {
    await onSmallDisk(async (desktop, disk) => {
      await putTask(desktop);
      const door = openDoor(desktop);
      const runs = new Trials(desktop, door, tally, randoms(plan.seed));
      try {
        for (let count = 0; count < trials; count++) await runs.run(name, disk.fill, disk.free);
      } finally {
        await door.close();
      }
    });
  }
  await fullDuringBatch(plan, tally);
  tally.print();
}

/** With nowhere to journal a commit, nothing may be typed. */
export function readOnlyLibrary(): Promise<void> {
  return onDesktop(async (desktop) => {
    await putTask(desktop);
    const { data } = writeOrders(desktop.folder, ordersOf(2));
    const form = await launchForm(desktop, 'tk');
    const tally = new Tally();
    const doors: Record<string, Door> = {
      'the command': commandDoor(desktop),
      'a batch': commandDoor(desktop, ['--data', data]),
      'the app': appDoor(desktop),
    };
    await withMount(desktop.home, ['--bind', '-o', 'ro', desktop.home], async () => {
      for (const [name, door] of Object.entries(doors)) {
        const outcome = await (await door.start()).ended.finally(door.close);
        const { message } = outcome;
        tally.add(name, form.events().length > 1 ? 'wrong' : 'halted', message, {
          unexplained: message.includes('read-only') ? poorMessage(outcome) : [message],
        });
      }
    });
    tally.print();
  });
}
