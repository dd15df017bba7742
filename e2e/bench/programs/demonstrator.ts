import { setTimeout as sleep } from 'node:timers/promises';
import { toScreenBox } from '../../../app/desktop/frame.ts';
import { looksStill } from '../../../app/sight/pixels/change.ts';
import { person } from '../../support/person.ts';
import { until } from '../../support/until.ts';

/** A person who finds things in the front window by reading it, with an engine of their own. */
export function demonstrator(desktop, { desktop: { windows, screen }, reader }, user = person(desktop, 'brisk')) {
  async function stillFront() {
    const window = (await windows.list()).find(({ process }) => process !== 'electron');
    const first = await screen.capture(window.box);
    await sleep(250);
    const frame = await screen.capture(window.box);
    return looksStill(first, frame) && frame;
  }

  /** The box of the first line, or else word, that matches. */
  function find(pattern) {
    return until(
      `${pattern} to show`,
      async () => {
        const frame = await stillFront();
        const lines = frame ? await reader.read(frame) : [];
        const found = [...lines, ...lines.flatMap(({ words }) => words)].find(({ text }) => pattern.test(text));
        return found && toScreenBox(frame, found.box);
      },
      20_000,
    );
  }

  return {
    ...user,
    find,
    /** Clicks the text, or this far to its right and below it. */
    async clickText(pattern, { right = 0, down = 0 } = {}) {
      const box = await find(pattern);
      await user.click({ ...box, x: box.x + right, y: box.y + down });
    },
    settle: () => until('the window to rest', stillFront),
  };
}
