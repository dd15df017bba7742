import { intersection } from '../../../desktop/geometry.ts';
import { saysItCommits } from '../../../flow/commits/commits.ts';
import { isWait } from '../../../flow/sentence-model.ts';
import type { SentenceAction } from '../../../flow/sentence-model.ts';
import { saysBusy, saysRefused } from '../../../values/wording.ts';
import { ActionEffects } from './effects.ts';
import { nounOf } from '../targets/aim.ts';
import { setsAState, targetOf, typesInGrid } from '../entry.ts';
import type { Entry } from '../entry.ts';
import type { Said } from './messages.ts';
import { mistakeIn } from '../mistakes.ts';
import { DECLINES, RECORDED, refuses } from './phrases.ts';
import type { CompileContext } from '../context.ts';
import { effectOf, isSearch } from '../targets/unworded.ts';
import { concern } from '../flags.ts';
import type { Concern } from '../flags.ts';
import { waitAfter } from './waiting.ts';

const MAX_MESSAGES = 3;
const REFUSAL = concern(
  'delete',
  'The program seems to have refused this step, so look at it before you run the flow.',
);
const UNCHECKED = concern('check', 'This step commits, and nothing appeared that could confirm it. Add a check.');

const flagged = (entry: Entry, flag: Concern): Entry => ({ ...entry, flags: [...(entry.flags ?? []), flag] });

async function asPlainStep(context: CompileContext, entry: Entry, effects: ActionEffects): Promise<Entry> {
  const messages = await effects.messages();
  // A menu, a dialog or a whole new page may hold a word of success without saying it, and so may an earlier step's answer.
  const speaks =
    messages.length <= MAX_MESSAGES && !effects.opened && !context.earlier.slice(-3).some(({ awaits }) => awaits);
  const isButton =
    typeof entry.action === 'object' && entry.action.kind === 'click' && nounOf(entry.action.target) === 'button';
  const previous = context.earlier.at(-1);
  const endsForm = isButton && previous !== undefined && setsAState(previous);
  const success = speaks && !(await effects.wasBusy()) ? await effects.success(endsForm) : undefined;
  if (success)
    return {
      ...entry,
      commit: RECORDED.test(success.text) || endsForm || undefined,
      succeeded: RECORDED.test(success.text) || undefined,
      ...effects.answer(success),
    };
  if (messages.some(({ text }) => saysBusy(text))) return { ...entry, awaits: 'progress' };
  // Each step is confirmed by the next one finding its target, so the last button has only its own answer to go by.
  const isLastButton = isButton && context.isOver && !effects.isFollowed;
  const news = speaks && isLastButton && !messages.some(({ text }) => refuses(text)) ? await effects.news() : undefined;
  return news?.wording.includes(' ') ? { ...entry, ...effects.answer(news) } : entry;
}

async function asCommit(context: CompileContext, entry: Entry, effects: ActionEffects): Promise<Entry> {
  const commit = { ...entry, commit: true };
  const success = await effects.success(true);
  if (success) return { ...commit, succeeded: true, ...effects.answer(success) };
  if (await effects.asksForMore()) return { ...entry, commit: false };
  const messages = await effects.messages();
  const awaits = messages.some(({ text }) => saysBusy(text)) ? 'progress' : undefined;
  const dialog = effects.closedDialog;
  const isRefusal = ({ text }: Said) =>
    (refuses(text) || saysRefused(text)) && text.includes(' ') && !text.endsWith('?');
  if (!dialog && !effects.opened && messages.length <= 2 * MAX_MESSAGES && messages.some(isRefusal))
    return flagged(commit, REFUSAL);
  const closedDialogText = dialog && (await effects.closedDialogText(dialog.box));
  if (closedDialogText)
    return { ...commit, awaits, expect: { condition: { kind: 'page-lacks', text: closedDialogText } } };
  const news = awaits ? undefined : await effects.news();
  // The next record's name is new too, but another record has another.
  const isSentence = news !== undefined && / \p{Ll}/u.test(news.text);
  const { wait } = isSentence ? {} : await waitAfter(context, commit, effects);
  if (wait?.condition.kind === 'changes') return { ...commit, expect: wait };
  if (news) return { ...commit, ...effects.answer(news) };
  const drawn = await effects.closedDrawnDialog();
  const gone = drawn && (await effects.closedDialogText(drawn));
  // A message may still be on its way in.
  if (gone) return { ...commit, awaits: awaits ?? 'answer', expect: { condition: { kind: 'page-lacks', text: gone } } };
  const [{ action }, previous] = [entry, context.earlier.at(-1)];
  const followsText = typeof previous?.action === 'object' && typesInGrid(previous.action) && !previous.typed?.secret;
  // In a document or a grid, Enter only starts the next line.
  const movesOn = typeof action === 'object' && action.kind === 'press' && action.key === 'Enter' && followsText;
  if (movesOn && !awaits && !effects.opened && !dialog) return { ...entry, commit: false };
  // What comes after a question is the work of its answer.
  const late = effects.opened ? undefined : await effects.lateSuccess();
  return late ? { ...commit, ...effects.answer(late) } : flagged({ ...commit, awaits: awaits ?? 'answer' }, UNCHECKED);
}

