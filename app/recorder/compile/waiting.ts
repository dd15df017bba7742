import { toScreenBox } from '../../desktop/frame.ts';
import { centreOf, contains, distance, encloses, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import type { Check, Condition } from '../../flow/model.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { literal } from '../../flow/template.ts';
import { locate } from '../../locate/locate.ts';
import { fieldsOf } from '../../locate/naming.ts';
import { textAt } from '../../locate/state.ts';
import { bare } from '../../locate/wording.ts';
import { areLevel, least, overlapX } from '../../sight/spans.ts';
import { parseAmount } from '../../values/amount.ts';
import { withoutClocks } from '../../values/clocks.ts';
import { isDate } from '../../values/date.ts';
import { hasDigit, looseKey } from '../../values/text.ts';
import { saysBusy } from '../../values/wording.ts';
import type { Shot } from '../capture/film.ts';
import type { Aftermath } from './aftermath.ts';
import { echoOf, secretsOf, setsAState, targetOf } from './entry.ts';
import type { Entry } from './entry.ts';
import { linesOf, windowsOpened } from './eyes.ts';
import type { ScreenLine, Seen } from './eyes.ts';
import { betrays, holds } from './legibility.ts';
import { saidIn } from './messages.ts';
import { refuses, statesSuccess } from './phrases.ts';
import { LAG_MS, spread } from './take.ts';
import type { Take } from './take.ts';

/** What comes sooner than this after an action is its plain response, which a run waits for by itself. */
const LATE_MS = 700;
/** What changes later than this, with no sign of being busy, is not the action's doing. */
const LATEST_MS = 30_000;
const MIN_BUSY_MS = 400;
/** A person who goes on later than this after a text went was not waiting for that. */
const REACTION_MS = 5000;
const MAX_SHOTS = 8;
/** A tooltip, a hover or a press reaches this far from the pointer. */
const POINTER_REACH = [160, 40] as const;
const MIN_TIMEOUT_MS = 30_000;

const keyOf = ({ line }: ScreenLine) => looseKey(withoutClocks(line.text));
const isWorded = ({ line }: ScreenLine) => /[\p{L}\d]/u.test(withoutClocks(line.text));
const nearPointer = ({ pointer }: Shot) => pointer && grow({ ...pointer, width: 1, height: 1 }, ...POINTER_REACH);

/** Lower for a value that is surer to differ from one record to the next. */
const sameness = (text: string) =>
  /^\d+$/.test(text) ? (text.length > 2 ? 0 : 2) : parseAmount(text) || isDate(text) ? 3 : hasDigit(text) ? 0 : 1;

/** The time between an action and the person's next one. */
class Interval {
  readonly before: Shot;
  readonly final: Shot;
  /** How the window looked once it had had time for a plain response. */
  private readonly early: Shot;
  /** What showed meanwhile, with no menu or tooltip open. */
  private readonly passing: Shot[];

  constructor(
    private readonly take: Take,
    private readonly entry: Entry,
    private readonly aftermath: Aftermath,
    /** When the action was made, or when the message that confirms it appeared. */
    private readonly since: number,
  ) {
    const { film } = take;
    [this.before, this.final] = [aftermath.before, aftermath.after];
    this.early = film.before(since + LATE_MS);
    const shots = film.between(aftermath.from, aftermath.until).slice(0, -1);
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
    return (
      this.passing.some((shot) => this.take.eyes.changes(shot, this.final).some((box) => !isHover(box))) ||
      this.passing.some((shot) => shot.pointer === this.final.pointer && this.take.eyes.differ(shot, this.final))
    );
  }

  /** When the window took the look that the person went on from. */
  get readyAt(): number {
    const isOther = (shot: Shot) =>
      this.take.eyes.changes(shot, this.final).some((box) => !this.isNearFinalPointer(box));
    const last = this.passing.findLast(isOther);
    return last ? this.endOf(last) : this.final.at;
  }

  /** New text that came late. A clock, a counter that keeps running and the echo of what was typed are none. */
  async lateLines(): Promise<ScreenLine[]> {
    const { eyes, film } = this.take;
    const { from, until } = this.aftermath;
    const late = await eyes.appeared(this.early, this.final);
    if (late.length === 0) return [];
    const old = [...linesOf(await eyes.see(this.before)), ...linesOf(await eyes.see(this.early))];
    const stood = (line: ScreenLine) =>
      old.some((other) => intersection(other.box, line.box) && keyOf(other) === keyOf(line));
    const ticks = ({ box }: ScreenLine) => {
      const moments = [
        film.before(from - LAG_MS),
        this.before,
        ...this.passing,
        this.final,
        film.before(until + LAG_MS),
      ];
      return (
        moments.filter((shot, at) => at > 0 && eyes.changes(moments[at - 1]!, shot, box).length > 0).length >= 3 &&
        eyes.changes(moments[0]!, this.before, box).length + eyes.changes(this.final, moments.at(-1)!, box).length >
          0 &&
        old.some((other) => intersection(other.box, box) && hasDigit(other.line.text))
      );
    };
    const own = this.entry.box;
    const isEcho = ({ box }: ScreenLine) =>
      this.entry.typed !== undefined && own !== undefined && intersection(own, box);
    const secrets = secretsOf([...this.take.earlier, this.entry]);
    return late.filter(
      (line) =>
        isWorded(line) &&
        !stood(line) &&
        !isEcho(line) &&
        !saysBusy(line.line.text) &&
        !secrets.some((secret) => betrays(line.line.text, secret)) &&
        !ticks(line),
    );
  }

  /** Of these lines, the value that best tells the next record from the last, and the label that finds it. */
  async labelledAmong(lines: readonly ScreenLine[]): Promise<{ target: Target; text: string }[]> {
    const [before, final] = [await this.take.eyes.see(this.before), await this.take.eyes.see(this.final)];
    const values: { target: Target; text: string }[] = [];
    for (const line of lines.toSorted((a, b) => sameness(a.line.text) - sameness(b.line.text)).slice(0, MAX_SHOTS)) {
      for (const label of labelsOf(line, final)) {
        const target: Target = { kind: 'label', label };
        const [old, now] = [await valueIn(before, target), await valueIn(final, target)];
        if (!old || !now?.isApart || !intersection(now.box, line.box)) continue;
        if (looseKey(withoutClocks(old.text)) === looseKey(withoutClocks(now.text))) continue;
        values.push({ target, text: now.text });
        break;
      }
    }
    return values.sort((a, b) => sameness(a.text) - sameness(b.text));
  }

  /** Text that came by itself, stayed a while and went by itself. */
  async busyText(hasLateNews: boolean): Promise<string | undefined> {
    const { eyes } = this.take;
    const left = linesOf(await eyes.see(this.final));
    for (const shot of this.passing.toReversed()) {
      const passed = (await eyes.appeared(this.before, shot)).filter(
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
        const wasAwaited = hasLateNews || this.aftermath.until - span.to < REACTION_MS;
        const isMessage = statesSuccess(text) || refuses(text) || holds(text, this.entry.typed?.text ?? '');
        return wasAwaited && !isMessage && lines.every(({ line }) => line.sure) && this.isOwnDoing(box, span);
      });
      const worded = (await this.aftermath.writer()).worded(said, shot);
      const best = worded.find(({ text }) => saysBusy(text)) ?? worded[0];
      if (best && (await this.aftermath.writer()).shownBefore(best.wording).length === 0) return best.wording;
    }
    return undefined;
  }

  /** Something without words came and went, away from the pointer: a spinner, a progress bar, a form's greying. */
  async showedSign(hasLateNews: boolean): Promise<boolean> {
    const { eyes } = this.take;
    const text = linesOf(await eyes.see(this.before));
    return this.passing.some((shot) => {
      const near = nearPointer(shot);
      const signs = eyes
        .changes(this.before, shot)
        .filter((box) => Math.min(box.width, box.height) >= 8 && !(near && encloses(near, box)))
        .filter((box) => !(this.entry.box && encloses(grow(this.entry.box, 8), box)));
      const gone = signs.filter((box) => eyes.changes(this.before, this.final, box).length === 0);
      const covered = text.filter((line) => signs.some((box) => intersection(box, line.box)));
      const moves = (box: ScreenBox) => {
        const shown = this.passing.filter((other) => eyes.changes(this.before, other, box).length > 0);
        return shown.slice(1).filter((other, at) => eyes.changes(shown[at]!, other, box).length > 0).length >= 3;
      };
      return gone.some((box) => {
        const span = this.spanOf(box, shot);
        const isPlain = hasLateNews || covered.length >= 3 || moves(box);
        return span.to - Math.max(span.from, this.since) >= MIN_BUSY_MS && this.isOwnDoing(box, span) && isPlain;
      });
    });
  }

  /** Whether these lines are the first new text since the action, and not what the pointer brought up. */
  async isFirstNews(lines: readonly ScreenLine[]): Promise<boolean> {
    const { eyes } = this.take;
    const [first] = lines;
    const arrival =
      first && [...this.passing, this.final].find((shot) => eyes.changes(shot, this.final, first.box).length === 0);
    const next = this.aftermath.next;
    const aimedAt = next && 'aimedAt' in next ? next.aimedAt : Infinity;
    const isHovered =
      arrival &&
      arrival.at >= aimedAt &&
      (arrival.at < aimedAt + LATE_MS || lines.some(({ box }) => this.isNearFinalPointer(box)));
    const early = await eyes.appeared(this.before, this.early);
    return arrival !== undefined && !isHovered && !early.some((line) => isWorded(line) && !saysBusy(line.line.text));
  }

  private isNearFinalPointer(box: ScreenBox): boolean {
    const near = nearPointer(this.final);
    return near !== undefined && encloses(near, box);
  }

  private endOf(shot: Shot): number {
    return this.take.film.between(shot.at + 1, Infinity)[0]?.at ?? shot.until;
  }

  /** From when to when the box looked neither as it did before nor as it does in the end. */
  private spanOf(box: ScreenBox, shot: Shot): Span {
    const { eyes } = this.take;
    const area = grow(box, 4);
    const shows = (other: Shot) => [this.before, this.final].every((end) => eyes.changes(end, other, area).length > 0);
    const shown = this.passing.filter((other) => other === shot || shows(other));
    const [first = shot, last = shot] = [shown[0], shown.at(-1)];
    const after = this.take.film.between(last.at + 1, Infinity)[0] ?? this.final;
    return { from: first.at, to: after.at, first, after };
  }

  /** A hint comes and goes with the pointer. A busy state comes with the action, or while the pointer rests. */
  private isOwnDoing(box: ScreenBox, { from, first, after }: Span): boolean {
    const moved = (a: Shot, b: Shot) => a.pointer && b.pointer && distance(a.pointer, b.pointer) > 8;
    const pressed = this.take.film.after(this.aftermath.from) ?? this.before;
    const near = nearPointer(first);
    const cameByItself = from - this.aftermath.from < LATE_MS || !moved(pressed, first);
    return (
      cameByItself &&
      !(near && intersection(near, box) && moved(first, after) && from - this.aftermath.from > MIN_BUSY_MS)
    );
  }
}

