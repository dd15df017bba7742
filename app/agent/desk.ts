import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { BatchRequest } from '../batch/run-batch.ts';
import type { DesktopNotice, PresencePort } from '../desktop/presence.ts';
import { DEFAULT_STOP_KEY, matchesChord } from '../desktop/stop-key.ts';
import type { Flow, Surface } from '../flow/model.ts';
import { isOffScreen } from '../flow/references.ts';
import { plainText } from '../flow/template.ts';
import { flowCalledBy, traitsOf } from '../flow/traits/table.ts';
import { walkSteps } from '../flow/walk.ts';
import { safeStopFile } from '../library/home.ts';
import { readSettings } from '../library/settings.ts';
import type { Engine } from '../sight/engine.ts';
import type { MissCause } from './log.ts';

const POSTPONE_MS = 10 * 60_000;
const RECENT_USE_MS = 30_000;
const COUNTDOWN_SECONDS = 10;
const HANDS_OFF_MS = 2000;
/** Someone who works on for this long has said "Not now". */
const MAX_COUNTDOWN_SECONDS = 60;
const OWN_INPUT_MS = 500;

export type AgentEngine = Engine & { readonly presence: PresencePort };

/** How an entry point shows one run that nobody started. */
export interface RunView extends Pick<BatchRequest, 'listener' | 'onStart' | 'onProgress'> {
  /** Aborted by its Stop or "Not now" button. */
  readonly signal?: AbortSignal;
  /** 0 while it waits for the person to let go, and undefined once it is over. */
  showCountdown(seconds: number | undefined): void;
  /** Moves the entry point's own windows out of the way. */
  stepAside?(): Promise<void>;
}

/** What the app and the command each give the agent. */
export interface AgentHost {
  /** May refuse with `BUSY`. */
  withView<T>(flow: Flow, work: (view: RunView) => Promise<T>): Promise<T>;
  notify(notice: DesktopNotice, about?: 'team'): void;
  /** There is nothing to run, so the workers may end. */
  rest(): Promise<void>;
  /** A schedule's history or state has changed. */
  onChange?(): void;
  /** Something keeps the agent from a schedule, such as a folder that cannot be read. */
  onProblem?(message: string): void;
}

export type UnattendedOptions = Pick<BatchRequest, 'signal' | 'attendant' | 'listener' | 'onStart' | 'onProgress'>;

/** The title of the window that must be open before the flow starts, if the flow says and does not open it itself. */
function neededTitle(flow: Flow, inherited?: Surface): string | undefined {
  const own = flow.surface ?? inherited;
  const titleOf = (surface?: Surface) => (surface && !surface.command ? plainText(surface.title) : undefined);
  for (const step of walkSteps([...flow.setup, ...flow.steps])) {
    if (step.disabled) continue;
    if (step.kind === 'in') return titleOf(flow.surfaces[step.surface]);
    if (!isOffScreen(step)) return titleOf(own);
    const called = flow.flows?.[flowCalledBy(step) ?? ''];
    if (called) return neededTitle(called.flow, own);
    if (step.kind === 'act' && traitsOf(step.action).effect?.kind === 'command') return undefined;
  }
  return undefined;
}

/** Shares the mouse, the keyboard and the screen with whoever sits at them. */
export class Desk {
  /** The system counts a run's own input as use. */
  private lastRunEnded = 0;
  private postponedUntil = 0;
  private readonly locks: { readonly from: number; until: number }[] = [];

  constructor(
    private readonly engine: AgentEngine,
    private readonly home: string,
    private readonly host: AgentHost,
  ) {}

  /** "Not now" puts off all unattended work, whatever it was said to. */
  get isPostponed(): boolean {
    return performance.now() < this.postponedUntil;
  }

  endPostponement(): void {
    this.postponedUntil = 0;
  }

  /** Why the flow cannot start now. It reads no pixels. */
  async obstacle(flow: Flow): Promise<MissCause | undefined> {
    const { windows } = this.engine.desktop;
    if (existsSync(safeStopFile(this.home))) return 'off';
    if (await windows.obstacle('0')) return 'locked';
    const wanted = neededTitle(flow)?.toLowerCase();
    if (wanted === undefined) return undefined;
    const isOpen = (await windows.list()).some(
      ({ title, kind }) => kind !== 'popup' && title.toLowerCase().includes(wanted),
    );
    return isOpen ? undefined : 'program-not-open';
  }

