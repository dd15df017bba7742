import { printKeyPress } from '../../flow/keys.ts';
import type { Call } from '../run/run.ts';
import { seekFocus } from '../search/seek.ts';
import type { ActionOf } from './pointing.ts';
import type { Acted } from './response.ts';
import { pressChord } from './shortcuts.ts';

/** These only move the caret or the focus, as do selecting and copying, and whatever is typed next queues behind them. */
const MOVES_FOCUS = /^(Tab|Home|End|Arrow\w+|Backspace|Delete)$/;
const MOVE_GRACE_MS = 80;

export async function press(call: Call, { key, modifiers }: ActionOf<'press'>): Promise<Acted> {
  const before = await seekFocus(call);
  const mod = process.platform === 'darwin' ? 'Meta' : 'Ctrl';
  call.noteInput(`Press ${printKeyPress({ key, modifiers })}`);
  await pressChord(call, { key, modifiers: modifiers.map((modifier) => (modifier === 'Mod' ? mod : modifier)) });
  return {
    before,
    graceMs:
      MOVES_FOCUS.test(key) || (modifiers.length > 0 && /^[ac]$/.test(key) && !modifiers.includes('Alt'))
        ? MOVE_GRACE_MS
        : undefined,
  };
}
