import { expect } from '@playwright/test';
import type { TestType } from '@playwright/test';
import { runCommand } from '../../app/desktop/commands.ts';
import { centreOf } from '../../app/desktop/geometry.ts';
import { belongsTo } from '../../app/desktop/window-family.ts';
import { until } from '../support/until.ts';
import { HARD_TEXT, openProbe, typeAll } from './probe.ts';
import type { Machine } from './probe.ts';

const SWATCH = [0xe0, 0x10, 0x20, 0xff];
const key = (name: string, ...modifiers) => ({ key: name, modifiers });

/** What the engine relies on, on every system. */
export function portsContract(test: TestType<{ machine: Machine }, object>) {
  test('windows are listed topmost first, and found by point and by focus', async ({ machine }) => {
    const { windows } = machine.engine.desktop;
    const back = await openProbe(machine, 'Back');
    const front = await openProbe(machine, 'Front', '+300+200');
    expect(back.window).toMatchObject({ kind: 'main', minimized: false, process: expect.stringMatching(/^wish/) });
    expect(back.window.captionHeight).toBeGreaterThan(10);
    expect(back.window.box.height - back.window.captionHeight).toBeGreaterThanOrEqual(260);
    expect(back.window.box.width).toBeLessThan(440);

    const order = async () =>
      (await windows.list()).map(({ title }) => title).filter((title) => /^(Back|Front)$/.test(title));
    const overlap = { x: 450, y: 330 };
    expect(await order()).toEqual(['Front', 'Back']);
    expect((await windows.at(overlap)).id).toBe(front.id);
    await windows.activate(back.id);
    await expect.poll(order).toEqual(['Back', 'Front']);
    expect((await windows.at(overlap)).id).toBe(back.id);
    await expect.poll(async () => (await windows.foreground())?.id).toBe(back.id);
    expect(await windows.obstacle(back.id)).toBeUndefined();
  });

  test('a window is placed, minimised, restored and closed', async ({ machine }) => {
    const { windows } = machine.engine.desktop;
    const probe = await openProbe(machine);
    const box = { x: 60, y: 80, width: 500, height: 340 };
    await windows.place(probe.id, box);
    await expect.poll(probe.now).toMatchObject({ box });
    await windows.setState(probe.id, 'minimized');
    await expect.poll(probe.now).toMatchObject({ minimized: true });
    await windows.activate(probe.id);
    await expect.poll(probe.now).toMatchObject({ minimized: false, box });
    await windows.close(probe.id);
    await expect.poll(probe.now).toBeUndefined();
    expect(probe.noted('closed')).toHaveLength(1);
    await expect(windows.place(probe.id, box)).rejects.toMatchObject({ code: 'WINDOW_NOT_FOUND' });
  });

  test('a menu and a dialog belong to their window', async ({ machine }) => {
    const { windows, input } = machine.engine.desktop;
    const probe = await openProbe(machine);
    const ofKind = async (kind) =>
      (await windows.list()).find((window) => window.kind === kind && window.pid === probe.pid);
    const isOwn = async (window) => belongsTo(window, probe.window, await windows.list());

    await input.press(key('F2'));
    const menu = await until('the menu', () => ofKind('popup'));
    expect(await isOwn(menu)).toBe(true);
    expect(await isOwn(await windows.foreground())).toBe(true);
    expect((await windows.at(centreOf(menu.box))).id).toBe(menu.id);
    await input.press(key('Escape'));
    await expect.poll(() => ofKind('popup')).toBeUndefined();

    await input.press(key('F3'));
    await expect
      .poll(() => windows.foreground())
      .toMatchObject({ title: 'Question', kind: 'dialog', ownerId: probe.id });
  });

  test('capture gives opaque RGBA, clipped to the desktop', async ({ machine }) => {
    const { screen } = machine.engine.desktop;
    const { window } = await openProbe(machine);
    const middle = async () => {
      const { data, width, height } = await screen.capture(window.box);
      const at = 4 * ((height >> 1) * width + (width >> 1));
      return [...data.subarray(at, at + 4)];
    };
    await expect.poll(middle).toEqual(SWATCH);

    const [{ box, scale }] = await screen.displays();
    expect(scale).toBeGreaterThanOrEqual(1);
    const before = Date.now();
    const corner = await screen.capture({ x: box.x + box.width - 10, y: box.y - 5, width: 50, height: 50 });
    expect(corner).toMatchObject({ width: 10, height: 45, origin: { x: box.x + box.width - 10, y: box.y } });
    expect(corner.data).toHaveLength(10 * 45 * 4);
    expect(corner.capturedAt).toBeGreaterThanOrEqual(before - 20);
    await expect(screen.capture({ x: -30_000, y: 0, width: 5, height: 5 })).rejects.toThrow('outside every display');
  });

  test('clicks and the wheel arrive where they were aimed, and restore lets go', async ({ machine }) => {
    const { input } = machine.engine.desktop;
    const probe = await openProbe(machine);
    const point = centreOf(probe.window.box);
    await input.move(point);
    expect(await input.pointer()).toEqual(point);
    await input.button('right', true);
    await input.button('right', false);
    await input.button('left', true);
    await input.restore();
    const expected = [`3 ${point.x} ${point.y}`, `1 ${point.x} ${point.y}`];
    await expect.poll(() => [probe.noted('down'), probe.noted('up')]).toEqual([expected, expected]);
    await input.wheel(2, 0);
    await input.wheel(-1, 0);
    await expect.poll(() => probe.noted('wheel')).toEqual(['1', '1', '-1']);
  });

  test('text, named keys and chords arrive exactly', async ({ machine }) => {
    test.skip(machine.isWine, "Tk misreads Wine's Unicode key events, so there Notepad takes this test.");
    const { input } = machine.engine.desktop;
    const probe = await openProbe(machine);
    await typeAll(machine.engine, HARD_TEXT);
    await expect.poll(probe.text).toBe(HARD_TEXT);
    for (const name of ['Home', 'ArrowRight', 'Delete']) await input.press(key(name));
    await expect.poll(probe.text).toBe(HARD_TEXT.replace('u', ''));
    await input.press(key('s', 'Ctrl'));
    await expect.poll(() => probe.noted('chord')).toContain('s');
    await input.restore();
  });

  test('hooks hear every event in order, with its text, place and time', async ({ machine }) => {
    const { hooks, input } = machine.engine.desktop;
    const point = centreOf((await openProbe(machine)).window.box);
    const heard = [];
    const start = Date.now();
    const stop = await hooks.listen((event) => heard.push(event));
    await input.move(point);
    await input.button('left', true);
    await input.button('left', false);
    await input.wheel(1, 0);
    await typeAll(machine.engine, HARD_TEXT);
    await input.press(key('F12', 'Ctrl', 'Shift'));
    await stop();

    const ofKind = (pattern) => heard.filter(({ kind }) => pattern.test(kind));
    expect(ofKind(/button|wheel/)).toMatchObject([
      { kind: 'button-down', button: 'left', point },
      { kind: 'button-up', button: 'left', point },
      { kind: 'wheel', down: 1, right: 0, point },
    ]);
    expect(heard.map(({ text }) => text).join('')).toBe(HARD_TEXT);
    expect(ofKind(/key-down/).at(-1)).toMatchObject({ key: 'F12', modifiers: ['Ctrl', 'Shift'], text: '' });
    expect(ofKind(/key-up/)).toHaveLength(ofKind(/key-down/).length);
    expect(heard.filter(({ at }) => at < start - 50 || at > Date.now() + 50)).toEqual([]);
  });

  test('a swallowed chord is heard and reaches no program, until its listener ends', async ({ machine }) => {
    const { hooks, input } = machine.engine.desktop;
    const probe = await openProbe(machine);
    const heard = [];
    const stop = await hooks.listen((event) => heard.push(event), key('s', 'Ctrl'));
    for (const letter of 'sk') await input.press(key(letter, 'Ctrl'));
    await stop();
    await input.press(key('s', 'Ctrl'));
    await expect.poll(() => probe.noted('chord').filter((name) => name.length === 1)).toEqual(['k', 's']);
    expect(heard).toContainEqual(expect.objectContaining({ kind: 'key-down', ...key('s', 'Ctrl') }));
  });

  test("the clipboard and a command's output keep every letter", async ({ machine }) => {
    const { clipboard, commands } = machine.engine.desktop;
    for (const text of [HARD_TEXT, '']) {
      await clipboard.write(text);
      expect(await clipboard.read()).toBe(text);
    }
    const request = { command: 'echo Łukasz Müller', maxOutput: 100 };
    expect((await runCommand(commands, request, new AbortController().signal)).stdout.trim()).toBe('Łukasz Müller');
  });

  test('a missing program is named', async ({ machine }) => {
    const launching = machine.engine.desktop.programs.launch({ command: 'no-such-program', args: [] });
    await expect(launching).rejects.toThrow('"no-such-program" could not be started: there is no such program.');
  });
}
