import type { Desktop } from '../../desktop/desktop.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { ScreenSampler } from './screen-sampler.ts';
import { Screencast } from './screencast.ts';
import type { Screenshot } from './screencast.ts';
import { TreeSampler } from './tree-sampler.ts';

/** A window is noticed a little after the click that raised it. */
const NOTICE_LAG_MS = 400;

export interface Watched {
  readonly window: WindowInfo;
  readonly screencast: Screencast;
  readonly screenSampler: ScreenSampler;
  readonly treeSampler: TreeSampler;
  /** Input before this was not meant for it. */
  readonly since: number;
  /** It was not open when the recording began. */
  readonly isNew: boolean;
  /** Undefined until the analyst has answered. */
  isIncluded?: true;
}

interface Watching {
  readonly shotReader: { differ(before: Screenshot, after: Screenshot): boolean };
  readonly pixelsOnly?: boolean;
  readonly include?: (window: WindowInfo) => Promise<boolean>;
}

/** The window that the recording began in, and those that the analyst went on to. */
export class WatchedWindows {
  readonly first: Watched;
  /** Without those that were refused, whose pictures are dropped at once. */
  all: readonly Watched[];
  private readonly asked = new Set<string>();
  private paused = false;
  private isFollowing = false;

  constructor(
    private readonly desktop: Desktop,
    window: WindowInfo,
    /** Those that were open when the recording began. */
    private readonly older: readonly WindowInfo[],
    private readonly watching: Watching,
  ) {
    this.first = { ...this.watch(window, 0), isIncluded: true };
    this.all = [this.first];
  }

  get isPaused(): boolean {
    return this.paused;
  }

  set isPaused(paused: boolean) {
    this.paused = paused;
    for (const { screenSampler } of this.all) screenSampler.isPaused = paused;
  }

  get isGone(): boolean {
    return this.all.every(({ screenSampler, isIncluded }) => screenSampler.isGone || !isIncluded);
  }

  /** Input up to this moment has been seen in every window, and is known to belong to the task or not. */
  get knownUntil(): number {
    const untilOf = ({ screenSampler, screencast, since, isIncluded }: Watched) =>
      !isIncluded ? since : screenSampler.isGone || this.paused ? Infinity : (screencast.last?.until ?? 0);
    return Math.min(...this.all.map(untilOf));
  }

  start(): void {
    this.first.screenSampler.start();
    this.isFollowing = true;
  }

  forgetBefore(moment: number): void {
    for (const { screencast } of this.all) if (screencast.last) screencast.forgetBefore(moment);
  }

  noteInput(pointer?: ScreenPoint): void {
    for (const { screenSampler } of this.all) screenSampler.noteInput(pointer);
  }

  keep(moment: number): void {
    for (const { screencast } of this.all) screencast.keep(moment);
  }

  async sample(): Promise<void> {
    await Promise.allSettled(this.all.map(({ screenSampler }) => screenSampler.sample()));
  }

  /** A window that nobody has agreed to by the end is left out. */
  dropUnanswered(): void {
    this.isFollowing = false;
    for (const watched of this.all) if (!watched.isIncluded) void this.drop(watched);
  }

  async stop(): Promise<void> {
    this.isFollowing = false;
    await Promise.all(this.all.map((watched) => this.drop(watched)));
  }

  private watch(window: WindowInfo, since: number): Watched {
    const screencast = new Screencast();
    const screenSampler = new ScreenSampler(this.desktop, window, screencast, (other) => void this.notice(other));
    const treeSampler = new TreeSampler(this.desktop.tree, {
      screencast,
      screenSampler,
      shotReader: this.watching.shotReader,
    });
    this.asked.add(window.id);
    return {
      window,
      screencast,
      screenSampler,
      treeSampler,
      since,
      isNew: !this.older.some(({ id }) => id === window.id),
    };
  }

  /** It is watched while the question is open, so that what the analyst does there meanwhile is not lost. */
  private async notice(window: WindowInfo): Promise<void> {
    const { include, pixelsOnly } = this.watching;
    const isKnown = this.all.some(({ screencast }) => screencast.last?.family.some(({ id }) => id === window.id));
    if (!include || !this.isFollowing || isKnown || this.asked.has(window.id)) return;
    const watched = this.watch(window, Date.now() - NOTICE_LAG_MS);
    this.all = [...this.all, watched];
    watched.screenSampler.noteInput();
    watched.screenSampler.start();
    const isIncluded = await include(window).catch(() => false);
    await watched.screenSampler.sample().catch(() => undefined);
    if (!isIncluded || !watched.screencast.last || !this.all.includes(watched)) return this.drop(watched);
    watched.isIncluded = true;
    if (!pixelsOnly) void watched.treeSampler.start();
  }

  private drop(watched: Watched): Promise<void> {
    if (!watched.isIncluded) this.all = this.all.filter((other) => other !== watched);
    watched.treeSampler.stop();
    return watched.screenSampler.stop();
  }
}
