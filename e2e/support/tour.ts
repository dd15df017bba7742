// What `npm start` shows where there is no display: the practice task, recorded once and replayed.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../app/desktop/errors.ts';
import { readFlow } from '../../app/flow/read.ts';
import { startDesktop } from './desktop.ts';
import type { TestDesktop } from './desktop.ts';
import { DRIFT, launchForm } from './form.ts';
import { recordFlow, reprise } from './reprise.ts';
import { score } from './score.ts';
import { demonstrate, TASK } from './task.ts';

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** Gives the flow's secret parameters. */
async function record(desktop: TestDesktop, file: string) {
  console.log('\nRecording: a script enters one order in Order Desk.\n');
  const form = await launchForm(desktop, 'electron');
  const { code, stdout, stderr } = await recordFlow(desktop, form.title, file, () => demonstrate(form, 'clerk'));
  await form.close();
  if (code !== 0) throw new Error(`The recording failed.\n${stderr}${stdout}`);
  const text = await readFile(file, 'utf8');
  console.log(
    text
      .replace(/^pictures:[^]*/m, '')
      .trimEnd()
      .replace(/^(?=.)/gm, '  '),
  );
  return readFlow(text).flow?.params.filter(({ secret }) => secret) ?? [];
}

async function tour(desktop: TestDesktop): Promise<boolean> {
  const file = join(desktop.folder, 'order.flow.yaml');
  const secretParams = await record(desktop, file);

  console.log('\nReplaying: the window has moved, its fields and rows are shuffled, and its colour has changed.\n');
  const form = await launchForm(desktop, 'electron', { ...DRIFT, seed: 2, delay: 600 });
  const secrets = secretParams.flatMap(({ name }) => ['--var', `${name}=${TASK.pin}`]);
  const { json: run } = await reprise(['run', file, '--json', ...secrets], { desktop });
  if (!run.steps) throw new Error(`The replay did not start.\n${JSON.stringify(run)}`);
  for (const { status, intent, reason } of run.steps)
    console.log(`  ${status.padEnd(9)} ${intent}${reason ? `: ${reason}` : ''}`);

  const { verdict, reason } = score(form, TASK, run.status);
  console.log(`\nThe replay took ${seconds(run.durationMs)}, with ${run.modelCalls} model calls.`);
  console.log(`Verdict, from Order Desk's own record: ${verdict} (${reason}).`);
  return verdict === 'correct';
}

const desktop = await startDesktop();
try {
  process.exitCode = (await tour(desktop)) ? 0 : 1;
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  await desktop.close();
}
