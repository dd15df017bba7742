import { wordsOf } from '../../values/text.ts';
import { saysStored } from '../../values/wording.ts';
import { isSearchLabel, mayBeAPart } from './button-words.ts';
import { courseOf, courseOfSteps } from './course.ts';
import type { Course, Stop, Turn } from './course.ts';
import { inputOf } from '../traits/table.ts';
import type { ActStep, Check, Flow, Step } from '../model.ts';
import { messagesAwaitedBy } from '../traits/conditions.ts';

/**
 * What a step is taken for. The first three are commits.
 * `marked`: it says `commit: true`. `worded`: its words or its check say so.
 * `cautious`: it follows entered values that no such step is sure to send.
 * `doubtful`: no commit, but a rehearsal cannot be sure of that and ends there.
 * `covered`: it follows entered values, which a later commit sends.
 */
export type Standing = 'marked' | 'worded' | 'cautious' | 'doubtful' | 'covered';
/** By path. A step that is plainly no commit has none. */
export type Standings = ReadonlyMap<string, Standing>;

/** Stands for every window, where it is not known which one was typed in. */
const ANYWHERE = '*';

/** A press that expects to read "saved" stores something, whatever its own words. A link to "Sent" does not. */
function expectsStoring({ action, expect }: ActStep): boolean {
  const [{ presses, label }, condition] = [inputOf(action), expect?.condition];
  if (!presses || saysStored(label)) return false;
  const endsInStored = (text: string) => saysStored(text) && saysStored(wordsOf(text).at(-1) ?? '');
  return condition !== undefined && messagesAwaitedBy(condition).some(endsInStored);
}

/** Whether the step itself says that it commits, by its mark or its words. Use `isCommit` to ask whether it counts as one. */
export function saysItCommits(step: ActStep, previous?: Step): boolean {
  const { isWorded, isEnter } = inputOf(step.action);
  const before = previous?.kind === 'act' ? inputOf(previous.action) : undefined;
  const searches = isEnter && before?.enters === true && isSearchLabel(before.label);
  return step.commit ?? ((isWorded && !searches) || expectsStoring(step));
}

/** An unmarked OK or Enter may only put a message away, or move on. */
export function mayOnlyHelp(step: ActStep): boolean {
  const { isEnter, label } = inputOf(step.action);
  return !step.commit && (isEnter === true || mayBeAPart(label)) && !expectsStoring(step);
}

/** What is known of one stop from the stops around it. */
interface Reading {
  readonly stop: Stop;
  readonly says?: 'marked' | 'worded';
  /** It is a commit that surely sends what was entered. */
  readonly sends: boolean;
  readonly followsValues: boolean;
  /** A field that was filled before it is filled again after it, so a later commit sends other values. */
  endsRecord?: boolean;
}

type Readings = (Reading | Turn)[];

function readForwards(course: Course, startsWithValues: boolean): Readings {
  /** The windows that hold values which no commit has sent. */
  let unsent = startsWithValues ? [ANYWHERE] : [];
  const outer: string[][] = [];
  const presses: Reading[] = [];
  /** How many presses there had been when each field was filled. */
  const filled = new Map<string, number>();
  let previous: Step | undefined;
  return course.map((stop) => {
    if (stop === 'maybe') outer.push(unsent);
    if (stop === 'surely') unsent = [...new Set([...unsent, ...(outer.pop() ?? [])])];
    if (typeof stop === 'string') return stop;
    const { act, surface } = stop;
    const input = act && inputOf(act.action);
    const says = act && saysItCommits(act, previous) ? (act.commit ? 'marked' : 'worded') : undefined;
    const isHere = (other: string) => other === surface || other === ANYWHERE;
    // One sequence of keys may enter a value and then send it.
    const followsValues = unsent.some(isHere) || input?.enters === true;
    const reading: Reading = {
      stop,
      says,
      sends: says !== undefined && act !== undefined && !mayOnlyHelp(act),
      followsValues,
    };

    const field = input?.field && surface + input.field;
    const between = field ? presses.slice(filled.get(field) ?? Infinity) : [];
    for (const press of between) press.endsRecord = true;
    if (reading.sends || between.length > 0) filled.clear();
    if (field) filled.set(field, presses.length);
    if (input?.presses) presses.push(reading);
    if (reading.sends) unsent = unsent.filter((other) => !isHere(other));
    else if ((!input || input.enters) && !unsent.includes(surface)) unsent = [...unsent, surface];
    previous = act;
    return reading;
  });
}

