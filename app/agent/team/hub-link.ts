import { hostname } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { HubUnavailable } from '../../batch/team/client.ts';
import type { HubClient } from '../../batch/team/client.ts';
import { MAX_MEGABYTES } from '../../batch/team/protocol.ts';
import type { Answers, CallName, Input, Presence } from '../../batch/team/protocol.ts';
import type { Evidence } from '../../batch/row-outcome.ts';
import { desktopName } from '../../library/runs/desktop-lock.ts';
import { MEGABYTE, readLimited } from '../../trace/files.ts';
import { desktopIn } from './membership.ts';
import { RowJournal } from './row-journal.ts';

const REQUEST_TIMEOUT_MS = 8000;
const RETRY_PAUSE_MS = 500;

/** Tries again while the hub is unavailable, for about this long. Every call of a desktop may be repeated. */
export async function retrying<T>(limitMs: number, signal: AbortSignal | undefined, ask: () => Promise<T>): Promise<T> {
  for (const deadline = performance.now() + limitMs; ;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof HubUnavailable) || signal?.aborted || performance.now() >= deadline) throw error;
    }
    // Desktops that lost the hub together do not come back together.
    await delay(RETRY_PAUSE_MS * (0.5 + Math.random()), undefined, { signal }).catch(() => undefined);
  }
}

function withinLimit({ commits, sentLast, end }: Evidence): Evidence {
  if (!end || Buffer.byteLength(JSON.stringify([commits, end])) < (MAX_MEGABYTES.report - 0.1) * MEGABYTE)
    return { commits, sentLast, end };
  const remark = `What it remembered is larger than the hub's limit of ${MAX_MEGABYTES.report} MB, and is in its trace on the desktop.`;
  return { commits, sentLast, end: { ...end, outputs: {}, reason: [end.reason, remark].join(' ').trim() } };
}

/** One desktop's side of the conversation with a hub. */
export class HubLink {
  private constructor(
    readonly hub: HubClient,
    readonly desktop: string,
    readonly journal: RowJournal,
  ) {}

  static async open(hub: HubClient, home: string): Promise<HubLink> {
    const { id, journal } = desktopIn(home);
    return new HubLink(hub, id, await RowJournal.read(journal));
  }

  /** Call `deliver` first. */
  get presence(): Presence {
    const { last } = this.journal;
    const name = `${hostname()}${process.platform === 'linux' ? (desktopName() ?? '') : ''}`.slice(0, 100);
    return { desktop: this.desktop, name, receipt: last && { hub: last.hub, claim: last.claim } };
  }

  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Answers[Name]> {
    return this.hub.call(name, input, AbortSignal.timeout(REQUEST_TIMEOUT_MS));
  }

  /** Reports the last row, unless the hub has its result. Only an uncertain row's trace leaves this desktop. */
  async deliver(): Promise<void> {
    const { desktop, journal } = this;
    const { last } = journal;
    if (!last || last.isReported) return;
    const { wantsTrace } = await this.call('report', { desktop, claim: last.claim, evidence: withinLimit(last) });
    const trace = wantsTrace && (await readLimited(last.file, MAX_MEGABYTES.trace).catch(() => undefined));
    if (trace)
      await this.hub.sendTrace(last.claim, desktop, trace).catch((error: unknown) => {
        // A proxy may refuse its size, and the row can be decided without it.
        if (error instanceof HubUnavailable) throw error;
      });
    await journal.write({ type: 'reported' });
  }
}
