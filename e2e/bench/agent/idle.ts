import { setTimeout as sleep } from 'node:timers/promises';
import { launchApp } from '../../app/app.ts';
import { csvOf, inboxOn, startAgent } from '../../agent/inbox.ts';
import { ordersOf, writeOrders } from '../../batch/orders.ts';
import { onDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { reprise } from '../../support/reprise.ts';
import { until } from '../../support/until.ts';
import { commandOf, familyOf, usageOf } from '../../support/usage.ts';

const FRONT_DOORS = {
  command: async (desktop) => (await startAgent(desktop)).child.pid,
  async 'app in the tray'(desktop) {
    const { electron } = await launchApp(desktop, { args: ['--in-tray'] });
    return electron.process().pid;
  },
};

/** With ten schedules: after a batch, and then while a file waits for its program. */
export async function idle(seconds: number) {
  const measured = Object.entries(FRONT_DOORS).map(([name, start]) =>
    onDesktop(async (desktop) => {
      const form = await launchForm(desktop, 'tk');
      const { folder, drop, namesIn } = inboxOn(desktop);
      const { flow, data } = writeOrders(desktop.folder, ordersOf(1));
      await reprise(['schedule', 'add', flow, '--watch', folder], { desktop });
      for (let day = 1; day <= 9; day++)
        await reprise(['schedule', 'add', flow, '--cron', `0 3 ${day} 7 *`, '--data', data], { desktop });
      const pid = await start(desktop);

      async function measure(state: string) {
        await sleep(30_000);
        const before = usageOf(familyOf(pid));
        await sleep(seconds * 1000);
        const family = familyOf(pid);
        const { cpuMs, megabytes } = usageOf(family);
        const workers = family.filter((each) => /worker\.js|node\.mojom\.NodeService/.test(commandOf(each))).length;
        return {
          name,
          state,
          percentOfCore: (cpuMs - before.cpuMs) / seconds / 10,
          pssMB: Math.round(megabytes),
          workers,
        };
      }
      drop('first.csv', csvOf(ordersOf(1)));
      await until('the batch', () => namesIn('done').length > 0, 180_000);
      const after = await measure('after a batch');
      await form.close();
      drop('second.csv', csvOf(ordersOf(2)));
      return [after, await measure('waiting for the program')];
    }),
  );
  console.table((await Promise.all(measured)).flat());
  process.exit();
}
