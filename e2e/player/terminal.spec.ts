import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readFlow } from '../../app/flow/read.ts';
import { person } from '../support/person.ts';
import { recordFlow } from '../support/reprise.ts';
import { until } from '../support/until.ts';
import { expect, flowOf, test } from './playing.ts';

const FORM = fileURLToPath(new URL('../support/forms/terminal-form.js', import.meta.url));
const GREEN = ['-fa', 'DejaVu Sans Mono', '-fs', '11', '-bg', 'black', '-fg', 'green'];
const POST = 'do: Press Enter\ncommit: true\nexpect: page shows Shipment posted';

async function openForm(desktop, args, look = GREEN) {
  const log = join(desktop.folder, `${args.join('-')}.log`);
  const running = desktop.start('xterm', ['-T', 'Shipments', ...look, '-e', process.execPath, FORM, log, ...args]);
  const window = await desktop.waitForWindow('Shipments');
  await until('the form to be drawn', async () => {
    const colours = await desktop.run('import', ['-silent', '-window', String(window), '-format', '%k', 'info:']);
    return Number(colours) > 8;
  });
  return { close: () => running.stop(), posted: () => (existsSync(log) ? readFileSync(log, 'utf8').trim() : '') };
}

test('a form in a terminal is recorded with Enter as its commit, and replays over old text', async ({
  desktop,
  player,
}) => {
  const shown = await openForm(desktop, ['underline', 'append']);
  const out = join(desktop.folder, 'release.flow.yaml');
  await recordFlow(desktop, 'Shipments', out, async () => {
    const user = person(desktop);
    await user.type('Maersk');
    await user.press('Tab');
    await user.type('310.5');
    await user.press('Return');
    await until('the shipment to be posted', shown.posted);
  });
  await shown.close();
  const source = readFileSync(out, 'utf8');
  expect(readFlow(source).flow.steps).toMatchObject([
    { intent: 'Type ${carrier} into the "Carrier" field' },
    { intent: 'Type ${weight} into the "Weight" field' },
    { intent: 'Press Enter', commit: true, expect: { condition: { text: 'Shipment posted' } } },
  ]);

  const form = await openForm(desktop, ['underline', 'append', '88']);
  expect([(await player.run(source)).outcome, form.posted()]).toEqual(['passed', 'Maersk|310.5|']);
});

for (const [style, look] of [
  ['inverse', GREEN],
  ['plain', ['-fa', 'Liberation Mono', '-fs', '12', '-bc']],
]) {
  test(`${style} fields of a terminal are filled in any order, and a hidden one too`, async ({ desktop, player }) => {
    const form = await openForm(desktop, [style, 'overtype', 'UNSET'], look);
    const steps = [
      'Type ${code} into the "Gate code" field',
      'Type 96 into the "Weight" field',
      'Type DB Cargo into the "Carrier" field',
      'Remember the "Depot" as depot',
      POST,
    ];
    const header = 'params: [{ name: code, secret: true }]';
    const source = flowOf('Shipments', steps, header);
    const { outcome, outputs } = await player.run(source, { values: { code: '4471' } });
    expect([outcome, outputs, form.posted()]).toEqual(['passed', { depot: 'Harwich' }, 'DB Cargo|96|4471']);
  });
}

test('nothing is typed into a terminal where the cursor cannot go, or that would overflow', async ({
  desktop,
  player,
}) => {
  const form = await openForm(desktop, ['underline', 'overtype']);
  const outcomeOf = async (step) => (await player.run(flowOf('Shipments', [step]))).outcome;
  expect(await outcomeOf('Type Dover into the "Depot" field')).toMatch(/^blocked: The terminal's cursor could not/);
  expect(await outcomeOf('Type Hapag Lloyd AG into the "Carrier" field')).toMatch(/^blocked: .* the 12 characters/);
  expect([await outcomeOf(POST), form.posted()]).toEqual([
    'passed',
    expect.stringMatching(/^(stray "\\u001b\[[AB]"\n)*\|\|$/),
  ]);
});
