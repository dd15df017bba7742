import { toScreenBox } from '../../desktop/frame.ts';
import { centreOf, contains } from '../../desktop/geometry.ts';
import { same } from '../../flow/same.ts';
import { elementsOf } from '../../screen/elements.ts';
import { asksQuestion, saysRefused } from '../../values/wording.ts';
import type { ActionEffects } from './outcome/effects.ts';
import { setsAState } from './entry.ts';
import type { Entry } from './entry.ts';
import { statesSuccess } from './outcome/phrases.ts';
import type { CompileContext } from './context.ts';

/** A dialog that says more is a form. */
const MAX_MESSAGES = 5;

/** Whether a press brought up an error in a dialog, or put that dialog away. */
export async function mistakeIn(
  { earlier, shotReader }: CompileContext,
  effects: ActionEffects,
): Promise<Entry['mistake']> {
  if (earlier.at(-1)?.mistake === 'refused' && effects.closedDialog) return 'dismissed';
  const { opened } = effects;
  if (!opened || opened.kind === 'popup') return undefined;
  const said = (await effects.messages())
    .filter(({ box }) => contains(opened.box, centreOf(box)))
    .map(({ text }) => text);
  const isError = said.length <= MAX_MESSAGES && [opened.title, ...said].some(saysRefused);
  if (!isError || said.some((text) => asksQuestion(text) || statesSuccess(text))) return undefined;
  // With a choice of buttons it is a warning, and its answer is part of the task.
  const seen = await shotReader.see(effects.after);
  const buttons = elementsOf(seen).filter(
    ({ role, label, box }) => role === 'button' && label && contains(opened.box, centreOf(toScreenBox(seen, box))),
  );
  return buttons.length > 1 ? undefined : 'refused';
}

/** A press that was refused, and is made again once values were put right, was a slip and no part of the task. */
export function withoutMistake(entries: readonly Entry[]): readonly Entry[] {
  const last = entries.at(-1);
  const at = entries.slice(0, -1).findLastIndex((entry) => !setsAState(entry) && !entry.incidental);
  const isRetry =
    entries[at]?.mistake === 'dismissed' && at < entries.length - 2 && same(entries[at - 1]?.action, last?.action);
  return isRetry ? entries.toSpliced(at - 1, 2) : entries;
}
