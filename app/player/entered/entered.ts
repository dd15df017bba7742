import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, overlapX, overlapY } from '../../desktop/spans.ts';
import { capitalised } from '../../flow/words.ts';
import { isWorded } from '../../screen/text/phrases.ts';
import type { Engine } from '../../sight/engine.ts';
import type { Reading } from '../../values/reading.ts';
import { glyphKey } from '../../values/text.ts';
import { appearedSince } from '../window/appeared.ts';
import { isDistorted } from '../checks/read-back.ts';
import { blocked } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Privacy } from '../secrets/privacy.ts';
import type { Progress } from '../run/progress.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { LockedWindow } from '../window/locked-window.ts';
import type { Entry, NewEntry, Press, StrayRow } from './entry.ts';
import { findAgain, landmarkOf } from './find-again.ts';
import { inNode, inPixels, isUnchanged } from './read-again.ts';
import type { Finding } from './read-again.ts';

/** A field may be blank or half drawn for a moment while it is reformatted. */
const REDRAW_MS = 400;

/** What this needs of a step's `Call`. */
interface Caller {
  readonly session: { readonly engine: Engine; readonly privacy: Privacy };
  readonly run: { readonly win?: LockedWindow };
  readonly progress: Progress;
}

const readNode = ({ session }: Caller, { place }: NewEntry) =>
  place.node && session.engine.desktop.tree.read(place.node.handle, 0).catch(() => undefined);

/** The values that were entered since the last commit, followed from snapshot to snapshot until the next one. */
export class Entered {
  /** Until a step acts in that list. */
  strayRow?: StrayRow;
  private entries: Entry[] = [];

  get all(): readonly Entry[] {
    return this.entries;
  }

  get holdsValues(): boolean {
    return this.entries.some(({ value }) => value.kind !== 'row');
  }

  focusedIn(call: Caller): Entry | undefined {
    return this.entries.find((entry) => entry.hasFocus && entry.window === call.run.win?.root.id);
  }

  /** Replaces whatever was entered in the same place before. */
  async note(call: Caller, entry: NewEntry): Promise<void> {
    const { snapshot, place, value, typing } = entry;
    this.blur();
    if (this.strayRow && overlapY(this.strayRow.list, place.box) > 0) this.strayRow = undefined;
    const isReplaced = (earlier: Entry) => {
      if (earlier.window !== snapshot.root.id) return false;
      if (earlier.value.kind === 'row' || value.kind === 'row')
        return (
          earlier.value.kind === value.kind &&
          overlapX(earlier.place.box, place.box) > 0 &&
          earlier.snapshot.focus.id === snapshot.focus.id
        );
      const box = findAgain(earlier, snapshot);
      const isSameNode = place.node !== undefined && earlier.place.node?.handle === place.node.handle;
      return isSameNode || (box !== undefined && (holdsCentre(box, place.box) || holdsCentre(place.box, box)));
    };
    this.entries = this.entries.filter((earlier) => !isReplaced(earlier));
    // One box may set others, as a radio button or "Select all" does.
    for (const earlier of this.entries)
      if (value.kind === 'toggle' && earlier.value.kind === 'toggle') earlier.pressed = { replaces: true };
    if (value.kind !== 'row') await this.review(call, snapshot);
    // The program has taken more input since, so a later change is not the press's doing.
    for (const earlier of this.entries)
      if (earlier.seen.snapshot === snapshot && value.kind !== 'row') earlier.pressed = undefined;
    const node = await readNode(call, entry);
    this.entries.push({
      ...entry,
      window: snapshot.root.id,
      landmark: value.kind === 'row' ? undefined : landmarkOf(entry),
      inTree: node !== undefined && inNode(value, node) === 'holds',
      hasFocus: typing !== undefined,
      seen: { snapshot, box: place.box },
      heldWhenLeft: false,
      isPartial: false,
    });
  }

  blur(): void {
    for (const entry of this.entries) entry.hasFocus = false;
  }

  notePress(press: Press): void {
    this.blur();
    for (const entry of this.entries) {
      if (entry.value.kind !== 'row' && !entry.pressed?.replaces)
        entry.pressed = { ...press, before: entry.pressed?.before ?? press.before };
    }
  }

  /** The flow itself went on to edit it. */
  forget(entry: Entry | undefined): void {
    this.entries = this.entries.filter((other) => other !== entry);
  }

  /** Gives what a commit is about to send, and starts on the next record. */
  takeAll(): Entry[] {
    this.strayRow = undefined;
    return this.entries.splice(0);
  }

