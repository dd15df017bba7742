import { setTimeout as sleep } from 'node:timers/promises';
import type { TestDesktop } from './desktop.ts';
import { person } from './person.ts';

/** A person who also slips, hesitates and comes at a target from the side. */
export function clerk(desktop: TestDesktop) {
  const hands = person(desktop, { keyMs: 45, clickMs: 450 });
  return {
    ...hands,
    async click(spot) {
      await sleep(250);
      await hands.move({ ...spot, x: spot.x + 25, y: spot.y + 70 });
      await person(desktop, { keyMs: 0, clickMs: 400 }).click(spot);
      await sleep(150);
    },
    /** With a wrong letter in the middle, which is put right. */
    async mistype(text: string) {
      await hands.type(`${text.slice(0, 3)}x`);
      await sleep(300);
      await hands.press('BackSpace');
      await hands.type(text.slice(3));
    },
    async press(...keys: string[]) {
      await sleep(250);
      await hands.press(...keys);
      await sleep(150);
    },
    pause: () => sleep(2000),
  };
}
