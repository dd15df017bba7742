import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { install } from '@sinonjs/fake-timers';

const START = Date.UTC(2027, 2, 9, 10);
const LONGEST_MS = 30 * 60_000;
const realTimeout = setTimeout;

export interface Clock {
  sleep(ms: number): Promise<void>;
  /** Real work that runs beside a wait. No simulated time passes until it ends. */
  hold<T>(work: Promise<T>): Promise<T>;
}

export const realPause = (ms: number) => new Promise<void>((resolve) => realTimeout(resolve, ms));

/**
 * Runs the work with `Date`, `performance` and timeouts faked. Time jumps to the next timer only while something awaits
 * a pause, so disk and processor time count for nothing and a seed replays alike on any machine.
 */
export async function withFakeClock<T>(work: (clock: Clock) => Promise<T>): Promise<T> {
  const fake = install({ now: START, toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'] });
  const fakePause = timers.setTimeout;
  let [pauses, holds, isDone] = [0, 0, false];
  timers.setTimeout = (...args) => (pauses++, fakePause(...args).finally(() => pauses--));
  syncBuiltinESMExports();
  try {
    const result = work({
      sleep: (ms) => timers.setTimeout(ms),
      hold: (real) => (holds++, real.finally(() => holds--)),
    });
    const end = () => (isDone = true);
    result.then(end, end);
    for (let idleTurns = 0; ;) {
      await (idleTurns > 20 ? realPause(1) : timers.setImmediate());
      if (isDone) return await result;
      if (fake.now - START > LONGEST_MS) throw new Error('It did not end in half an hour of simulated time.');
      idleTurns = pauses > 0 && holds === 0 ? 0 : idleTurns + 1;
      if (idleTurns === 0) fake.next();
    }
  } finally {
    fake.uninstall();
    syncBuiltinESMExports();
  }
}