  /** A check of the flow's own holds for the text at this place, so that text is what the flow wants there. */
  async accept(call: Caller, snapshot: Snapshot, box: FrameBox): Promise<void> {
    await this.review(call, snapshot);
    for (const entry of this.entries) {
      const { changedTo, seen, value } = entry;
      if (!changedTo || value.kind !== 'text' || seen.snapshot !== snapshot || !holdsCentre(seen.box, box)) continue;
      entry.value = { kind: 'text', text: changedTo.text, shown: changedTo.text };
      entry.changedTo = undefined;
    }
  }

  /** Reads again those that are in view and look different. Gives the first that no longer holds its value. */
  async review(call: Caller, snapshot: Snapshot): Promise<Entry | undefined> {
    for (const entry of this.entries.filter(({ window }) => window === snapshot.root.id)) {
      const finding = await this.read(call, entry, snapshot);
      if (finding === 'unknown') continue;
      entry.changedTo = undefined;
      if (typeof finding === 'string') {
        entry.heldWhenLeft ||= !entry.hasFocus;
        entry.isPartial = finding === 'holds in part';
      } else if (this.isPressDoing(entry, finding, snapshot)) this.forget(entry);
      else entry.changedTo = finding;
    }
    return this.entries.find(({ changedTo }) => changedTo);
  }

  /** The first entry that has changed and stays so. */
  async firstChanged(call: Caller): Promise<Entry | undefined> {
    const { win } = call.run;
    if (!win || this.entries.length === 0) return undefined;
    let changed: Entry | undefined;
    const allHold = async () => !(changed = await this.review(call, await win.snapshot(call.progress)));
    await call.progress.until('the fields to show what was entered', allHold, REDRAW_MS + win.pace.allowanceMs);
    return changed;
  }

  async verify(call: Caller): Promise<void> {
    const changed = await this.firstChanged(call);
    if (changed) throw changeOf(call, changed);
    if (this.strayRow === undefined) return;
    throw blocked(
      'changed',
      `The row "${call.session.privacy.quotable(this.strayRow.text)}" became selected when the last field was left.`,
      'Add a step that clicks the right row or, if the selection does no harm, one that presses Tab.',
    );
  }

  private async read(call: Caller, entry: Entry, snapshot: Snapshot): Promise<Finding> {
    const node = entry.inTree ? await readNode(call, entry) : undefined;
    const box = findAgain(entry, snapshot);
    const { seen } = entry;
    if (box) entry.seen = { snapshot, box };
    if (node) return inNode(entry.value, node);
    if (!box) return 'unknown';
    if (isUnchanged(seen, snapshot, box) && !entry.changedTo && (entry.heldWhenLeft || entry.hasFocus))
      return entry.isPartial ? 'holds in part' : 'holds';
    return inPixels(entry, snapshot, box);
  }

  /** A press may take a value away, as Search or Add line does, look it up, or turn to another page. */
  private isPressDoing({ pressed, value, heldWhenLeft }: Entry, shown: Reading, snapshot: Snapshot): boolean {
    if (!pressed) return false;
    if (pressed.replaces || shown.text === '') return true;
    if (value.kind === 'text' && isDistorted(value.text, shown.text))
      return heldWhenLeft && glyphKey(shown.text).includes(glyphKey(value.text));
    const isEntry = (box: FrameBox) => this.entries.some(({ seen }) => holdsCentre(seen.box, box));
    return (
      !pressed.before || appearedSince(snapshot, pressed.before).some((line) => isWorded(line) && !isEntry(line.box))
    );
  }
}

export function changeOf(
  { session }: Caller,
  { name, value, changedTo }: Pick<Entry, 'name' | 'value' | 'changedTo'>,
): Halt {
  const shown = session.privacy.quotable(changedTo?.text ?? '');
  if (value.kind === 'row')
    return blocked(
      'changed',
      `The list was sorted again, and "${shown}" is now selected instead of "${value.text}".`,
      'Continue from the step that chose the row.',
    );
  const now = value.kind === 'toggle' ? `is now ${shown}` : shown === '' ? 'is now empty' : `now shows "${shown}"`;
  const was =
    value.kind === 'toggle'
      ? 'it was set'
      : value.text === ''
        ? 'it was cleared'
        : `"${session.privacy.quotable(value.text)}" was entered`;
  return blocked(
    'changed',
    `${capitalised(name)} ${now}, after ${was}.`,
    'Give the value as the program writes it. If the change is right, press Tab after typing and add a check of what the field shows.',
  );
}
