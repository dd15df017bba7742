import { intersection } from '../../../desktop/geometry.ts';
import { inputOf } from '../../../flow/traits/table.ts';
import type { SentenceAction, Target } from '../../../flow/sentence-model.ts';
import type { Element } from '../../../screen/element.ts';
import { inputsOf } from '../../../screen/elements.ts';
import { looseKey, wordsOf } from '../../../values/text.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { ActionEffects } from '../outcome/effects.ts';
import { targetOf } from '../entry.ts';
import type { Entry } from '../entry.ts';
import { linesOf } from '../screenshot-reader.ts';
import { tellsOutcome } from '../outcome/phrases.ts';
import type { CompileContext } from '../context.ts';

/** More than this is a new page, and no answer. */
const MAX_MESSAGES = 3;

/**
 * What a press whose words say nothing was seen to do. `quiet`: nothing that shows storing, which some programs do
 * without a sign. So it is a commit unless a later one sends its values.
 */
export type Effect = 'stored' | 'unsure' | 'quiet' | 'none';

/** The entries that gave the program values since it last confirmed a commit. */
function valuesBefore({ earlier }: CompileContext): Entry[] {
  return earlier
    .slice(earlier.findLastIndex(({ succeeded }) => succeeded) + 1)
    .filter(({ action }) => typeof action === 'string' || inputOf(action).enters);
}

/** Whether the typed values went from their fields, and whether the fields went with them. */
async function fateOf(context: CompileContext, values: readonly Entry[], { before, after }: ActionEffects) {
  const [then, now] = await Promise.all(
    [before, after].map(async (shot: Screenshot) => linesOf(await context.shotReader.see(shot))),
  );
  const shows = (lines: typeof then, text: string, box?: Entry['box']) =>
    lines?.some((each) => (!box || intersection(each.box, box)) && looseKey(each.line.text).includes(looseKey(text)));
  const shown = values.filter(({ typed, box }) => typed && !typed.secret && shows(then, typed.text, box));
  const gone = shown.filter(({ typed, box }) => typed && !shows(now, typed.text, box));
  if (gone.length === 0 || 2 * gone.length < shown.length) return 'kept';
  const stays = (target: Target | undefined) => target?.kind === 'label' && shows(now, target.label);
  return gone.map(targetOf).every(stays) ? 'emptied' : 'left';
}

/** A tab or an accordion's heading is no button, and stays in view while other fields come. */
async function turnsSection(
  { shotReader }: CompileContext,
  entry: Entry,
  { before, after }: ActionEffects,
): Promise<boolean> {
  const target = targetOf(entry);
  if (target?.kind !== 'label' || (target.noun && target.noun !== 'tab')) return false;
  const [then, now] = [await shotReader.see(before), await shotReader.see(after)];
  const isNew = ({ label }: Element) => !inputsOf(then).some((old) => old.label?.text === label?.text);
  return now.scene.lines.some(({ text }) => looseKey(text) === looseKey(target.label)) && inputsOf(now).some(isNew);
}

/** Whether a press only narrowed a list: the typed text stays in its field, other rows go, and one that holds it is left. */
export async function isSearch(context: CompileContext, { before, after, opened }: ActionEffects): Promise<boolean> {
  const { typed, box } = context.earlier.at(-1) ?? {};
  if (!typed || typed.secret || !box || opened) return false;
  const keysIn = async (shot: Screenshot) =>
    linesOf(await context.shotReader.see(shot)).map((each) => ({ ...each, key: looseKey(each.line.text) }));
  const [then, now] = [await keysIn(before), await keysIn(after)];
  const holding = now.filter(({ key }) => key.includes(looseKey(typed.text)));
  const gone = then.filter(({ key }) => !now.some((line) => line.key === key));
  const isNews = ({ key, line }: (typeof now)[number]) =>
    line.words.length > 1 && tellsOutcome(line.text) && !then.some((old) => old.key === key);
  const isKept = holding.some((line) => intersection(line.box, box));
  return (
    isKept && holding.some((line) => line.box.y > box.y + box.height) && gone.length > MAX_MESSAGES && !now.some(isNews)
  );
}

/** Undefined when the action is no press, or follows no entered values. */
export async function effectOf(
  context: CompileContext,
  entry: Entry,
  action: SentenceAction,
  effects: ActionEffects,
): Promise<Effect | undefined> {
  const { presses, dismisses, leadsOn } = inputOf(action);
  const values = presses ? valuesBefore(context) : [];
  if (values.length === 0) return undefined;
  if (entry.incidental || dismisses || (await effects.asksForMore())) return 'none';
  const fate = await fateOf(context, values, effects);
  if (leadsOn) return fate === 'kept' ? 'none' : 'quiet';

  const messages = await effects.messages();
  const said = messages.length > MAX_MESSAGES ? [] : messages.filter(({ text }) => /\p{L}{3}/u.test(text));
  const typed = new Set(values.flatMap(({ typed }) => typed?.text.match(/\d+/g) ?? []));
  const numbered = said.filter(({ text }) => text.match(/\d{3,}/g)?.some((number) => !typed.has(number)));
  if ((fate === 'emptied' && said.length > 0) || (fate === 'left' && numbered.length > 0)) return 'stored';
  if (fate === 'left' && !effects.opened && (await turnsSection(context, entry, effects))) return 'quiet';
  const opensDialog = effects.opened !== undefined && effects.opened.kind !== 'popup';
  const answers = entry.expect !== undefined || numbered.some(({ text }) => wordsOf(text).length > 2);
  return fate !== 'kept' || opensDialog || answers ? 'unsure' : 'quiet';
}