/** What comes after a stop. */
interface Ahead {
  /** The next commit that is sure to be played, and to send what was entered. */
  readonly commit?: { readonly says: 'marked' | 'worded'; readonly surface: string };
  readonly entry?: boolean;
  readonly press?: boolean;
}

function standingOf({ stop, says, followsValues, endsRecord }: Reading, ahead: Ahead): Standing | undefined {
  const { act, surface } = stop;
  const later = ahead.commit?.surface === surface ? ahead.commit.says : undefined;
  if (!act) return followsValues && !later ? 'doubtful' : undefined;
  if (says || act.commit === false) return says;
  const { presses, runsOutside, leadsOn, isInRow } = inputOf(act.action);
  if (runsOutside) return 'doubtful';
  if (!presses) return undefined;
  if (followsValues) {
    if (!later || (endsRecord && !leadsOn)) return 'cautious';
    return later === 'marked' || leadsOn ? 'covered' : 'doubtful';
  }
  if (later === 'marked' || (leadsOn && ahead.press)) return undefined;
  const opensForm = later !== undefined || ahead.entry === true;
  // A button in a record's row needs no entered value to change that record.
  if (isInRow && !leadsOn) return opensForm ? 'doubtful' : 'cautious';
  return opensForm ? undefined : 'doubtful';
}

const CAUTION: readonly (Standing | undefined)[] = [undefined, 'covered', 'doubtful', 'cautious', 'worded', 'marked'];

function readBackwards(readings: Readings, last: Ahead = {}): Map<string, Standing> {
  const standings = new Map<string, Standing>();
  const outer: Ahead[] = [];
  let ahead = last;
  for (const reading of readings.toReversed()) {
    if (reading === 'surely') outer.push(ahead);
    else if (reading === 'maybe') ahead = { ...ahead, commit: outer.pop()?.commit };
    // Whoever marked a commit among the steps has said nothing about the setup.
    else if (reading === 'section') ahead = { ...ahead, commit: ahead.commit && { ...ahead.commit, says: 'worded' } };
    else {
      const { stop, says, sends } = reading;
      const standing = standingOf(reading, ahead);
      // A step in a loop is read once for the first pass and once for the others.
      if (standing && CAUTION.indexOf(standing) > CAUTION.indexOf(standings.get(stop.path)))
        standings.set(stop.path, standing);
      const input = stop.act && inputOf(stop.act.action);
      ahead = {
        commit: says && sends ? { says, surface: stop.surface } : ahead.commit,
        entry: ahead.entry || !input || input.enters,
        press: ahead.press || input?.presses,
      };
    }
  }
  return standings;
}

/** For steps that are no part of a flow's text. */
export const standingsAmong = (steps: readonly Step[], followsValues: boolean): Standings =>
  readBackwards(readForwards(courseOfSteps(steps), followsValues));

const known = new WeakMap<Flow, Standings>();

/** The one place that decides which steps are commits. `followsValues`: its caller has entered some, and sends none itself. */
export function standingsOf(flow: Flow, followsValues = false): Standings {
  const standings =
    (followsValues ? undefined : known.get(flow)) ??
    new Map([
      ...readBackwards(readForwards(courseOf(flow), followsValues)),
      // `reset` leads to the form again, and leaves behind whatever stood in it.
      ...readBackwards(readForwards(courseOfSteps(flow.reset), false), { entry: true, press: true }),
    ]);
  if (!followsValues) known.set(flow, standings);
  return standings;
}

export const countsAsCommit = (standing: Standing | undefined): boolean =>
  standing === 'marked' || standing === 'worded' || standing === 'cautious';

/** Never true of a step that is turned off. */
export const isCommit = (flow: Flow, { path }: Step): boolean => countsAsCommit(standingsOf(flow).get(path));

/** What confirms the step at this index: its `expect`, or else the assertions directly after it. */
export function checksOf(steps: readonly Step[], index: number): Check[] {
  const step = steps[index];
  if (step?.kind === 'act' && step.expect) return [step.expect];
  const checks: Check[] = [];
  for (let at = index + 1; at < steps.length; at++) {
    const next = steps[at];
    if (next?.disabled) continue;
    if (next?.kind !== 'assert') break;
    checks.push(next.check);
  }
  return checks;
}
