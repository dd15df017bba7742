import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Bitmap } from '../desktop/frame.ts';
import type { RunEvent } from '../player/events.ts';
import { SHORTEST_SOUGHT } from '../player/secrets/hidden-values.ts';
import type { CommitEntry } from '../player/options.ts';
import { REDACTED } from '../player/secrets/privacy.ts';
import type { TextLine } from '../sight/text/reading.ts';
import { escapeRegExp } from '../values/text.ts';
import { fileError } from './files.ts';
import { FrameStore } from './frame-store.ts';
import { applyEvent, emptyModel, TRACE_VERSION } from './model.ts';
import type { TraceEvent, TraceHeader } from './model.ts';
import { hideSecrets, redactInFlow, replaceWhole, spellingsOf, withoutSecrets, withTextChanged } from './secrets.ts';
import { Trace } from './trace.ts';
import { ZipWriter } from './zip-writer.ts';

const FLUSH_AFTER_MS = 200;
const FLUSHED_AT_ONCE: ReadonlySet<TraceEvent['type']> = new Set([
  'run-started',
  'step-started',
  'journal',
  'run-ended',
]);
/** Past either, a run goes on with its events and without new pictures. */
const MAX_WAITING = 64;
const MAX_BYTES_WITH_FRAMES = 2 ** 30;

const linesOf = (events: readonly TraceEvent[]) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

/** Listens to a run and writes it down as it goes. Once it is made, no fault of its own reaches the run. */
export class TraceWriter {
  readonly trace: Trace;
  /** Why the file is incomplete, if it is. */
  fault?: string;
  private readonly zip: ZipWriter;
  private readonly frames: FrameStore;
  private readonly names = new WeakMap<object, string>();
  private count = 0;
  private unwritten: TraceEvent[] = [];
  private readonly written = new Map<string, TraceEvent[]>();
  private readonly secrets = new Set<string>();
  private timer?: NodeJS.Timeout;
  private queue = Promise.resolve();
  private waiting = 0;
  private closed = false;

  constructor(
    file: string,
    header: TraceHeader,
    private flowText: string,
  ) {
    try {
      const head = JSON.stringify({ format: 'reprise-trace', version: TRACE_VERSION, ...header });
      this.zip = new ZipWriter(file, { 'trace.json': head, 'flow.yaml': flowText });
    } catch (error) {
      throw fileError('write', file, error);
    }
    this.frames = new FrameStore(this.zip);
    this.trace = new Trace(file, emptyModel(header), this.zip.entries, () => this.queue);
  }

  hear(event: RunEvent): void {
    if (!this.closed) this.record(this.withNames(event));
  }

  /** Resolves when all that led up to the entry is in the file, so that an unconfirmed commit has its picture. */
  journal(entry: CommitEntry): Promise<void> {
    if (!this.closed) this.record({ type: 'journal', at: this.trace.model.elapsedMs, entry });
    return this.queue;
  }

  /** A value has proved to be a secret: it is taken out of what was written, and of all that follows. */
  purge(secret: string): void {
    if (this.closed || this.secrets.has(secret)) return;
    this.secrets.add(secret);
    this.rewrite(hideSecrets(this.flowText, this.secrets), (events) => withoutSecrets(events, this.secrets));
  }

  /** A value has proved to belong to a redacted field. The player keeps it out of all that follows. */
  redact(value: string): void {
    if (this.closed || value.length < SHORTEST_SOUGHT) return;
    const spellings = spellingsOf([value]);
    const hide = (text: string) => replaceWhole(text, spellings, REDACTED);
    const anySpelling = new RegExp(spellings.map(escapeRegExp).join('|'));
    this.attempt(() =>
      this.rewrite(redactInFlow(this.flowText, value), (events) =>
        anySpelling.test(linesOf(events)) ? withTextChanged(events, hide) : events,
      ),
    );
  }

  async close(): Promise<void> {
    this.closed = true;
    this.flush();
    await this.queue;
    this.attempt(() => this.zip.close());
  }

  private rewrite(flowText: string, change: (events: TraceEvent[]) => TraceEvent[]): void {
    if (flowText !== this.flowText) this.attempt(() => this.zip.replace('flow.yaml', flowText));
    this.flowText = flowText;
    for (const [name, events] of this.written) {
      const clean = change(events);
      if (clean !== events && linesOf(clean) !== linesOf(events))
        this.attempt(() => this.zip.replace(name, linesOf(clean)));
      this.written.set(name, clean);
    }
    this.unwritten = change(this.unwritten);
    const { model } = this.trace;
    Object.assign(model, emptyModel(model.header));
    for (const event of [...this.written.values(), this.unwritten].flat()) applyEvent(model, event);
  }

  private withNames(event: RunEvent): TraceEvent {
    if (event.type === 'frame') {
      const { frame, lines, ...rest } = event;
      const reading = lines.length > 0 ? this.nameReading(lines) : undefined;
      return { ...rest, name: this.nameFrame(frame), reading, width: frame.width, height: frame.height };
    }
    if (event.type === 'tree') {
      const { tree, ...rest } = event;
      const name = this.nextName();
      this.attempt(() => this.zip.add(`trees/${name}.json`, JSON.stringify(tree), { compress: true }));
      return { ...rest, name };
    }
    if (event.type === 'decision' && event.located.status === 'found')
      return { ...event, located: { ...event.located, node: undefined } };
    return event;
  }

  private nameFrame(frame: Bitmap): string {
    return this.storeLater(frame, (name) => this.frames.store(name, frame));
  }

  private nameReading(lines: readonly TextLine[]): string {
    return this.storeLater(lines, (name) => {
      const brief = lines.map(({ text, box, confidence, sure }) => ({
        text,
        box,
        confidence: Number(confidence.toFixed(3)),
        sure,
      }));
      this.zip.add(`readings/${name}.json`, JSON.stringify(brief), { compress: true });
    });
  }

  private storeLater(thing: object, store: (name: string) => Promise<void> | void): string {
    const known = this.names.get(thing);
    if (known) return known;
    const name = this.nextName();
    if (this.waiting >= MAX_WAITING || this.zip.size > MAX_BYTES_WITH_FRAMES) return name;
    this.names.set(thing, name);
    this.waiting++;
    this.queue = this.queue
      // The player's next request to a worker goes out first.
      .then(() => nextTurn())
      .then(() => store(name))
      .catch((error: unknown) => this.fail(error))
      .finally(() => this.waiting--);
    return name;
  }

  private nextName(): string {
    return String(++this.count).padStart(7, '0');
  }

  private record(heard: TraceEvent): void {
    const event = withoutSecrets(heard, this.secrets);
    applyEvent(this.trace.model, event);
    this.unwritten.push(event);
    if (FLUSHED_AT_ONCE.has(event.type)) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), FLUSH_AFTER_MS);
  }

  /** Events that could not be written are kept for the next try. */
  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unwritten.length === 0) return;
    this.attempt(() => {
      const name = `events/${this.nextName()}.jsonl`;
      this.zip.add(name, linesOf(this.unwritten));
      this.written.set(name, this.unwritten);
      this.unwritten = [];
    });
  }

  private attempt(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.fault ??= `Some of this run's record could not be saved. ${fileError('write', this.trace.file, error).message}`;
  }
}
