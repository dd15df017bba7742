import { screen } from 'electron';
import type { BrowserWindow } from 'electron';
import * as z from 'zod';
import type { Desktop } from '../../desktop/desktop.ts';
import { RepriseError } from '../../desktop/errors.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import { familyOf } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { Picture } from '../../flow/model.ts';
import type { StepStatus } from '../../player/events.ts';
import { call, nothing } from '../ipc/call.ts';
import type { Push } from '../ipc/map.ts';
import { bringForward } from '../shell/main-window.ts';
import { ControlBar, toCss } from './control-bar.ts';
import { RunControls } from './controls.ts';
import type { Hold } from './controls.ts';
import { handsOff } from './hands-off.ts';

export interface ShownStep {
  readonly number?: number;
  readonly intent: string;
  readonly status?: StepStatus | 'running';
  readonly picture?: Picture;
}

/** The recording or run in progress, as the control bar shows it. */
export interface Activity {
  readonly kind: 'recording' | 'running';
  readonly phase: 'starting' | 'active' | 'finishing';
  readonly stopKey: string;
  /** Such as "Step 3 of 8". */
  readonly progress?: string;
  readonly hold?: Hold;
  /** What to do in a practice recording, while the window that says so is out of the way. */
  readonly task?: string;
  /** The flow's name, when a schedule started it. */
  readonly scheduled?: string;
  /** The seconds until it takes the mouse and keyboard. At 0 it waits for them to be still. */
  readonly countdown?: number;
  /** The title of another window that the analyst went to, until they say whether to record there too. */
  readonly otherWindow?: string;
  /** The latest few. */
  readonly steps: readonly ShownStep[];
}

export interface ActivityPushes {
  activity: Activity | undefined;
}

export interface Plan extends Pick<Activity, 'kind' | 'stopKey' | 'scheduled'> {
  /** The windows that will be driven or watched. When none is, the one in front is kept clear. */
  readonly isTarget: (window: WindowInfo) => boolean;
}

export interface ActivityHandle {
  /** Aborted by the Stop button. */
  readonly signal: AbortSignal;
  /** The player's attendant. */
  readonly controls: RunControls;
  /** What the Pause and Resume buttons act on. A recording puts itself here. */
  steered: Pick<RunControls, 'pause' | 'resume'>;
  /** Takes the answer about `otherWindow`. */
  include?: (isIncluded: boolean) => void;
  update(change: Partial<Activity>): void;
  /** A scheduled run calls it once its countdown is over. For any other it has been done. */
  readonly stepAside: () => Promise<void>;
}

const FOLLOW_EVERY_MS = 400;
const STEPS_SHOWN = 3;

/** Lets one recording or run at a time have the desktop, with the control bar up and the main window out of the way. */
export class Activities {
  private readonly bar = new ControlBar();
  private current?: { state: Activity; session: ActivityHandle; stop: () => void; ended: Promise<void> };

  constructor(
    private readonly desktop: Desktop,
    private readonly window: BrowserWindow,
    private readonly push: Push,
  ) {}

  readonly calls = {
    'activity.current': call(nothing, () => this.current?.state),
    'activity.include': call(z.boolean(), (isIncluded) => this.current?.session.include?.(isIncluded)),
    'activity.control': call(z.enum(['pause', 'resume', 'step', 'stop']), (wish) => {
      if (wish === 'stop') void this.stop();
      else if (wish === 'step') this.current?.session.controls.step();
      else this.current?.session.steered[wish]();
    }),
  };

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  /** Resolves once what was in progress has ended and is saved. */
  async stop(): Promise<void> {
    this.current?.stop();
    await this.current?.ended;
  }

  async during<T>(plan: Plan, work: (session: ActivityHandle) => Promise<T>): Promise<T> {
    if (this.current) throw new RepriseError('BUSY', `Reprise is already ${this.current.state.kind}. Stop that first.`);
    const stopping = new AbortController();
    const follow = () => this.keepClear(plan).catch(() => this.bar.hide());
    const wasInView = this.window.isVisible() && !this.window.isMinimized();
    const stepAside = () => this.stepAside(plan).then(follow);
    const makeWay = async (signal: AbortSignal) => {
      await stepAside();
      if (plan.kind === 'running') await handsOff(this.desktop.hooks, signal);
    };
    const update = (change: Partial<Activity>) => {
      if (this.current?.session !== session) return;
      const state = { ...this.current.state, ...change };
      this.current.state = { ...state, steps: state.steps.slice(-STEPS_SHOWN) };
      this.push('activity', this.current.state);
    };
    const controls = new RunControls({ onHold: (hold) => update({ hold }), afterHold: makeWay });
    const session: ActivityHandle = { signal: stopping.signal, controls, steered: controls, update, stepAside };
    const stop = () => {
      update({ phase: 'finishing', hold: undefined });
      stopping.abort();
    };

    let end = () => {};
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.current = {
      state: { kind: plan.kind, phase: 'starting', stopKey: plan.stopKey, scheduled: plan.scheduled, steps: [] },
      session,
      stop,
      ended,
    };
    update({});
    const following = setInterval(() => void follow(), FOLLOW_EVERY_MS);
    try {
      await (plan.scheduled === undefined ? makeWay(stopping.signal) : follow());
      return await work(session);
    } finally {
      clearInterval(following);
      this.current = undefined;
      this.bar.hide();
      this.push('activity', undefined);
      // A run that nobody started must not open a window that was closed or minimised.
      if (plan.scheduled === undefined) bringForward(this.window);
      else if (wasInView && !this.window.isDestroyed() && this.window.isMinimized()) this.window.restore();
      end();
    }
  }

  private async targets({ isTarget }: Plan, orFront: boolean): Promise<ScreenBox[]> {
    const windows = await this.desktop.windows.list();
    const roots = windows.filter((window) => window.pid !== process.pid && isTarget(window));
    const front = roots.length === 0 && orFront ? await this.desktop.windows.foreground() : undefined;
    if (front && front.pid !== process.pid) roots.push(front);
    return roots.flatMap((root) => familyOf(root, windows).map(({ box }) => box));
  }

  private async keepClear(plan: Plan): Promise<void> {
    const targets = await this.targets(plan, true);
    const { hold, otherWindow, countdown } = this.current?.state ?? {};
    if (this.current) this.bar.keepClearOf(targets, (hold ?? otherWindow ?? countdown) !== undefined);
  }

  /** The main window shows the flow's own words, which a check could mistake for the target's. It may stay on another monitor. */
  private async stepAside(plan: Plan): Promise<void> {
    const targets = await this.targets(plan, false);
    if (!this.window.isVisible()) return;
    const ours = screen.getDisplayMatching(this.window.getBounds()).id;
    if (targets.length === 0 || targets.some((box) => screen.getDisplayMatching(toCss(box)).id === ours))
      this.window.minimize();
  }
}