/** The answer to a commit's question is the commit proper, whatever its button says. */
function confirms(question: Entry | undefined, action: SentenceAction): boolean {
  const isAnswer = action.kind === 'click' && action.target.kind === 'label' && !DECLINES.test(action.target.label);
  return isAnswer && question?.commit === true && question.opens !== undefined;
}

/** An OK that came up with the message of success, and with no question, only puts that message away. */
async function dismissesNews(context: CompileContext, entry: Entry): Promise<boolean> {
  const [target, { box }] = [targetOf(entry), entry];
  if (!context.earlier.at(-1)?.succeeded || !box || target?.kind !== 'label' || !/^ok$/i.test(target.label))
    return false;
  const appeared = await context.shotReader.appeared(
    context.screencast.before(context.since),
    context.screencast.before(context.timeOf(0)),
  );
  const asks = appeared.some(({ line }) => line.text.endsWith('?') || DECLINES.test(line.text));
  return !asks && appeared.some((line) => intersection(line.box, box));
}

const asStep = (action: SentenceAction) => ({ kind: 'act', path: '', intent: '', action }) as const;

async function withCheck(
  context: CompileContext,
  entry: Entry,
  action: SentenceAction,
  effects: ActionEffects,
): Promise<Entry> {
  if (entry.incidental || !['click', 'press', 'drag'].includes(action.kind)) return entry;
  const previous = context.earlier.at(-1)?.action;
  const isWorded = saysItCommits(asStep(action), typeof previous === 'object' ? asStep(previous) : undefined);
  if (await dismissesNews(context, entry)) return isWorded ? { ...entry, commit: false } : entry;
  // Enter has no words of its own, so what it did tells.
  if (action.kind === 'press' && action.key === 'Enter' && (await isSearch(context, effects)))
    return { ...entry, commit: false };
  const commits = isWorded || (effects.closedDialog && confirms(context.earlier.at(-1), action));
  return (commits ? asCommit : asPlainStep)(context, entry, effects);
}

/** Each press after entered values says whether it commits, by what it was seen to do where its words do not tell. */
async function withMark(
  context: CompileContext,
  entry: Entry,
  action: SentenceAction,
  effects: ActionEffects,
): Promise<Entry> {
  const checked = await withCheck(context, entry, action, effects);
  const effect = checked.commit === undefined ? await effectOf(context, checked, action, effects) : undefined;
  if (effect === 'stored') return { ...(await asCommit(context, entry, effects)), succeeded: true };
  if (effect === 'none') return { ...checked, commit: false };
  return effect ? { ...checked, effect, commit: effect === 'unsure' || undefined } : checked;
}

/** Any dialog without a title would pass for this one, an error too, so its words are expected. */
async function withDialogWords(entry: Entry, effects: ActionEffects): Promise<Entry> {
  const { opened } = effects;
  const words = opened?.title === '' && opened.kind !== 'popup' && !entry.expect ? await effects.news() : undefined;
  const checked = words ? { ...entry, ...effects.answer(words) } : entry;
  return entry.mistake === 'refused' && !entry.flags?.includes(REFUSAL) ? flagged(checked, REFUSAL) : checked;
}

/** The entry with its check, its wait and its mark as a commit, from what followed the gesture at this index. */
export async function withOutcome(context: CompileContext, entry: Entry, index: number): Promise<Entry> {
  if (typeof entry.action === 'string') return entry;
  const effects = new ActionEffects(context, entry, index);
  const mistake = await mistakeIn(context, effects);
  const checked = await withDialogWords(await withMark(context, { ...entry, mistake }, entry.action, effects), effects);
  const isAwaited = checked.expect !== undefined && isWait(checked.expect.condition);
  const { wait, flag } = isAwaited ? {} : await waitAfter(context, checked, effects);
  if (flag && !checked.expect) return flagged(checked, flag);
  if (!wait && !checked.expect) return checked;
  const { typed: echoes } = await effects.writer();
  return { ...checked, echoes, ...(wait && { wait, incidental: false }) };
}
