import { toFrameBox, toScreenBox } from '../../desktop/frame.ts';
import { centreOf, contains, grow, intersection, sameBox, union } from '../../desktop/geometry.ts';
import type { FrameBox, ScreenBox } from '../../desktop/geometry.ts';
import { describeWindow } from '../../desktop/window-family.ts';
import { placeOf } from '../../locate/place.ts';
import { holdsSeveralLines } from '../../screen/inputs/inner-labels.ts';
import { boxesInRow } from '../../screen/inputs/lines.ts';
import { textAt } from '../../screen/inputs/value.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { isInTerminal } from '../../screen/terminal.ts';
import { phrasesWithin } from '../../screen/text/phrases.ts';
import type { Phrase } from '../../screen/text/phrases.ts';
import { changedRegions, isCaret, looksStill, samePixels } from '../../sight/pixels/change.ts';
import { countMaskMarks } from '../../sight/shapes/mask-marks.ts';
import { carried, textWithin, whatCameUp } from '../window/appeared.ts';
import type { Found } from '../search/found.ts';
import { blocked, Disturbed, failed } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Capture, Snapshot } from '../window/snapshot.ts';
import { copyFocused, shortcut } from './clipboard.ts';
import { clickAt } from './pointing.ts';
import { frozenSince } from './response.ts';
import { eraseField, moveCursorTo } from './terminal-keys.ts';

export const MAX_TYPINGS = 3;
/** Long enough for a caret to blink off and for slow keys to land. */
export const WRONG_AFTER_STILL_MS = 700;
/** A program that completes text has done so by now. */
export const COMPLETION_MS = 250;
/** A caret that blinks has done so by now. */
export const CARET_LIMIT_MS = 1300;
/** Typed to learn whether a field has the focus. A digit, because a PIN field takes nothing else. */
const PROBE = '0';
/** A change of the border alone may be only the hover, so the click is given a little longer. */
const FOCUS_MS = { afterRing: 250, unseen: 700 };

const onMac = process.platform === 'darwin';

/** One input box, from the click that focuses it until its text is read back. */
export class Field {
  private showedCaret = false;
  private box: FrameBox;
  private isEditing = false;
  /** The click lit up a part of the text, as in a date whose day, month and year are typed over one by one. */
  isSegmented = false;
  /** Set where it may well take no keys: one is tried first, and given this long to show. */
  echoLimitMs?: number;

  constructor(
    private readonly call: Call,
    readonly found: Found,
    /** How the step names it. */
    readonly name: string,
    private readonly isCell: boolean,
  ) {
    this.box = found.place.box;
  }

  /** A field of one line that is known only by its box. */
  static at(call: Call, snapshot: Snapshot, box: FrameBox, name: string): Field {
    return new Field(call, { snapshot, place: placeOf(box, 'shape') }, name, false);
  }

  get isTall(): boolean {
    const { place, snapshot } = this.found;
    return holdsSeveralLines(snapshot.scene, place.box);
  }

  get isInTerminal(): boolean {
    return isInTerminal(this.found.snapshot.scene, this.box);
  }

  /** In a grid they would move to another cell, and on macOS they scroll the page. */
  get takesHomeAndEnd(): boolean {
    return !this.isCell && !this.isInTerminal && !onMac;
  }

  boxIn({ frame, root }: Capture): FrameBox {
    // A remote viewer scales what it shows, and a local window may lay itself out anew.
    if (!sameBox(root.box, this.found.snapshot.root.box))
      throw new Disturbed('window', `${describeWindow(root)} was moved or resized in the middle of the typing.`);
    return toFrameBox(frame, this.screenBox);
  }

  private get screenBox(): ScreenBox {
    return toScreenBox(this.found.snapshot.frame, this.box);
  }

  /** Where a full box hands the keys on to the next in its row, they are all one field from then on. */
  private takeInOverflow(now: Snapshot): void {
    const { snapshot, place } = this.found;
    if (this.isCell || this.isInTerminal) return;
    const textIn = (seen: Snapshot, box: FrameBox) => textWithin(seen.scene, carried(box, snapshot, seen));
    const last = boxesInRow(snapshot.scene, place.box).findLast((box) => textIn(now, box) !== textIn(snapshot, box));
    if (last) this.box = union(this.box, last);
  }

  get isSeveralBoxes(): boolean {
    return !this.isInTerminal && this.box.width > this.found.place.box.width;
  }

  textIn(snapshot: Snapshot): Promise<Shown> {
    this.takeInOverflow(snapshot);
    return textAt({ ...this.found.place, box: this.boxIn(snapshot), node: undefined }, snapshot);
  }

