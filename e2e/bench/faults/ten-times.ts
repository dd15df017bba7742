import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchApp, putFlow } from '../../app/app.ts';
import { flowOf } from '../../player/playing.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { startReprise } from '../../support/reprise.ts';
import { score } from '../../support/score.ts';
import { familyOf, usageOf } from '../../support/usage.ts';
import { onDesktop } from '../../support/desktop.ts';
import { FLOW_ID, flowFile } from './doors.ts';
import { ORDER, putTask } from './trials.ts';

const SAMPLE_EVERY_MS = 100;
const FIELDS = ['Customer', 'Quantity', 'Reference'];

/** What a process and its family spend on the work, and the most memory that they hold during it. */
async function costOf(pid: number, work: Promise<unknown>) {
  const spent = () => familyOf(pid).map((member) => [member, usageOf([member]).cpuMs] as const);
  const sum = (times: Map<number, number>) => [...times.values()].reduce((a, b) => a + b, 0);
  const [start, times] = [performance.now(), new Map(spent())];
  const before = sum(times);
  let [isOver, peak] = [false, 0];
  while (!isOver) {
    isOver = await Promise.race([work.then(() => true), sleep(SAMPLE_EVERY_MS, false)]);
    for (const [member, cpuMs] of spent()) times.set(member, Math.max(cpuMs, times.get(member) ?? 0));
    peak = Math.max(peak, usageOf(familyOf(pid)).megabytes);
  }
  return { ms: Math.round(performance.now() - start), cpuMs: sum(times) - before, peakMB: Math.round(peak) };
}

async function command(desktop: TestDesktop, ...args: string[]) {
  const { child, ended } = startReprise([...args, '--json'], { desktop });
  const cost = await costOf(child.pid, ended);
  const { code, stdout, stderr } = await ended;
  if (code !== 0) throw new Error(`reprise ${args[0]} ended with ${code}. ${stderr}${stdout.slice(0, 500)}`);
  return { cost, json: JSON.parse(stdout) };
}

const megabytesOf = (file: string) => Number((statSync(file).size / 2 ** 20).toFixed(1));

async function inTheApp(desktop: TestDesktop) {
  const { electron, page, button, cards, close } = await launchApp(desktop);
  const opening = (click: Promise<void>, shown: Promise<void>) =>
    costOf(
      electron.process().pid,
      Promise.all([click, shown]).then(() => page.evaluate(() => new Promise((idle) => requestIdleCallback(idle)))),
    );
  try {
    const tile = page.locator('.tile-open', { hasText: 'Test' });
    await tile.waitFor();
    return {
      flow: await opening(tile.click(), cards.first().waitFor()),
      run: await opening(button('See the run').click(), page.getByText(/^Passed: /).waitFor()),
    };
  } finally {
    await close();
  }
}

export async function longFlow(): Promise<void> {
  const results = {};
  for (const count of [50, 500]) {
    await onDesktop(async (desktop) => {
      const values = Array.from({ length: count }, (_, index) => String(7000 + index));
      const steps = values.map((value, index) => `Type ${value} into the "${FIELDS[index % 3]}" field`);
      await putFlow(desktop.home, FLOW_ID, flowOf('Order Desk', steps));
      const form = await launchForm(desktop, 'tk');
      results[`lint, ${count}`] = (await command(desktop, 'lint', flowFile(desktop))).cost;
      const { cost, json } = await command(desktop, 'run', flowFile(desktop));
      const typed = new Set(form.events('typed').map(({ field, value }) => `${field} ${value}`));
      if (!values.every((value, index) => typed.has(`${FIELDS[index % 3].toLowerCase()} ${value}`)))
        throw new Error('The form did not get every value.');
      results[`run, ${count}`] = { ...cost, fileMB: megabytesOf(json.trace) };
      const page = join(desktop.folder, 'report.html');
      results[`report, ${count}`] = {
        ...(await command(desktop, 'report', json.trace, '--out', page)).cost,
        fileMB: megabytesOf(page),
      };
      for (const [what, opening] of Object.entries(await inTheApp(desktop)))
        results[`the app opens the ${what}, ${count}`] = opening;
    });
  }
  console.table(results);
}

/** At 200% the form has four times the pixels. At 100% only the screen around it has. */
export async function largeScreen(): Promise<void> {
  const results = {};
  for (const [width, height, scale] of [
    [1920, 1080, 1],
    [3840, 2160, 1],
    [3840, 2160, 2],
  ]) {
    await onDesktop(
      async (desktop) => {
        await putTask(desktop);
        const form = await launchForm(desktop, 'tk', { scale, delay: 300 });
        const { cost, json } = await command(desktop, 'run', flowFile(desktop));
        results[`${width}×${height} at ${100 * scale}%`] = {
          ...cost,
          traceMB: megabytesOf(json.trace),
          verdict: score(form, ORDER, json.status).verdict,
        };
      },
      { width, height },
    );
  }
  console.table(results);
}
