import type { Chord } from '../../desktop/input.ts';
import type { Call } from '../run/run.ts';

/** A program hands over what it copied within this time. */
const COPY_TIMEOUT_MS = 400;
const SELECT_TIMEOUT_MS = 300;

export const shortcut = (key: string): Chord => ({ key, modifiers: [process.platform === 'darwin' ? 'Meta' : 'Ctrl'] });

/**
 * Empties the clipboard, copies, and gives what was copied. Undefined when no text arrived: nothing was selected, or
 * the program has a clipboard of its own, as a remote session may.
 */
export async function copyWith(call: Call, copy: () => Promise<unknown>): Promise<string | undefined> {
  const { clipboard } = call.session.engine.desktop;
  const isEmpty = await clipboard.write('').then(
    () => true,
    () => false,
  );
  await copy();
  if (!isEmpty) return undefined;
  const copied = async () => (await clipboard.read().catch(() => '')) || undefined;
  return call.progress.until('the copied text', copied, COPY_TIMEOUT_MS + call.win.pace.allowanceMs);
}

/** Whether the key drew a selection. Where it did not, Ctrl+C may mean something else, as in a terminal. */
async function selects(call: Call, chord: Chord): Promise<boolean> {
  const { win, progress, gate } = call;
  const before = await win.settle(progress);
  await gate.press(chord);
  const isDrawn = async () =>
    win.changesBetween(before, await win.capture(progress)).some(({ width, height }) => width > 1.5 * height);
  return (await progress.until('the text to be selected', isDrawn, SELECT_TIMEOUT_MS + win.pace.allowanceMs)) ?? false;
}

/** All the text of the focused field, which is left selected. The clipboard gets its text back. Never for a grid. */
export function copyFocused(call: Call, hasLines = false): Promise<string | undefined> {
  const { gate, session } = call;
  const { clipboard } = session.engine.desktop;
  // Some toolkits take Ctrl+A for "start of line", and in a spinner Ctrl+End sets the highest value.
  const reach = hasLines ? (['Ctrl'] as const) : [];
  const [toStart, toEnd]: [Chord, Chord] =
    process.platform === 'darwin'
      ? [shortcut('ArrowUp'), shortcut('a')]
      : [
          { key: 'Home', modifiers: reach },
          { key: 'End', modifiers: [...reach, 'Shift'] },
        ];
  return gate.aside(async () => {
    if (call.win.lastSnapshot?.scene.terminal) return undefined;
    await gate.press(toStart);
    if (!(await selects(call, toEnd))) return undefined;
    const kept = await clipboard.read().catch(() => '');
    try {
      return await copyWith(call, () => gate.press(shortcut('c')));
    } finally {
      await clipboard.write(kept).catch(() => undefined);
    }
  });
}
