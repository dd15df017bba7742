import { messageOf } from '../../desktop/errors.ts';
import { gapsBetween, windowsCovering } from '../../desktop/foreign-areas.ts';
import { blackOut, toFrameBox, toScreenBox } from '../../desktop/frame.ts';
import { areaOf, centreOf, contains, encloses, grow, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox, ScreenBox } from '../../desktop/geometry.ts';
import { readWindowTree } from '../../desktop/tree.ts';
import { areaOfFamily, belongsTo, describeWindow, familyOf } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { ScaleHint } from '../../locate/place.ts';
import type { ScrollArea } from '../../screen/scrolling/areas.ts';
import { realChanges, samePixels } from '../../sight/pixels/change.ts';
import type { Engine } from '../../sight/engine.ts';
import { readScene } from '../../sight/read-scene.ts';
import { Dialogs } from './dialogs.ts';
import { blocked, Halt, notResponding } from '../halt.ts';
import { Pace } from './pace.ts';
import type { Progress } from '../run/progress.ts';
import type { Capture, Snapshot } from './snapshot.ts';

const SETTLE_LIMIT_MS = 1500;
const SETTLE_POLL_MS = 15;
const TOUCHED_KEPT = 4;
const RECENT_MS = 60;
const RAISE_LIMIT_MS = 3000;
/** A tree can change after the pixels have, so one that was read for the same frame goes stale. */
const TREE_TRUSTED_MS = 500;
/** An animation that covers more of the window than this is the page itself moving, and is never ignored. */
const LARGEST_RESTLESS_SHARE = 0.2;
/** A control's own hover and focus ring reach about this far past its text. */
export const CONTROL_MARGIN = 24;

const layoutOf = ({ family, unnamedWindows, focus, frame }: Capture) =>
  JSON.stringify([family, unnamedWindows, focus.id, frame.origin]);

/** One window, locked by its handle: keeps it in front and looks at it. */
export class LockedWindow {
  readonly pace = new Pace();
  readonly scaleHint: ScaleHint = {};
  readonly dialogs = new Dialogs();
  lastCapture?: Capture;
  lastSnapshot?: Snapshot;
  /** The latest snapshot that no popup or dialog was part of. */
  lastWithoutPopups?: Snapshot;
  /** How the window looked before the previous step acted. */
  beforeLastAction?: Snapshot;
  /** The field that took the last input, if that was typing. */
  typingIn?: ScreenBox;
  /** A click in one of its fields has drawn a caret. */
  drawsCarets = false;
  /** It has completed typed text, so a reading waits for that. */
  completes = false;
  /** A step left this area scrolled sideways, with the names of its rows out of view. */
  scrolledSideways?: { readonly area: ScrollArea; readonly direction: 1 | -1 };
  /** When a key or a click last went out. */
  inputAt = 0;
  /** When the wheel was last turned. */
  wheelAt = 0;
  /** No click goes out before this time. The next target is looked for meanwhile. */
  clickableAt = 0;
  private changedAt = 0;
  /** The same for any pixel, however faintly. */
  private redrawnAt = 0;
  /** The same, leaving out `touched`. */
  private changedElsewhereAt = 0;
  /** The inputs that were clicked last, with their margins. */
  private touched: ScreenBox[] = [];
  private restless: FrameBox[] = [];
  private cursor?: FrameBox;
  private raised = false;
  private isHung = false;
  private older?: ReadonlySet<string>;
  private hasTree: Promise<boolean>;
  private readonly withTrees = new WeakMap<Snapshot, { readonly joined: Snapshot; readonly at: number }>();

  constructor(
    private readonly engine: Engine,
    public root: WindowInfo,
    pixelsOnly: boolean,
    private readonly isNamed: (window: WindowInfo) => boolean,
  ) {
    // Asked now, so that the answer arrives while the window is first read.
    this.hasTree = pixelsOnly ? Promise.resolve(false) : engine.desktop.tree.rootOf(root).then(Boolean, () => false);
  }

  /** For how long the captures so far have shown no change. */
  get stillMs(): number {
    return (this.lastCapture?.frame.capturedAt ?? 0) - this.changedAt;
  }

  /** Input was just sent, so the stillness before it says nothing of what comes now. */
  expectChange(): void {
    this.inputAt = this.redrawnAt = this.changedAt = this.changedElsewhereAt = Date.now();
  }

  /** Holds clicks back until this long after the last change. */
  holdClicks(ms: number): void {
    this.clickableAt = this.changedAt + ms;
  }

  /** For how long not one pixel has changed. */
  get unchangedMs(): number {
    return (this.lastCapture?.frame.capturedAt ?? 0) - this.redrawnAt;
  }

  /** For how long nothing has changed but the inputs that were clicked last. */
  get stillElsewhereMs(): number {
    return (this.lastCapture?.frame.capturedAt ?? 0) - this.changedElsewhereAt;
  }

  /** Notes the input that a click went to, or that it went to something else. */
  noteClick(input: ScreenBox | undefined): void {
    this.touched = input ? [grow(input, CONTROL_MARGIN), ...this.touched].slice(0, TOUCHED_KEPT) : [];
  }