  /** All that the field holds, from the tree or by copying it. The field has the focus, and keeps it. */
  async exactText(): Promise<string | undefined> {
    const { session, gate } = this.call;
    const { node } = this.found.place;
    const now = node && (await session.engine.desktop.tree.read(node.handle, 0).catch(() => undefined));
    if (now?.value !== undefined || this.isCell || this.isInTerminal) return now?.value;
    const copied = await copyFocused(this.call, this.isTall);
    await gate.press({ key: 'ArrowRight', modifiers: [] });
    return copied;
  }

  /** The field holds this text and has the focus, so it is read again before the commit. */
  noteEntered(snapshot: Snapshot, value: { text: string; shown: string; old: string }): Promise<void> {
    const { place, snapshot: before } = this.found;
    const follow = (box?: FrameBox) => box && carried(box, before, snapshot);
    const isPlain = !this.isSeveralBoxes && !this.isCell && !this.isTall && !this.isInTerminal && !place.anchor;
    return this.call.session.entered.note(this.call, {
      name: this.name,
      value: { kind: 'text', ...value },
      snapshot,
      place: { box: this.boxIn(snapshot), label: follow(place.label), anchor: follow(place.anchor), node: place.node },
      typing: { before, into: isPlain ? 'field' : 'other field' },
    });
  }

  marksIn(capture: Capture): number | undefined {
    return countMaskMarks(capture.frame, this.insideOf(capture));
  }

  /** Keys can overtake a click that a window manager holds back, so none is sent until the click shows. */
  async focus(mayHaveLeft = false): Promise<void> {
    if (this.isInTerminal) {
      this.call.session.entered.blur();
      this.box = union(this.box, await moveCursorTo(this.call, this.box, this.name));
      return;
    }
    const { typingIn } = this.call.win;
    const wasElsewhere = mayHaveLeft || (typingIn !== undefined && !intersection(typingIn, this.screenBox));
    const left = { box: typingIn ?? this.screenBox, since: this.call.win.lastCapture ?? this.found.snapshot };
    // A list of suggestions that opened at the last moment swallows one click, and leaves no sign of it.
    if (!(await this.click(wasElsewhere)) && wasElsewhere) await this.click(true, left);
  }

  /** False when the box gave no sign of it. With `left`, only that field's losing the focus will do instead. */
  private async click(wasElsewhere: boolean, left?: { box: ScreenBox; since: Capture }): Promise<boolean> {
    const { call } = this;
    const { win, progress } = call;
    const { snapshot, place } = this.found;
    const before = win.lastCapture ?? snapshot;
    let isSeen = false;
    call.session.entered.blur();
    await clickAt(call, snapshot, place.point, 'single', { ...place, isField: true });
    const clickedAt = Date.now();
    const waited = (ms: number) => Date.now() - clickedAt > ms + win.pace.allowanceMs;
    const landed = async () => {
      const now = await win.capture(progress);
      this.refuseDialog({ ...snapshot, ...now });
      const inside = changedRegions(before.frame, now.frame, this.insideOf(now));
      this.showedCaret = inside.length > 0 && inside.every(isCaret);
      win.drawsCarets ||= this.showedCaret;
      this.isSegmented = inside.some((change) => this.isSegment(change, now));
      isSeen = inside.length > 0 || !looksStill(before.frame, now.frame, grow(this.boxIn(now), 3));
      if (isSeen) return inside.length > 0 || waited(FOCUS_MS.afterRing);
      // A field that had the focus already, with a caret that does not blink, shows nothing.
      if (!waited(FOCUS_MS.unseen)) return false;
      // A viewer goes on drawing its own overlays while the line is frozen.
      if (left) return changedRegions(left.since.frame, now.frame, grow(toFrameBox(now.frame, left.box), 3)).length > 0;
      return !(wasElsewhere && samePixels(before.frame, now.frame));
    };
    if (!(await progress.answer(`${this.name} to take the focus`, landed))) throw await this.unanswered();
    return isSeen;
  }

  private isSegment(change: FrameBox, now: Capture): boolean {
    const { snapshot, place } = this.found;
    const lit = toFrameBox(snapshot.frame, toScreenBox(now.frame, change));
    const isPartOf = ({ box }: Phrase) => contains(grow(box, 0, 4), place.point) && lit.width < box.width / 2;
    return !isCaret(lit) && contains(lit, place.point) && phrasesWithin(snapshot.scene, place.box).some(isPartOf);
  }

  /** The last input went into this box, so the focus is known to be here. */
  noteTyped(): void {
    this.call.win.typingIn = this.screenBox;
  }

