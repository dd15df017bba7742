import type { Chord } from '../../app/desktop/input.ts';
import { pair, quad } from './connection.ts';
import type { Connection } from './connection.ts';
import { Keymap, Mask } from './keymap.ts';
import { nameOfKeysym, textOfKeysym } from './keysyms.ts';
import { Core } from './requests.ts';

const ANY_KEY = 0;
const ANY_MODIFIER = 0x8000;
const ASYNCHRONOUS = 1;
const NUM_LOCK = 16;
/** A grab is for one exact state, and the locks are part of it. */
const LOCKS = [0, Mask.Lock, NUM_LOCK, Mask.Lock | NUM_LOCK];

/** These chords come to this connection instead of the focused window, unless a menu holds the whole keyboard. */
export function grabChords(x: Connection, xkb: number, chords: readonly Chord[]): void {
  x.tell(Core.UngrabKey, ANY_KEY, x.root, ANY_MODIFIER);
  for (const { key, modifiers } of chords) {
    const keymap = new Keymap(x, xkb);
    const mask = modifiers.reduce((all, name) => all | Mask[name], 0);
    for (const keycode of keymap.keycodes) {
      const keysym = keymap.keysymAt(keycode, 0);
      if ((nameOfKeysym(keysym) ?? textOfKeysym(keysym).toLowerCase()) !== key) continue;
      for (const locks of LOCKS)
        x.tell(Core.GrabKey, 0, x.root, pair(mask | locks, quad(keycode, ASYNCHRONOUS)), ASYNCHRONOUS);
    }
  }
  x.sync();
}
