import { contains, distance, encloses, grow, intersection } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { withoutClocks } from '../../../values/clocks.ts';
import { hasDigit, looseKey } from '../../../values/text.ts';
import { saysBusy } from '../../../values/wording.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { ActionEffects } from './effects.ts';
import { secretsOf } from '../entry.ts';
import type { Entry } from '../entry.ts';
import { linesOf, windowsOpened } from '../screenshot-reader.ts';
import type { ScreenLine } from '../screenshot-reader.ts';
import { revealsText, holds } from '../targets/legibility.ts';
import { saidIn } from './messages.ts';
import { refuses, statesSuccess } from './phrases.ts';
import { LAG_MS, spread } from '../context.ts';
import type { CompileContext } from '../context.ts';

/** What comes sooner than this after an action is its plain response, which a run waits for by itself. */
export const LATE_MS = 700;
const MIN_BUSY_MS = 400;
/** A person who goes on later than this after a text went was not waiting for that. */
const REACTION_MS = 5000;
const MAX_SHOTS = 8;
/** A tooltip, a hover or a press reaches this far from the pointer. */
const POINTER_REACH = [160, 40] as const;

interface Span {
  readonly from: number;
  readonly to: number;
  readonly first: Screenshot;
  /** The first screenshot without it. */
  readonly after: Screenshot;
}

const keyOf = ({ line }: ScreenLine) => looseKey(withoutClocks(line.text));
const isWorded = ({ line }: ScreenLine) => /[\p{L}\d]/u.test(withoutClocks(line.text));
const nearPointer = ({ pointer }: Screenshot) => pointer && grow({ ...pointer, width: 1, height: 1 }, ...POINTER_REACH);

/** The time between an action and the person's next one. */
export class Interval {
  readonly before: Screenshot;
  readonly final: Screenshot;
  /** How the window looked once it had had time for a plain response. */
  private readonly early: Screenshot;
  /** What showed meanwhile, with no menu or tooltip open. */
  private readonly passing: Screenshot[];

  constructor(
    private readonly context: CompileContext,
    private readonly entry: Entry,
    private readonly effects: ActionEffects,
    /** When the action was made, or when the message that confirms it appeared. */
    private readonly since: number,
  ) {
    const { screencast } = context;
    [this.before, this.final] = [effects.before, effects.after];
    this.early = screencast.before(since + LATE_MS);
    const shots = screencast.between(effects.from, effects.until).slice(0, -1);
    const longest = shots.toSorted((a, b) => b.until - b.at - (a.until - a.at)).slice(0, 2);
    const kept = new Set([...spread(shots, MAX_SHOTS - 3), ...longest, this.early]);
    this.passing = shots.filter(
      (shot) =>
        kept.has(shot) &&
        this.endOf(shot) > since + MIN_BUSY_MS &&
        !windowsOpened(this.before, shot).some(({ kind }) => kind === 'popup'),
    );
  }

  /** Whether anything but the pointer's own hover changed after the plain response. */
  get isEventful(): boolean {
    const hovers = [this.before, this.final].flatMap(({ pointer }) => pointer ?? []);
    const isHover = (box: ScreenBox) => box.height < 60 && hovers.some((point) => contains(grow(box, 8), point));
    // A press that drew nothing leaves the screenshot from before it on screen until the late change.
    return [this.early, ...this.passing].some((shot) =>
      this.context.shotReader
        .changes(shot, this.final)
        .some((box) => !isHover(box) || shot.pointer === this.final.pointer),
    );
  }

  /** When the window took the look that the person went on from. */
  get readyAt(): number {
    const isOther = (shot: Screenshot) =>
      this.context.shotReader.changes(shot, this.final).some((box) => !this.isNearFinalPointer(box));
    const last = this.passing.findLast(isOther);
    return last ? this.endOf(last) : this.final.at;
  }

  /** New text that came late. A clock, a counter that keeps running and the echo of what was typed are none. */
  async lateLines(): Promise<ScreenLine[]> {
    const { shotReader, screencast } = this.context;
    const { from, until } = this.effects;
    const late = await shotReader.appeared(this.early, this.final);
    if (late.length === 0) return [];
    const old = [...linesOf(await shotReader.see(this.before)), ...linesOf(await shotReader.see(this.early))];
    const stood = (line: ScreenLine) =>
      old.some((other) => intersection(other.box, line.box) && keyOf(other) === keyOf(line));
    const ticks = ({ box }: ScreenLine) => {
      const moments = [
        screencast.before(from - LAG_MS),
        this.before,
        ...this.passing,
        this.final,
        screencast.before(until + LAG_MS),
      ];
      return (
        moments.filter((shot, at) => at > 0 && shotReader.changes(moments[at - 1]!, shot, box).length > 0).length >=
          3 &&
        shotReader.changes(moments[0]!, this.before, box).length +
          shotReader.changes(this.final, moments.at(-1)!, box).length >
          0 &&
        old.some((other) => intersection(other.box, box) && hasDigit(other.line.text))
      );
    };
    const own = this.entry.box;
    const isEcho = ({ box }: ScreenLine) =>
      this.entry.typed !== undefined && own !== undefined && intersection(own, box);
    const secrets = secretsOf([...this.context.earlier, this.entry]);
    return late.filter(
      (line) =>
        isWorded(line) &&
        !stood(line) &&
        !isEcho(line) &&
        !saysBusy(line.line.text) &&
        !secrets.some((secret) => revealsText(line.line.text, secret)) &&
        !ticks(line),
    );
  }

