import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { RepriseError } from '../desktop/errors.ts';
import { describeWindow } from '../desktop/window-family.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import type { Surface } from '../flow/model.ts';
import { same } from '../flow/same.ts';
import type { Engine } from '../sight/engine.ts';
import type { Screencast } from './capture/screencast.ts';
import { Gestures, LONGEST_AIM_MS } from './capture/gestures.ts';
import type { Gesture } from './capture/gestures.ts';
import { Listener } from './capture/listener.ts';
import { WatchedWindows } from './capture/watched-windows.ts';
import type { Watched } from './capture/watched-windows.ts';
import { Compiler } from './compile/compiler.ts';
import type { Source } from './compile/compiler.ts';
import type { Entry } from './compile/entry.ts';
import { ScreenshotReader } from './compile/screenshot-reader.ts';
import { Drafter } from './draft/drafter.ts';
import type { Draft, FinishedDraft, Recording, RecordOptions } from './recording.ts';
import { surfaceFor, titleFor } from './surfaces.ts';

const TICK_MS = 50;
/** The start waits this long for the tree, so that the first step has it too. */
const FIRST_SURVEY_MS = 1500;
/** A second click may still make a double click of the last one. */
const CLICK_OPEN_MS = 500;
/** Compiling holds up the screen sampler, so it waits for the person to pause, but less long once it has fallen behind. */
const PAUSE_MS = { usual: 700, behind: 250 };
/** Long, because on a slow machine one piece of compiling outlasts a short pause, and a click goes unseen. */
const BEHIND_MS = 20_000;
const FAR_BEHIND_MS = 60_000;
/** The screencast shows an action's effect once the screen has rested this long. */
const REST_MS = 150;
/** How often the last action's outcome is looked at again while the screen changes. */
const SECOND_LOOK_MS = 500;
/** What changes on screen later than this after an action is not its doing. */
const LONGEST_ANSWER_MS = 120_000;
/** How long the end of a recording waits for the last action's answer. */
const LAST_WAIT_MS = { any: 500, answer: 4000, progress: 15_000 };

/** A program that opens later than this after the last recorded action was opened by the analyst. */
const OPENS_BY_ITSELF_MS = 10_000;
/** A longer time between two actions is a break, and no part of the task. */
const LONGEST_PAUSE_MS = 30_000;

class Recorder {
  private readonly windows: WatchedWindows;
  private readonly gestures: Gestures;
  private readonly listener: Listener;
  private readonly shotReader: ScreenshotReader;
  private readonly compiler: Compiler;
  private readonly compiled = new Set<Watched>();
  private readonly drafter: Drafter;
  private entries: readonly Entry[] = [];
  private draft: Draft;
  private behindSince?: number;
  private lastPassAt = 0;
  private lastLookAt = 0;
  /** When the last gesture was made, if it went to a recorded window. */
  private lastOwnAt = 0;
  private durationMs = 0;

  constructor(
    private readonly engine: Engine,
    private readonly options: RecordOptions,
    open: readonly WindowInfo[],
  ) {
    const { desktop, reader } = engine;
    this.shotReader = new ScreenshotReader(reader, () => this.turn());
    this.windows = new WatchedWindows(desktop, options.window, open, { ...options, shotReader: this.shotReader });
    this.gestures = new Gestures(() => desktop.clipboard.read().catch(() => undefined));
    this.listener = new Listener(this.gestures, this.windows, options.stopKey);
    this.compiler = new Compiler(this.sourceOf(this.windows.first));
    this.drafter = new Drafter(options.name, options.title ?? titleFor(options.window, open));
    this.draft = this.drafter.draftOf([]);
  }

  /** Of the window that was last acted in. */
  private get screencast(): Screencast {
    return this.compiler.current.screencast;
  }

  async start(): Promise<Recording> {
    const { screenSampler, treeSampler } = this.windows.first;
    try {
      await screenSampler.sample();
      if (screenSampler.isGone)
        throw new RepriseError('WINDOW_NOT_FOUND', `${describeWindow(this.options.window)} has closed.`);
      const sampled = this.options.pixelsOnly ? undefined : treeSampler.start();
      return await this.listen(Promise.race([sampled, sleep(FIRST_SURVEY_MS, undefined, { ref: false })]));
    } catch (error) {
      await this.windows.stop();
      throw error;
    }
  }

  private async listen(sampled: Promise<void>): Promise<Recording> {
    const { windows, listener } = this;
    // Reading the window once starts the reader, and makes every later reading of it cheap.
    await Promise.all([this.shotReader.see(this.screencast.before(Infinity)), sampled]);
    const stopListening = await this.engine.desktop.hooks.listen((event) => listener.hear(event), this.options.stopKey);
    windows.start();
    await windows.sample();
    return {
      pause: () => {
        if (!windows.isPaused) this.gestures.interrupt(Date.now());
        windows.isPaused = true;
      },
      resume: () => void (windows.isPaused = false),
      stop: () => listener.stop(),
      finished: this.run(stopListening).finally(() => windows.stop()),
    };
  }

  private sourceOf(watched: Watched, window?: Surface): Source {
    const { screencast, treeSampler, since } = watched;
    this.compiled.add(watched);
    return { screencast, treeSampler, since, window, shotReader: this.shotReader, images: this.engine.desktop.images };
  }

