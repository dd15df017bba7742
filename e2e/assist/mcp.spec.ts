import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { centreOf } from '../../app/desktop/geometry.ts';
import { installedFile } from '../../app/desktop/installation.ts';
import { openTrace } from '../../app/trace/trace.ts';
import { launchForm } from '../support/form.ts';
import { expect, test } from '../support/test.ts';
import { until } from '../support/until.ts';
import { connect } from './client.ts';

const flowThat = (waits: string) => `name: Order
window: Order Desk
defaults: { timeout: 60s }
params: [{ name: customer }]
steps:
  - Type \${customer} into the "Customer" field
  - Type 5 into the "Quantity" field
  - Wait until page shows ${waits}
  - do: Press the "Submit" button
    expect: page shows Order saved
`;

test('a client finds a window, tests a selector, writes a flow, runs it and cancels a second run', async ({
  desktop,
}, info) => {
  const form = await launchForm(desktop, 'tk', { rows: 4 });
  const { client, call } = await connect(desktop, ['--allow', 'act,input,guessed']);
  const { windows } = await call('desktop', { action: 'list_windows' });
  const window = windows.find(({ title }) => title === 'Order Desk').id;
  const { matches } = await call('desktop', { action: 'find_elements', window, selector: '>> button[name=Submit]' });
  expect(matches).toHaveLength(1);
  const { image } = await call('window', { action: 'screenshot', window, grid: true });
  await writeFile(info.outputPath('grid.png'), Buffer.from(image.data, 'base64'));
  const { elements } = await call('vision', { action: 'layout', window });
  expect(elements).toContainEqual(expect.objectContaining({ role: 'field', label: 'Customer' }));

  expect(await call('workflow', { action: 'lint', yaml: flowThat('New order') })).toMatchObject({ valid: true });
  await call('workflow', { action: 'save', name: 'Order', yaml: flowThat('New order') });
  const told = [];
  const onprogress = ({ message }) => told.push(message);
  const run = await call('start_workflow', { name: 'Order', params: { customer: 'Acme' } }, { onprogress });
  expect(run).toMatchObject({ status: 'passed' });
  expect(told).toContain('started: Press the "Submit" button');
  expect(form.saved()).toMatchObject([{ customer: 'Acme', quantity: '5' }]);

  await call('workflow', { action: 'save', name: 'Order', yaml: flowThat('words that never come') });
  const { runId } = await call('start_workflow', { name: 'Order', params: { customer: 'Bolt' }, wait: false });
  await until('the second run to type', () => form.events('typed').some(({ value }) => value === 'Bolt'));
  expect((await call('input', { action: 'key', window, keys: 'Enter' })).error.code).toBe('BUSY');
  expect(await call('workflow', { action: 'cancel', runId })).toMatchObject({ status: 'stopped' });
  expect(form.saved()).toHaveLength(1);
  const { runs } = await call('workflow', { action: 'history', name: 'Order' });
  expect(runs.map(({ status }) => status)).toEqual(['stopped', 'passed']);

  const steps = [
    { intent: 'Wrap it', action: { type: 'Click', scope: 'window', selector: '>> check box[name=Gift wrap]' } },
  ];
  expect((await call('run_actions', { window, steps })).error).toBeUndefined();
  const flag = centreOf(await form.where('flag'));
  const click = await call('input', { action: 'click', ...flag });
  expect(click).toMatchObject({ status: 'passed', source: 'vision' });
  expect(openTrace(click.trace).model.result.steps).toMatchObject([{ source: 'vision' }]);
  await until('the click to arrive', () => form.events('clicked').at(-1).control === 'flag');
  expect(form.events('clicked').at(-2).control).toBe('giftWrap');
  expect((await call('input', { action: 'click', x: -5, y: 10 })).error.code).toBe('INVALID_ARGS');
  const moved = await call('window', { action: 'reposition', window, x: 40, y: 50 });
  expect(moved.window.box).toMatchObject({ x: 40, y: 50 });

  await writeFile(join(desktop.home, 'SAFE_STOP'), '');
  expect((await call('input', { action: 'type', window, text: 'hunter2' })).error.code).toBe('STOPPED');
  await client.close();
  const log = await readFile(join(desktop.home, 'logs', 'mcp.jsonl'), 'utf8');
  expect(log).toContain('"outcome":"STOPPED"');
  expect(log).not.toContain('hunter2');
});

test('a client starts a program, types into it, arranges it, uses the clipboard and ends it', async ({ desktop }) => {
  const { client, call } = await connect(desktop, ['--allow', 'act,input,clipboard,shell']);
  const record = join(desktop.folder, 'record.txt');
  const args = [installedFile('e2e/assist/invoice.tcl'), record, 'focus .supplier'];
  const { pid } = await call('app', { action: 'launch', command: 'wish', args });
  const window = 'Invoice Entry';
  await desktop.waitForWindow(window);
  expect((await call('input', { action: 'type', window, text: 'Acme' })).error).toBeUndefined();
  await until('the text to be read', async () =>
    (await call('vision', { action: 'ocr', window })).lines.some(({ text }) => text.includes('Acme')),
  );
  expect(await call('vision', { action: 'locate', window, step: 'Click "Open"' })).toMatchObject({
    status: 'ambiguous',
  });
  await call('window', { action: 'minimize', window });
  await until('it to be minimized', async () => (await call('app', { action: 'list_taskbar' })).windows[0].minimized);
  await call('clipboard', { action: 'write', text: 'Müller' });
  expect(await call('clipboard', { action: 'read' })).toMatchObject({ text: 'Müller' });
  expect((await call('app', { action: 'list_installed' })).apps).toBeInstanceOf(Array);
  expect((await call('system', { action: 'list_processes' })).processes).toContainEqual({ pid, name: 'wish' });
  await call('system', { action: 'kill_process', pid });
  await until('it to end', async () => (await call('desktop', { action: 'list_windows' })).windows.length === 0);
  await client.close();
});

test('what one call typed is read again before a later call commits it', async ({ desktop }) => {
  const script = join(desktop.folder, 'fares.tcl');
  await writeFile(
    script,
    `wm title . Fares; wm geometry . 500x200
    grid [label .l -text Fare] [entry .e -background white -textvariable fare] -padx 9 -pady 20
    grid [button .b -text Submit -command { puts $fare; flush stdout }] -columnspan 2
    bind .e <FocusOut> { set fare [string map {. {}} $fare] }`,
  );
  const { output } = desktop.start('wish', [script]);
  await desktop.waitForWindow('Fares');
  const { client, call } = await connect(desktop, ['--allow', 'act']);
  const run = (step) => call('run_actions', { window: 'Fares', steps: [step] });
  expect(await run('Type 72.5 into the "Fare" field')).toMatchObject({ status: 'passed' });
  expect(await run('Press the "Submit" button')).toMatchObject({ status: 'blocked', cause: 'changed' });
  expect(output.stdout).toBe('');
  await client.close();
});