  wasTouched({ frame }: Capture, box: FrameBox): boolean {
    return this.touched.some((area) => contains(grow(toFrameBox(frame, area), -CONTROL_MARGIN), centreOf(box)));
  }

  /** A focus ring, a ripple or a floating label goes on moving after its click, and tells nothing of the rest. */
  isInTouched({ frame }: Capture, change: FrameBox): boolean {
    const box = toScreenBox(frame, change);
    const reached = this.touched.filter((area) => intersection(area, box));
    return reached.length > 0 && encloses(reached.reduce(union), box);
  }

  nextChange(limitMs: number): Promise<boolean | undefined> | undefined {
    const capture = this.lastCapture;
    return capture && this.engine.desktop.screen.nextChange?.(areaOfFamily(capture.root, capture.family), limitMs);
  }

  /** Undefined when the window has closed, which is a fair answer to some actions. */
  async captureIfOpen(progress: Progress): Promise<Capture | undefined> {
    try {
      return await this.capture(progress);
    } catch (error) {
      if (progress.signal.aborted || (await this.engine.desktop.windows.list()).some(({ id }) => id === this.root.id))
        throw error;
      return undefined;
    }
  }

  async refuseObstacle(): Promise<void> {
    const obstacle = await this.engine.desktop.windows.obstacle(this.root.id);
    if (obstacle) throw blocked(obstacle.kind === 'locked' ? 'locked' : 'window', obstacle.message);
  }

  async capture(progress: Progress): Promise<Capture> {
    const { windows, focus } = (this.raised && (await this.inFront(progress))) || (await this.raise(progress));
    const { root } = this;
    const family = familyOf(root, windows);
    const [whole, covering] = await Promise.all([
      this.engine.desktop.screen.capture(areaOfFamily(root, family)),
      windowsCovering(this.engine.desktop.windows, windows, root, family),
    ]);
    const foreign = [...covering.map((window) => window.box), ...gapsBetween(family)];
    const frame = blackOut(
      whole,
      foreign.map((box) => toFrameBox(whole, box)),
    );
    const capture = { frame, root, family, focus, covering, unnamedWindows: this.unnamedAmong(windows) };
    const last = this.lastCapture;
    const changes = last && layoutOf(last) === layoutOf(capture) ? this.changesBetween(last, capture) : undefined;
    if (!last || !samePixels(last.frame, frame)) this.redrawnAt = frame.capturedAt;
    if (changes?.length !== 0) this.changedAt = frame.capturedAt;
    if (!changes?.every((change) => this.isInTouched(capture, change))) this.changedElsewhereAt = frame.capturedAt;
    this.dialogs.notice(capture);
    return (this.lastCapture = capture);
  }

  /** Leaves out a caret or a terminal's cursor, and a clock or spinner that was seen never to rest. */
  changesBetween(before: Capture, after: Capture): FrameBox[] {
    const ignored = [...this.restless, ...(this.cursor ? [grow(this.cursor, 1)] : [])];
    return realChanges(before.frame, after.frame).filter((change) => !ignored.some((box) => encloses(box, change)));
  }

  async read(capture: Capture): Promise<Snapshot> {
    const last = this.lastSnapshot;
    if (last && layoutOf(last) === layoutOf(capture) && samePixels(last.frame, capture.frame)) return last;
    const { frame, root, family } = capture;
    const above = family.slice(0, family.indexOf(root));
    this.lastSnapshot = {
      ...capture,
      scene: await readScene(frame, this.engine.reader),
      origin: frame.origin,
      window: toFrameBox(frame, root.box),
      captionHeight: root.captionHeight,
      overlays: above.map((window) => toFrameBox(frame, window.box)),
    };
    const { terminal } = this.lastSnapshot.scene;
    this.cursor = terminal && (terminal.cursor ?? this.cursor);
    if (above.length === 0) this.lastWithoutPopups = this.lastSnapshot;
    return this.lastSnapshot;
  }

  async snapshot(progress: Progress): Promise<Snapshot> {
    return this.read(await this.capture(progress));
  }

  /** Waits, for a short while at most, until the window has stopped changing. */
  async settle(progress: Progress, stillMs = () => this.stillMs): Promise<Capture> {
    const began = Date.now();
    let capture = await this.capture(progress);
    const recent: FrameBox[] = [];
    while (stillMs() < this.pace.quietMs) {
      if (Date.now() - began > SETTLE_LIMIT_MS) {
        progress.log('The window keeps changing, so it is read as it is');
        const small = recent.filter((box) => areaOf(box) < LARGEST_RESTLESS_SHARE * areaOf(capture.frame));
        this.restless = small.map((box) => grow(box, 8));
        break;
      }
      await progress.pause(Math.min(this.pace.quietMs - stillMs(), SETTLE_POLL_MS));
      const next = await this.capture(progress);
      if (Date.now() - began > SETTLE_LIMIT_MS / 2) recent.push(...this.changesBetween(capture, next));
      capture = next;
    }
    return capture;
  }

