import { centreOf, rightOf } from '../../desktop/geometry.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { gainedOption, hasTag, sameOption, showsOption, tagsOf } from '../../locate/controls/options.ts';
import { placeOf } from '../../locate/place.ts';
import { textAt } from '../../screen/inputs/value.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { isWorded, phrasesWithin } from '../../screen/text/phrases.ts';
import { glyphKey } from '../../values/text.ts';
import { carried, textWithin, whatCameUp } from '../window/appeared.ts';
import { findAgain, labelAt } from '../entered/find-again.ts';
import type { Found } from '../search/found.ts';
import { carriedPlace } from '../search/found.ts';
import { failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { seek } from '../search/seek.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { SUGGESTIONS_MS } from '../search/suggestions.ts';
import { Field } from './field.ts';
import { traceTyped } from './fill-text.ts';
import { LIST_MOVES_MS, OptionList } from './option-list.ts';
import { clickAt } from './pointing.ts';
import type { ActionOf, Pictures } from './pointing.ts';

/** As much as a person types before they look at the suggestions. */
const SHORT_SEARCH = 3;
/** Chromium ends a scroll half a second after the last notch, and closes a list that has opened meanwhile. */
const SCROLL_ENDS_MS = 600;

/** A tag is drawn as faintly as a placeholder. */
const wordsIn = ({ text, placeholder }: Shown): string => placeholder ?? text;

async function openByClick(call: Call, { snapshot, place }: Found, list: OptionList, isCell: boolean): Promise<void> {
  const { win, progress } = call;
  const isListed = async () => (await list.isInView()) || (list.isOpen && win.stillMs > LIST_MOVES_MS);
  await clickAt(call, snapshot, place.point, 'single', { ...place, isField: true });
  // Some grids only select a cell at the first click.
  if (isCell && !(await progress.until('the list to open', isListed, 3 * LIST_MOVES_MS + win.pace.allowanceMs)))
    await clickAt(call, await win.snapshot(progress), place.point, 'double', { box: place.box, isField: true });
  // Under the pointer, the arrow of a dropdown that holds a value may turn into a cross that clears it.
  const wasCleared = async () => {
    const now = await win.snapshot(progress);
    const [then, shown] = [
      textWithin(snapshot.scene, place.box),
      textWithin(now.scene, carried(place.box, snapshot, now)),
    ];
    return !list.isOpen && !isCell && win.stillMs > 2 * LIST_MOVES_MS && glyphKey(shown) !== glyphKey(then);
  };
  await progress.answer('the list to open', async () => (await isListed()) || wasCleared());
  if (list.isOpen || !(await wasCleared())) return;
  await clickAt(call, await win.snapshot(progress), centreOf(place.box), 'single', { box: place.box, isField: true });
  await progress.answer('the list to open', isListed);
}

/** A suggestion may show more than the program searches in, such as a code after a name. Then less is typed. */
async function openByTyping(
  call: Call,
  field: Field,
  list: OptionList,
  wanted: string,
  hasText: boolean,
): Promise<void> {
  const { win, progress } = call;
  await field.focus();
  if (await list.isInView()) return;
  const searches = new Set([wanted, wanted.split(/[\s,(]/)[0] || wanted, [...wanted].slice(0, SHORT_SEARCH).join('')]);
  for (const typed of searches) {
    if (hasText || typed !== wanted) await field.selectContent(true);
    if (!(await field.typeAndSee(typed)) && !hasText && typed === wanted) throw await field.unanswered();
    const isListed = async () =>
      (await list.isInView()) ? 'listed' : win.stillMs > SUGGESTIONS_MS + win.pace.allowanceMs;
    if ((await progress.answer('suggestions', isListed)) === 'listed') return;
  }
}

/** The control of the pick just before, whose tags may have changed its look past knowing. */
async function pickedFromLast({ session, win, progress }: Call, target: Target): Promise<Found | undefined> {
  const last = session.entered.all.at(-1);
  const isSame = target.kind === 'label' && !target.within && last?.name === printTarget(target);
  if (!isSame || last.typing || last.pressed || last.name.includes('${')) return undefined;
  const snapshot = await win.settledSnapshot(progress);
  const box = findAgain(last, snapshot);
  if (!box || win.dialogs.objection(snapshot, centreOf(box))) return undefined;
  return { snapshot, place: { ...placeOf(box, 'shape'), label: labelAt(last, box) } };
}

/** Between the last tag, whose cross removes it, and the control's end, where a cross may clear them all. */
function pastTags({ snapshot, place }: Found): Found {
  const { box } = place;
  const words = phrasesWithin(snapshot.scene, box).filter(isWorded);
  const from = Math.max(box.x, ...words.map((word) => rightOf(word.box) + box.height));
  return {
    snapshot,
    place: { ...place, point: { x: Math.round((from + rightOf(box) - box.height) / 2), y: place.point.y } },
  };
}

/** Picks from a dropdown or a cell's list. A field is typed into first, and the pick is from what it suggests. */
export async function select(
  call: Call,
  { target, option, suggested }: ActionOf<'select'>,
  { picture }: Pictures,
): Promise<void> {
  const { win, progress } = call;
  const wanted = await call.run.values.sought(option);
  const value = await call.run.values.fill(option);
  // A secret is typed only by a step that confirms the focus first.
  const suggests = suggested === true && !value.secret;
  const name = printTarget(target);
  const sought: Target = 'noun' in target ? { ...target, noun: suggests ? 'field' : 'dropdown' } : target;
  const again = await pickedFromLast(call, target);
  const found = again ?? (await seek(call, sought, { picture }));
  const current = await textAt(found.place, found.snapshot);
  const hasTags = tagsOf(wordsIn(current)).length > 0;
  const control = again || hasTags ? pastTags(found) : found;
  const { snapshot, place } = control;
  const note = (shown: string, now: Snapshot, old?: string) =>
    call.session.entered.note(call, {
      name,
      value: { kind: 'text', text: wanted, shown, old },
      snapshot: now,
      place: carriedPlace(control, now),
    });
  // In a field, the same text may have been typed and never picked.
  const isChosen = !suggests && current.sure && !current.truncated && sameOption(wanted, current.text);
  if (isChosen || hasTag(wanted, wordsIn(current))) {
    progress.log(`It already shows ${wanted}`);
    return note(wordsIn(current), snapshot);
  }
  await progress.pause(win.wheelAt + SCROLL_ENDS_MS - Date.now());
  const list = new OptionList(call, control, wanted);
  if (suggests)
    await openByTyping(call, new Field(call, control, name, target.kind === 'cell'), list, wanted, current.text !== '');
  else await openByClick(call, control, list, target.kind === 'cell');
  await list.pick();
  await list.close();
  if (suggests) traceTyped(call, value);
  let shown = current;
  let now = snapshot;
  const took = async () => {
    now = await win.snapshot(progress);
    if (now.family.some((window) => window.kind === 'popup' && !snapshot.family.some(({ id }) => id === window.id)))
      return false;
    shown = await textAt({ ...carriedPlace(control, now), node: undefined }, now);
    if (gainedOption(wanted, wordsIn(shown), wordsIn(current))) return true;
    // No pick may cost the tags that were there.
    return !hasTags && (showsOption(wanted, shown, current) || gainedOption(wanted, wordsIn(shown), ''));
  };
  if (await progress.answer(`${name} to show ${wanted}`, took)) return note(wordsIn(shown), now, current.text);
  const shows = shown.text ? `shows "${shown.text}"` : 'is empty';
  throw failed('no-response', `${capitalised(name)} ${shows} after "${wanted}" was chosen.`).adding(
    whatCameUp(snapshot, now, carried(place.box, snapshot, now)),
  );
}