interface Span {
  readonly from: number;
  readonly to: number;
  readonly first: Shot;
  /** The first shot without it. */
  readonly after: Shot;
}

/** What may name a value: its field's label, the words before it in its line, or the text at its left or above it. */
function labelsOf({ line }: ScreenLine, seen: Seen): string[] {
  const { box } = line;
  const field = fieldsOf(seen).find(({ place }) => contains(place.box, centreOf(box)));
  const others = seen.scene.lines;
  const left = least(others, (other) =>
    areLevel(other.box, box) && rightOf(other.box) <= box.x ? -other.box.x : Infinity,
  );
  const above = least(others, (other) =>
    overlapX(other.box, box) > 0 && other.box.y < box.y - 2 ? -other.box.y : Infinity,
  );
  const inLine = /^([^\d:]+?)(?::| (?=\S*\d))/.exec(line.text)?.[1];
  return [field?.label, inLine, left?.text, above?.text]
    .flatMap((text) => (text ? [bare(text)] : []))
    .filter((text) => /\p{L}{2}/u.test(text) && !hasDigit(text) && !text.includes('"'));
}

async function valueIn(seen: Seen, target: Target) {
  const place = await locate({ target, purpose: 'read', quick: true }, seen);
  if (place.status !== 'found') return undefined;
  const { text } = await textAt(place, seen);
  return { text, box: toScreenBox(seen, place.box), isApart: place.label !== undefined && text !== '' };
}

