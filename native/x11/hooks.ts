import koffi from 'koffi';
import { messageOf } from '../../app/desktop/errors.ts';
import type { HookEvent, SystemHooks } from '../../app/desktop/hooks.ts';
import type { Modifier, MouseButton } from '../../app/desktop/input.ts';
import { eventClock } from '../portable/event-clock.ts';
import { Connection, pair, quad, wordsOf } from './connection.ts';
import { grabChords } from './key-grab.ts';
import { Keymap, Mask, useXkb, Xkb } from './keymap.ts';
import { isKeypad, nameOfKeysym, openComposer, textOfKeysym } from './keysyms.ts';
import type { Composer } from './keysyms.ts';
import { Core, CoreEvent } from './requests.ts';

const Recording = { QueryVersion: 0, CreateContext: 1, EnableContext: 5, DisableContext: 6, FreeContext: 7 };
const Category = { FromServer: 0, FromClient: 1, StartOfData: 4, EndOfData: 5 };
const ALL_CLIENTS = 3;
/** The server holds recorded events back until it writes to some client, so it is given a reason to. */
const FLUSH_MS = { busy: 15, quiet: 100 };
const QUIET_AFTER_MS = 5000;
const MODIFIERS: readonly Modifier[] = ['Ctrl', 'Alt', 'Shift', 'Meta'];
const BUTTONS: Partial<Record<number, MouseButton>> = { 1: 'left', 2: 'middle', 3: 'right' };
const WHEEL: Partial<Record<number, { down: number; right: number }>> = {
  4: { down: -1, right: 0 },
  5: { down: 1, right: 0 },
  6: { down: 0, right: -1 },
  7: { down: 0, right: 1 },
};

/**
 * Turns recorded protocol into events. Changes to the layout are recorded in order with the keys, so a character that another
 * program puts on a key for a few milliseconds is still read as it was typed.
 */
function translator(control: Connection, xkb: number, composer: Composer, emit: (event: HookEvent) => void) {
  let keymap = new Keymap(control, xkb);
  composer.reset();
  const clock = eventClock();
  const pressed = new Map<number, string>();

  function keyEvent(down: boolean, keycode: number, state: number) {
    const keysym = keymap.keysymAt(keycode, state);
    const isChord = (state & (Mask.Ctrl | Mask.Alt | Mask.Meta)) !== 0;
    const text = down && !isChord ? composer.textOf(keysym) : '';
    // A chord is named by its key without Shift: Ctrl+Shift+1, not Ctrl+!.
    const plain = keymap.keysymAt(keycode, state & ~(Mask.Lock | Mask.Shift));
    const name = nameOfKeysym(isKeypad(keysym) ? keysym : plain) ?? nameOfKeysym(keysym);
    const key =
      (down ? undefined : pressed.get(keycode)) ??
      name ??
      textOfKeysym(isChord && !isKeypad(keysym) ? plain : keysym).toLowerCase();
    if (down) pressed.set(keycode, key);
    else pressed.delete(keycode);
    return key || text ? ({ kind: down ? 'key-down' : 'key-up', key: key || text, text } as const) : undefined;
  }

  function deviceEvent(event: Buffer): void {
    const [type, detail, state] = [event.readUInt8(0) & 0x7f, event.readUInt8(1), event.readUInt16LE(28)];
    const heard = { at: clock(event.readUInt32LE(4)), modifiers: MODIFIERS.filter((name) => state & Mask[name]) };
    const point = { x: event.readInt16LE(20), y: event.readInt16LE(22) };
    const [button, wheel] = [BUTTONS[detail], WHEEL[detail]];
    if (type === CoreEvent.KeyPress || type === CoreEvent.KeyRelease) {
      const key = keyEvent(type === CoreEvent.KeyPress, detail, state);
      if (key) emit({ ...heard, ...key });
    } else if (type === CoreEvent.Motion) emit({ ...heard, kind: 'move', point });
    else if (button)
      emit({ ...heard, kind: type === CoreEvent.ButtonPress ? 'button-down' : 'button-up', button, point });
    else if (wheel && type === CoreEvent.ButtonPress) emit({ ...heard, kind: 'wheel', point, ...wheel });
  }

  function request(bytes: Buffer): void {
    if (bytes[0] !== Core.ChangeKeyboardMapping) {
      keymap = new Keymap(control, xkb);
      return;
    }
    const [count, first, width] = [bytes.readUInt8(1), bytes.readUInt8(4), bytes.readUInt8(5)];
    for (let index = 0; index < count; index++)
      keymap.rebind(first + index, wordsOf(bytes, 8 + 4 * width * index, width));
  }

  return (reply: Buffer): void => {
    clock(reply.readUInt32LE(16));
    for (let at = 32; at < reply.length;) {
      const isEvent = reply[1] === Category.FromServer;
      const length = isEvent ? 32 : 4 * reply.readUInt16LE(at + 2) || reply.length;
      (isEvent ? deviceEvent : request)(reply.subarray(at, at + length));
      at += length;
    }
  };
}

