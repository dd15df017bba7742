import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';

/** Twins and dialogs that stay this long are not a page in transition. */
export const GIVE_UP_AFTER_MS = 2500;

/** What stands between a step and its target, whether a sentence or a selector names that. */
export class Obstacles {
  current?: Halt;
  private since = 0;

  constructor(private readonly call: Call) {}

  note(obstacle: Halt | undefined): void {
    if (obstacle?.why !== this.current?.why) this.since = Date.now();
    if (obstacle) this.call.progress.log(obstacle.message);
    this.current = obstacle;
  }

  /** Halts the step before its time is up, where waiting is of no use. */
  giveUpIfLasting(stillMs = Infinity): void {
    const { current } = this;
    const isHopeless = current?.why === 'ambiguous' || current?.why === 'dialog';
    if (isHopeless && Math.min(stillMs, Date.now() - this.since) > GIVE_UP_AFTER_MS) throw current;
  }
}
