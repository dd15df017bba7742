import { centreOf } from '../../app/desktop/geometry.ts';
import { launchForm } from '../support/form.ts';
import { until } from '../support/until.ts';
import { HARD_TEXT, openProbe, typeAll } from './probe.ts';
import { expect, test } from './x11.ts';

const KEYBOARDS = [['us'], ['de'], ['fr'], ['us', 'Caps_Lock'], ['fr', 'Caps_Lock']];
/** More characters than a layout has unused keys. */
const FOREIGN = 'АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ αβγδεζηθ 注文番号';

/** Runs the body on each keyboard, and checks that it leaves the layout and the locks alone. */
async function onEachKeyboard({ desktop, machine }, body: (name: string) => Promise<void>) {
  const keyboard = () => desktop.run('sh', ['-c', 'xkbcomp -xkb $DISPLAY - | sed -n "/^xkb_symbols/,/^};/p"']);
  const capsLockIsOn = async () => {
    const heard = [];
    const stop = await machine.engine.desktop.hooks.listen((event) => heard.push(event));
    await desktop.run('xdotool', ['key', '39', 'BackSpace']);
    await stop();
    return heard[0].text === 'S';
  };
  // The server gives the core keyboard the layout of whichever device was used last.
  await desktop.run('xdotool', ['key', 'shift']);
  for (const [layout, lock] of KEYBOARDS) {
    await desktop.run('setxkbmap', [layout]);
    if (lock) await desktop.run('xdotool', ['key', lock]);
    const before = await keyboard();
    await body(`${layout} ${lock ?? ''}`);
    await machine.engine.desktop.input.restore();
    expect(await keyboard()).toBe(before);
    expect(await capsLockIsOn()).toBe(Boolean(lock));
    if (lock) await desktop.run('xdotool', ['key', lock]);
  }
}

for (const toolkit of ['tk', 'chromium'] as const) {
  test(`text arrives exactly in ${toolkit} on every keyboard`, async ({ desktop, machine }) => {
    const { input } = machine.engine.desktop;
    const form = await launchForm(desktop, toolkit);
    await input.move(centreOf(await form.where('customer')));
    await input.button('left', true);
    await input.button('left', false);
    let expected = '';
    const typeAndCheck = async (text, name) => {
      await typeAll(machine.engine, text);
      expected += text;
      await expect.poll(() => form.events('typed').at(-1)?.value, name).toBe(expected);
    };
    await onEachKeyboard({ desktop, machine }, (name) => typeAndCheck(HARD_TEXT, name));
    await typeAndCheck(FOREIGN, 'with borrowed keys used again');
  });
}

test('text arrives exactly in GTK on every keyboard', async ({ desktop, machine }) => {
  const { input, windows } = machine.engine.desktop;
  const dialog = desktop.start('zenity', ['--entry', '--title', 'Ask'], { NO_AT_BRIDGE: '1' });
  await until('the dialog to be in front', async () => (await windows.foreground())?.title === 'Ask');
  await onEachKeyboard({ desktop, machine }, () => typeAll(machine.engine, HARD_TEXT));
  await typeAll(machine.engine, `${FOREIGN}\n`);
  await input.restore();
  expect((await dialog.ended).stdout).toBe(`${HARD_TEXT.repeat(KEYBOARDS.length)}${FOREIGN}\n`);
});

test('a program that is slow to read its keys still gets the right ones', async ({ machine }) => {
  const probe = await openProbe(machine);
  process.kill(probe.pid, 'SIGSTOP');
  const typing = typeAll(machine.engine, FOREIGN).then(() => machine.engine.desktop.input.restore());
  setTimeout(() => process.kill(probe.pid, 'SIGCONT'), 2500);
  await typing;
  await expect.poll(probe.text).toBe(FOREIGN);
});

test('nothing is typed while a person holds Ctrl', async ({ desktop, machine }) => {
  const probe = await openProbe(machine);
  await desktop.run('xdotool', ['keydown', 'ctrl']);
  await expect(machine.engine.desktop.input.type('s')).rejects.toThrow('The Ctrl key is being held down');
  expect(probe.noted('chord')).toEqual([]);
});

test('hooks read dead keys, AltGr, Caps Lock and keys that are remapped for a moment', async ({ desktop, machine }) => {
  const heard = [];
  const stop = await machine.engine.desktop.hooks.listen((event) => heard.push(event));
  const fast = `${HARD_TEXT} ${FOREIGN}`;
  await desktop.run('xdotool', ['type', '--delay', '4', fast]);
  await desktop.run('setxkbmap', ['de']);
  // Keycodes: acute then E, AltGr with Q, the key of Y on a US keyboard, and Caps Lock with Ü.
  await desktop.run('xdotool', ['key', '21', '26', '108+24', '29', '66', '34', '66']);
  await stop();
  expect(heard.map(({ text }) => text).join('')).toBe(`${fast}é@zÜ`);
});
