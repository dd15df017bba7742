import { toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, contains, intersection } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { holdsCentre, shareIn } from '../../../desktop/spans.ts';
import type { WindowInfo } from '../../../desktop/windows.ts';
import type { Template } from '../../../flow/sentence-model.ts';
import { ANY_TEXT } from '../../../flow/template.ts';
import { isTextInput } from '../../../screen/element.ts';
import { inputsOf } from '../../../screen/elements.ts';
import { layersOf } from '../../../screen/layers.ts';
import { digitsOf, looseKey } from '../../../values/text.ts';
import { saysBusy } from '../../../values/wording.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { Gesture } from '../../capture/gestures.ts';
import { inCaption, windowAt } from '../input-filter.ts';
import type { Entry } from '../entry.ts';
import { linesOf, windowsOpened } from '../screenshot-reader.ts';
import type { ScreenLine, Seen } from '../screenshot-reader.ts';
import { MessageWriter, saidIn } from './messages.ts';
import type { Said, Worded } from './messages.ts';
import { RECORDED, statesSuccess, tellsOutcome } from './phrases.ts';
import { LAG_MS, spread } from '../context.ts';
import type { CompileContext } from '../context.ts';

/** A message that came and went was there at least this long. */
const SHORTEST_MESSAGE_MS = 100;
const MAX_PASSING_SHOTS = 4;
const MAX_SHOTS_BEFORE_AN_ANSWER = 12;
const SHOTS_BEFORE_A_DIALOG = 3;
/** A click or a few Tabs, Ctrl+A, and the first character. */
const MAX_GESTURES_TO_A_FIELD = 5;
/** A check waits 10 s unless it says otherwise, and should have three times what the demonstration took. */
const SLOW_MS = 3300;

/** A hint shows this soon after the pointer arrives. */
const HINT_MS = 300;

const isDialog = ({ kind }: WindowInfo) => kind !== 'popup';

/** What the entry typed, chose or picked. */
const valuesOf = ({ action, typed, rowTexts = [] }: Entry): string[] => [
  ...(typed ? [typed.text] : []),
  ...(typeof action !== 'string' && action.kind === 'select' ? [action.option] : []),
  ...rowTexts,
];

/** What the program said: no title, menu, tooltip or field's content. */
async function messageLinesIn(
  context: CompileContext,
  shot: Screenshot,
  lines: readonly ScreenLine[],
): Promise<ScreenLine[]> {
  if (lines.length === 0) return [];
  const seen = await context.shotReader.see(shot);
  const fields = inputsOf(seen).map(({ box }) => toScreenBox(seen, box));
  const telling = saidIn(lines).flatMap((said) => (tellsOutcome(said.text) ? said.lines : []));
  return lines.filter((each) => {
    const { box } = each;
    const window = windowAt(shot, centreOf(box));
    const isTelling = telling.includes(each);
    if (!window || inCaption(window, centreOf(box))) return false;
    return isTelling || (window.kind !== 'popup' && !fields.some((field) => contains(field, centreOf(box))));
  });
}

/** Looks at what followed one action. */
export class ActionEffects {
  readonly before: Screenshot;
  readonly after: Screenshot;
  private readonly entries: readonly Entry[];
  readonly from: number;
  readonly until: number;
  private written?: Promise<MessageWriter>;

  constructor(
    private readonly context: CompileContext,
    entry: Entry,
    private readonly index: number,
  ) {
    [this.from, this.until] = [context.timeOf(index), context.timeOf(index + 1)];
    [this.before, this.after] = [context.screencast.before(this.from), context.screencast.before(this.until)];
    this.entries = [...context.earlier, entry];
  }

  get isFollowed(): boolean {
    return this.until < Infinity;
  }

  get opened(): WindowInfo | undefined {
    return windowsOpened(this.before, this.after)[0];
  }

  get closedDialog(): WindowInfo | undefined {
    return windowsOpened(this.after, this.before).find(isDialog);
  }

  get next(): Gesture | undefined {
    return this.context.gesture(this.index + 1);
  }

  writer(): Promise<MessageWriter> {
    return (this.written ??= this.context.shotReader
      .see(this.before)
      .then((seen) => new MessageWriter(this.entries, seen)));
  }

  async messages(shot = this.after): Promise<Said[]> {
    const { shotReader } = this.context;
    const [appeared, gone] = [
      await shotReader.appeared(this.before, shot),
      await shotReader.appeared(shot, this.before),
    ];
    // A banner that comes pushes the form down.
    const hasMoved = ({ line, box }: ScreenLine) =>
      gone.some((old) => old.line.text === line.text && Math.abs(old.box.x - box.x) <= 2);
    const lines = await this.withoutUncovered(
      appeared.filter((line) => !hasMoved(line)),
      shot,
    );
    return saidIn(await messageLinesIn(this.context, shot, lines));
  }

