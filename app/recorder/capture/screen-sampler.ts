import { setTimeout as sleep } from 'node:timers/promises';
import { asDialogs } from '../../desktop/as-dialogs.ts';
import type { Desktop } from '../../desktop/desktop.ts';
import { windowsCovering } from '../../desktop/foreign-areas.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import { areaOfFamily, familyOf } from '../../desktop/window-family.ts';
import type { WindowInfo, WindowsPort } from '../../desktop/windows.ts';
import type { Screencast } from './screencast.ts';

const FRAME_MS = { busy: 20, idle: 80, away: 500 };
const BUSY_FOR_MS = 2000;
/** By now the program has answered, or will answer with something that stays. */
const AWAY_AFTER_MS = 8000;

/** Looks at the recorded window and adds what it sees to the screencast. */
export class ScreenSampler {
  isPaused = false;
  /** When input was last heard. */
  inputAt = 0;
  private readonly windows: WindowsPort;
  /** The windows that were open at the start. Those that the program opens later are part of the task. */
  private older?: ReadonlySet<string>;
  private pointer?: ScreenPoint;
  private isPolling = false;
  private polling?: Promise<void>;
  private lastSample: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly desktop: Pick<Desktop, 'windows' | 'screen'>,
    private readonly window: WindowInfo,
    private readonly screencast: Screencast,
    /** Called while a main window outside this one's family has the focus. */
    private readonly onOther: (window: WindowInfo) => void = () => undefined,
  ) {
    this.windows = asDialogs(desktop.windows, ({ id, pid }) => pid === window.pid && this.older?.has(id) === false);
  }

  /** The window has closed. */
  get isGone(): boolean {
    return this.screencast.endedAt < Infinity;
  }

  /** Input was heard, so frames are taken faster for a while. */
  noteInput(pointer = this.pointer): void {
    [this.pointer, this.inputAt] = [pointer, Date.now()];
  }

  /** One at a time, so that the screencast stays in order. */
  sample(): Promise<void> {
    const sample = this.lastSample.then(() => (this.isPaused ? undefined : this.capture()));
    this.lastSample = sample.catch(() => undefined);
    return sample;
  }

  start(): void {
    this.isPolling = true;
    this.polling = this.poll();
  }

  async stop(): Promise<void> {
    this.isPolling = false;
    await this.polling;
  }

  private async poll(): Promise<void> {
    const began = Date.now();
    const interval = () => {
      if (Date.now() - this.inputAt < BUSY_FOR_MS) return FRAME_MS.busy;
      return Date.now() - Math.max(began, this.inputAt) < AWAY_AFTER_MS ? FRAME_MS.idle : FRAME_MS.away;
    };
    while (this.isPolling && !this.isGone) {
      // A capture that fails, as when its worker restarts, costs one frame.
      await this.sample().catch(() => undefined);
      for (let waited = 0; waited < interval(); waited += FRAME_MS.busy) await sleep(FRAME_MS.busy);
    }
  }

  private async capture(): Promise<void> {
    const [windows, focused] = await Promise.all([this.windows.list(), this.windows.foreground()]);
    this.older ??= new Set(windows.map(({ id }) => id));
    const root = windows.find(({ id }) => id === this.window.id);
    if (!root) {
      this.screencast.endedAt = Math.min(this.screencast.endedAt, Date.now());
      return;
    }
    const family = familyOf(root, windows);
    // A dialog that is closing has lost its title and its owner, and is no other program.
    if (focused?.kind === 'main' && focused.title && !family.some(({ id }) => id === focused.id)) this.onOther(focused);
    const [frame, covering] = await Promise.all([
      this.desktop.screen.capture(areaOfFamily(root, family)),
      windowsCovering(this.windows, windows, root, family),
    ]);
    const focus = focused && { id: focused.id, kind: focused.kind };
    this.screencast.add(
      frame,
      { root, family, focus, covering: root.minimized ? [root.box] : covering.map(({ box }) => box) },
      this.pointer,
    );
  }
}
