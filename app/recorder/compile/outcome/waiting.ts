import { contains, grow, intersection } from '../../../desktop/geometry.ts';
import type { Check, Condition } from '../../../flow/model.ts';
import type { Target } from '../../../flow/sentence-model.ts';
import { parseAmount } from '../../../values/amount.ts';
import { withoutClocks } from '../../../values/clocks.ts';
import { isDate } from '../../../values/date.ts';
import { hasDigit, looseKey } from '../../../values/text.ts';
import type { ActionEffects } from './effects.ts';
import { echoOf, setsAState, targetOf } from '../entry.ts';
import type { Entry } from '../entry.ts';
import type { ScreenLine } from '../screenshot-reader.ts';
import { Interval, LATE_MS } from './interval.ts';
import { concern } from '../flags.ts';
import type { Concern } from '../flags.ts';
import { labelsOf, valueIn } from '../targets/labelled-values.ts';
import type { CompileContext } from '../context.ts';

/** What changes later than this, with no sign of being busy, is not the action's doing. */
const LATEST_MS = 30_000;
const MAX_VALUES = 8;
const MIN_TIMEOUT_MS = 30_000;

/** Lower for a value that is surer to differ from one record to the next. */
const sameness = (text: string) =>
  /^\d+$/.test(text) ? (text.length > 2 ? 0 : 2) : parseAmount(text) || isDate(text) ? 3 : hasDigit(text) ? 0 : 1;

/** Those of the lines that a label finds, and that it found another value in before. The likeliest to differ come first. */
async function labelledAmong(
  { shotReader }: CompileContext,
  effects: ActionEffects,
  lines: readonly ScreenLine[],
): Promise<{ target: Target; text: string }[]> {
  const [before, final] = [await shotReader.see(effects.before), await shotReader.see(effects.after)];
  const values: { target: Target; text: string }[] = [];
  for (const line of lines.toSorted((a, b) => sameness(a.line.text) - sameness(b.line.text)).slice(0, MAX_VALUES)) {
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

const isLabelled = (target: Target | undefined, label: string) => target?.kind === 'label' && target.label === label;

/** The next click is on a word that this one brought up at once. What came later is a submenu that the pointer passed. */
async function opensMenu(
  { shotReader, screencast }: CompileContext,
  entry: Entry,
  { before, from, next }: ActionEffects,
): Promise<boolean> {
  const target = targetOf(entry);
  if (target?.kind !== 'label' || target.noun || target.within || next?.kind !== 'click') return false;
  const early = await shotReader.appeared(before, screencast.before(Math.min(next.at, from + LATE_MS)));
  const picked = early.find(({ box }) => contains(grow(box, box.height), next.point));
  return picked !== undefined && early.filter(({ box }) => Math.abs(box.x - picked.box.x) <= 3).length > 2;
}

async function conditionFor(
  context: CompileContext,
  entry: Entry,
  effects: ActionEffects,
  interval: Interval,
): Promise<Condition | 'unnamed' | undefined> {
  const lines = await interval.lateLines();
  const hasNews = lines.length > 0;
  const text = await interval.busyText(hasNews);
  const busy: Condition | undefined = text
    ? { kind: 'text-goes', text }
    : !entry.list && (await interval.showedSign(hasNews))
      ? { kind: 'busy-ends' }
      : undefined;
  if (!hasNews || (!busy && interval.readyAt - effects.from > LATEST_MS)) return busy;

  if (await opensMenu(context, entry, effects)) return busy;

  const values = await labelledAmong(context, effects, lines);
  const { typed } = await effects.writer();
  const target = targetOf(entry);
  // A record that shows what was asked for is ready, even when it is the same one as last time.
  const asked = values.find(({ text }) => text.length > 2 && typed.includes(text));
  if (asked && !entry.commit) return { kind: 'shows', target: asked.target, text: echoOf(typed.indexOf(asked.text)) };
  // The next record always differs from the last, but two lookups may well give the same answer.
  const previous = context.earlier.at(-1);
  const isLookup =
    setsAState(entry) ||
    (previous !== undefined && setsAState(previous) && !entry.succeeded) ||
    (target !== undefined && 'within' in target && target.within !== undefined);
  const [best] = values;
  // A control that is slow to show what it was set to is read back by its own step.
  if (setsAState(entry) && target?.kind === 'label' && lines.length === 1 && isLabelled(best?.target, target.label))
    return busy;
  if (best && !(busy && (isLookup || sameness(best.text) > 2))) return { kind: 'changes', target: best.target };
  if (busy || interval.isHovered(lines)) return busy;
  return (await interval.hadEarlyNews()) ? 'unnamed' : { kind: 'page-changes' };
}

const UNNAMED = concern(
  'check',
  'The program answered late here, with nothing that a run could wait for. If the next step depends on it, add a "Wait until".',
);

/** What the person waited for before they went on, if the program kept them waiting. */
export async function waitAfter(
  context: CompileContext,
  entry: Entry,
  effects: ActionEffects,
): Promise<{ wait?: Check; flag?: Concern }> {
  const since = entry.answeredAt ?? effects.from;
  if (!effects.isFollowed || effects.until - since < LATE_MS || effects.opened) return {};
  const interval = new Interval(context, entry, effects, since);
  const condition = interval.isEventful ? await conditionFor(context, entry, effects, interval) : undefined;
  if (!condition) return {};
  if (condition === 'unnamed') return { flag: UNNAMED };
  const tookMs = interval.readyAt - effects.from;
  return { wait: { condition, timeoutMs: Math.max(MIN_TIMEOUT_MS, Math.ceil((3 * tookMs) / 10_000) * 10_000) } };
}
