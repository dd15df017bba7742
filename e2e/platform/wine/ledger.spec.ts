import { join } from 'node:path';
import { MAX_TREE_DEPTH } from '../../../app/desktop/tree.ts';
import { until } from '../../support/until.ts';
import { compile } from './compile.ts';
import { SYSTEM } from './install.ts';
import { expect, test } from './test.ts';

async function openLedger({ engine, folder, pathOf }) {
  const automation = join(SYSTEM, 'usr/lib/x86_64-linux-gnu/wine/x86_64-windows/uiautomationcore.dll');
  const program = compile('ledger', folder, [automation, '-lgdi32', '-lole32', '-loleaut32']);
  const { programs, windows } = engine.desktop;
  await programs.launch({ command: pathOf(program), args: [] });
  const window = await until('Ledger', async () => (await windows.list()).find(({ title }) => title === 'Ledger'));
  await windows.activate(window.id);
  await until('Ledger to be in front', async () => (await windows.foreground())?.id === window.id);
  return window;
}

const outline = ({ role, name, children }) => [`${role} ${name}`, ...children.map(outline)];

test("UI Automation walks a provider's children", async ({ machine }) => {
  const { tree } = machine.engine.desktop;
  const root = await tree.read(await tree.rootOf(await openLedger(machine)), MAX_TREE_DEPTH);
  expect(root.children.map(outline).filter(([first]) => !first.startsWith('title bar'))).toEqual([
    ['group Posting', ['text Account'], ['edit Account'], ['text Amount'], ['edit Amount']],
    ['button Preview'],
    ['button Cancel'],
  ]);
});

test('a switch to another desktop is named as a locked screen', async ({ machine }) => {
  const { windows, input } = machine.engine.desktop;
  const { id } = await openLedger(machine);
  expect(await windows.obstacle(id)).toBeUndefined();
  await input.press({ key: 'F5', modifiers: [] });
  await expect.poll(async () => (await windows.obstacle(id))?.kind, { intervals: [100] }).toBe('locked');
  await expect.poll(() => windows.obstacle(id)).toBeUndefined();
});

test('keys are still heard once a program has hooked them all for itself', async ({ desktop, machine }) => {
  const { windows, input, hooks } = machine.engine.desktop;
  const heard = [];
  await hooks.listen((event) => heard.push(event.key));
  await openLedger(machine);
  await input.press({ key: 'F6', modifiers: [] });
  await until('its hook', async () => (await windows.foreground())?.title === 'Ledger takes every key');
  await expect.poll(() => desktop.run('xdotool', ['key', 'F9']).then(() => heard)).toContain('F9');
});
