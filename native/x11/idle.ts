import { readFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { Connection } from './connection.ts';

const POLL_MS = 2;

/** Returns once the process sleeps, and so has read the events sent to it. One that cannot be inspected counts as idle. */
export async function waitUntilIdle(x: Connection, pid: number, timeoutMs: number): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  let before: string | undefined;
  while (performance.now() < deadline) {
    // A process also sleeps while it awaits a reply, so it must sleep through a round trip of ours.
    x.sync();
    const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
    if (!status || /^State:\s+Z/m.test(status)) return;
    const sleeps = /^State:\s+S.*^voluntary_ctxt_switches:\s+(\d+)/ms.exec(status)?.[1];
    if (sleeps !== undefined && sleeps === before) return;
    before = sleeps;
    await delay(POLL_MS);
  }
}
