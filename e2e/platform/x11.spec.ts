import { readFileSync } from 'node:fs';
import { centreOf } from '../../app/desktop/geometry.ts';
import { startEngine } from '../../app/workers/engine.ts';
import { reprise } from '../support/reprise.ts';
import { until } from '../support/until.ts';
import { openProbe } from './probe.ts';
import { expect, test } from './x11.ts';

const press = (machine, key) => machine.engine.desktop.input.press({ key, modifiers: [] });

test("another program's open menu is where keys go", async ({ machine }) => {
  const { windows } = machine.engine.desktop;
  const target = await openProbe(machine, 'Target');
  const other = await openProbe(machine, 'Other', '+700+150');
  await press(machine, 'F2');
  await expect.poll(() => windows.foreground()).toMatchObject({ kind: 'popup', pid: other.pid });
  expect(await windows.obstacle(target.id)).toBeUndefined();
});

test('a screen locker is an obstacle', async ({ machine }) => {
  const target = await openProbe(machine, 'Target');
  await openProbe(machine, 'Locker');
  await press(machine, 'F4');
  await expect
    .poll(() => machine.engine.desktop.windows.obstacle(target.id))
    .toEqual({ kind: 'locked', message: 'The screen is locked by wish. Unlock it and run again.' });
});

test('a covered window gives its own pixels for a preview', async ({ machine }) => {
  const back = await openProbe(machine, 'Back');
  await openProbe(machine, 'Locker');
  await press(machine, 'F4');
  await until('the cover', () => machine.engine.desktop.windows.obstacle(back.id));
  const red = async () => {
    const { data, width, height } = await machine.engine.desktop.screen.captureWindow(back.window);
    return data[4 * ((height >> 1) * width + (width >> 1))];
  };
  await expect.poll(red).toBe(0xe0);
});

test('windows are found and focused with no window manager', async ({ desktop, machine }) => {
  const server = desktop.start('Xvfb', [
    '-displayfd',
    '1',
    '-screen',
    '0',
    '1280x800x24',
    '-nolisten',
    'tcp',
    '-noreset',
  ]);
  const number = await until('Xvfb', () => /^\d+/.exec(server.output.stdout)?.[0]);
  const engine = startEngine({ env: { ...desktop.env, DISPLAY: `:${number}` } });
  try {
    const back = await openProbe({ ...machine, engine }, 'Back');
    await openProbe({ ...machine, engine }, 'Front');
    await engine.desktop.windows.activate(back.id);
    expect((await engine.desktop.windows.at(centreOf(back.window.box))).title).toBe('Back');
    await engine.desktop.input.type('x');
    await expect.poll(back.text).toBe('x');

    await server.stop();
    await expect(engine.desktop.windows.list()).rejects.toMatchObject({ code: 'NO_DISPLAY' });
  } finally {
    await engine.close();
  }
});

test('the portable base sees, clicks and hears, and refuses to type', async ({ desktop, machine }) => {
  const probe = await openProbe(machine);
  const engine = startEngine({ env: { ...desktop.env, REPRISE_NATIVE: 'portable' } });
  const { windows, screen, input, hooks, clipboard } = engine.desktop;
  try {
    const point = centreOf(probe.window.box);
    expect(await windows.at(point)).toMatchObject({ title: 'Probe' });
    expect([...(await screen.capture({ ...point, width: 1, height: 1 })).data]).toEqual([0xe0, 0x10, 0x20, 0xff]);
    const heard = [];
    await hooks.listen((event) => heard.push(event));
    await input.move(point);
    await input.button('left', true);
    await input.restore();
    await input.press({ key: 'a', modifiers: ['Shift'] });
    await expect.poll(() => [probe.noted('up'), probe.text()]).toEqual([[`1 ${point.x} ${point.y}`], 'A']);
    await expect
      .poll(() => heard)
      .toContainEqual(expect.objectContaining({ kind: 'button-down', button: 'left', point }));
    await expect(input.type('ü')).rejects.toMatchObject({ code: 'UNSUPPORTED' });
    await clipboard.write('Müller €');
    expect(await clipboard.read()).toBe('Müller €');
  } finally {
    await engine.close();
  }
});

test('reprise windows and doctor describe the desktop', async ({ desktop, machine }) => {
  const { window, pid } = await openProbe(machine);
  const name = readFileSync(`/proc/${pid}/comm`, 'utf8').trim();
  expect((await reprise(['windows', '--json'], { desktop })).json).toMatchObject([
    { title: 'Probe', process: name, box: window.box },
  ]);
  const doctor = await reprise(['doctor', '--json'], { desktop });
  expect(doctor.json.filter(({ status }) => status === 'ok').map(({ check }) => check)).toEqual(
    expect.arrayContaining(['display', 'capture', 'input', 'hooks', 'models']),
  );
  expect(doctor.code).toBe(0);
});

test('without a display, or under Wayland, the cause and the remedy are given', async () => {
  const bare = await reprise(['windows'], { env: { WAYLAND_DISPLAY: '' } });
  expect(bare).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^There is no display: DISPLAY is not set\..*\n$/),
  });
  const wayland = await reprise(['doctor', '--json'], {
    env: { WAYLAND_DISPLAY: 'wayland-absent', DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
  });
  expect(wayland.code).toBe(1);
  expect(wayland.json.find(({ check }) => check === 'input')).toMatchObject({
    status: 'failed',
    advice: expect.stringContaining('X11'),
  });
  expect(wayland.json.find(({ check }) => check === 'models').status).toBe('ok');
});

test('a stop key that is held does not repeat into the program once its run has ended', async ({
  desktop,
  machine,
}) => {
  const probe = await openProbe(machine);
  let stopped;
  const stop = await machine.engine.desktop.hooks.listen(({ key }) => key === 'F12' && (stopped ??= stop()), {
    key: 'F12',
    modifiers: ['Ctrl', 'Shift'],
  });
  await desktop.run('xdotool', 'keydown ctrl+shift+F12 sleep 1 keyup F12 keyup shift keyup ctrl key x'.split(' '));
  await stopped;
  await expect.poll(() => probe.noted('key')).toContain('x');
  expect([stopped !== undefined, probe.noted('chord').includes('F12')]).toEqual([true, false]);
});
