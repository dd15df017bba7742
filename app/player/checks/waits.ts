import { toFrame, toFrameBox } from '../../desktop/frame.ts';
import { encloses, grow, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import type { ActStep } from '../../flow/model.ts';
import { isWait } from '../../flow/sentence-model.ts';
import type { Target, Template, WaitCondition } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { locate } from '../../locate/locate.ts';
import { locateSentence } from '../../locate/sentence.ts';
import { checkedAt } from '../../screen/inputs/toggle-state.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { contrastOf, isGreyedOut, strengthOf } from '../../screen/text/appearance.ts';
import { looksStill, realChanges } from '../../sight/pixels/change.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { withoutClocks } from '../../values/clocks.ts';
import { looseKey } from '../../values/text.ts';
import { saysBusy, showsBusy } from '../../values/wording.ts';
import { appearedSince } from '../window/appeared.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { findShown } from '../../locate/text/page-text.ts';
import type { Wording } from '../../locate/text/page-text.ts';
import type { Verdict } from './verdict.ts';

/** An answer may be drawn in several steps, and a busy sign may blink. */
const REST_MS = 400;
/** A busy state that has not shown this long after the page changed was too short to be seen. */
const UNSEEN_AFTER_MS = 2000;
/** The hover and press of the control under the pointer reach this far from it. */
const POINTER_REACH = [160, 40] as const;
/** Text with less than this share of its former contrast has been greyed. */
const GREYED = 0.75;

/** What has been seen since one action. */
class History {
  /** What the condition rests on, and since when it has been so. */
  private state = { key: '', since: 0 };
  wasBusy = false;
  /** Where the window has differed from before the action. */
  signs: FrameBox[] = [];
  last?: Snapshot;
  old?: ReturnType<typeof valueIn>;

  steadyMs(key: string): number {
    if (key !== this.state.key || this.state.since === 0) this.state = { key, since: Date.now() };
    return Date.now() - this.state.since;
  }
}

const historyOf = oncePer((_call: Call) =>
  oncePer((_before: Snapshot) => oncePer((_: WaitCondition) => new History())),
);

const keyOf = (text: string) => looseKey(withoutClocks(text));
const isWorded = (text: string) => /[\p{L}\d]/u.test(withoutClocks(text));
const isBusy = ({ text }: TextLine) => showsBusy(text);
const waiting = (seen: string): Verdict => ({ holds: false, seen, evidence: [] });

/** New text that is the program's own: no clock, and not what was just typed. */
function newsIn({ win }: Call, before: Snapshot, snapshot: Snapshot): TextLine[] {
  const known = new Set(before.scene.lines.map(({ text }) => keyOf(text)));
  const typed = win.typingIn && toFrameBox(snapshot.frame, win.typingIn);
  return appearedSince(before, snapshot).filter(
    ({ text, box }) => isWorded(text) && !known.has(keyOf(text)) && !(typed && intersection(typed, box)),
  );
}

/** Several texts have lost their contrast where they stand, as on a form that is disabled while it loads. */
function isGreyed(before: Snapshot, snapshot: Snapshot): boolean {
  const faded = ({ box }: TextLine) =>
    snapshot.scene.lines.some((line) => intersection(line.box, box)) &&
    contrastOf(snapshot.scene, box) < GREYED * contrastOf(before.scene, box);
  const { lines } = before.scene;
  return snapshot.family.length === before.family.length && lines.filter(faded).length > Math.max(2, lines.length / 3);
}

async function valueIn(target: Target, snapshot: Snapshot) {
  const located = await locate({ target, purpose: 'read' }, snapshot);
  const reading = located.status === 'found' ? await textAt(located, snapshot) : undefined;
  return { located, text: reading?.text ?? '', sure: reading?.sure ?? false };
}

async function valueChanges(call: Call, before: Snapshot, snapshot: Snapshot, target: Target, history: History) {
  const name = capitalised(printTarget(target));
  const old = await (history.old ??= valueIn(target, before));
  // Both values must come from the same source, or they may differ only in spelling.
  const { located, text, sure } = await valueIn(
    target,
    before.tree ? await call.win.withTree(snapshot, call.progress) : snapshot,
  );
  if (located.status !== 'found') return { ...waiting(located.reason), located };
  const isFaint = isGreyedOut(snapshot.scene, located.box, true) && strengthOf(before.scene, located.box) > GREYED;
  const busy = newsIn(call, before, snapshot).find(isBusy);
  // With nothing beside it, a label is read as its own text.
  const isValue = /[\p{L}\d]/u.test(text) && !(target.kind === 'label' && looseKey(text) === looseKey(target.label));
  const differs =
    old.located.status !== 'ambiguous' &&
    looseKey(text) !== looseKey(old.text) &&
    !looksStill(before.frame, snapshot.frame, grow(located.box, 2));
  const isReady = isValue && differs && !isFaint && !busy && !isGreyed(before, snapshot);
  const holds = history.steadyMs(isReady ? text : '') >= (sure ? REST_MS / 2 : REST_MS) && isReady;
  const seen = busy
    ? `The window still shows "${busy.text}".`
    : `${name} ${isValue ? `still shows "${text}"` : 'is still empty'}.`;
  return { holds, seen, evidence: [{ text, sure, box: located.box }], located };
}

/** The page has new text, shows no sign of being busy, and has stayed so for this long. */
function hasSettled(call: Call, before: Snapshot, snapshot: Snapshot, history: History, restMs: number): boolean {
  const news = newsIn(call, before, snapshot);
  const isReady = news.some(({ text }) => !saysBusy(text)) && !news.some(isBusy) && !isGreyed(before, snapshot);
  return history.steadyMs(isReady ? news.map(({ text }) => keyOf(text)).join() : '') >= restMs && isReady;
}

function textGoes(call: Call, before: Snapshot, snapshot: Snapshot, wording: Wording, history: History): Verdict {
  const text = wording.parts.join('…');
  if (findShown(snapshot.scene.lines, wording).length > 0) {
    history.wasBusy = true;
    history.steadyMs('busy');
    return waiting(`The window still shows "${text}".`);
  }
  const holds = history.wasBusy
    ? history.steadyMs('gone') >= REST_MS
    : hasSettled(call, before, snapshot, history, UNSEEN_AFTER_MS);
  return { holds, seen: `The window never showed "${text}", and nothing else appeared.`, evidence: [] };
}

async function signGoes(call: Call, before: Snapshot, snapshot: Snapshot, history: History): Promise<Verdict> {
  const pointer = toFrame(snapshot.frame, await call.session.engine.desktop.input.pointer());
  const own = [grow({ ...pointer, width: 1, height: 1 }, ...POINTER_REACH)];
  if (call.win.typingIn) own.push(grow(toFrameBox(snapshot.frame, call.win.typingIn), 8));
  for (const change of realChanges(before.frame, snapshot.frame)) {
    if (own.some((box) => encloses(box, change))) continue;
    const touched = history.signs.filter((sign) => intersection(grow(sign, 8), change));
    history.signs = [...history.signs.filter((sign) => !touched.includes(sign)), touched.reduce(union, change)];
  }
  const { last = snapshot } = history;
  history.last = snapshot;
  const isText = (sign: FrameBox) => snapshot.scene.lines.some(({ box, sure }) => sure && intersection(box, sign));
  const moves = history.signs.some((sign) => !isText(sign) && !looksStill(last.frame, snapshot.frame, sign));
  // Text that was cleared for the answer is no sign that has gone, since it does not look as it did before.
  const gone = history.signs.filter((sign) => looksStill(before.frame, snapshot.frame, sign));
  const seen = 'Reprise did not see the program get busy and then finish.';
  if (moves || isGreyed(before, snapshot)) {
    history.steadyMs('busy');
    return waiting(seen);
  }
  const holds =
    gone.length > 0
      ? history.steadyMs(`${gone.length} gone`) >= REST_MS
      : hasSettled(call, before, snapshot, history, UNSEEN_AFTER_MS);
  return { holds, seen, evidence: [] };
}

/** Judges a wait by this snapshot, the one before the last action, and those between. It must be asked of every snapshot. */
export async function judgeWait(
  call: Call,
  snapshot: Snapshot,
  condition: WaitCondition,
  wordingOf: (text: Template) => Promise<Wording>,
): Promise<Verdict> {
  const before = call.win.beforeLastAction;
  if (!before)
    throw blocked(
      'unclear',
      'This step waits for the answer to the action before it, and that action was not part of this run.',
      'If the program is ready, continue from the next step.',
    );
  const history = historyOf(call)(before)(condition);
  switch (condition.kind) {
    case 'changes':
      return valueChanges(call, before, snapshot, await call.run.values.target(condition.target), history);
    case 'page-changes':
      return {
        holds: hasSettled(call, before, snapshot, history, REST_MS),
        seen: 'Nothing new appeared in the window.',
        evidence: [],
      };
    case 'text-goes':
      return textGoes(call, before, snapshot, await wordingOf(condition.text), history);
    case 'busy-ends':
      return signGoes(call, before, snapshot, history);
  }
}

/** Whether the step waits for an answer that will not come, because its control already held what it set. */
export async function changedNothing(call: Call, { action, expect }: ActStep): Promise<boolean> {
  const setsAValue = action.kind === 'fill' || action.kind === 'select' || action.kind === 'set-checked';
  const before = call.run.win?.beforeLastAction;
  if (!setsAValue || !before || !expect || !isWait(expect.condition)) return false;
  const sentence = { kind: 'act', action: { ...action, target: await call.run.values.target(action.target) } } as const;
  const stateIn = async (snapshot: Snapshot) => {
    const place = await locateSentence(sentence, snapshot);
    if (place.status !== 'found') return undefined;
    if (action.kind === 'set-checked') return checkedAt(place, snapshot);
    const { text, sure, masked, truncated } = await textAt(place, snapshot);
    return sure && !masked && !truncated ? text : undefined;
  };
  const old = await stateIn(before);
  const isSame = old !== undefined && old === (await stateIn(await call.win.snapshot(call.progress)));
  if (isSame) call.progress.log('It was set that way already, so nothing is waited for');
  return isSame;
}