  /** Selects what the field holds, so that typing replaces it. */
  async selectContent(hasText: boolean, hasLines = false): Promise<void> {
    const { gate } = this.call;
    if (this.isInTerminal) return eraseField(this.call, this.box, this.name);
    if ((this.isCell || this.echoLimitMs !== undefined) && !this.isEditing) await this.beginEditing();
    await gate.press(shortcut('a'));
    // Some toolkits take Ctrl+A for "start of line".
    if (!hasText || !this.takesHomeAndEnd) return;
    // In a spinner, Ctrl+End sets the highest value.
    const reach = hasLines ? (['Ctrl'] as const) : [];
    await gate.press({ key: 'End', modifiers: reach });
    await gate.press({ key: 'Home', modifiers: [...reach, 'Shift'] });
  }

  /** Where no text is being edited, Ctrl+A selects the whole grid or page. A key opens a cell's editor, or else a double click. */
  private async beginEditing(): Promise<void> {
    const { call } = this;
    const isOpen = await this.typeAndSee(PROBE, this.echoLimitMs ?? CARET_LIMIT_MS + call.win.pace.allowanceMs);
    if (!isOpen && this.isCell) {
      const snapshot = await call.win.snapshot(call.progress);
      await clickAt(call, snapshot, centreOf(this.boxIn(snapshot)), 'double', {
        box: this.boxIn(snapshot),
        isField: true,
      });
      await call.win.settle(call.progress);
    }
    if (!isOpen && !(this.isCell && (await this.typeAndSee(PROBE)))) throw await this.unanswered();
    await call.gate.press({ key: 'Backspace', modifiers: [] });
    this.isEditing = true;
  }

  async erase(hasLines = false): Promise<void> {
    await this.selectContent(true, hasLines);
    if (!this.isInTerminal) await this.call.gate.press({ key: 'Backspace', modifiers: [] });
  }

  /** Types the text and waits until the box shows that something arrived. */
  async typeAndSee(text: string, limitMs?: number): Promise<boolean> {
    const { win, progress, gate } = this.call;
    const before = await win.capture(progress);
    await gate.type(text);
    const sent = Date.now();
    const arrived = async () => !this.sameInside(before, await win.capture(progress));
    progress.renew();
    if (!(await progress.until(`text to appear in ${this.name}`, arrived, limitMs))) return false;
    win.pace.noteEcho(Date.now() - sent);
    return true;
  }

  /** A secret goes nowhere until the box shows a caret, or else a harmless character typed into it. */
  async confirmFocus(): Promise<void> {
    const { win, progress } = this.call;
    if (this.showedCaret) return;
    let last = win.lastCapture ?? this.found.snapshot;
    const caretShows = async () => {
      const now = await win.capture(progress);
      const changes = changedRegions(last.frame, now.frame, this.insideOf(now));
      last = now;
      return changes.length > 0 && changes.every(isCaret);
    };
    if (await progress.until(`a caret in ${this.name}`, caretShows, CARET_LIMIT_MS)) return;
    if (win.drawsCarets && (await this.caretReturns())) return;
    progress.log('No text cursor was seen, so one character is typed first as a test');
    if (await this.typeAndSee(PROBE)) return this.call.gate.press({ key: 'Backspace', modifiers: [] });
    const now = await win.snapshot(progress);
    throw blocked('unclear', `The secret was not typed, because ${this.name} did not take the focus.`).adding(
      whatCameUp(this.found.snapshot, now),
    );
  }

  /** Either the caret stood here already and does not blink, or the line has stalled. Leaving the field tells which. */
  private async caretReturns(): Promise<boolean> {
    const { win, progress, gate } = this.call;
    const before = await win.capture(progress);
    await gate.press({ key: 'Tab', modifiers: [] });
    const answered = async () => !samePixels(before.frame, (await win.capture(progress)).frame);
    if (!(await progress.answer('the window to answer', answered)))
      throw frozenSince(before, win.lastCapture) ?? (await this.unanswered());
    await win.settle(progress);
    await this.click(false);
    return this.showedCaret;
  }

  /** A dialog that came up in front of the field takes the keys. */
  refuseDialog(now: Snapshot): void {
    const objection = this.call.win.dialogs.objection(now, this.found.place.point);
    if (objection) throw new Disturbed(objection.why, objection.message);
  }

  async unanswered(): Promise<Halt> {
    const { snapshot } = this.found;
    const now = await this.call.win.snapshot(this.call.progress);
    this.refuseDialog(now);
    const nothing = failed(
      'mistyped',
      `Nothing appeared in ${this.name} when typing began.`,
      'The field may be read-only, or behind a dialog.',
    );
    return frozenSince(snapshot, now) ?? nothing.adding(whatCameUp(snapshot, now, this.boxIn(now)));
  }

  /** Without the border, where hover and focus rings are drawn. */
  private insideOf(capture: Capture): FrameBox {
    const box = this.boxIn(capture);
    return grow(box, -2, -Math.ceil(Math.min(box.height, 32) / 8));
  }

  sameInside(before: Capture, now: Capture): boolean {
    return looksStill(before.frame, now.frame, this.insideOf(now));
  }
}
