import type { ImagesPort } from '../../desktop/images.ts';
import type { Screencast, Screenshot } from '../capture/screencast.ts';
import type { Gesture } from '../capture/gestures.ts';
import type { TreeSampler } from '../capture/tree-sampler.ts';
import type { Entry } from './entry.ts';
import type { ScreenshotReader } from './screenshot-reader.ts';

/** A slow program may draw an action's effect this long after the next action began. */
export const LAG_MS = 1500;
const MAX_LATE_SHOTS = 4;
const MAX_EARLY_SHOTS = 3;

export interface RecordingSources {
  readonly screencast: Screencast;
  readonly shotReader: ScreenshotReader;
  readonly images: ImagesPort;
  readonly treeSampler: Pick<TreeSampler, 'around'>;
}

/** At most this many, evenly spread, the last among them. */
export function spread<T>(items: readonly T[], most: number): T[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, index) => items[Math.ceil(((index + 1) * items.length) / most) - 1]!);
}

/** The gestures from one point on, with the screencast of them and the entries that came before. */
export class CompileContext implements RecordingSources {
  readonly screencast: Screencast;
  readonly shotReader: ScreenshotReader;
  readonly images: ImagesPort;
  readonly treeSampler: RecordingSources['treeSampler'];
  /** The time of the latest gesture that was looked at. Infinity if one that has not happened yet was asked for. */
  horizon = 0;

  constructor(
    sources: RecordingSources,
    private readonly gestures: readonly Gesture[],
    private readonly start: number,
    readonly earlier: readonly Entry[],
    /** The gesture before these. */
    readonly previous: Gesture | undefined,
    /** No more gestures will come. */
    readonly isOver: boolean,
  ) {
    ({
      screencast: this.screencast,
      shotReader: this.shotReader,
      images: this.images,
      treeSampler: this.treeSampler,
    } = sources);
  }

  get since(): number {
    return this.previous?.at ?? 0;
  }

  gesture(index: number): Gesture | undefined {
    const gesture = this.gestures[this.start + index];
    this.horizon = Math.max(this.horizon, gesture?.at ?? Infinity);
    return gesture;
  }

  /** When this gesture began, which is when the effects of those before it stop being theirs alone. */
  timeOf(index: number): number {
    return this.gesture(index)?.at ?? Infinity;
  }

  /** The index of the first gesture from here on that fails the test. */
  endOfRun(from: number, belongs: (gesture: Gesture) => boolean): number {
    let index = from;
    for (let gesture = this.gesture(index); gesture && belongs(gesture); gesture = this.gesture(index)) index++;
    return index;
  }

  /** Shots that may show what the gestures from `first` up to `end` did, likeliest first. */
  shotsAfter(first: number, end: number): Screenshot[] {
    const [began, ended] = [this.timeOf(first), this.timeOf(end)];
    const during = this.screencast.between(began, ended);
    const late = this.gesture(end)?.kind === 'break' ? [] : this.screencast.between(ended, ended + LAG_MS);
    const soonest = late.slice(0, 2);
    const shots = [
      during.at(-1),
      ...soonest,
      ...spread(late.slice(2), MAX_LATE_SHOTS - 2),
      ...spread(during.slice(0, -1), MAX_EARLY_SHOTS).reverse(),
    ];
    return shots.filter((shot) => shot !== undefined);
  }
}
