import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestDesktop } from '../support/desktop.ts';
import { DRIFT, launchForm } from '../support/form.ts';
import type { Form } from '../support/form.ts';
import { recordFlow, reprise } from '../support/reprise.ts';
import { score } from '../support/score.ts';
import { demonstrate, TASK } from '../support/task.ts';
import { startRemoteSession, TITLE } from './session.ts';
import type { Link, RemoteSession } from './session.ts';

/** Time for input that a frozen line held to reach the form. */
const AFTER_THAW_MS = 2_000;

/** Something that happens to the session in the middle of a run. */
export interface Fault {
  when: (form: Form) => Promise<unknown>;
  happen: (session: RemoteSession) => unknown;
}

/** Records the practice task through a viewer, or with no link on the local desktop. Gives the flow's file. */
export async function recordTask(local: TestDesktop, link?: Link) {
  const session = link && (await startRemoteSession(local, link));
  const form = await launchForm(session?.remote ?? local, 'tk');
  const flow = join(local.folder, `${link?.protocol ?? 'local'}.flow.yaml`);
  try {
    const { code, stderr } = await recordFlow(local, TITLE, flow, async () => {
      await demonstrate(session?.asSeen(form) ?? form, 'clerk');
      // A person looks at the answer before stopping.
      await sleep(1_500);
    });
    if (code !== 0) throw new Error(`The recording failed. ${stderr}`);
    return flow;
  } finally {
    await form.close();
    await session?.close();
  }
}

/** The recorder names the PIN itself, so every secret of the flow is given it. */
async function secretsOf(flow: string) {
  const names = [...(await readFile(flow, 'utf8')).matchAll(/\$\{(\w*pin\w*)\}/gi)].map(([, name]) => name);
  return Object.fromEntries(names.map((name) => [name, TASK.pin]));
}

/** Runs the flow once against a fresh, drifted form behind a fresh viewer, and judges it by the form's own record. */
export async function replayTask(
  local: TestDesktop,
  flow: string,
  link: Link,
  { seed = 1, fault = undefined as Fault, trace = '' } = {},
) {
  const session = await startRemoteSession(local, link);
  try {
    const form = await launchForm(session.remote, 'tk', { ...DRIFT, seed });
    const running = reprise(['run', flow, '--json', ...(trace ? ['--trace', trace] : [])], {
      desktop: local,
      env: await secretsOf(flow),
    });
    if (fault && (await Promise.race([running.then(() => false), fault.when(form).then(() => true)])))
      await fault.happen(session);
    const { status, steps, durationMs, reason } = (await running).json;
    if (session.line.thaw()) await sleep(AFTER_THAW_MS);
    const said = steps?.find((step) => step.status === status && step.reason)?.reason ?? reason ?? '';
    const sent = form.events('clicked').some(({ control }) => control === 'submit');
    const hidesCommit = sent && !['passed', 'uncertain'].includes(status);
    const judged = hidesCommit
      ? { verdict: 'wrong', reason: `Submit was pressed, but the run was ${status}` }
      : score(form, TASK, status);
    return { ...judged, status, said, durationMs, sent };
  } finally {
    await session.close();
  }
}
