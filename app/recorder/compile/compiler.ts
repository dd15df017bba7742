import { messageOf } from '../../desktop/errors.ts';
import type { Surface } from '../../flow/model.ts';
import { LONGEST_AIM_MS } from '../capture/gestures.ts';
import type { Gesture } from '../capture/gestures.ts';
import { aimOf } from './targets/aim.ts';
import { InputFilter } from './input-filter.ts';
import { compileCalendar } from './pointer/calendar.ts';
import { compileCellFill } from './keyboard/cell-fill.ts';
import { compileCopy } from './keyboard/copy.ts';
import { dropped } from './entry.ts';
import type { Entry, Meaning } from './entry.ts';
import { windowsOpened } from './screenshot-reader.ts';
import { compileFill } from './keyboard/fill.ts';
import { concern } from './flags.ts';
import { compileKeyedChoice } from './keyboard/keyed-choice.ts';
import { compileTabs, compileTyping, pressOf } from './keyboard/keys.ts';
import { withLeftField } from './keyboard/left-field.ts';
import { withoutMistake } from './mistakes.ts';
import { withOutcome } from './outcome/outcome.ts';
import { compileClick, compileDrag, compileViewChange, SCROLLED } from './pointer/pointing.ts';
import { proved } from './targets/proof.ts';
import { compileSelect } from './pointer/select.ts';
import { compileSpin } from './pointer/spin.ts';
import { compileSuggestion } from './pointer/suggestion.ts';
import { LAG_MS, CompileContext } from './context.ts';
import type { RecordingSources } from './context.ts';
import { compileToggle } from './pointer/toggle.ts';

function missed(reason: string): Meaning {
  return {
    used: 1,
    entries: [
      {
        action: 'Do what was not recorded here',
        flags: [concern('record-again', `Something may be missing here. ${reason}`)],
      },
    ],
  };
}

type Rule = (context: CompileContext) => Promise<Meaning | undefined>;

async function firstOf(context: CompileContext, rules: readonly Rule[]): Promise<Meaning | undefined> {
  for (const rule of rules) {
    const meaning = await rule(context);
    if (meaning) return meaning;
  }
  return undefined;
}

/** These take several gestures for the one value that they set or copy, and begin with a click or with keys alike. */
const VALUE_RULES: readonly Rule[] = [compileCopy, compileCalendar, compileSuggestion, compileSpin];

async function meaningOf(context: CompileContext, first: Gesture): Promise<Meaning> {
  if (first.kind === 'wheel') return dropped(SCROLLED);
  if (first.kind === 'break') return first.reason === undefined ? { used: 1, entries: [] } : missed(first.reason);
  if (first.kind === 'key') {
    const named = await firstOf(context, [...VALUE_RULES, compileKeyedChoice, compileFill, compileCellFill]);
    return (
      named ??
      (await compileTabs(context, first)) ??
      (await compileTyping(context, first)) ?? { used: 1, entries: [pressOf(first)] }
    );
  }
  const merged =
    (await compileViewChange(context, first)) ??
    (await firstOf(context, [...VALUE_RULES, compileSelect, compileFill, compileCellFill]));
  if (merged) return merged;
  if (first.kind === 'drag') return compileDrag(context, first);
  const aim = await aimOf(context, first);
  return (
    (aim && first.button === 'left' && (await compileToggle(context, first, aim))) || compileClick(context, first, aim)
  );
}

interface Compiled {
  readonly entries: readonly Entry[];
  /** For each gesture that has no step, why. */
  readonly dropped: readonly string[];
}