  /**
   * A message of success, even one that has gone again. A commit's check may match an older message with other data,
   * such as the last order's, because a run counts only a message that is new.
   */
  async success(isCommit: boolean): Promise<Worded | undefined> {
    const passing = this.context.screencast
      .between(this.from, this.until)
      .filter((shot) => shot !== this.after && shot.until - shot.at >= SHORTEST_MESSAGE_MS);
    for (const shot of [this.after, ...spread(passing, MAX_PASSING_SHOTS).reverse()]) {
      const messages = await this.successesIn(shot, isCommit);
      const best = messages.find(({ text }) => RECORDED.test(text)) ?? messages[0];
      if (best) return best;
    }
    return undefined;
  }

  /** The person went on before the program had answered. */
  async lateSuccess(): Promise<Worded | undefined> {
    const late =
      this.next?.kind === 'break'
        ? []
        : this.context.screencast.between(
            this.until,
            Math.min(this.until + LAG_MS, this.context.timeOf(this.index + 2)),
          );
    const shot = late.at(-1);
    return shot && (await this.successesIn(shot, true)).find(({ text }) => RECORDED.test(text));
  }

  async wasBusy(): Promise<boolean> {
    return (await this.context.shotReader.appeared(this.after, this.before)).some(({ line }) => saysBusy(line.text));
  }

  /** A menu opened, or a form that was then typed into, so whatever commits is still to come. */
  async asksForMore(): Promise<boolean> {
    const { opened } = this;
    const seen = await this.context.shotReader.see(this.after);
    if (!opened) return this.opensDrawnForm(seen);
    if (!isDialog(opened))
      return seen.scene.lines.filter(({ box }) => contains(opened.box, centreOf(toScreenBox(seen, box)))).length > 1;
    for (let ahead = 1; ahead <= MAX_GESTURES_TO_A_FIELD; ahead++) {
      const next = this.context.gesture(this.index + ahead);
      if (!next || !this.context.screencast.before(next.at).family.some(({ id }) => id === opened.id)) break;
      if (next.kind === 'key' && next.text.trim() !== '') return true;
    }
    return false;
  }

  /** The most prominent words that were nowhere on the screen before, such as the next page's heading. */
  async news(): Promise<Worded | undefined> {
    const { opened } = this;
    const closed = windowsOpened(this.after, this.before);
    const isOwn = ({ box }: Said) =>
      opened && isDialog(opened)
        ? contains(opened.box, centreOf(box))
        : !closed.some((window) => intersection(window.box, box));
    const drawn = await this.closedDrawnDialog();
    const isNews = (each: Said) => !saysBusy(each.text) && isOwn(each) && !(drawn && intersection(drawn, each.box));
    const messages = (await this.messages()).filter((each) => isNews(each) && !this.isHint(each));
    if (messages.length === 0) return undefined;
    // What stands beside a value of this run, as in a new row of a table, is that value's data.
    const values = new Set(
      this.entries
        .flatMap(valuesOf)
        .filter(({ length }) => length > 2)
        .map(looseKey),
    );
    const data = messages.filter(({ text }) => values.has(looseKey(text)));
    const isData = ({ box }: Said) =>
      data.some((other) => Math.abs(centreOf(other.box).y - centreOf(box).y) < box.height / 2);
    // A menu that the page draws in itself hid some words, and the action before this one opened it.
    const known = await this.keyOf(this.context.screencast.before(this.context.since));
    const writer = await this.writer();
    const fresh = writer
      .worded(
        messages.filter((each) => !isData(each)),
        this.after,
      )
      .filter(
        ({ text, wording }) =>
          text.length >= 4 && !known.includes(looseKey(text)) && writer.shownBefore(wording).length === 0,
      );
    const size = ({ lines }: Worded) => Math.round(lines[0]!.box.height / 5);
    return fresh.find(({ text }) => text.endsWith('?')) ?? fresh.sort((a, b) => size(b) - size(a))[0];
  }

