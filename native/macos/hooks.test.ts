import { expect, test, vi } from 'vitest';
import { openHooks } from './hooks.ts';
import { KEY_CODES, MODIFIERS } from './keys.ts';

/** Events wait until the tap's own thread runs its loop, as they do in a process that serves no dispatch queue. */
const system = vi.hoisted(() => ({ waiting: [], delivered: [], tap: undefined }));

vi.mock('../portable/screen.ts', () => ({ pixelsPerPoint: () => 2 }));
vi.mock('./frameworks.ts', () => {
  const calls = {
    createTap: (...args) => (system.tap = args[4]),
    runFor: () =>
      system.delivered.push(...system.waiting.splice(0).flatMap((event) => system.tap(event.type, event) ?? [])),
    flagsOf: ({ flags = 0 }) => flags,
    field: ({ code }) => code,
    locationOf: ({ point }) => point,
    readText: ({ text = '' }, _, length, out) => length.writeUInt32LE(out.write(text, 'utf16le') / 2),
  };
  const framework = new Proxy(calls, { get: (known, name) => known[name] ?? (() => true) });
  return { cf: framework, cg: framework, ax: framework, keyboard: framework, tapCallback: (body) => body };
});

test('a click is heard in pixels, a key as the layout types it, and the stop key reaches no program', async () => {
  const [hooks, heard] = [openHooks(), []];
  await hooks.swallow([{ key: 'F12', modifiers: ['Ctrl'] }]);
  const stop = await hooks.listen((event) => heard.push(event));
  const passed = [
    { type: 1, point: { x: 100.5, y: 40 } },
    { type: 10, code: 0x25, text: '@', flags: MODIFIERS.Alt.flag },
  ];
  const stopKey = { code: KEY_CODES.F12, flags: MODIFIERS.Ctrl.flag };
  system.waiting.push(...passed, { ...stopKey, type: 10 }, { ...stopKey, type: 11, flags: 0 });
  await vi.waitUntil(() => heard.length === 4, 30_000);
  await stop();
  expect(heard).toMatchObject([
    { kind: 'button-down', point: { x: 201, y: 80 } },
    { kind: 'key-down', text: '@', modifiers: [] },
    { kind: 'key-down', key: 'F12', modifiers: ['Ctrl'] },
    { kind: 'key-up', key: 'F12' },
  ]);
  expect(system.delivered).toEqual(passed);
});
