import { RepriseError } from '../../desktop/errors.ts';
import { contains, distance, sameBox } from '../../desktop/geometry.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import type { Chord, MouseButton } from '../../desktop/input.ts';
import type { NodeHandle, TreeCommand } from '../../desktop/tree.ts';
import { belongsTo, describeWindow } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { Opening } from '../window/dialogs.ts';
import { Disturbed, blocked } from '../halt.ts';
import type { Progress } from '../run/progress.ts';
import type { Session } from '../run/session.ts';
import type { LockedWindow } from '../window/locked-window.ts';
import type { Device } from './stop-switch.ts';

const POINTER_SLACK = 2;
/** Chromium does not count a press that has the same timestamp as the one before. */
const CLICK_GAP_MS = 20;
const DRAG_STEPS = 12;
const DRAG_STEP_MS = 16;

/** Input would wait in its queue, and land on whatever the program shows next. */
function refuseHung(window: WindowInfo): void {
  if (window.hung) throw new Disturbed('busy', `${describeWindow(window)} stopped responding just before the step.`);
}

/** Watches a target through a click. Any of these may throw. */
export interface PressGuard {
  /** The last thing done before the button goes down. True when it had to read, and so must be asked again. */
  beforePress(): Promise<boolean>;
  whilePressed(): Promise<void>;
  afterRelease(): Promise<void>;
}

/** All input passes here. Before every event it checks the stop switch, the displays and the receiving window. */
export class Gate {
  /** Whether a click, key or command has gone out. Moving the pointer and turning the wheel change nothing. */
  sent = false;
  /** Runs once, after the checks and before the first such event. A commit is journalled here. */
  beforeSending?: () => Promise<void>;
  /** The input is journalled in case it commits, and is otherwise aimed like any other. */
  onlyJournals = false;
  /** Runs once a click has gone out. */
  afterSending?: () => void;
  /** Runs once, before the wheel is first turned. */
  beforeScrolling?: () => Promise<void>;
  /** The dialog that this input may open. */
  opening: Opening = 'any';

  constructor(
    private readonly session: Session,
    private readonly progress: Progress,
    private readonly win: () => LockedWindow,
  ) {}

  /** Whether the step's own input is a commit. */
  get isCommit(): boolean {
    return this.beforeSending !== undefined && !this.onlyJournals;
  }

  async move(point: ScreenPoint): Promise<void> {
    await this.permitPointer(point);
    this.session.stop.noteMove(point);
    await this.input.move(point);
  }

  async click(point: ScreenPoint, button: MouseButton = 'left', count = 1, guard?: PressGuard): Promise<void> {
    await this.move(point);
    for (let click = 1; click <= count; click++) {
      if (click > 1) await this.progress.pause(CLICK_GAP_MS);
      await this.pressButton(point, button, click === 1 ? guard : undefined);
      try {
        if (click === count) await guard?.whilePressed();
      } finally {
        await this.input.button(button, false);
      }
    }
    this.afterSending?.();
    await guard?.afterRelease();
  }

  async drag(from: ScreenPoint, to: ScreenPoint, guard?: PressGuard): Promise<void> {
    await this.permitPointer(to);
    await this.move(from);
    await this.pressButton(from, 'left', guard);
    try {
      for (let step = 1; step <= DRAG_STEPS; step++) {
        await this.progress.pause(DRAG_STEP_MS);
        // The dragged item is itself a window under the pointer, so only the stop switch is asked on the way.
        this.session.stop.check();
        const along = (start: number, end: number) => Math.round(start + ((end - start) * step) / DRAG_STEPS);
        const point = { x: along(from.x, to.x), y: along(from.y, to.y) };
        this.session.stop.noteMove(point);
        await this.input.move(point);
      }
      await this.progress.pause(4 * DRAG_STEP_MS);
    } catch (error) {
      // Letting go half way would drop the item on something else.
      await this.input.move(from);
      throw error;
    } finally {
      await this.input.button('left', false);
    }
  }

  async wheel(point: ScreenPoint, down: number, right = 0): Promise<void> {
    const prepare = this.beforeScrolling;
    this.beforeScrolling = undefined;
    await prepare?.();
    await this.move(point);
    await this.permitPointer(point);
    await this.send('wheel', () => this.input.wheel(down, right));
    this.win().wheelAt = Date.now();
  }

  press(chord: Chord): Promise<void> {
    return this.sendKey((into) => this.input.press(chord, into));
  }

  async type(text: string): Promise<void> {
    for (const character of text.normalize('NFC').replace(/\r\n?/g, '\n')) {
      const key = character === '\n' ? 'Enter' : character === '\t' ? 'Tab' : undefined;
      await this.sendKey((into) =>
        key ? this.input.press({ key, modifiers: [] }, into) : this.input.type(character, into),
      );
    }
  }

