import { setTimeout as sleep } from 'node:timers/promises';
import { readWindowTree } from '../../desktop/tree.ts';
import type { TreeNode, TreePort } from '../../desktop/tree.ts';
import type { ScreenSampler } from './screen-sampler.ts';
import type { Screencast, Screenshot } from './screencast.ts';

/** One reading of the accessibility tree. It is true of whatever looks the same in both of its screenshots. */
export interface TreeSample {
  readonly tree: TreeNode;
  /** What showed when the reading began, and when it ended. */
  readonly shots: readonly [Screenshot, Screenshot];
  readonly at: number;
}

const TICK_MS = 100;
/** A tree lags behind the pixels, so it is read once they have rested. */
const REST_MS = 200;
/** The same for a window that never rests. */
const RESTLESS_MS = 1500;
/** A reading keeps the program busy, so this many times its length passes before the next. */
const BACKOFF = 3;
/** What changes longer than this after the last input, as a clock does, is read only once the person is back. */
const ATTENTION_MS = 10_000;
/** A program may publish its tree late, but most that have none never will. */
const NO_TREE_MS = 5000;
const MAX_KEPT = 40;

interface Subject {
  readonly screencast: Screencast;
  readonly screenSampler: Pick<ScreenSampler, 'inputAt'>;
  readonly shotReader: { differ(before: Screenshot, after: Screenshot): boolean };
}

/** Reads the window's tree beside the screencast, whenever the window has changed. Nothing ever waits for it. */
export class TreeSampler {
  private treeSamples: TreeSample[] = [];
  private readonly stopped = new AbortController();
  private sampled?: Screenshot;
  private notBefore = 0;

  constructor(
    private readonly port: TreePort,
    private readonly subject: Subject,
  ) {}

  /** Resolves after the first reading. */
  start(): Promise<void> {
    const first = this.treeSample(this.subject.screencast.before(Infinity));
    first.then(() => this.watch()).catch(() => undefined);
    return first;
  }

  stop(): void {
    this.stopped.abort();
  }

  /** The last tree sample before the moment, the first after it, and the one before those. */
  around(moment: number): TreeSample[] {
    const last = this.treeSamples.findLastIndex(({ at }) => at < moment);
    return [last, last + 1, last - 1].flatMap((index) => this.treeSamples[index] ?? []);
  }

  private async watch(): Promise<void> {
    const { screencast, screenSampler, shotReader } = this.subject;
    let changingSince: number | undefined;
    for (;;) {
      await sleep(TICK_MS, undefined, { signal: this.stopped.signal });
      const shot = screencast.before(Infinity);
      if (shot === this.sampled || Date.now() < this.notBefore || Date.now() - screenSampler.inputAt > ATTENTION_MS)
        continue;
      changingSince ??= Date.now();
      if (shot.until - shot.at < REST_MS && Date.now() - changingSince < RESTLESS_MS) continue;
      changingSince = undefined;
      if (!this.sampled || shotReader.differ(this.sampled, shot)) await this.treeSample(shot);
      else this.sampled = shot;
    }
  }

  private async treeSample(shot: Screenshot): Promise<void> {
    const { screencast } = this.subject;
    const at = Date.now();
    const tree = await readWindowTree(this.port, shot.root, shot.family, { onScreen: true }).catch(() => undefined);
    this.notBefore = Date.now() + (tree ? BACKOFF * (Date.now() - at) : NO_TREE_MS);
    this.sampled = tree && shot;
    if (!tree) return;
    const needed = this.treeSamples.findLastIndex((treeSample) => treeSample.at < screencast.before(0).until);
    const kept = this.treeSamples.slice(Math.max(0, needed - 1, this.treeSamples.length - MAX_KEPT + 1));
    this.treeSamples = [...kept, { tree, shots: [shot, screencast.before(Infinity)], at }];
  }
}
