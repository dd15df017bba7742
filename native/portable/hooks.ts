import { uIOhook, UiohookKey, WheelDirection } from 'uiohook-napi';
import type { UiohookKeyboardEvent, UiohookMouseEvent, UiohookWheelEvent } from 'uiohook-napi';
import type { HookEvent, SystemHooks } from '../../app/desktop/hooks.ts';
import type { Modifier, MouseButton } from '../../app/desktop/input.ts';
import { eventClock } from './event-clock.ts';

const BUTTONS: Partial<Record<number, MouseButton>> = { 1: 'left', 2: 'right', 3: 'middle' };
const NAMES = new Map<number, string>(
  Object.entries(UiohookKey).map(([name, code]) => [code, name.replace(/^Numpad|(?<=Ctrl|Alt|Shift|Meta)Right$/, '')]),
);
const NAMED = /^(Ctrl|Alt|Shift|Meta|Enter|Escape|Tab|Backspace|Delete|Insert|Space|Home|End|Page\w+|Arrow\w+|F\d+)$/;

/** What each key types on a US keyboard, plain and with Shift. The library gives key codes only. */
const SYMBOLS: Partial<Record<string, string>> = {
  ...Object.fromEntries([...')!@#$%^&*('].map((shifted, digit) => [digit, `${digit}${shifted}`])),
  Space: '  ',
  Semicolon: ';:',
  Equal: '=+',
  Comma: ',<',
  Minus: '-_',
  Period: '.>',
  Slash: '/?',
  Backquote: '`~',
  BracketLeft: '[{',
  Backslash: '\\|',
  BracketRight: ']}',
  Quote: `'"`,
  Multiply: '**',
  Add: '++',
  Subtract: '--',
  Decimal: '..',
  Divide: '//',
};

type RawEvent = UiohookKeyboardEvent | UiohookMouseEvent | UiohookWheelEvent;

export function openHooks(): SystemHooks {
  const clock = eventClock();
  const heard = (event: RawEvent) => {
    const held: Record<Modifier, boolean> = {
      Ctrl: event.ctrlKey,
      Alt: event.altKey,
      Shift: event.shiftKey,
      Meta: event.metaKey,
    };
    return { at: clock(event.time), modifiers: (Object.keys(held) as Modifier[]).filter((name) => held[name]) };
  };

  function keyEvent(kind: 'key-down' | 'key-up', event: UiohookKeyboardEvent): HookEvent | undefined {
    const name = NAMES.get(event.keycode) ?? '';
    const characters = SYMBOLS[name] ?? (name.length === 1 ? name.toLowerCase() + name : '');
    const types = kind === 'key-down' && !event.ctrlKey && !event.altKey && !event.metaKey;
    const key = NAMED.test(name) ? name : characters.charAt(0);
    return key
      ? { ...heard(event), kind, key, text: types ? characters.charAt(Number(event.shiftKey)) : '' }
      : undefined;
  }

  function buttonEvent(kind: 'button-down' | 'button-up', event: UiohookMouseEvent): HookEvent | undefined {
    const button = BUTTONS[Number(event.button)];
    return button && { ...heard(event), kind, button, point: { x: event.x, y: event.y } };
  }

  return {
    listen(listener) {
      const emit = (event: HookEvent | undefined) => event && listener(event);
      uIOhook.on('keydown', (event) => emit(keyEvent('key-down', event)));
      uIOhook.on('keyup', (event) => emit(keyEvent('key-up', event)));
      uIOhook.on('mousedown', (event) => emit(buttonEvent('button-down', event)));
      uIOhook.on('mouseup', (event) => emit(buttonEvent('button-up', event)));
      uIOhook.on('mousemove', (event) => emit({ ...heard(event), kind: 'move', point: { x: event.x, y: event.y } }));
      uIOhook.on('wheel', (event) => {
        const [down, right] = event.direction === WheelDirection.VERTICAL ? [event.rotation, 0] : [0, event.rotation];
        emit({ ...heard(event), kind: 'wheel', point: { x: event.x, y: event.y }, down, right });
      });
      uIOhook.start();
      return Promise.resolve(() => Promise.resolve(uIOhook.removeAllListeners().stop()));
    },
  };
}
