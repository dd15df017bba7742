import { expect, test, vi } from 'vitest';
import { belongsTo, findWindow } from '../../app/desktop/window-family.ts';
import { focusedLayout } from './keyboard.ts';
import { describe, listWindows } from './window-list.ts';

/** Windows by their handles, topmost first, behind a double of user32. */
const system = vi.hoisted(() => ({ windows: new Map(), focus: 0 }));

vi.mock('./abi/functions.ts', async () => {
  const { pack } = await import('./abi/types.ts');
  const of = (handle) => system.windows.get(handle) ?? {};
  const write = (text, out) => out.write(text ?? '', 'utf16le') / 2;
  const calls = {
    EnumWindows: (collect) =>
      [...system.windows.keys()].filter((handle) => !of(handle).parent).forEach((handle) => collect(handle)),
    IsWindowVisible: (handle) => Number(system.windows.has(handle) && !of(handle).hidden),
    GetWindowRect(handle, out) {
      const [left, top, right, bottom] = of(handle).rect ?? [0, 0, 400, 300];
      pack('RECT', { left, top, right, bottom }).copy(out);
    },
    GetWindowTextW: (handle, out) => write(of(handle).title, out),
    GetClassNameW: (handle, out) => write(of(handle).class, out),
    GetWindowThreadProcessId: (handle, out) => (out.writeUInt32LE(of(handle).pid ?? 0), handle),
    FindWindowExW: (parent, _, name) =>
      [...system.windows].find(([, child]) => child.parent === parent && child.class === name)?.[0] ?? 0,
    GetGUIThreadInfo: (_, out) => pack('GUITHREADINFO', { hwndFocus: system.focus }).copy(out),
    GetKeyboardLayout: (thread) => of(thread).layout ?? 0,
    ImmGetDefaultIMEWnd: (handle) => of(handle).ime,
    DwmGetWindowAttribute: () => 1,
    OpenProcess: (_rights, _inherits, pid) => pid,
    QueryFullProcessImageNameW(pid, _, out, length) {
      const { program } = [...system.windows.values()].find((window) => window.pid === pid);
      return length.writeUInt32LE(write(`C:\\${program}.exe`, out));
    },
  };
  const dll = new Proxy(calls, { get: (known, name) => known[name] ?? (() => 0) });
  const hungWindowFromGhost = () => (handle) => of(handle).standsFor;
  return { user32: dll, kernel32: dll, dwmapi: dll, imm32: dll, callback: (_, body) => body, hungWindowFromGhost };
});

const open = (...windows) => void (system.windows = new Map(windows.map((window) => [window.handle, window])));

test.each([false, true])('a ghost stands for its hung window (which is hidden: %s)', (hidden) => {
  open(
    { handle: 9, class: 'Ghost', title: 'Ledger (Not Responding)', pid: 2, program: 'dwm', standsFor: 5 },
    { handle: 5, title: 'Ledger', pid: 7, program: 'ledger', hidden },
  );
  const ledger = { id: '5', title: 'Ledger', process: 'ledger', hung: true };
  expect(listWindows()).toMatchObject([ledger]);
  expect(describe(9)).toMatchObject(ledger);
  expect(findWindow(listWindows(), 'Ledger').id).toBe('5');
});

test('a Store app has its own process, also once it is minimised', () => {
  const frame = {
    handle: 3,
    class: 'ApplicationFrameWindow',
    title: 'Calculator',
    pid: 4,
    program: 'ApplicationFrameHost',
  };
  const content = { handle: 6, class: 'Windows.UI.Core.CoreWindow', pid: 8, program: 'CalculatorApp' };
  for (const place of [{ parent: 3 }, { hidden: true }]) {
    open(frame, { ...content, ...place });
    expect(listWindows()).toMatchObject([{ id: '3', pid: 8, process: 'CalculatorApp' }]);
  }
});

test("a published program has its own menus, and not another's", () => {
  const citrix = { pid: 11, program: 'wfica32' };
  const [ledger, mail] = [
    { ...citrix, handle: 1, title: 'Ledger' },
    { ...citrix, handle: 2, title: 'Mail' },
  ];
  const popup = (handle, rect) => ({ ...citrix, handle, class: '#32768', rect });
  const popups = [popup(5, [1500, 900, 1800, 1000]), popup(4, [550, 60, 700, 200]), popup(3, [350, 40, 550, 200])];
  function ledgers(...order) {
    open(...popups, ...order);
    const all = listWindows();
    return all.filter((window) => belongsTo(window, describe(1), all)).map(({ id }) => id);
  }
  expect(ledgers(ledger, mail)).toEqual(['4', '3', '1']);
  expect(ledgers(mail, ledger)).toEqual(['1']);
});

test("the layout is the focused control's, and in a console its input method's", () => {
  open({ handle: 1, layout: 0x409 }, { handle: 2, layout: 0x407 }, { handle: 3, ime: 4 }, { handle: 4, layout: 0x40c });
  expect([2, 3].map((focus) => ((system.focus = focus), focusedLayout()))).toEqual([0x407, 0x40c]);
});