  /** Words of the dialog that closed, which are nowhere else and hold no data. */
  async closedDialogText(dialog: ScreenBox): Promise<Template | undefined> {
    const left = await this.keyOf(this.after);
    const inside = linesOf(await this.context.shotReader.see(this.before)).filter(
      ({ box, line }) => contains(dialog, centreOf(box)) && line.sure,
    );
    const alone = (await messageLinesIn(this.context, this.before, inside)).flatMap((line) => saidIn([line]));
    const texts = (await this.writer())
      .worded(alone, this.before)
      .flatMap(({ wording }) => wording.split(/\$\{[^}]*\}/))
      .map((text) => text.replace(/^\P{L}+|\P{L}+$/gu, ''))
      .filter((text) => /\p{L}{3}/u.test(text) && !left.includes(looseKey(text)));
    return texts.find((text) => /^cancel$/i.test(text)) ?? texts.find(({ length }) => length >= 6) ?? texts[0];
  }

  /** The check for a message, and when that appeared. */
  answer({ wording, box, shot }: Worded): Pick<Entry, 'expect' | 'answeredAt'> {
    const hasIt = (other: Screenshot) => this.context.shotReader.changes(other, shot, box).length === 0;
    const { at } =
      spread(this.context.screencast.between(this.from, shot.at), MAX_SHOTS_BEFORE_AN_ANSWER).find(hasIt) ?? shot;
    const tookMs = at - this.from;
    const timeoutMs = tookMs > SLOW_MS ? Math.ceil((3 * tookMs) / 5000) * 5000 : undefined;
    return { expect: { condition: { kind: 'page-shows', text: wording }, timeoutMs }, answeredAt: at };
  }

  /** A dialog that the page had drawn in itself, and that has gone. */
  async closedDrawnDialog(): Promise<ScreenBox | undefined> {
    const [before, after] = [
      await this.context.shotReader.see(this.before),
      await this.context.shotReader.see(this.after),
    ];
    const dialog = layersOf(before).find(({ shutsOut }) => shutsOut);
    return dialog && !layersOf(after).some(({ shutsOut }) => shutsOut) ? toScreenBox(before, dialog.box) : undefined;
  }

  /** A status bar explains whatever the pointer has just reached. */
  private isHint({ box }: Said): boolean {
    const { next, context } = this;
    if (!next || !('aimedAt' in next) || next.aimedAt - this.from < HINT_MS) return false;
    const isThereAt = (moment: number) =>
      context.shotReader.changes(context.screencast.before(moment), this.after, box).length === 0;
    return !isThereAt(next.aimedAt) && isThereAt(next.aimedAt + HINT_MS);
  }

  /** The page drew a dialog with fields in itself, and the person went on in one of them. */
  private async opensDrawnForm(seen: Seen): Promise<boolean> {
    const earlier = layersOf(await this.context.shotReader.see(this.before));
    const dialog = layersOf(seen).find(({ box }) => !earlier.some((old) => shareIn(old.box, box) > 0.5));
    const { next } = this;
    if (!dialog || !next) return false;
    const fields = inputsOf(seen).filter((input) => isTextInput(input) && holdsCentre(dialog.box, input.box));
    return fields.some(({ box }) =>
      next.kind === 'key' ? next.text.trim() !== '' : 'point' in next && contains(toScreenBox(seen, box), next.point),
    );
  }

  private async successesIn(shot: Screenshot, isCommit: boolean): Promise<Worded[]> {
    const stated = (await this.messages(shot)).filter(({ text }) => statesSuccess(text));
    if (stated.length === 0) return [];
    const writer = await this.writer();
    const isEarlierAnswer = (now: Worded) => (old: Said) =>
      isCommit && now.wording.includes(ANY_TEXT) && digitsOf(old.text) !== digitsOf(now.text);
    return writer.worded(stated, shot).filter((now) => writer.shownBefore(now.wording).every(isEarlierAnswer(now)));
  }

  /** What a closing dialog uncovers is no message, unless it is known not to have been there when the dialog opened. */
  private async withoutUncovered(lines: readonly ScreenLine[], shot: Screenshot): Promise<readonly ScreenLine[]> {
    const { screencast, shotReader } = this.context;
    const dialog = windowsOpened(shot, this.before).find(isDialog);
    const isUncovered = ({ box }: ScreenLine) =>
      dialog &&
      intersection(dialog.box, box) &&
      !windowsOpened(this.before, shot).some((other) => intersection(other.box, box));
    if (!lines.some(isUncovered)) return lines;
    // A dialog can be drawn before it is listed, so one screenshot alone may already show it.
    const beneath = screencast
      .between(0, this.from)
      .filter(({ family }) => !family.some(({ id }) => id === dialog?.id));
    const known: string[] = [];
    for (const earlier of beneath.slice(-SHOTS_BEFORE_A_DIALOG))
      known.push(...linesOf(await shotReader.see(earlier)).map(({ line }) => looseKey(line.text)));
    return lines.filter(
      (each) => !isUncovered(each) || (known.length > 0 && !known.includes(looseKey(each.line.text))),
    );
  }

  private async keyOf(shot: Screenshot): Promise<string> {
    return looseKey((await this.context.shotReader.see(shot)).scene.lines.map(({ text }) => text).join(' '));
  }
}
