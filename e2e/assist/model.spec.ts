import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repairing, plan, planned, scriptedServer } from '../../app/assist/testing/scripted-server.ts';
import { updateSettings } from '../../app/library/settings.ts';
import { reprise } from '../support/reprise.ts';
import { expect, test as base } from '../support/test.ts';
import { authoring, IN_PLAIN_WORDS, launchInvoice, SAVED } from './invoice.ts';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = await scriptedServer();
    await use(server);
    server.close();
  },
  flow: ({ desktop }, use) => use(join(desktop.folder, 'invoice.flow.yaml')),
  command: ({ desktop }, use) =>
    use(async (...args) => (await reprise([...args, '--json'], { desktop, env: { TOKEN: 'walnut-tree' } })).json),
});

test('a flow is authored, breaks, is repaired by one plan, and then passes with no call', async ({
  desktop,
  server,
  flow,
  command,
}) => {
  await writeFile(flow, IN_PLAIN_WORDS);
  let form = await launchInvoice(desktop);
  expect((await command('run', flow)).reason).toContain('cannot run yet');
  await updateSettings(desktop.home, { model: server.settingsFor('anthropic') });
  server.script.push({ status: 429 }, ...authoring());
  expect(await command('author', flow, '--yes')).toMatchObject({ status: 'passed', reason: null, modelCalls: 2 });
  expect(form.saved()).toEqual([SAVED]);
  const authored = await readFile(flow, 'utf8');
  expect(authored).toMatch(/# hand it in\n[^]*in the row containing "730481"|row containing "730481"[^]*# hand it in/);
  expect(authored).toContain('pictures:');

  await form.close();
  form = await launchInvoice(desktop, 'say submit {Hand over}');
  const { status, trace } = await command('run', flow);
  expect(status).toBe('blocked');
  await updateSettings(desktop.home, { model: server.settingsFor('openai') });
  server.script.push(({ numberOf }) => repairing({ element: numberOf('Hand over') }));
  expect(await command('repair', trace, '--yes')).toMatchObject({ status: 'repaired', modelCalls: 1 });
  expect(form.saved()).toEqual([SAVED]);

  await form.close();
  form = await launchInvoice(desktop, 'say submit {Hand over}');
  expect(await command('run', flow)).toMatchObject({ status: 'passed', modelCalls: 0 });
  expect(form.saved()).toEqual([SAVED]);
  expect(server.requests).toHaveLength(4);

  await command('repair', trace, '--undo');
  expect(await readFile(flow, 'utf8')).toBe(authored);
  server.script.push(({ numberOf }) => repairing({ element: numberOf('Hand over') }));
  expect((await command('repair', trace, '--yes')).reason).toContain('never repeats');
  expect(form.saved()).toEqual([SAVED]);
});

test('a guessed click needs consent and is marked, and no secret is sent', async ({
  desktop,
  server,
  flow,
  command,
}, info) => {
  const words =
    'name: Guess\nwindow: Invoice Entry\nredact: [Quantity]\nsteps:\n  - Type ${TOKEN} into the "Reference" field\n  - ask for assistance\n';
  await writeFile(flow, words);
  const form = await launchInvoice(desktop, 'set value(quantity) 48151');
  await updateSettings(desktop.home, { model: server.settingsFor('openai'), allowGuessedClicks: true });
  const guess = ({ elements }) => {
    const [, , , , x, y] = elements().find((element) => element[2] === 'Help');
    return plan(planned('click', null, null, { x: x + 9, y: y + 9 }));
  };
  server.script.push(guess, guess);
  expect((await command('author', flow)).reason).toContain('not agreed to');
  expect(form.record()).not.toContain('clicked help');
  expect(await readFile(flow, 'utf8')).toBe(words);

  const { steps } = await command('author', flow, '--yes');
  expect(steps.at(-1)).toMatchObject({ status: 'passed', source: 'vision' });
  expect(form.record()).toContain('clicked help');
  expect(await readFile(flow, 'utf8')).toContain('the guessed point');
  const sent = info.outputPath('sent.png');
  await writeFile(sent, Buffer.from(server.requests[1].pngs[0], 'base64'));
  const legible = JSON.stringify([await command('read', sent), server.requests.map(({ text }) => text)]);
  expect(legible).toContain('Porto');
  expect(legible).not.toMatch(/walnut|48151/);
});

test('a model is set up and measured from the command line', async ({ server, command }) => {
  const { address } = server.settingsFor('openai');
  await command('model', 'set', '--provider', 'openai', '--address', address, '--name', 'scripted');
  const click =
    (words, nth?) =>
    ({ numberOf }) =>
      plan(planned('click', numberOf(words, nth)));
  const right = [
    ['Customer'],
    ['Quantity'],
    ['Shipping'],
    ['Gift wrap'],
    ['', 0],
    ['', 1],
    ['Clear form'],
    ['Open', 3],
  ];
  server.script.push(...right.map((choice) => click(...choice)), click('Open', 0), plan(), plan(), click('Submit'));
  const { cases } = await command('model', 'measure');
  expect(
    cases.map(({ verdict }) => verdict),
    server.requests[0].text,
  ).toEqual([...right.map(() => 'correct'), 'wrong', 'halted', 'correct', 'wrong']);
  expect((await command('model', 'off')).today.calls).toBe(12);
});