  /** Text that came by itself, stayed a while and went by itself. */
  async busyText(hasLateNews: boolean): Promise<string | undefined> {
    const { shotReader } = this.context;
    const left = linesOf(await shotReader.see(this.final));
    for (const shot of this.passing.toReversed()) {
      const passed = (await shotReader.appeared(this.before, shot)).filter(
        (each) =>
          !left.some(
            ({ line, box }) =>
              holds(line.text, each.line.text) && (intersection(box, each.box) || each.line.text.length > 4),
          ),
      );
      const said = saidIn(passed).filter(({ text, lines, box }) => {
        const span = this.spanOf(box, shot);
        if (span.to - Math.max(span.from, this.since) < MIN_BUSY_MS) return false;
        if (saysBusy(text)) return true;
        const wasAwaited = hasLateNews || this.effects.until - span.to < REACTION_MS;
        const isMessage = statesSuccess(text) || refuses(text) || holds(text, this.entry.typed?.text ?? '');
        return wasAwaited && !isMessage && lines.every(({ line }) => line.sure) && this.isOwnDoing(box, span);
      });
      const worded = (await this.effects.writer()).worded(said, shot);
      const best = worded.find(({ text }) => saysBusy(text)) ?? worded[0];
      if (best && (await this.effects.writer()).shownBefore(best.wording).length === 0) return best.wording;
    }
    return undefined;
  }

  /** Something without words came and went, away from the pointer: a spinner, a progress bar, a form's greying. */
  async showedSign(hasLateNews: boolean): Promise<boolean> {
    const { shotReader } = this.context;
    const text = linesOf(await shotReader.see(this.before));
    return this.passing.some((shot) => {
      const near = nearPointer(shot);
      const signs = shotReader
        .changes(this.before, shot)
        .filter((box) => Math.min(box.width, box.height) >= 8 && !(near && encloses(near, box)))
        .filter((box) => !(this.entry.box && encloses(grow(this.entry.box, 8), box)));
      const gone = signs.filter((box) => shotReader.changes(this.before, this.final, box).length === 0);
      const covered = text.filter((line) => signs.some((box) => intersection(box, line.box)));
      const moves = (box: ScreenBox) => {
        const shown = this.passing.filter((other) => shotReader.changes(this.before, other, box).length > 0);
        return shown.slice(1).filter((other, at) => shotReader.changes(shown[at]!, other, box).length > 0).length >= 3;
      };
      return gone.some((box) => {
        const span = this.spanOf(box, shot);
        const isPlain = hasLateNews || covered.length >= 3 || moves(box);
        return span.to - Math.max(span.from, this.since) >= MIN_BUSY_MS && this.isOwnDoing(box, span) && isPlain;
      });
    });
  }

  /** Whether these lines may be a menu or a hint that the pointer brought up on its way to the next target. */
  isHovered(lines: readonly ScreenLine[]): boolean {
    const { shotReader } = this.context;
    const [first] = lines;
    const arrival =
      first &&
      [...this.passing, this.final].find((shot) => shotReader.changes(shot, this.final, first.box).length === 0);
    const next = this.effects.next;
    const aimedAt = next && 'aimedAt' in next ? next.aimedAt : Infinity;
    if (!arrival) return true;
    const isNear = lines.some(({ box }) => this.isNearFinalPointer(box));
    return arrival.at >= aimedAt && (arrival.at < aimedAt + LATE_MS || isNear);
  }

  /** Whether the plain response brought new text too, which a run would take for the late answer. */
  async hadEarlyNews(): Promise<boolean> {
    const early = await this.context.shotReader.appeared(this.before, this.early);
    return early.some((line) => isWorded(line) && !saysBusy(line.line.text));
  }

  private isNearFinalPointer(box: ScreenBox): boolean {
    const near = nearPointer(this.final);
    return near !== undefined && encloses(near, box);
  }

  private endOf(shot: Screenshot): number {
    return this.context.screencast.between(shot.at + 1, Infinity)[0]?.at ?? shot.until;
  }

  /** From when to when the box looked neither as it did before nor as it does in the end. */
  private spanOf(box: ScreenBox, shot: Screenshot): Span {
    const { shotReader } = this.context;
    const area = grow(box, 4);
    const shows = (other: Screenshot) =>
      [this.before, this.final].every((end) => shotReader.changes(end, other, area).length > 0);
    const shown = this.passing.filter((other) => other === shot || shows(other));
    const [first = shot, last = shot] = [shown[0], shown.at(-1)];
    const after = this.context.screencast.between(last.at + 1, Infinity)[0] ?? this.final;
    return { from: first.at, to: after.at, first, after };
  }

  /** A hint comes and goes with the pointer. A busy state comes with the action, or while the pointer rests. */
  private isOwnDoing(box: ScreenBox, { from, first, after }: Span): boolean {
    const moved = (a: Screenshot, b: Screenshot) => a.pointer && b.pointer && distance(a.pointer, b.pointer) > 8;
    const pressed = this.context.screencast.after(this.effects.from) ?? this.before;
    const near = nearPointer(first);
    const cameByItself = from - this.effects.from < LATE_MS || !moved(pressed, first);
    return (
      cameByItself &&
      !(near && intersection(near, box) && moved(first, after) && from - this.effects.from > MIN_BUSY_MS)
    );
  }
}
