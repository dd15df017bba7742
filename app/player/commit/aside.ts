import { toFrameBox } from '../../desktop/frame.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { isCommit } from '../../flow/commits/commits.ts';
import { inputOf } from '../../flow/traits/table.ts';
import type { Input } from '../../flow/traits/inputs.ts';
import type { Action } from '../../flow/model.ts';
import { same } from '../../flow/same.ts';
import { allSteps } from '../../flow/walk.ts';
import { looseKey, wordsOf } from '../../values/text.ts';
import { asksQuestion, leavesOpen, saysAgain } from '../../values/wording.ts';
import { addedSince } from '../window/appeared.ts';
import { dialogsIn } from '../window/dialogs.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';

const ACKNOWLEDGES = /^(ok|okay|done|accept|aceptar)$/i;
const AGREES = /^(yes|ja|oui|s[ií]|continue|proceed|confirm|weiter|fortfahren|continuer)\b/i;

/** What a handler's or a fallback's action is taken for. */
export type Aside = 'harmless' | 'unknown' | 'commit' | 'repeat';

export interface AsideContext {
  /** The step's own action, when that is a commit that was sent and is not yet confirmed. */
  readonly sent?: Action;
  /** The handler has entered values itself. */
  readonly followsValues?: boolean;
  /** It is the fallback of a press, and so that press by other means. */
  readonly standsIn?: boolean;
}

const holds = (texts: readonly string[], label: string) =>
  texts.some((text) => ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(label).join(' ')} `));
const textsOf = (snapshot: Snapshot) => snapshot.scene.lines.map(({ text }) => text);

/** What the popup says that the input would go to. Undefined when it may as well go to the form. */
function popupFor({ label }: Input, form: Snapshot | undefined, now: Snapshot | undefined): string[] | undefined {
  const dialog = now && dialogsIn(now).find(({ id }) => !form?.family.some((window) => window.id === id));
  if (now && dialog) {
    const box = toFrameBox(now.frame, dialog.box);
    const texts = now.scene.lines.filter((line) => holdsCentre(box, line.box)).map(({ text }) => text);
    const isOnlyBehind = form !== undefined && holds(textsOf(form), label) && !holds(texts, label);
    if (label === '' ? now.focus.id === dialog.id : !isOnlyBehind) return texts;
  }
  // In a popup that the page draws, nothing shows where a key would go.
  if (!form || !now || label === '' || holds(textsOf(form), label)) return undefined;
  return addedSince(form, now).map(({ text }) => text);
}

/** Another page stands in its place, such as one that asks to log in again. */
function isReplaced(form: Snapshot | undefined, now: Snapshot | undefined): boolean {
  if (!form || !now) return false;
  const left = new Set(textsOf(now));
  return 2 * textsOf(form).filter((text) => left.has(text)).length < textsOf(form).length;
}

/** Enter presses whichever button is the default, and that may be Retry. */
function offersRepeat(texts: readonly string[], { label }: Input): boolean {
  const whole = texts.join(' ');
  if (saysAgain(label) || (asksQuestion(whole) && (saysAgain(whole) || leavesOpen(whole)))) return true;
  return label === '' && texts.some((text) => saysAgain(text) && wordsOf(text).length <= 3);
}

function isOwnCommit({ run: { flow } }: Call, label: string): boolean {
  return allSteps(flow).some(
    (step) =>
      step.kind === 'act' &&
      isCommit(flow, step) &&
      label !== '' &&
      looseKey(inputOf(step.action).label) === looseKey(label),
  );
}

/**
 * A form has many roads to its commit: its button under other words, Enter, a key, a Retry. So once a record is under
 * way, a press must show that it goes to something else, namely a popup that has come up since.
 */
export async function judgeAside(call: Call, action: Action, occasion: AsideContext): Promise<Aside> {
  const { sent, followsValues, standsIn } = occasion;
  const { record } = call.session;
  const input = inputOf(action);
  const { label } = input;
  if (input.runsOutside) {
    const isScript = action.kind === 'workflow' && action.action.type === 'BrowserEval';
    return sent && (isScript || inputOf(sent).runsOutside) ? 'repeat' : 'unknown';
  }
  const earlier = sent ?? record?.commit;
  if (!input.presses) return same(action, earlier) ? 'repeat' : 'harmless';
  if (input.dismisses && !(earlier && label !== '' && inputOf(earlier).label === label)) return 'harmless';

  const now = await call.run.win?.snapshotIfInFront(call.progress);
  const popup = earlier && !record?.snapshot ? undefined : popupFor(input, record?.snapshot, now);
  const acknowledges = ACKNOWLEDGES.test(label) || (input.isEnter === true && !input.enters);
  if (earlier && popup && offersRepeat(popup, input)) return 'repeat';
  if (popup && acknowledges && !followsValues && !asksQuestion(popup.join(' '))) return 'harmless';
  if (earlier) {
    if (popup && (acknowledges || AGREES.test(label))) return sent && followsValues ? 'repeat' : 'commit';
    if (sent || input.isWorded || !(popup ?? input.leadsOn)) return 'repeat';
  } else if (record && !popup && !standsIn && !isReplaced(record.snapshot, now)) {
    // It would send the form, and the step that is meant to would then send it again.
    if (input.isWorded || isOwnCommit(call, label)) return 'repeat';
  }
  if (input.isWorded) return 'commit';
  return (record ?? followsValues) && !input.leadsOn ? 'commit' : 'unknown';
}