/** Six words that say what is recorded: a span of core requests, one extension request, and a span of device events. */
function range({ core = 0, major = 0, minor = 0, firstEvent = 0, lastEvent = 0 }): number[] {
  return [quad(core, core), pair(quad(major, major), minor), pair(minor, 0), 0, quad(0, 0, firstEvent, lastEvent), 0];
}

export function openHooks(): SystemHooks {
  const control = new Connection();
  const record = control.needExtension('RECORD', 'hear the mouse and keyboard');
  const xkb = useXkb(control);
  const composer = openComposer();
  control.get(record, Recording.QueryVersion, pair(1, 13));
  const ranges = [
    range({ core: Core.ChangeKeyboardMapping, firstEvent: CoreEvent.KeyPress, lastEvent: CoreEvent.Motion }),
    range({ major: xkb, minor: Xkb.SetMap }),
    range({ major: xkb, minor: Xkb.GetKeyboardByName }),
  ];

  return {
    swallow: (chords) => Promise.resolve(grabChords(control, xkb, chords)),
    listen: (listener) =>
      new Promise((resolve, reject) => {
        const context = control.newId();
        control.tell(record, Recording.CreateContext, context, 0, 1, ranges.length, ALL_CLIENTS, ...ranges.flat());
        const translate = translator(control, xkb, composer, listener);
        const data = new Connection();
        const next = data.stream(record, Recording.EnableContext, context);
        let [isOver, heardAt] = [false, Date.now()];
        let markEnded = () => {};
        const ended = new Promise<void>((done) => (markEnded = done));

        function end(): void {
          isOver = true;
          clearTimeout(timer);
          poll.close();
          data.close();
          markEnded();
        }

        async function stop(): Promise<void> {
          control.tell(record, Recording.DisableContext, context);
          control.tell(record, Recording.FreeContext, context);
          control.sync();
          await ended;
        }

        function read(flush: boolean): void {
          try {
            if (flush) control.sync();
            for (let reply = next(); reply; reply = next()) {
              heardAt = Date.now();
              translate(reply);
              if (reply[1] === Category.StartOfData) resolve(stop);
              if (reply[1] === Category.EndOfData) return end();
            }
          } catch (error) {
            end();
            reject(error instanceof Error ? error : new Error(String(error)));
            listener({ kind: 'gap', at: Date.now(), reason: messageOf(error) });
          }
        }

        const poll = koffi.node.poll(data.descriptor, { readable: true }, () => read(false));
        let timer = setTimeout(function flush() {
          read(true);
          if (!isOver)
            timer = setTimeout(flush, Date.now() - heardAt < QUIET_AFTER_MS ? FLUSH_MS.busy : FLUSH_MS.quiet);
        }, FLUSH_MS.busy);
      }),
  };
}
