import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { startRemoteSession, TITLE as VIEWER } from '../../remote/session.ts';
import { onDesktop } from '../../support/desktop.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { recordFlow, reprise } from '../../support/reprise.ts';
import type { Verdict } from '../../support/score.ts';
import { until } from '../../support/until.ts';
import { otherValuesFor, verdictOf } from './task.ts';
import type { Opened, Task } from './task.ts';

export const WAYS = {
  moved: { scale: 1, corner: [430, 170], values: 0 },
  'other values': { scale: 1, corner: [60, 50], values: 1 },
  '125%': { scale: 1.25, corner: [60, 50], values: 0 },
} as const;

export type Way = keyof typeof WAYS;
export interface Replay {
  way: Way;
  verdict: Verdict;
  reason: string;
}

/** A program may store its data a moment after it has answered. */
const STORES_MS = 1500;

const windowOf = (task: Task) => (task.isRemote ? VIEWER : task.window);

/** Opens the program on a new desktop. A screenshot is kept as the work leaves it. */
function withProgram<T>(
  task: Task,
  { scale, corner }: (typeof WAYS)[Way],
  screenshot: string,
  work: (desktop: TestDesktop, opened: Opened) => Promise<T>,
): Promise<T> {
  return onDesktop(async (desktop) => {
    const session = task.isRemote ? await startRemoteSession(desktop, { protocol: 'rdp' }) : undefined;
    let opened: Opened | undefined;
    try {
      opened = await task.open(session?.remote ?? desktop, scale, desktop);
      const window = String(await desktop.waitForWindow(windowOf(task)));
      await desktop.run('xdotool', ['windowmove', window, ...corner.map(String), 'windowactivate', '--sync', window]);
      return await work(desktop, opened);
    } finally {
      await desktop.screenshot(screenshot);
      await opened?.close();
      await session?.close();
    }
  });
}

async function storedBy(opened: Opened, wanted: unknown[], waitMs = STORES_MS): Promise<unknown[]> {
  const isDone = async () => isDeepStrictEqual(await opened.stored(), wanted);
  await until('the program to store', isDone, waitMs).catch(() => undefined);
  return opened.stored();
}

/** Shows the task, to the recorder if a flow is asked for. Throws if the program did not store what was meant. */
export function demonstrate(task: Task, stem: string, isRecorded = true): Promise<{ flags?: unknown[] }> {
  return withProgram(task, WAYS['other values'], `${stem}.shown.png`, async (desktop, opened) => {
    const [values] = task.values;
    async function show() {
      await task.show(opened.user, values);
      const stored = await storedBy(opened, task.wanted(values), 8000);
      if (!isDeepStrictEqual(stored, task.wanted(values)))
        throw new Error(`The demonstration stored ${JSON.stringify(stored)}.`);
      await sleep(700);
    }
    if (!isRecorded) return show().then(() => ({}));
    return (await recordFlow(desktop, windowOf(task), `${stem}.flow.yaml`, show)).json;
  });
}

export async function replay(task: Task, stem: string, way: Way): Promise<Replay> {
  const { params = [] } = parse(await readFile(`${stem}.flow.yaml`, 'utf8'), { schema: 'failsafe' });
  const { vars, missing } = WAYS[way].values === 1 ? otherValuesFor(task, params) : { vars: [], missing: [] };
  if (missing.length > 0) return { way, verdict: 'halted', reason: `No parameter holds ${missing.join(', ')}.` };
  const name = `${stem}.${way.replace(/\W/g, '')}`;
  return withProgram(task, WAYS[way], `${name}.png`, async (desktop, opened) => {
    const options = [...vars.flatMap((given) => ['--var', given]), '--trace', `${name}.trace.zip`, '--json'];
    const { json } = await reprise(['run', `${stem}.flow.yaml`, ...options], { desktop });
    const wanted = task.wanted(task.values[WAYS[way].values]);
    const stored = await storedBy(opened, wanted);
    const verdict = verdictOf(json.status, stored, wanted);
    const stop = json.steps?.find(({ status }) => !['passed', 'skipped'].includes(status));
    const said = stop ? `${stop.intent}: ${stop.reason}` : (json.error?.message ?? json.status);
    return { way, verdict, reason: verdict === 'wrong' ? `${said}. It stored ${JSON.stringify(stored)}` : said };
  });
}

export const stemOf = (folder: string, { program, name }: Task) => join(folder, `${program}-${name}`);
