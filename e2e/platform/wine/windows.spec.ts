import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_TREE_DEPTH } from '../../../app/desktop/tree.ts';
import { rows, text, workbook } from '../../../app/library/testing/sheets.ts';
import { until } from '../../support/until.ts';
import { HARD_TEXT, openProbe, typeAll } from '../probe.ts';
import { reprise } from './command.ts';
import { expect, test } from './test.ts';
import { NODE, windowsPath } from './wine.ts';

test.describe('on a German keyboard', () => {
  test.use({ layout: 'de', variables: { REPRISE_REMOTE_CLIENTS: 'wish86t' } });

  test('a remote client gets real keys with real modifiers', async ({ machine }) => {
    const probe = await openProbe(machine);
    const heard = [];
    const stop = await machine.engine.desktop.hooks.listen((event) => heard.push(event));
    const text = 'Zürich "a_b": 1.234,50';
    await typeAll(machine.engine, text);
    await stop();
    await expect.poll(probe.text).toBe(text);
    expect(heard.filter(({ kind, key }) => kind === 'key-down' && key === 'Shift')).toHaveLength(5);
    expect(await machine.engine.desktop.tree.rootOf(probe.window)).toBeUndefined();
  });

  test("hooks read a person's keys through the layout", async ({ desktop, machine }) => {
    const probe = await openProbe(machine);
    const heard = [];
    await machine.engine.desktop.hooks.listen((event) => heard.push(event));
    await desktop.run('xdotool', ['type', '--delay', '60', 'Größe 3,50 y']);
    await expect.poll(probe.text).toBe('Größe 3,50 y');
    await expect.poll(() => heard.map(({ text }) => text).join('')).toBe('Größe 3,50 y');
  });
});

test('text, named keys and chords arrive exactly in Notepad', async ({ machine }) => {
  const { programs, windows, input } = machine.engine.desktop;
  const file = join(machine.folder, 'note.txt');
  writeFileSync(file, '\ufeff');
  await programs.launch({ command: 'notepad.exe', args: [machine.pathOf(file)] });
  await until('Notepad', async () => (await windows.foreground())?.process === 'notepad');
  await typeAll(machine.engine, `${HARD_TEXT} 注文`);
  for (const key of ['Home', 'ArrowRight', 'Delete']) await input.press({ key, modifiers: [] });
  await input.press({ key: 's', modifiers: ['Ctrl'] });
  await expect.poll(() => readFileSync(file, 'utf8')).toBe(`\ufeff${HARD_TEXT.replace('u', '')} 注文`);
});

// Wine's own controls give a window's element, but no children and no patterns.
test("UI Automation reads Notepad's dialog", async ({ machine }) => {
  const { programs, windows, input, tree } = machine.engine.desktop;
  await programs.launch({ command: 'notepad.exe', args: [] });
  await until('Notepad', async () => (await windows.foreground())?.process === 'notepad');
  await input.press({ key: 'f', modifiers: ['Ctrl'] });
  const dialog = await until('the Find dialog', async () =>
    (await windows.list()).find(({ kind }) => kind === 'dialog'),
  );
  const handle = await tree.rootOf(dialog);
  const root = await tree.read(handle, MAX_TREE_DEPTH);
  expect(root).toMatchObject({ handle, name: 'Find', role: 'dialog', visible: true, enabled: true });
  expect(await tree.perform(handle, { kind: 'toggle' })).toBe(false);
  expect(await tree.read('gone', 0)).toBeUndefined();
});

test('secrets are kept in the Credential Manager', async ({ machine }) => {
  const { secrets } = machine.engine.desktop;
  await secrets.set('SAP_PASSWORD', 'pä55 €');
  expect(await secrets.get('SAP_PASSWORD')).toBe('pä55 €');
  await secrets.delete('SAP_PASSWORD');
  expect(await secrets.get('SAP_PASSWORD')).toBeUndefined();
});

test('a script starts, with a console and no more of the environment than it is given', async ({ machine }) => {
  const { programs } = machine.engine.desktop;
  const [script, said] = ['say it.cmd', 'said.txt'].map((name) => join(machine.folder, name));
  writeFileSync(script, `@echo %1 %GIVEN% [%REPRISE_HOME%]> "${machine.pathOf(said)}"\r\n`);
  const command = machine.pathOf(script);
  expect(await programs.launch({ command, args: ['two words'], environment: { GIVEN: 'yes' } })).toBeGreaterThan(0);
  await expect.poll(() => existsSync(said) && readFileSync(said, 'utf8').trim()).toBe('"two words" yes []');
  await expect(programs.launch({ command, args: ['a & b'] })).rejects.toThrow('"&"');

  const asks = `require('fs').writeFileSync(process.argv[1], String(process.stdout.isTTY) + process.argv[2])`;
  await programs.launch({ command: NODE, args: ['-e', asks, machine.pathOf(said), ' "a & b"\\'] });
  await expect.poll(() => readFileSync(said, 'utf8')).toBe('true "a & b"\\');
});

test("a workbook follows the user's changes to the region", async ({ desktop, wine }) => {
  const file = join(desktop.folder, 'data.xlsx');
  writeFileSync(
    file,
    workbook({ One: rows(text('day') + text('sum'), '<c s="1"><v>46115</v></c><c s="2"><v>1234.5</v></c>') }),
  );
  async function setRegion(values) {
    for (const [name, value] of Object.entries(values))
      await wine.start('reg', ['add', 'HKCU\\Control Panel\\International', '/v', name, '/d', value, '/f']).ended;
  }
  await setRegion({ sShortDate: 'dd.MM.yyyy', sDecimal: ',', sThousand: '.' });
  const read = await reprise(wine, 'rows', windowsPath(file)).finally(() =>
    setRegion({ sShortDate: 'M/d/yyyy', sDecimal: '.', sThousand: ',' }),
  );
  expect(read).toEqual([{ day: '03.04.2026', sum: '1.234,50' }]);
});
