import type { Desktop } from '../../desktop/desktop.ts';
import { distance } from '../../desktop/geometry.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import type { HookEvent } from '../../desktop/hooks.ts';
import { DEFAULT_STOP_KEY, matchesChord } from '../../desktop/stop-key.ts';
import { Halt } from '../halt.ts';
import type { SessionOptions } from '../options.ts';

const SAFE_STOP_POLL_MS = 100;
/** The hooks hear our own input too, and late. Anything of the same kind this soon after it is taken for ours. */
const ECHO_MS = 1000;
const POINTER_SLACK = 12;
const POINTS_KEPT = 64;

export type Device = 'key' | 'button' | 'wheel';

/** Everything by which a person takes the desktop back: the stop key, `SAFE_STOP`, the Stop button, or a touch. */
export class StopSwitch {
  private readonly controller = new AbortController();
  private readonly lastSent: Record<Device, number> = { key: 0, button: 0, wheel: 0 };
  private readonly points: ScreenPoint[] = [];
  private readonly poller: NodeJS.Timeout;
  private stopListening?: () => Promise<void>;
  private listening?: Promise<void>;
  private touched = false;
  readonly signal = this.controller.signal;

  constructor(
    private readonly desktop: Pick<Desktop, 'hooks' | 'disk'>,
    private readonly options: Pick<SessionOptions, 'safeStopFile' | 'stopKey' | 'signal'>,
  ) {
    if (options.signal?.aborted) this.onAbort();
    options.signal?.addEventListener('abort', this.onAbort);
    this.poller = setInterval(() => this.lookForFile(), SAFE_STOP_POLL_MS);
  }

  /** Resolves once the stop key is being heard. No input is sent before that. */
  armed(): Promise<void> {
    this.listening ??= this.desktop.hooks
      .listen((event) => this.hear(event), this.stopKey)
      .then((stop) => void (this.stopListening = stop));
    return this.listening;
  }

  check(): void {
    this.lookForFile();
    this.signal.throwIfAborted();
  }

  /** Sends our own input, so that its echo is not taken for a person's however long the sending takes. */
  async own(device: Device, send: () => Promise<void>): Promise<void> {
    this.lastSent[device] = Infinity;
    await send().finally(() => (this.lastSent[device] = Date.now()));
  }

  noteMove(point: ScreenPoint): void {
    if (this.points.push(point) > POINTS_KEPT) this.points.shift();
  }

  /** Whether a person used the mouse or keyboard since this was last asked. */
  takeTouch(): boolean {
    const touched = this.touched;
    this.touched = false;
    return touched;
  }

  /** Where the person left the pointer is theirs, not a touch. */
  forgetTouch(): void {
    this.touched = false;
    this.points.length = 0;
  }

  async close(): Promise<void> {
    clearInterval(this.poller);
    this.options.signal?.removeEventListener('abort', this.onAbort);
    await this.listening?.catch(() => undefined);
    await this.stopListening?.();
  }

  private get stopKey() {
    return this.options.stopKey ?? DEFAULT_STOP_KEY;
  }

  private readonly onAbort = () => {
    const reason: unknown = this.options.signal?.reason;
    if (reason instanceof Halt) this.controller.abort(reason);
    else this.stop('The run was stopped.');
  };

  private stop(reason: string, advice?: string): void {
    this.controller.abort(new Halt('stopped', 'stop', reason, advice));
  }

  private lookForFile(): void {
    const file = this.options.safeStopFile;
    if (this.desktop.disk.exists(file))
      this.stop('The SAFE_STOP file exists, so no input is sent.', `Delete ${file} to run again.`);
  }

  private hear(event: HookEvent): void {
    if (matchesChord(event, this.stopKey)) this.stop('The stop key was pressed.');
    else if (this.isPersons(event)) this.touched = true;
  }

  private isPersons(event: HookEvent): boolean {
    const longAfter = (device: Device) => event.at - this.lastSent[device] > ECHO_MS;
    switch (event.kind) {
      case 'move':
        // Until Reprise has moved the pointer, the hand that pressed Run may still be on the mouse.
        return this.points.length > 0 && this.points.every((point) => distance(point, event.point) > POINTER_SLACK);
      case 'key-down':
        return longAfter('key');
      case 'button-down':
        return longAfter('button');
      case 'wheel':
        return longAfter('wheel');
      default:
        return false;
    }
  }
}
