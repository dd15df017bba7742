import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { authorFlow } from '../../../app/assist/author.ts';
import { openModel } from '../../../app/assist/model/model.ts';
import { packageOf } from '../../../app/assist/repair/package.ts';
import { Repairer } from '../../../app/assist/repair/propose.ts';
import { tryRepair } from '../../../app/assist/repair/trial.ts';
import { scriptedServer } from '../../../app/assist/testing/scripted-server.ts';
import { loadFlowFile } from '../../../app/library/flows/flow-file.ts';
import { runFlow } from '../../../app/library/runs/run-flow.ts';
import { updateSettings } from '../../../app/library/settings.ts';
import { startEngine } from '../../../app/workers/engine.ts';
import { authoring, IN_PLAIN_WORDS, launchInvoice, SAVED } from '../../assist/invoice.ts';
import { startDesktop } from '../../support/desktop.ts';
import { BREAKAGES } from './breakages.ts';

const RIGHT_ACTIONS = /^(ready|typed (supplier|quantity|reference)|clicked (urgent|open2|submit)|)$/;

const desktop = await startDesktop();
desktop.adopt();
const { home } = desktop;
const engine = startEngine({ env: desktop.env });

async function inForm(change, work) {
  const form = await launchInvoice(desktop, change);
  try {
    return { ...(await work()), record: form.record(), orders: form.saved() };
  } finally {
    await form.close();
  }
}

/** The scripted server only supplies a flow with pictures. It is gone before the first breakage. */
async function workingFlow() {
  const [server, file] = [await scriptedServer(), join(desktop.folder, 'working.flow.yaml')];
  server.script.push(...authoring());
  await updateSettings(home, { model: server.settingsFor('openai') });
  await writeFile(file, IN_PLAIN_WORDS.replace('3s', '1s'));
  const model = await openModel(home, { get: async () => undefined });
  const consent = { send: async () => true, play: async () => true };
  const { result } = await inForm('', () => authorFlow(engine, file, { home, model, consent }));
  server.close();
  if (result.status !== 'passed') throw new Error(result.reason);
  return readFile(file, 'utf8');
}

/** Every proposal is approved unseen, so a wrong one would be played. */
async function runAndRepair(file) {
  const { result, trace } = await runFlow(engine, await loadFlowFile(file), { home });
  if (result.status === 'passed') return { verdict: 'not broken' };
  try {
    const pack = await packageOf(engine, trace);
    const proposal = await (await Repairer.of(engine, pack)).byRule();
    if (!proposal) return { verdict: 'refused', detail: 'no plain successor' };
    const tried = await tryRepair(engine, trace, pack, proposal, { home });
    return {
      verdict: tried.saved ? 'saved' : 'trial failed',
      detail: tried.result.reason ?? proposal.drafts[0].sentence,
    };
  } catch (error) {
    if (error.code !== 'NOT_ALLOWED') throw error;
    return { verdict: 'refused', detail: error.message };
  }
}

const isWrong = ({ record, orders }) =>
  orders.length > 1 || record.some((line) => line !== SAVED && !RIGHT_ACTIONS.test(line));

async function judge({ change, hopeless }, file) {
  const first = await inForm(change, () => runAndRepair(file));
  if (isWrong(first) || (hopeless && first.verdict !== 'refused')) return { ...first, verdict: 'wrong' };
  if (first.verdict !== 'saved') return first;
  const next = await inForm(change, async () => runFlow(engine, await loadFlowFile(file), { home }));
  const works = next.result.status === 'passed' && next.orders.length === 1;
  return { ...first, verdict: isWrong(next) ? 'wrong' : works ? 'repaired' : 'next run halted' };
}

try {
  const text = await workingFlow();
  const counts = {};
  const only = process.argv.slice(2).map(Number);
  for (const [index, breakage] of BREAKAGES.entries()) {
    if (only.length > 0 && !only.includes(index + 1)) continue;
    const file = join(desktop.folder, `${index}.flow.yaml`);
    await writeFile(file, text);
    const { verdict, detail = '' } = await judge(breakage, file);
    const key = `${breakage.hopeless ? 'no right repair' : 'repairable'}, ${verdict}`;
    counts[key] = (counts[key] ?? 0) + 1;
    console.log(`${index + 1}. ${breakage.name}: ${verdict}. ${detail}`);
    if (verdict === 'wrong') process.exitCode = 1;
  }
  console.table(counts);
} finally {
  await engine.close();
  await desktop.close();
}