  /** Hands over these gestures, each after the windows that had been included by then. */
  private async admit(gestures: readonly Gesture[]): Promise<boolean> {
    const { compiler } = this;
    let hasNews = false;
    for (const gesture of gestures) {
      for (const watched of this.windows.all) {
        if (!watched.isIncluded || this.compiled.has(watched) || watched.since > gesture.at) continue;
        const followsStep = watched.since - this.lastOwnAt < OPENS_BY_ITSELF_MS;
        compiler.add(
          this.sourceOf(watched, await surfaceFor(this.engine.desktop, watched.window, watched.isNew && !followsStep)),
        );
      }
      const isOwn = compiler.admit([gesture]);
      if (isOwn && gesture.at - this.lastOwnAt < LONGEST_PAUSE_MS) this.durationMs += gesture.at - this.lastOwnAt;
      this.lastOwnAt = isOwn ? gesture.at : 0;
      hasNews ||= isOwn;
    }
    return hasNews;
  }

  private async run(stopListening: () => Promise<void>): Promise<FinishedDraft> {
    try {
      for (; !this.listener.isStopped; await sleep(TICK_MS)) await this.compileWhatIsNew();
    } finally {
      await stopListening().catch(() => undefined);
    }
    await this.awaitLastAnswer();
    return { ...this.draft, durationMs: Math.round(this.durationMs) };
  }

  private get quietMs(): number {
    return Date.now() - this.listener.lastInputAt;
  }

  private get mayCompile(): boolean {
    const behindMs = Date.now() - (this.behindSince ?? Date.now());
    if (this.listener.isStopped || this.windows.isPaused || behindMs > FAR_BEHIND_MS) return true;
    const { at = 0, until = 0 } = this.screencast.last ?? {};
    const hasRested = until - Math.max(at, this.listener.lastInputAt) >= REST_MS || this.quietMs >= 2 * PAUSE_MS.usual;
    return hasRested && this.quietMs >= (behindMs > BEHIND_MS ? PAUSE_MS.behind : PAUSE_MS.usual);
  }

  private async turn(): Promise<void> {
    await nextTurn();
    while (!this.mayCompile) await sleep(TICK_MS);
  }

  private async compileWhatIsNew(): Promise<void> {
    const { list, isButtonHeld } = this.gestures;
    if (list.length > 0) this.behindSince ??= Date.now();
    if (!this.mayCompile) return;
    const filmedUntil = this.windows.knownUntil;
    const mayDouble = list.at(-1)?.kind === 'click' && (isButtonHeld || this.quietMs < CLICK_OPEN_MS);
    const waiting = list.findIndex(({ at }, index) => at >= filmedUntil || (mayDouble && index === list.length - 1));
    const hasNews = await this.admit(list.splice(0, waiting < 0 ? list.length : waiting));
    const { lastGestureAt } = this.compiler;
    const isCaughtUp = list.length === 0 && !isButtonHeld;
    if (isCaughtUp && lastGestureAt === undefined) this.windows.forgetBefore(Date.now() - LONGEST_AIM_MS);
    const mayAnswer = isCaughtUp && Date.now() - (lastGestureAt ?? 0) < LONGEST_ANSWER_MS;
    if (hasNews || (mayAnswer && Date.now() - this.lastLookAt >= SECOND_LOOK_MS && this.screenMovedOn()))
      await this.pass(false);
    if (hasNews || isCaughtUp) this.behindSince = undefined;
  }

  /** Whether more than a caret changed since the last pass. */
  private screenMovedOn(): boolean {
    const [then, now] = [this.screencast.before(this.lastPassAt), this.screencast.before(Infinity)];
    const isNew = now.at >= this.lastLookAt;
    this.lastLookAt = Date.now();
    return isNew && (then.family.length !== now.family.length || this.shotReader.changes(then, now).length > 0);
  }

  private async awaitLastAnswer(): Promise<void> {
    const hasWaited = (ms: number) => this.windows.isGone || this.windows.isPaused || this.quietMs >= ms;
    while (!hasWaited(LAST_WAIT_MS.any)) await sleep(TICK_MS);
    this.windows.dropUnanswered();
    await this.windows.sample();
    await this.admit(this.gestures.list.splice(0));
    await this.pass(true);
    for (let isMoving = true; ;) {
      const awaits =
        this.entries.at(-1)?.awaits ?? (isMoving && this.entries.at(-1)?.expect === undefined ? 'answer' : undefined);
      if (!awaits || hasWaited(LAST_WAIT_MS[awaits])) break;
      await sleep(SECOND_LOOK_MS / 2);
      isMoving = this.screenMovedOn();
      if (isMoving) await this.pass(true);
    }
    if (this.screenMovedOn()) await this.pass(true);
  }

  private async pass(isOver: boolean): Promise<void> {
    this.lastPassAt = this.lastLookAt = Date.now();
    const { entries, dropped } = await this.compiler.pass(isOver, (soFar) => {
      if (soFar.length > this.entries.length) this.publish(soFar);
    });
    this.publish(entries, dropped);
  }

  private publish(entries: readonly Entry[], dropped: readonly string[] = []): void {
    const draft = this.drafter.draftOf(entries, dropped);
    this.entries = entries;
    const isSame = same([draft.flow, draft.flags], [this.draft.flow, this.draft.flags]);
    this.draft = draft;
    if (!isSame) this.options.onDraft(draft);
  }
}

/** Resolves once input is being heard. */
export async function startRecording(engine: Engine, options: RecordOptions): Promise<Recording> {
  return new Recorder(engine, options, await engine.desktop.windows.list()).start();
}