  /** Waits until nothing has changed for this long, or for as long as settling may take. */
  async awaitStill(progress: Progress, ms: number): Promise<void> {
    const isStill = async () => (await this.capture(progress)) && this.stillMs >= ms + this.pace.latencyMs;
    await progress.until('the window to hold still', isStill, ms + SETTLE_LIMIT_MS);
  }

  /** A snapshot that does not raise the window. Undefined when it is closed or not in front. */
  async snapshotIfInFront(progress: Progress): Promise<Snapshot | undefined> {
    const front = await this.inFront(progress).catch((error: unknown) => {
      if (error instanceof Halt && error.why === 'frozen') throw error;
    });
    const capture = front ? await this.captureIfOpen(progress) : undefined;
    return capture && this.read(capture);
  }

  /** The first reading doubles as the wait, and costs nothing the second time when the window held still. */
  async settledSnapshot(progress: Progress): Promise<Snapshot> {
    const first = await this.snapshot(progress);
    return this.stillMs >= this.pace.quietMs ? first : this.read(await this.settle(progress));
  }

  /** The same, without waiting for the inputs that were clicked last. */
  async snapshotPastTouched(progress: Progress): Promise<Snapshot> {
    const first = await this.recentSnapshot(progress);
    const stillMs = () => this.stillElsewhereMs;
    return stillMs() >= this.pace.quietMs ? first : this.read(await this.settle(progress, stillMs));
  }

  /** The last snapshot serves again if it was only just taken. The target's pixels are compared afresh before any click. */
  async recentSnapshot(progress: Progress): Promise<Snapshot> {
    const last = this.lastSnapshot;
    const takenAt = last && last.frame === this.lastCapture?.frame ? last.frame.capturedAt : 0;
    return last && takenAt > this.inputAt && Date.now() - takenAt < RECENT_MS ? last : this.snapshot(progress);
  }

  async withTree(seen: Snapshot, progress: Progress): Promise<Snapshot> {
    if (!(await this.hasTree)) return seen;
    const known = this.withTrees.get(seen);
    if (known && Date.now() - known.at < TREE_TRUSTED_MS) return known.joined;
    const tree = await readWindowTree(this.engine.desktop.tree, seen.root, seen.family, { onScreen: true }).catch(
      (error: unknown) => {
        progress.log(
          `The program stopped describing its controls, so the run goes on from the screen alone: ${messageOf(error)}`,
        );
      },
    );
    if (!tree) this.hasTree = Promise.resolve(false);
    const joined = tree ? { ...seen, tree } : seen;
    this.withTrees.set(seen, { joined, at: Date.now() });
    return joined;
  }

  private unnamedAmong(windows: readonly WindowInfo[]): WindowInfo[] {
    const older = (this.older ??= new Set(windows.map(({ id }) => id)));
    const isNew = ({ id, kind, pid, minimized }: WindowInfo) =>
      kind === 'main' && pid !== 0 && pid === this.root.pid && !minimized && !older.has(id);
    return windows.filter((window) => isNew(window) && !belongsTo(window, this.root, windows) && !this.isNamed(window));
  }

  /** A program that reads no input is at work, and its picture is stale. That is waited out, for as long as the step may. */
  private async inFront(progress: Progress) {
    let front = await this.frontNow();
    if (!this.isHung) return front;
    const responds = async () => {
      front = await this.frontNow();
      return !this.isHung;
    };
    if (!(await progress.until('the program to respond', responds))) throw notResponding(describeWindow(this.root));
    this.expectChange();
    return front;
  }

  private async frontNow(): Promise<{ windows: WindowInfo[]; focus: WindowInfo } | undefined> {
    const port = this.engine.desktop.windows;
    const [windows, focus] = await Promise.all([port.list(), port.foreground()]);
    const root = windows.find((window) => window.id === this.root.id);
    if (!root)
      throw blocked(
        'window',
        `The window ${describeWindow(this.root)} was closed.`,
        'Open it again and start a new run.',
      );
    this.root = root;
    // A program's dialog may have a thread of its own, and be answered while the window behind it is hung.
    this.isHung = (focus && belongsTo(focus, root, windows) ? focus : root).hung === true;
    return focus && !root.minimized && belongsTo(focus, root, windows) ? { windows, focus } : undefined;
  }

  private async raise(progress: Progress) {
    const port = this.engine.desktop.windows;
    await this.refuseObstacle();
    const already = await this.inFront(progress);
    // Raising the owner of a focused dialog would take the keys from that dialog.
    if (!already || already.focus.id === this.root.id) {
      const open = await port.list();
      const focused = open.find((window) => window.id === this.lastCapture?.focus.id && window.kind === 'dialog');
      await port.activate((focused ?? this.root).id);
    }
    const front = await progress.until('the window to come to the front', () => this.inFront(progress), RAISE_LIMIT_MS);
    this.raised = true;
    this.expectChange();
    if (front) return front;
    await this.refuseObstacle();
    const other = await port.foreground();
    const inTheWay = other ? `: ${describeWindow(other)} is in the way` : '';
    throw blocked(
      'covered',
      `${describeWindow(this.root)} could not be brought to the front${inTheWay}.`,
      'Close what is in the way.',
    );
  }
}
