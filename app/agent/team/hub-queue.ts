import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { KEY } from '../../batch/ledger/digests.ts';
import type { Claim, WorkQueue } from '../../batch/work-queue.ts';
import type { CommitEntry } from '../../player/options.ts';
import { HubClaim } from './hub-claim.ts';
import type { HubFlow } from './hub-flow.ts';
import { retrying } from './hub-link.ts';
import type { HubLink } from './hub-link.ts';

/** After this long without its hub, a desktop gives the mouse back. */
const CLAIM_PATIENCE_MS = 60_000;

/** One batch's rows from a hub, for one session. */
export class HubQueue implements WorkQueue {
  /** A batch whose setup stores anything is refused when it is submitted. */
  readonly setup = { commits: [] };
  readonly today: string;
  readonly traces: string;
  done = 0;
  /** Its setup has pressed something such as Sign in. */
  hasSetupPressed = false;

  constructor(
    private readonly link: HubLink,
    private readonly flow: HubFlow,
    private readonly signal: AbortSignal,
    /** Asked between rows. */
    private readonly mustEnd: () => Promise<boolean>,
  ) {
    this.today = flow.spec.today;
    this.traces = join(flow.folder, 'traces');
  }

  get latest(): WorkQueue['latest'] {
    return this.link.journal.last;
  }

  async claim(): Promise<Claim | undefined> {
    const { link, flow, signal } = this;
    if (signal.aborted || (this.done > 0 && (await this.mustEnd()))) return undefined;
    const claim = randomUUID();
    const { granted } = await retrying(CLAIM_PATIENCE_MS, signal, async () => {
      await link.deliver();
      return link.call('claim', { ...link.presence, batch: flow.batch, claim });
    });
    if (!granted) return undefined;
    const cells = flow.spec.names.map((name, place) => [name, granted.cells[place] ?? ''] as const);
    const values = Object.fromEntries(cells.filter(([name]) => name !== KEY));
    return new HubClaim(link, this, { ...granted, claim, values, done: this.done++ }, signal);
  }

  traceFile(name: string): string {
    return join(this.traces, `${name}.trace.zip`);
  }

  /** The presses of setup and reset are repeated freely, and stand in their traces. */
  journal({ key }: CommitEntry): Promise<void> {
    this.hasSetupPressed ||= key.startsWith('setup');
    return Promise.resolve();
  }

  endSetup(): Promise<void> {
    return Promise.resolve();
  }
}
