import type { Display } from '../../desktop/screen.ts';
import type { Action } from '../../flow/model.ts';
import type { Located } from '../../locate/place.ts';
import type { Engine } from '../../sight/engine.ts';
import { isoDay } from '../../values/date.ts';
import { dayOf } from '../../values/notation.ts';
import { mapOutput, mapTable } from '../../values/table.ts';
import { Entered } from '../entered/entered.ts';
import type { CallId, CommitState, RunEventBody, StepResult } from '../events.ts';
import type { SessionOptions } from '../options.ts';
import { Privacy } from '../secrets/privacy.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { LockedWindow } from '../window/locked-window.ts';
import { StopSwitch } from '../input/stop-switch.ts';

/** The record that a run is at: values that it has entered, or a commit that it has sent and entered nothing since. */
export interface OpenRecord {
  /** The window as it was then. What was not in it has come up since. */
  readonly snapshot?: Snapshot;
  readonly commit?: Action;
}

const mapValues = <T>(record: Readonly<Record<string, T>>, change: (value: T) => T) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** What one run shares with its subflows: the event stream, the stop switch, the secrets and the commits sent. */
export class Session {
  readonly privacy = new Privacy((value) => this.options.onRedacted?.(value));
  readonly stop: StopSwitch;
  readonly results: StepResult[] = [];
  /** By window handle. */
  readonly lockedWindows = new Map<string, LockedWindow>();
  /** By the key that they have in the journal. */
  readonly commits = new Map<string, CommitState>();
  /** Plain values typed so far. When the program repeats one, the words in it are not the program's own. */
  readonly typed: string[] = [];
  readonly entered: Entered;
  record?: OpenRecord;
  /** What the flow's last copy put on the clipboard, and the window that it was made in. */
  lastCopy?: { readonly text?: string; readonly snapshot: Snapshot };
  /** What the program asked after a commit with no check. */
  lastQuestion?: { readonly win: LockedWindow; readonly text: string };
  /** The path of the step to start at, until it is reached. */
  startAt?: string;
  /** The day that `${today}` is, which a continued run and a resumed batch keep. */
  readonly today: Date;
  /** The key of the row that a loop is at. */
  row?: string;
  readonly startedAt = Date.now();
  /** The files that the run has made or taken, each with when it last changed. */
  readonly ownFiles = new Map<string, number>();
  /** From one phase to another, over the whole run. */
  jumps = 0;
  wasSettledByLookUp = false;
  private readonly began = performance.now();
  private lastCall = 0;
  private knownDisplays?: Promise<Display[]>;

  constructor(
    readonly engine: Engine,
    readonly options: SessionOptions,
  ) {
    this.entered = options.entered ?? new Entered();
    this.startAt = options.from;
    this.today = dayOf(options.earlier?.today ?? isoDay());
    this.stop = new StopSwitch(engine.desktop, options);
    for (const key of options.earlier?.sent ?? []) this.commits.set(key, 'confirmed');
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.began);
  }

  /** Whether the commit with this key has reached the program, or may have. */
  hasSent(key: string): boolean {
    return (this.commits.get(key) ?? 'unsent') !== 'unsent';
  }

  /** The displays are listed again for each step, since a screen may be resized in mid-run. */
  nextCall(): CallId {
    this.knownDisplays = undefined;
    return ++this.lastCall;
  }

  displays(): Promise<Display[]> {
    return (this.knownDisplays ??= this.engine.desktop.screen.displays());
  }

  /** A value proved to be a secret that the flow did not declare as one. */
  discoverSecret(value: string): void {
    this.privacy.conceal(value);
    this.options.onSecret?.(value);
  }

  emit(event: RunEventBody): void {
    this.options.listener?.({ ...this.scrubbed(event), at: this.elapsedMs });
  }

  scrubResult(result: StepResult): StepResult {
    const scrub = (text?: string) => text && this.privacy.scrub(text);
    return {
      ...result,
      intent: this.privacy.scrub(result.intent),
      reason: scrub(result.reason),
      advice: scrub(result.advice),
    };
  }

  private scrubLocated(located: Located): Located {
    const scrub = (text: string) => this.privacy.scrub(text);
    const evidence = {
      notes: located.notes.map(scrub),
      candidates: located.candidates.map((candidate) => ({
        ...candidate,
        text: this.privacy.quotable(candidate.text),
        lost: candidate.lost && scrub(candidate.lost),
      })),
    };
    // A tree node carries the value of its field.
    return located.status === 'found'
      ? { ...located, ...evidence, node: undefined }
      : { ...located, ...evidence, reason: scrub(located.reason) };
  }

  private scrubbed(event: RunEventBody): RunEventBody {
    const scrub = (text: string) => this.privacy.scrub(text);
    const scrubValue = (value: string) => this.privacy.scrubValue(value);
    switch (event.type) {
      case 'run-started':
        return { ...event, params: mapValues(event.params, scrubValue) };
      case 'run-ended': {
        const outputs = mapValues(event.result.outputs, (value) => mapOutput(value, scrubValue));
        return { ...event, result: { ...event.result, outputs } };
      }
      case 'step-started':
        return { ...event, intent: scrub(event.intent), ...(event.row && { row: this.privacy.quotable(event.row) }) };
      case 'log':
        return { ...event, message: scrub(event.message) };
      case 'input':
        return { ...event, description: scrub(event.description) };
      case 'param':
      case 'remembered':
      case 'local':
      case 'listed':
        return { ...event, value: scrubValue(event.value) };
      case 'table':
        return { ...event, table: mapTable(event.table, scrubValue) };
      case 'decision':
        return { ...event, sought: scrub(event.sought), located: this.scrubLocated(event.located) };
      case 'step-ended':
        return { ...event, result: this.scrubResult(event.result) };
      case 'tree':
        return { ...event, tree: this.privacy.scrubTree(event.tree) };
      default:
        return event;
    }
  }
}
