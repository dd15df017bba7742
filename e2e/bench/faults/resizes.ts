import { onDesktop } from '../../support/desktop.ts';
import { commandDoor } from './doors.ts';
import { putTask, randoms, Tally, Trials } from './trials.ts';
import type { Plan } from './trials.ts';

const USUAL = '1680x1050';
/** Larger; smaller with the form still whole on it; and so small that most of the form is cut off. */
const SIZES = ['1920x1200', '1400x1050', '800x600'];

/** Xvfb has one size only. This server takes no viewers: it is here for its RandR. */
const SERVER = ['Xtigervnc', '-geometry', USUAL, '-depth', '24', '-dpi', '96', '-nolisten', 'tcp', '-rfbport', '-1'];

export function resizes({ trials, seed }: Plan): Promise<void> {
  const [width, height] = USUAL.split('x').map(Number);
  return onDesktop(
    async (desktop) => {
      await putTask(desktop);
      const tally = new Tally();
      const runs = new Trials(desktop, commandDoor(desktop), tally, randoms(seed));
      const resize = (size: string) => desktop.run('xrandr', ['--size', size]).then(() => true);
      for (let count = 0; count < trials; count++) {
        const size = SIZES[count % SIZES.length];
        await runs.run(
          `to ${size}`,
          () => resize(size),
          () => resize(USUAL),
        );
      }
      tally.print();
    },
    { width, height, server: SERVER },
  );
}
