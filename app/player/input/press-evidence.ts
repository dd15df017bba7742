import { toFrameBox, toScreenBox } from '../../desktop/frame.ts';
import type { Frame } from '../../desktop/frame.ts';
import { boundsOf, contains, encloses, grow } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre, overlapX, overlapY } from '../../desktop/spans.ts';
import type { Place } from '../../locate/place.ts';
import { changedRegions, looksStill } from '../../sight/pixels/change.ts';
import { readScene as readFrame } from '../../sight/read-scene.ts';
import type { Scene } from '../../sight/scene.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { glyphKey } from '../../values/text.ts';
import { carried, textWithin } from '../window/appeared.ts';
import { dialogsIn } from '../window/dialogs.ts';
import type { PressGuard } from './gate.ts';
import { Disturbed, Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { CONTROL_MARGIN } from '../window/locked-window.ts';

/** A hover that fades in changes the pixels several times, and an animation does so for ever. */
const MAX_READINGS = 5;
/** Programs draw this long after they have changed. */
const PAINT_MS = 30;

export interface PressTarget extends Partial<Pick<Place, 'box' | 'label' | 'anchor'>> {
  readonly point: FramePoint;
  /** What it holds may change, as a field's text does. */
  readonly isField?: boolean;
}

/** Cells that changed while the rest of their row stayed, such as a clock's. They are left out when the step tries again. */
const tickingCells = new WeakMap<Call, FrameBox[]>();

/** The text that chose a target, compared just before the button goes down and again after. */
export class PressEvidence implements PressGuard {
  private readonly box: FrameBox;
  private readonly own: readonly TextLine[];
  /** The label and the anchor. */
  private readonly naming: readonly TextLine[];
  /** The rest of its row, where the target's own words do not tell it from others. */
  private readonly row: readonly TextLine[];
  private verified: Snapshot;
  private readings = 0;
  private pressed?: Frame;

  constructor(
    private readonly call: Call,
    private readonly snapshot: Snapshot,
    private readonly target: PressTarget,
  ) {
    const { point, label, anchor, isField } = target;
    const box = (this.box = target.box ?? grow({ ...point, width: 1, height: 1 }, 4));
    const layerAt = (at: FramePoint) => snapshot.overlays?.findIndex((overlay) => contains(overlay, at));
    const lines = snapshot.scene.lines.filter(
      (line) => /[\p{L}\d]/u.test(line.text) && layerAt(line.box) === layerAt(point),
    );
    const isAt = (line: TextLine, at?: FrameBox) =>
      at !== undefined && (holdsCentre(at, line.box) || holdsCentre(line.box, at));
    const outside = lines.filter((line) => !isAt(line, box));
    this.own = isField ? [] : lines.filter((line) => isAt(line, box));
    this.naming = outside.filter((line) => isAt(line, label) || isAt(line, anchor));
    const isNamed = label !== undefined || this.own.some((line) => !repeatsInColumn(line, lines));
    const ticking = tickingCells.get(call) ?? [];
    const isInRow = (line: TextLine) =>
      overlapY(line.box, anchor ?? box) > 0 && !this.naming.includes(line) && !ticking.some((cell) => isAt(line, cell));
    this.row = anchor || !isNamed ? outside.filter(isInRow) : [];
    this.verified = snapshot;
  }

  async beforePress(): Promise<boolean> {
    const { win, progress } = this.call;
    if (this.readings === MAX_READINGS) return false;
    const boxes = [...this.own, ...this.naming, ...this.row].map((line) => line.box);
    if (!this.target.isField) boxes.push(this.box);
    const capture = await win.capture(progress);
    if (dialogsIn(capture).some(({ id }) => !this.snapshot.family.some((window) => window.id === id)))
      throw new Disturbed('changed', 'A dialog opened just before the click.');
    if (!boxes.some((box) => this.differs(this.verified.frame, capture.frame, box))) return false;
    const now = await win.read(capture);
    this.refuseChanged(now);
    this.verified = now;
    this.readings++;
    return true;
  }

  async whilePressed(): Promise<void> {
    if (this.keys.length > 0) this.pressed = await this.captureFrame();
  }

  async afterRelease(): Promise<void> {
    const { pressed, keys, call } = this;
    if (!pressed) return;
    // The first frame that answers the click shows the list as the program had it then.
    let released = pressed;
    const answers = async () => !looksStill(pressed, (released = await this.captureFrame()));
    await call.progress.until('the click to show', answers, PAINT_MS + call.win.pace.latencyMs);
    for (const frame of new Set([pressed, released])) {
      if (!keys.some(({ box }) => this.differs(this.verified.frame, frame, box))) continue;
      const scene = await readFrame(frame, call.session.engine.reader);
      const lost = keys.find((key) => this.wasReplaced(key, frame, scene, frame === pressed));
      if (!lost) continue;
      throw new Halt(
        'uncertain',
        'changed',
        `The list changed at the moment of the click, so it may have gone to another row than "${call.session.privacy.quotable(lost.text)}".`,
        'Look in the program to see which row it went to.',
      );
    }
  }

  /** The texts that tell this row from the others. */
  private get keys(): readonly TextLine[] {
    const { anchor } = this.target;
    const all = [...this.naming, ...this.row, ...this.own];
    if (anchor) return all.filter(({ box }) => holdsCentre(box, anchor) || holdsCentre(anchor, box));
    return [...this.row, ...this.own].filter((line) => !repeatsInColumn(line, this.snapshot.scene.lines));
  }

  /** No capture, which would raise the window while the button is down. */
  private captureFrame(): Promise<Frame> {
    const { frame } = this.verified;
    return this.call.session.engine.desktop.screen.capture(toScreenBox(frame, boundsOf(frame)));
  }

  private boxIn(frame: Frame, box: FrameBox): FrameBox {
    return toFrameBox(frame, toScreenBox(this.snapshot.frame, box));
  }

  /** A change as narrow as a caret counts, since it can turn a 3 into an 8. */
  private differs(before: Frame, now: Frame, box: FrameBox): boolean {
    return changedRegions(before, now, grow(this.boxIn(now, box), 2)).length > 0;
  }

  private stands({ text, box }: TextLine, frame: Frame, scene: Scene): boolean {
    if (!this.differs(this.snapshot.frame, frame, box)) return true;
    return (
      glyphKey(textWithin(scene, grow(this.boxIn(frame, box), box.height, 2))) === glyphKey(text) ||
      glyphKey(textWithin(scene, grow(this.boxIn(frame, box), 2))) === glyphKey(text)
    );
  }

  private refuseChanged(now: Snapshot): void {
    const isGone = (line: TextLine) => !this.stands(line, now.frame, now.scene);
    const cells = this.row.filter(isGone);
    const isNameGone = [...this.own, ...this.naming].some(isGone);
    if (!isNameGone && cells.length === 0 && !this.wasRedrawn(now)) return;
    const isSameRow = !isNameGone && (this.target.anchor ? true : this.keys.some((key) => !isGone(key)));
    if (isSameRow)
      tickingCells.set(this.call, [...(tickingCells.get(this.call) ?? []), ...cells.map(({ box }) => box)]);
    throw new Disturbed('changed', 'The target changed just before the click.');
  }

  /** A hover changes a control with no words and little around it. More than that may have replaced it. */
  private wasRedrawn(now: Snapshot): boolean {
    if (this.target.isField || this.own.length + this.naming.length + this.row.length > 0) return false;
    const box = carried(this.box, this.snapshot, now);
    const near = changedRegions(this.verified.frame, now.frame, grow(box, 2 * CONTROL_MARGIN));
    return near.some(
      (change) =>
        overlapX(change, box) > 0 && overlapY(change, box) > 0 && !encloses(grow(box, CONTROL_MARGIN), change),
    );
  }

  /**
   * The click itself may remove its row or leave the page. So after the release only a row that has moved counts, with
   * another in its exact place.
   */
  private wasReplaced(key: TextLine, frame: Frame, scene: Scene, isStillDown: boolean): boolean {
    if (
      this.stands(key, frame, scene) ||
      this.own.some(
        (line) => line !== key && !this.stands(line, frame, scene) && repeatsInColumn(line, this.snapshot.scene.lines),
      )
    )
      return false;
    const box = this.boxIn(frame, key.box);
    const column = scene.lines.filter(
      (line) => Math.abs(line.box.x - box.x) <= 3 || Math.abs(line.box.x + line.box.width - box.x - box.width) <= 3,
    );
    const other = column.find((line) => Math.abs(line.box.y - box.y) <= 3);
    if (!other || glyphKey(other.text) === glyphKey(key.text)) return false;
    if (column.some((line) => !areLevel(line.box, box) && glyphKey(line.text) === glyphKey(key.text))) return true;
    return (
      isStillDown &&
      this.target.anchor !== undefined &&
      this.own.length > 0 &&
      !this.own.includes(key) &&
      other.sure &&
      this.own.every((line) => this.stands(line, frame, scene))
    );
  }
}

const repeatsInColumn = (line: TextLine, lines: readonly TextLine[]): boolean =>
  lines.some((other) => other !== line && other.text === line.text && overlapX(other.box, line.box) > 0);
