import { areaOf, bottomOf, centreOf, encloses, grow, intersection, rightOf, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { boxBetween, middleY, overlapX } from '../../desktop/spans.ts';
import { findOption } from '../../locate/controls/options.ts';
import type { Located } from '../../locate/place.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { addedSince, carried, whatCameUp } from '../window/appeared.ts';
import type { Found } from '../search/found.ts';
import { blocked, failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { searchByScrolling } from '../search/scroll-search.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { clickAt } from './pointing.ts';
import { frozenSince } from './response.ts';

/** A list that fades or slides is whole, or gone, by now. */
export const LIST_MOVES_MS = 300;

/** A list has faded by then: when no pixel of it has changed at all, or none enough to be seen. */
const FADED_AFTER_MS = { exactly: 70, visibly: 200 };
const MAX_FADE_MS = 1700;
/** A page may remove the clear layer under a list by a timer that outlasts the fade. */
const SWALLOWS_CLICKS_MS = 260;

/** New text over or under a control. */
function optionsIn({ snapshot, place }: Found, now: Snapshot): TextLine[] {
  const control = carried(place.box, snapshot, now);
  return addedSince(snapshot, now).filter(
    ({ box }) => overlapX(control, box) > 0 && !encloses(grow(control, 2, box.height), box),
  );
}

/** The open list: a new popup window, or else the part of the page beside the dropdown that was drawn anew. */
function listIn(call: Call, dropdown: Found, now: Snapshot): FrameBox | undefined {
  const { snapshot, place } = dropdown;
  const control = carried(place.box, snapshot, now);
  const isNew = (index: number) => !snapshot.family.some(({ id }) => id === now.family[index]?.id);
  const popup = now.overlays?.find(
    (box, index) => isNew(index) && intersection(box, grow(control, 2 * control.height)),
  );
  if (popup) return popup;
  const column = { ...control, y: 0, height: now.frame.height };
  const options = optionsIn(dropdown, now);
  if (options.length === 0) return undefined;
  const drawn = call.win
    .changesBetween(snapshot, now)
    .filter((change) => options.some((line) => intersection(grow(change, 2), line.box)));
  const list = [...drawn, ...options.map((line) => grow(line.box, 4))].reduce(union);
  // Changes beside the list's ends belong to it too, such as an option whose text is also shown elsewhere.
  const touching = call.win
    .changesBetween(snapshot, now)
    .filter((change) => intersection(change, grow(list, 0, control.height)) && intersection(change, column));
  const whole = touching.filter((change) => areaOf(change) < areaOf(now.frame) / 2).reduce(union, list);
  // What the control itself shows, such as the text that was typed, is no option.
  const top = options.every(({ box }) => box.y > middleY(control)) ? bottomOf(control) : whole.y;
  const bottom = options.every(({ box }) => bottomOf(box) < middleY(control)) ? control.y : bottomOf(whole);
  return boxBetween(whole.x, top, rightOf(whole), bottom);
}

/** The list that a dropdown, a field or a cell has opened. */
export class OptionList {
  private now: Snapshot;
  private box?: FrameBox;
  private located?: Located;

  constructor(
    private readonly call: Call,
    private readonly control: Found,
    private readonly option: string,
  ) {
    this.now = control.snapshot;
  }

  get isOpen(): boolean {
    return this.box !== undefined;
  }

  /** Whether the option is in view now. */
  async isInView(): Promise<boolean> {
    const { call, option } = this;
    this.now = await call.win.settledSnapshot(call.progress);
    this.box = listIn(call, this.control, this.now);
    this.located = this.box && (await findOption(option, this.box, this.now));
    return this.located?.status === 'found';
  }

  /** Clicks the option, after scrolling to it if need be. */
  async pick(): Promise<void> {
    const { call, control, option, box } = this;
    if (!box || !this.located) {
      const nothing = failed('no-response', `No list opened to choose "${option}" from.`);
      throw frozenSince(control.snapshot, this.now) ?? nothing.adding(whatCameUp(control.snapshot, this.now));
    }
    if (this.located.status === 'missing') {
      const find = async (page: Snapshot) =>
        (this.located = await findOption(option, box, (this.now = page))).status !== 'missing' || undefined;
      await searchByScrolling(call, this.now, { areas: () => [{ box, wheelAt: centreOf(box) }], find });
    }
    const { located, now } = this;
    await call.decide(`the option "${option}"`, located, now, 'action');
    if (located.status !== 'found' || located.disabled) {
      await call.gate.press({ key: 'Escape', modifiers: [] });
      if (located.status === 'found') throw blocked('disabled', `The option "${option}" is disabled.`);
      throw blocked(
        located.status,
        `The list has no single option "${option}". ${located.reason}`,
        'Spell the option as the list does.',
      );
    }
    // The option lights up and its list goes with the click, so the control is read afterwards instead.
    await clickAt(call, now, located.point, 'single', { box: located.box, isField: true });
  }

  /** A list that takes several picks stays open, and would hide the next target. */
  async close(): Promise<void> {
    const { win, progress, gate } = this.call;
    const listed = optionsIn(this.control, this.now).map(({ text }) => text);
    const isClosed = async () => {
      const left = optionsIn(this.control, await win.settledSnapshot(progress)).filter(({ text }) =>
        listed.includes(text),
      );
      return left.length < Math.max(1, listed.length / 2);
    };
    const closes = () => progress.until('the list to close', isClosed, 2 * LIST_MOVES_MS + win.pace.allowanceMs);
    if (!(await closes())) {
      await gate.press({ key: 'Escape', modifiers: [] });
      await closes();
    }
    // One that the page draws may swallow a click until it has faded altogether.
    if (this.now.family.length === this.control.snapshot.family.length) await this.awaitFaded();
  }

  private async awaitFaded(): Promise<void> {
    const { win, progress } = this.call;
    const hasFaded = async () => {
      await win.capture(progress);
      const { latencyMs } = win.pace;
      return win.unchangedMs >= FADED_AFTER_MS.exactly + latencyMs || win.stillMs >= FADED_AFTER_MS.visibly + latencyMs;
    };
    await progress.until('the list to fade', hasFaded, MAX_FADE_MS);
    win.holdClicks(SWALLOWS_CLICKS_MS);
  }
}