  /** For input that only clears the way for the step's own, and so is no part of a commit. */
  async aside<T>(send: () => Promise<T>): Promise<T> {
    const { sent, beforeSending, afterSending } = this;
    this.beforeSending = this.afterSending = undefined;
    return send().finally(() => Object.assign(this, { sent, beforeSending, afterSending }));
  }

  command(handle: NodeHandle, command: TreeCommand): Promise<boolean> {
    return this.effect(() => this.session.engine.desktop.tree.perform(handle, command));
  }

  /** For what changes the machine without a key or a click: closing a window, running a program, moving a file. */
  async effect<T>(cause: () => Promise<T>): Promise<T> {
    await this.admit(() => this.permit());
    return cause();
  }

  private get input() {
    return this.session.engine.desktop.input;
  }

  private async pressButton(point: ScreenPoint, button: MouseButton, guard?: PressGuard): Promise<void> {
    const permit = async () => {
      const [pointer] = await Promise.all([this.input.pointer(), this.permitPointer(point)]);
      if (distance(pointer, point) > POINTER_SLACK)
        throw new Disturbed('covered', 'The pointer was moved away just before the click.');
    };
    await this.admit(permit, async () => {
      // Reading a changed target takes time, in which another window may have come up.
      while (await guard?.beforePress()) await permit();
    });
    await this.send('button', () => this.input.button(button, true));
  }

  /** The focus can still move after it was checked here, so the port checks it again as it sends. */
  private async sendKey(send: (into: string | undefined) => Promise<void>): Promise<void> {
    await this.progress.pause(this.win().pace.keyGapMs);
    const sentBefore = this.sent;
    const window = await this.admit(() => this.permitKeys());
    try {
      await this.send('key', () => send(window.kind === 'popup' ? undefined : window.id));
    } catch (error) {
      if (!(error instanceof RepriseError) || error.code !== 'FOCUS_MOVED') throw error;
      this.sent = sentBefore;
      throw await this.refusal(await this.session.engine.desktop.windows.foreground(), 'took the keyboard focus');
    }
  }

  private async send(device: Device, event: () => Promise<void>): Promise<void> {
    const win = this.win();
    win.typingIn = undefined;
    if (device !== 'wheel') win.dialogs.expect(this.opening);
    await this.session.stop.own(device, event);
    win.expectChange();
  }

  private async admit<T>(permit: () => Promise<T>, last?: () => Promise<void>): Promise<T> {
    let permitted = await permit();
    const prepare = this.beforeSending;
    if (prepare && !this.sent) {
      await prepare();
      permitted = await permit();
    }
    await last?.();
    this.session.stop.check();
    if (prepare && !this.sent) this.session.options.journal.checkPermit?.();
    this.sent = true;
    return permitted;
  }

  private async permit(): Promise<void> {
    const { stop, options } = this.session;
    await stop.armed();
    stop.check();
    if (!options.attendant || !stop.takeTouch()) return;
    this.progress.log('Paused, because the mouse or keyboard was touched');
    await options.attendant.interrupted(stop.signal);
    stop.forgetTouch();
    this.progress.renew();
    throw new Disturbed('needs-person', 'The mouse or keyboard was used in the middle of this step.');
  }

  private async permitPointer(point: ScreenPoint): Promise<void> {
    await this.permit();
    const [displays, window] = await Promise.all([
      this.session.displays(),
      this.session.engine.desktop.windows.at(point),
    ]);
    if (!displays.some((display) => contains(display.box, point))) {
      throw blocked(
        'window',
        `The target is off the screen, at ${point.x},${point.y}.`,
        'Move the window fully into view.',
      );
    }
    const seen = this.win().lastCapture?.family.find((member) => member.id === window?.id);
    if (!window || !seen) throw await this.refusal(window, 'lies over the target');
    refuseHung(window);
    if (!sameBox(window.box, seen.box))
      throw new Disturbed('window', `${describeWindow(window)} was moved or resized just before the click.`);
  }

  private async permitKeys(): Promise<WindowInfo> {
    await this.permit();
    const window = await this.session.engine.desktop.windows.foreground();
    const { lastCapture, root, dialogs } = this.win();
    const isOwnPopup = window?.kind === 'popup' && belongsTo(window, root, lastCapture?.family ?? []);
    // A capture in mid-step takes a new dialog for the focus, so having seen it is not enough.
    if (!window || (window.id !== lastCapture?.focus.id && !isOwnPopup) || dialogs.isUnexpected(window))
      throw await this.refusal(window, 'took the keyboard focus');
    refuseHung(window);
    return window;
  }

  private async refusal(window: WindowInfo | undefined, does: string): Promise<Disturbed> {
    await this.win().refuseObstacle();
    return new Disturbed('covered', `${window ? `The window ${describeWindow(window)}` : 'Something else'} ${does}.`);
  }
}