async function conditionFor(
  take: Take,
  entry: Entry,
  aftermath: Aftermath,
  interval: Interval,
): Promise<Condition | undefined> {
  const lines = await interval.lateLines();
  const hasNews = lines.length > 0;
  const text = await interval.busyText(hasNews);
  const busy: Condition | undefined = text
    ? { kind: 'text-goes', text }
    : (await interval.showedSign(hasNews))
      ? { kind: 'busy-ends' }
      : undefined;
  if (!hasNews || (!busy && interval.readyAt - aftermath.from > LATEST_MS)) return busy;

  const values = await interval.labelledAmong(lines);
  const { typed } = await aftermath.writer();
  const target = targetOf(entry);
  const picked = [
    ...(entry.rowTexts ?? []),
    ...(target?.kind === 'label' ? [target.label] : []),
    ...(typeof entry.action === 'object' && entry.action.kind === 'select' ? [entry.action.option] : []),
  ];
  // A record that shows what was asked for is ready, even when it is the same one as last time.
  for (const { target, text } of values.filter((value) => value.text.length > 2 && !entry.commit)) {
    if (typed.includes(text)) return { kind: 'shows', target, text: echoOf(typed.indexOf(text)) };
    if (picked.includes(text) && !entry.rowTexts?.length) return { kind: 'shows', target, text: literal(text) };
  }
  // The next record always differs from the last, but two lookups may well give the same answer.
  const previous = take.earlier.at(-1);
  const isLookup =
    setsAState(entry) ||
    (previous !== undefined && setsAState(previous) && !entry.succeeded) ||
    (target !== undefined && 'within' in target && target.within !== undefined);
  const [best] = values;
  if (best && !(busy && (isLookup || sameness(best.text) > 2))) return { kind: 'changes', target: best.target };
  return busy ?? ((await interval.isFirstNews(lines)) ? { kind: 'page-changes' } : undefined);
}

/** What the person waited for before they went on, if the program kept them waiting. */
export async function waitAfter(take: Take, entry: Entry, aftermath: Aftermath): Promise<Check | undefined> {
  const since = entry.answeredAt ?? aftermath.from;
  if (!aftermath.isFollowed || aftermath.until - since < LATE_MS || aftermath.opened) return undefined;
  const interval = new Interval(take, entry, aftermath, since);
  const condition = interval.isEventful ? await conditionFor(take, entry, aftermath, interval) : undefined;
  const tookMs = condition ? interval.readyAt - aftermath.from : 0;
  return condition && { condition, timeoutMs: Math.max(MIN_TIMEOUT_MS, Math.ceil((3 * tookMs) / 10_000) * 10_000) };
}
