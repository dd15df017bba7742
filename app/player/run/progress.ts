import { setTimeout as delay } from 'node:timers/promises';

const POLL_PAUSES_MS = [0, ...Array<number>(16).fill(10), 20, 20, 20, 30, 30, 50];

const EAGER_ROUNDS = 4;

export type Probe<T> = () => Promise<T | undefined | false>;

/** One step's deadline, abort signal and log. Every wait goes through it. */
export class Progress {
  private deadline = 0;
  private lastLine = '';

  constructor(
    readonly signal: AbortSignal,
    private timeoutMs: number,
    private readonly write: (message: string) => void,
    /** Gives true as soon as the window is drawn in, where the system tells of that. */
    private readonly nextChange: (limitMs: number) => Promise<boolean | undefined> | undefined,
  ) {
    this.renew();
  }

  /** Starts the deadline again: for a new attempt, or when a search has turned another page. */
  renew(timeoutMs = this.timeoutMs): void {
    this.timeoutMs = timeoutMs;
    this.deadline = performance.now() + timeoutMs;
  }

  get remainingMs(): number {
    return Math.max(0, this.deadline - performance.now());
  }

  log(message: string): void {
    if (message !== this.lastLine) this.write(message);
    this.lastLine = message;
  }

  /** For key pacing, the gap between two snapshots, and a delay that the flow asks for. */
  async pause(ms: number): Promise<void> {
    if (ms > 0) await delay(ms, undefined, { signal: this.signal }).catch(() => undefined);
    this.signal.throwIfAborted();
  }

  /** Waits for the program to answer some input, with the whole of the step's time to do so. */
  answer<T>(awaited: string, probe: Probe<T>): Promise<T | undefined> {
    this.renew();
    return this.until(awaited, probe);
  }

  /**
   * Probes until it gives a value, or gives undefined when the time is up. The last probe always begins after the
   * limit, so a slow machine never fails a wait on the strength of an old snapshot.
   */
  async until<T>(awaited: string, probe: Probe<T>, limitMs?: number): Promise<T | undefined> {
    const limit = limitMs === undefined ? undefined : performance.now() + limitMs;
    let woken = false;
    for (let round = 0; ; round++) {
      const pauseMs = POLL_PAUSES_MS[Math.min(round, POLL_PAUSES_MS.length - 1)] ?? 0;
      // Later on, never twice running, or a spinner would have the window read without a break.
      woken = await this.rest(pauseMs, round > 0 && (!woken || round < EAGER_ROUNDS));
      const began = performance.now();
      const value = await probe();
      if (value !== undefined && value !== false) return value;
      if (began >= (limit ?? this.deadline)) return undefined;
      if (round === 0) this.log(`Waiting for ${awaited}`);
    }
  }

  /** True when a change on the screen cut the pause short. */
  private async rest(ms: number, wakes: boolean): Promise<boolean> {
    const began = performance.now();
    const woken = wakes && (await this.nextChange(ms)) === true;
    await this.pause(woken ? 0 : Math.floor(ms - (performance.now() - began)));
    return woken;
  }
}
