import { join } from 'node:path';
import { History } from '../../../app/library/runs/history.ts';
import { launchApp, soon } from '../../app/app.ts';
import type { App } from '../../app/app.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { startReprise } from '../../support/reprise.ts';
import { until } from '../../support/until.ts';
import { familyOf, isRunning, workerOf } from '../../support/usage.ts';

export const FLOW_ID = 'Post order';

export interface Started {
  readonly pid: number;
  /** The status, and what the person is told. */
  readonly ended: Promise<{ status: string; message: string }>;
  worker(name: string): Promise<number | undefined>;
}

/** A way to run the library's flow. */
export interface Door {
  start(): Promise<Started>;
  close(): Promise<unknown>;
}

export const flowFile = ({ home }: TestDesktop) => join(home, 'flows', `${FLOW_ID}.flow.yaml`);
const latestRun = async (desktop: TestDesktop) => (await History.of(desktop.home, flowFile(desktop)).list(1))[0];

export function commandDoor(desktop: TestDesktop, flags: readonly string[] = []): Door {
  async function start(): Promise<Started> {
    const before = await latestRun(desktop);
    const { child, ended } = startReprise(['run', flowFile(desktop), '--json', ...flags], { desktop });
    return {
      pid: child.pid,
      worker: async (name) => familyOf(child.pid).find((pid) => workerOf(pid) === name),
      ended: ended.then(async ({ signal, stdout, stderr }) => {
        const run = await latestRun(desktop);
        // A killed command says nothing, so its history must.
        const killed = run?.id === before?.id ? { status: 'stopped', reason: '(The run had not begun.)' } : run;
        const { status, reason } = signal ? killed : JSON.parse(stdout);
        return { status, message: [...new Set([reason, stderr.trim()])].filter(Boolean).join(' ') };
      }),
    };
  }
  return { start, close: async () => undefined };
}

/** The app stays open from run to run, and is started again when it has been killed. */
export function appDoor(desktop: TestDesktop): Door {
  let app: App | undefined;

  async function showFlow() {
    app ??= await launchApp(desktop);
    await app.page.getByRole('navigation').getByRole('button', { name: 'Flows' }).click();
    await app.page.locator('.tile-open', { hasText: FLOW_ID }).click();
    await soon(app.button('Run')).toBeEnabled();
  }

  async function ending(pid: number) {
    const isActive = () => app.button('Stop').isVisible();
    await until('the run to end', async () => !isRunning(pid) || !(await isActive().catch(() => true)), 300_000);
    if (!isRunning(pid)) {
      app = undefined;
      await showFlow();
    }
    const notices = app.page.locator('main .banners .notice, .toast');
    await notices
      .first()
      .waitFor({ timeout: 10_000 })
      .catch(() => undefined);
    return (await notices.allInnerTexts()).join(' ').replace(/\s+/g, ' ');
  }

  async function start(): Promise<Started> {
    await showFlow();
    const { electron, button, dialog } = app;
    const { pid } = electron.process();
    const before = await latestRun(desktop);
    await button('Run').click();
    await button('Run', dialog).click();
    await button('Stop').waitFor();
    return {
      pid,
      worker: (name) =>
        electron.evaluate(
          ({ app }, name) => app.getAppMetrics().find((process) => process.name === `Reprise ${name}`)?.pid,
          name,
        ),
      ended: ending(pid).then(async (message) => {
        const run = await latestRun(desktop);
        return run?.id === before?.id
          ? { status: 'stopped', message: message || '(The run had not begun.)' }
          : { status: run.status, message };
      }),
    };
  }
  return { start, close: async () => app?.close() };
}