  /** When the screen was locked during the work since this was last asked. */
  takeLocks(): { readonly from: number; readonly until: number }[] {
    return this.locks.splice(0).map(({ from, until }) => ({ from, until: Math.min(until, Date.now()) }));
  }

  /**
   * Counts down if someone has just used the machine, and keeps it awake for the work. Using it during the work brings
   * the countdown back. `isPostponed` means that the person said "Not now", before the work or in it.
   */
  use<T>(
    flow: Flow,
    ending: AbortSignal,
    work: (options: UnattendedOptions) => Promise<T>,
  ): Promise<{ readonly result?: T; readonly isPostponed: boolean }> {
    const { presence } = this.engine;
    return this.host.withView(flow, async (view) => {
      const stopping = new AbortController();
      const stop = () => stopping.abort();
      const signals = [ending, ...(view.signal ? [view.signal] : [])];
      let isPostponed = false;
      let wasLocked = false;

      const askFirst = async (signal: AbortSignal, countsDown: boolean) => {
        if (countsDown) isPostponed = !(await this.countDown(view, signal));
        if (isPostponed) return stop();
        await Promise.all([view.stepAside?.(), presence.keepAwake(true)]);
      };
      const askAgain = async (signal: AbortSignal) => {
        wasLocked = false;
        await askFirst(signal, true);
        signal.throwIfAborted();
      };

      for (const signal of signals) signal.addEventListener('abort', stop);
      try {
        isPostponed = signals.some(({ aborted }) => aborted);
        if (!isPostponed) await askFirst(stopping.signal, await this.wasJustUsed());
        if (isPostponed) return { isPostponed };
        const result = await work({
          signal: stopping.signal,
          listener: view.listener,
          onStart: view.onStart,
          attendant: {
            // Whoever unlocked the screen is sitting at it.
            beforeStep: async (_step, signal) => void (wasLocked && (await askAgain(signal))),
            interrupted: askAgain,
          },
          onProgress: (progress) => {
            const lock = this.locks.at(-1);
            if (lock?.until === Infinity) lock.until = Date.now();
            if (progress.state === 'locked') {
              wasLocked = true;
              this.locks.push({ from: Date.now(), until: Infinity });
              presence.keepAwake(false).catch(() => undefined);
            }
            view.onProgress?.(progress);
          },
        });
        return { result, isPostponed };
      } finally {
        for (const signal of signals) signal.removeEventListener('abort', stop);
        await presence.keepAwake(false).catch(() => undefined);
        if (isPostponed) this.postponedUntil = performance.now() + POSTPONE_MS;
        else this.lastRunEnded = Date.now();
      }
    });
  }

  private async wasJustUsed(): Promise<boolean> {
    const idleMs = await this.engine.presence.idleMs();
    return idleMs < RECENT_USE_MS && Date.now() - idleMs > this.lastRunEnded + OWN_INPUT_MS;
  }

  /** Whether the run may go ahead. The stop key means "Not now". */
  private async countDown(view: RunView, signal: AbortSignal): Promise<boolean> {
    const { stopKey = DEFAULT_STOP_KEY } = await readSettings(this.home);
    let usedAt = -Infinity;
    let isRefused = false;
    const stopListening = await this.engine.desktop.hooks.listen((event) => {
      usedAt = performance.now();
      isRefused ||= matchesChord(event, stopKey);
    }, stopKey);
    try {
      for (let second = 0; second < MAX_COUNTDOWN_SECONDS && !isRefused && !signal.aborted; second++) {
        if (second >= COUNTDOWN_SECONDS && performance.now() - usedAt >= HANDS_OFF_MS) return true;
        view.showCountdown(Math.max(0, COUNTDOWN_SECONDS - second));
        await delay(1000, undefined, { signal }).catch(() => undefined);
      }
      return false;
    } finally {
      view.showCountdown(undefined);
      await stopListening();
    }
  }
}
