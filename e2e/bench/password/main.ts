// Plants two secrets, uses every feature with them, and searches all that Reprise wrote, printed or sent.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repairing, plan, planned, scriptedServer } from '../../../app/assist/testing/scripted-server.ts';
import { updateSettings } from '../../../app/library/settings.ts';
import { startEngine } from '../../../app/workers/engine.ts';
import { launchApp, putFlow } from '../../app/app.ts';
import { beginRun, openTile, runEnds } from '../../app/moves.ts';
import { connect } from '../../assist/client.ts';
import { startDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { recordFlow, reprise } from '../../support/reprise.ts';
import { demonstrate, TASK } from '../../support/task.ts';
import { Search } from './search.ts';

/** The PIN goes into a masked field. The token goes into one that shows it. */
const SECRETS = { pin: TASK.pin, token: 'Walnut93Harbour' };
const HEAD = `window: Order Desk
defaults: { timeout: 3s }
params: [{ name: customer, default: Acme }, { name: pin, secret: true }, { name: token, secret: true }]
steps:
  - Type \${customer} into the "Customer" field
  - Type \${token} into the "Reference" field
  - Type \${pin} into the "PIN" field
  - Type 5 into the "Quantity" field
`;
const FLOWS = {
  Passes: `${HEAD}  - { do: Press the "Submit" button, expect: page shows Order saved, timeout: 30s }\n`,
  Halts: `${HEAD}  - Press the "Hand over" button\n`,
  Unwritten: `${HEAD}  - wrap it as a gift\n`,
};

const desktop = await startDesktop();
const server = await scriptedServer();
const engine = startEngine({ env: desktop.env });
const search = new Search(engine, Object.values(SECRETS));
const outputs = join(desktop.folder, 'outputs');
const out = (name: string) => join(outputs, name);
const fileOf = (name: string) => join(desktop.home, 'flows', `${name}.flow.yaml`);
const given = Object.entries(SECRETS).flatMap(([name, value]) => ['--var', `${name}=${value}`]);

async function onForm<T>(work: (form) => Promise<T>): Promise<T> {
  const form = await launchForm(desktop, 'tk');
  return work(form).finally(() => form.close());
}

async function command(...args: string[]) {
  const { stdout, stderr, code } = await reprise(args, { desktop, env: { REPRISE_DEBUG: '1' } });
  if (code === 2) throw new Error(`reprise ${args[0]} was refused. ${stderr}`);
  await search.bytes(`what ${args[0]} printed`, Buffer.from(stdout + stderr));
}

async function throughTheCommand() {
  await onForm((form) => recordFlow(desktop, form.title, fileOf('Recorded'), () => demonstrate(form)));
  await onForm(() => command('run', fileOf('Recorded'), '--var', `pin=${SECRETS.pin}`, '--json'));
  for (const ending of ['yaml', 'html', 'docx'])
    await command('export', fileOf('Recorded'), '--out', out(`flow.${ending}`));
  const rows = join(desktop.folder, 'rows.csv');
  writeFileSync(
    rows,
    `Customer,Pin,Token\n${['Acme', 'Nobody'].map((name) => `${name},${SECRETS.pin},${SECRETS.token}\n`).join('')}`,
  );
  await onForm(() => command('run', fileOf('Passes'), '--data', rows, '--results', out('results.xlsx')));

  const trace = out('halt.trace.zip');
  await onForm(async () => {
    await command('run', fileOf('Halts'), ...given, '--trace', trace, '--junit', out('junit.xml'), '--json');
    await command('show', trace);
    await command('report', trace, '--out', out('report.html'));
    server.script.push(({ numberOf }) => repairing({ element: numberOf('Gift wrap') }));
    await command('repair', trace, ...given, '--yes');
  });
  server.script.push(({ numberOf }) => plan(planned('click', numberOf('Gift wrap'))));
  await onForm(() => command('author', fileOf('Unwritten'), ...given, '--yes'));
  if (server.requests.length !== 2) throw new Error(`The scripted server had ${server.requests.length} questions.`);
  for (const { body } of server.requests) await search.bytes('a prompt', Buffer.from(JSON.stringify(body)));
}

async function throughMcp() {
  const { client, call } = await connect(desktop, ['--allow', 'act,secrets']);
  const answer = await onForm(() => call('start_workflow', { name: 'Passes', params: SECRETS }));
  await client.close();
  if (answer.status !== 'passed') throw new Error(JSON.stringify(answer));
  await search.bytes("the MCP server's answer", Buffer.from(JSON.stringify(answer)));
}

async function throughTheApp() {
  const app = await launchApp(desktop);
  await openTile(app, 'Passes');
  await onForm(async () => {
    await app.click(app.button('Run'));
    await app.fill(app.dialog.getByLabel('Pin'), SECRETS.pin);
    await app.fill(app.dialog.getByLabel('Token'), SECRETS.token);
    await beginRun(app, () => app.press('Return'));
    await runEnds(app, 'Passed');
  });
  await app.close();
}

try {
  mkdirSync(outputs);
  for (const [name, text] of Object.entries(FLOWS)) await putFlow(desktop.home, name, `name: ${name}\n${text}`);
  await updateSettings(desktop.home, { model: server.settingsFor('openai') });
  for (const use of [throughTheCommand, throughMcp, throughTheApp]) await use();
  for (const folder of [desktop.home, outputs]) await search.folder(folder);
  console.table({ searched: search.counts });
  process.exitCode = Number(search.counts.leaks > 0);

  // The search must be able to find one: the form shows the token until it is sent.
  await onForm(async () => {
    await reprise(['run', fileOf('Unwritten'), ...given, '--rehearse'], { desktop });
    await desktop.screenshot(out('screen.png'));
  });
  const control = new Search(engine, [SECRETS.token]);
  await control.bytes('a screenshot that Reprise did not take, as it should be', readFileSync(out('screen.png')));
  if (control.counts.leaks === 0) throw new Error('The search missed a secret in plain view.');
} finally {
  server.close();
  await engine.close();
  await desktop.close();
}