/** The entries so far with those of the context's first gestures, their checks and the dialog that they opened. */
async function extend(context: CompileContext, first: Gesture, window: Surface | undefined): Promise<Meaning> {
  const meaning = await meaningOf(context, first);
  const { used } = meaning;
  const until = context.timeOf(used);
  const own: Entry[] = [];
  for (const entry of meaning.entries) own.push({ ...(await proved(context, entry)), window });
  const last = own.at(-1);
  const added = [...own.slice(0, -1), ...(last ? [await withOutcome(context, last, used - 1)] : [])];
  const entries = withoutMistake(await withLeftField(context, added, used));
  const dialog = windowsOpened(context.screencast.before(first.at), context.screencast.before(until)).find(
    ({ kind }) => kind !== 'popup',
  );
  const opener = entries.at(-1);
  return {
    ...meaning,
    entries:
      dialog && opener && first.kind !== 'break' ? entries.with(-1, { ...opener, opens: dialog.title }) : entries,
  };
}

/** One window that gestures may go to. */
export interface Source extends RecordingSources {
  /** Input before this was not meant for it. */
  readonly since: number;
  /** Absent for the window that the recording began in. */
  readonly window?: Surface;
}

const ELSEWHERE = 'It was done outside the recorded windows, or only moved one.';

/**
 * Turns gestures into entries. What a gesture meant can depend on those after it, so the latest ones are compiled
 * again on each pass, until nothing that is still to come can change them.
 */
export class Compiler {
  private settled: Compiled = { entries: [], dropped: [] };
  private readonly pending: Gesture[] = [];
  private readonly audiences = new Map<Source, InputFilter>();
  private readonly sources = new WeakMap<Gesture, Source>();
  private readonly elsewhere: string[] = [];
  private lastSettled?: Gesture;
  /** Where the last gesture went. */
  current: Source;

  constructor(first: Source) {
    this.current = first;
    this.add(first);
  }

  add(source: Source): void {
    this.audiences.set(source, new InputFilter(source.screencast));
  }

  /** Whether any of them was meant for a recorded window. */
  admit(gestures: readonly Gesture[]): boolean {
    const count = this.pending.length;
    for (const gesture of gestures) {
      const hearing = [...this.audiences].filter(
        ([{ since }, inputFilter]) => gesture.at >= since && inputFilter.admits(gesture),
      );
      const source = hearing.some(([each]) => each === this.current) ? this.current : hearing[0]?.[0];
      if (!source) this.elsewhere.push(ELSEWHERE);
      // What was done in one window is never merged with what is done in the next.
      if (source && source !== this.current) this.queue({ kind: 'break', at: gesture.at - 1 }, this.current);
      if (source) this.queue(gesture, source);
    }
    return this.pending.length > count;
  }

  get lastGestureAt(): number | undefined {
    return this.pending.at(-1)?.at;
  }

  /** Calls back with all the entries each time that there are more of them. */
  async pass(isOver: boolean, onProgress: (entries: readonly Entry[]) => void): Promise<Compiled> {
    let [{ entries, dropped }, previous] = [this.settled, this.lastSettled];
    let start = 0;
    for (let first = this.pending[0]; first; first = this.pending[start]) {
      const source = this.sources.get(first) ?? this.current;
      const filmedUntil = this.current.screencast.last?.until ?? 0;
      const context = new CompileContext(source, this.pending, start, entries, previous, isOver);
      // A reader that was restarted fails once. A fault beyond that costs this step and no other.
      const step = await extend(context, first, source.window)
        .catch(() => extend(context, first, source.window))
        .catch((error: unknown): Meaning => ({ used: 1, entries: [...entries, ...missed(messageOf(error)).entries] }));
      [entries, previous] = [step.entries, context.gesture(step.used - 1)];
      if (step.dropped) dropped = [...dropped, step.dropped];
      if (start > 0 || context.horizon + LAG_MS > filmedUntil) start += step.used;
      else {
        this.pending.splice(0, step.used);
        [this.settled, this.lastSettled] = [{ entries, dropped }, previous];
        for (const { screencast } of this.audiences.keys()) screencast.forgetBefore(first.at - LONGEST_AIM_MS);
      }
      onProgress(entries);
    }
    return { entries, dropped: [...dropped, ...this.elsewhere] };
  }

  private queue(gesture: Gesture, source: Source): void {
    this.pending.push(gesture);
    this.sources.set(gesture, (this.current = source));
  }
}
