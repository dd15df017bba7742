import { rowOutcomeOf } from '../../batch/row-outcome.ts';
import type { RowResult } from '../../batch/row-outcome.ts';
import type { Answers } from '../../batch/team/protocol.ts';
import type { Claim, RowEnd, WorkQueue } from '../../batch/work-queue.ts';
import { messageOf } from '../../desktop/errors.ts';
import type { Values } from '../../library/runs/values.ts';
import { Halt } from '../../player/halt.ts';
import type { CommitEntry } from '../../player/options.ts';
import { retrying } from './hub-link.ts';
import type { HubLink } from './hub-link.ts';

/** Long enough for a hub to restart. The screen was checked before, so it must not be much longer. */
const MARK_PATIENCE_MS = 4000;

interface Grant extends NonNullable<Answers['claim']['granted']> {
  readonly claim: string;
  readonly values: Values;
  readonly done: number;
}

/** A row from a hub. It is renewed for as long as it is held, and each commit needs the hub's permit. */
export class HubClaim implements Claim {
  readonly row: number;
  readonly values: Values;
  readonly done: number;
  private readonly ending = new AbortController();
  readonly signal = this.ending.signal;
  private readonly ids: { readonly desktop: string; readonly claim: string };
  private readonly heartbeat: NodeJS.Timeout;
  private hasAskedToCommit = false;
  /** By two clocks: the steady one stands still while a machine sleeps, and the other can be set back. */
  private permit = { steady: -Infinity, wall: -Infinity };

  constructor(
    private readonly link: HubLink,
    private readonly queue: Pick<WorkQueue, 'traceFile'>,
    private readonly grant: Grant,
    private readonly batchSession: AbortSignal,
  ) {
    ({ row: this.row, values: this.values, done: this.done } = grant);
    this.ids = { desktop: link.desktop, claim: grant.claim };
    this.heartbeat = setInterval(() => void this.renew(), grant.renewMs);
    batchSession.addEventListener('abort', this.stop);
    if (batchSession.aborted) this.stop();
  }

  begin(trace: string): Promise<void> {
    const { hub, claim } = this.grant;
    return this.link.journal.write({ type: 'begin', hub, claim, trace, file: this.queue.traceFile(trace) });
  }

  /** The hub first and the disk second, so a desktop with no `sending` on its disk has surely not pressed. */
  async journal(commit: CommitEntry, last: boolean): Promise<void> {
    if (commit.state === 'sending') await this.askToCommit(commit);
    await this.link.journal.write({ type: 'commit', commit, last });
  }

  checkPermit(): void {
    if (performance.now() > this.permit.steady || Date.now() > this.permit.wall)
      throw this.lose("The hub's permit for this commit ran out, so it was not sent.");
  }

  async complete(end: RowEnd): Promise<RowResult> {
    const { journal } = this.link;
    await journal.write({ type: 'end', ...end });
    const verdict = rowOutcomeOf(journal.last);
    return { ...verdict, row: this.row, reason: verdict.reason ?? end.reason, trace: journal.last?.file };
  }

  /** If the hub does not hear this, it is told before the next claim, or the claim lapses. */
  async release(): Promise<void> {
    const { link, ids } = this;
    clearInterval(this.heartbeat);
    this.batchSession.removeEventListener('abort', this.stop);
    const untouched = { ...ids, evidence: { commits: [], sentLast: false } };
    await (link.journal.last?.claim === ids.claim ? link.deliver() : link.call('report', untouched)).catch(
      () => undefined,
    );
  }

  private readonly stop = () => this.ending.abort();

  private lose(reason: string): Halt {
    const halt = new Halt('stopped', 'claim', reason);
    this.ending.abort(halt);
    return halt;
  }

  /** A commit that may have been sent is still watched, since only this desktop can say what became of it. */
  private async renew(): Promise<void> {
    const answer = await this.link.call('renew', this.ids).catch(() => undefined);
    if (answer?.isHeld === false && !this.hasAskedToCommit) this.lose('The hub has given this row to another desktop.');
  }

  private async askToCommit({ key, intent }: CommitEntry): Promise<void> {
    this.hasAskedToCommit = true;
    const ask = async () => {
      const [steady, wall] = [performance.now(), Date.now()];
      const { permitMs } = await this.link.call('mark', { ...this.ids, key, intent });
      return typeof permitMs === 'number' && { steady: steady + permitMs, wall: wall + permitMs };
    };
    const permit = await retrying(MARK_PATIENCE_MS, this.signal, ask).catch((error: unknown) => {
      this.signal.throwIfAborted();
      throw this.lose(`This commit was not sent. ${messageOf(error)}`);
    });
    if (!permit) throw this.lose('The hub no longer holds this row for this desktop, so the commit was not sent.');
    this.permit = permit;
  }
}
