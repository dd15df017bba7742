const QUIET_MS = { least: 30, most: 400 };
const KEY_GAPS_MS = [0, 30, 90];
const ECHOES_KEPT = 5;
const MAX_ALLOWANCE_MS = 4000;

/** Learns how quickly a window answers, so that a remote session is given time and a local program is not kept waiting. */
export class Pace {
  private readonly echoes: number[] = [];
  private caution = 0;

  /** How long the window took to show some input. */
  noteEcho(ms: number): void {
    if (this.echoes.push(ms) > ECHOES_KEPT) this.echoes.shift();
  }

  /** The quickest recent echo: a slow one may be the program's work, but none beats the connection. */
  get latencyMs(): number {
    return this.echoes.length === 0 ? 0 : Math.min(QUIET_MS.most, ...this.echoes);
  }

  /** What to add to a wait before concluding that nothing more is coming: twice the slowest recent echo. */
  get allowanceMs(): number {
    return Math.min(MAX_ALLOWANCE_MS, 2 * Math.max(0, ...this.echoes));
  }

  /** How long the picture must hold still to count as settled. */
  get quietMs(): number {
    return Math.max(QUIET_MS.least, this.latencyMs);
  }

  get keyGapMs(): number {
    return KEY_GAPS_MS[this.caution] ?? 0;
  }

  /** Keys were lost, so all later ones are typed more slowly. */
  slowDown(): void {
    this.caution = Math.min(this.caution + 1, KEY_GAPS_MS.length - 1);
  }
}
