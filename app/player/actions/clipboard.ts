import type { Chord } from '../../desktop/input.ts';
import type { Call } from '../call.ts';

/** A program hands over what it copied within this time. */
const COPY_TIMEOUT_MS = 400;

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
  return call.progress.until('the copied text', copied, COPY_TIMEOUT_MS + call.stage.pace.allowanceMs);
}

/** All the text of the focused field, which is left selected. The clipboard gets its text back. Never for a terminal or a grid. */
export async function copyFocused(call: Call): Promise<string | undefined> {
  const { gate, session } = call;
  const { clipboard } = session.engine.desktop;
  const copyAfter = (...selecting: Chord[]) =>
    copyWith(call, () =>
      gate.aside(async () => {
        for (const chord of [...selecting, shortcut('c')]) await gate.press(chord);
      }),
    );
  const kept = await clipboard.read().catch(() => '');
  try {
    // Some toolkits take Ctrl+A for "start of line".
    return (await copyAfter(shortcut('a'))) ?? (await copyAfter({ key: 'End', modifiers: ['Shift'] }));
  } finally {
    await clipboard.write(kept).catch(() => undefined);
  }
}
