import { cpSync } from 'node:fs';
import type { RunEvent } from '../../events.ts';
import { realPause } from '../desktop/clock.ts';
import type { Clock } from '../desktop/clock.ts';
import type { Random } from '../desktop/random.ts';

const isWriting = () => process.getActiveResourcesInfo().some((name) => /^(FSReq|CloseReq)/.test(name));

/**
 * Ends a run at one of its calls to the desktop, as the death of its process would. No later call arrives, and whoever
 * goes on finds a copy of the library as it was then, without what the dying run still writes.
 */
export class Kill {
  readonly homeAfterwards: string;
  /** Whether a commit was journalled and not yet settled. */
  leftDoubt = false;
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private callsLeft = Infinity;
  private commitsLeft: number;
  private dying?: Promise<never>;

  /** Half of all kills come soon after a commit is journalled, where the risk is. */
  constructor(
    private readonly home: string,
    private readonly clock: Clock,
    private readonly random: Random,
    commits: number,
  ) {
    this.homeAfterwards = `${home}-after-kill`;
    this.commitsLeft = random.chance(0.5) ? random.between(1, commits) : Infinity;
    if (this.commitsLeft === Infinity) this.callsLeft = random.between(1, 250 * commits);
  }

  get hasStruck(): boolean {
    return this.dying !== undefined;
  }

  hear(event: RunEvent): void {
    if (event.type !== 'commit' || this.hasStruck) return;
    this.leftDoubt = event.state === 'sending';
    if (this.leftDoubt && --this.commitsLeft === 0) this.callsLeft = this.random.between(1, 40);
  }

  readonly beforeCall = async (): Promise<void> => {
    if (--this.callsLeft <= 0) await (this.dying ??= this.clock.hold(this.die()));
  };

  private async die(): Promise<never> {
    // Writes that are under way finish first, or the disk's speed would decide what is in the copy.
    for (let quiet = 0; quiet < 5; quiet = isWriting() ? 0 : quiet + 1) await realPause(2);
    cpSync(this.home, this.homeAfterwards, { recursive: true });
    this.controller.abort();
    throw new Error('Killed.');
  }
}
