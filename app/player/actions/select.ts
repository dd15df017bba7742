import { areaOf, centreOf, encloses, grow, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { findOption, sameOption, showsOption } from '../../locate/options.ts';
import type { Located } from '../../locate/place.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { addedSince, carried, whatCameUp } from '../appeared.ts';
import type { Call } from '../call.ts';
import { blocked, failed } from '../halt.ts';
import { searchByScrolling } from '../scroll-search.ts';
import { carriedPlace, seek } from '../seek.ts';
import type { Found } from '../seek.ts';
import type { Look } from '../stage.ts';
import { clickAt } from './pointing.ts';
import type { ActionOf, Pictures } from './pointing.ts';
import { frozenSince } from './response.ts';

/** A list that fades or slides open is whole by now. */
const LIST_OPENS_MS = 300;

/** The open list: a new popup window, or else the part of the page beside the dropdown that was drawn anew. */
function listIn(call: Call, dropdown: Found, now: Look): FrameBox | undefined {
  const { look, place } = dropdown;
  const control = carried(place.box, look, now);
  const isNew = (index: number) => !look.family.some(({ id }) => id === now.family[index]?.id);
  const popup = now.overlays?.find(
    (box, index) => isNew(index) && intersection(box, grow(control, 2 * control.height)),
  );
  if (popup) return popup;
  const column = { x: control.x, y: 0, width: control.width, height: now.frame.height };
  const options = addedSince(look, now).filter(
    (line) => intersection(column, line.box) && !encloses(grow(control, 2), line.box),
  );
  if (options.length === 0) return undefined;
  const drawn = call.stage
    .changesBetween(look, now)
    .filter((change) => options.some((line) => intersection(grow(change, 2), line.box)));
  const list = [...drawn, ...options.map((line) => grow(line.box, 4))].reduce(union);
  // Changes beside the list's ends belong to it too, such as an option whose text is also shown elsewhere.
  const touching = call.stage
    .changesBetween(look, now)
    .filter((change) => intersection(change, grow(list, 0, control.height)) && intersection(change, column));
  return touching.filter((change) => areaOf(change) < areaOf(now.frame) / 2).reduce(union, list);
}

async function chooseOption(call: Call, dropdown: Found, option: string): Promise<void> {
  const { stage, progress } = call;
  let now = dropdown.look;
  let list: FrameBox | undefined;
  let located: Located | undefined;
  const listed = async () => {
    now = await stage.settledLook(progress);
    list = listIn(call, dropdown, now);
    located = list && (await findOption(option, list, now));
    return located?.status === 'found' || (located !== undefined && stage.stillMs > LIST_OPENS_MS);
  };
  await progress.answer('the list to open', listed);
  if (!list || !located) {
    throw (
      frozenSince(dropdown.look, now) ??
      failed('no-response', 'The dropdown was clicked, but no list opened.').adding(whatCameUp(dropdown.look, now))
    );
  }
  const box = list;
  if (located.status === 'missing') {
    const find = async (page: Look) =>
      (located = await findOption(option, box, (now = page))).status !== 'missing' || undefined;
    await searchByScrolling(call, now, { areas: () => [{ box, wheelAt: centreOf(box) }], find });
  }
  await call.decide(`the option "${option}"`, located, now, 'action');
  if (located.status !== 'found' || located.disabled) {
    await call.gate.press({ key: 'Escape', modifiers: [] });
    if (located.status === 'found') throw blocked('disabled', `The option "${option}" is disabled.`);
    throw blocked(
      located.status,
      `The list has no single option "${option}". ${located.reason}`,
      'Spell the option as the list does.',
    );
  }
  // The option lights up and its list goes with the click, so the dropdown is read afterwards instead.
  await clickAt(call, now, located.point, 'single', { box: located.box, isField: true });
}

export async function select(call: Call, { target, option }: ActionOf<'select'>, { picture }: Pictures): Promise<void> {
  const { stage, progress } = call;
  const wanted = await call.run.values.sought(option);
  const dropdown = await seek(call, 'noun' in target ? { ...target, noun: 'dropdown' } : target, { picture });
  const { look, place } = dropdown;
  const current = await textAt(place, look);
  const note = (shown: string, now: Look, old?: string) =>
    call.session.entered.note(call, {
      name: printTarget(target),
      value: { kind: 'text', text: wanted, shown, old },
      look: now,
      place: carriedPlace(dropdown, now),
    });
  if (current.sure && !current.truncated && sameOption(wanted, current.text)) {
    progress.log(`It already shows ${wanted}`);
    return note(current.text, look);
  }
  await clickAt(call, look, place.point, 'single', { ...place, isField: true });
  await chooseOption(call, dropdown, wanted);
  let shown = current;
  let now = look;
  const took = async () => {
    now = await stage.look(progress);
    if (now.family.some((window) => window.kind === 'popup' && !look.family.some(({ id }) => id === window.id)))
      return false;
    shown = await textAt({ ...place, box: carried(place.box, look, now), node: undefined }, now);
    return showsOption(wanted, shown, current);
  };
  if (await progress.answer(`the dropdown to show ${wanted}`, took)) return note(shown.text, now, current.text);
  const shows = shown.text ? `shows "${shown.text}"` : 'is empty';
  throw failed('no-response', `${capitalised(printTarget(target))} ${shows} after "${wanted}" was chosen.`).adding(
    whatCameUp(look, now, place.box),
  );
}
