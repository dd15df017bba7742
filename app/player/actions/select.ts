import { areaOf, centreOf, contains, encloses, grow, intersection, union } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { locate } from '../../locate/locate.ts';
import type { Located } from '../../locate/place.ts';
import { textAt } from '../../locate/state.ts';
import { addedSince, carried, whatCameUp } from '../appeared.ts';
import type { Call } from '../call.ts';
import { foldLookAlikes } from '../checks/glyphs.ts';
import { blocked, failed } from '../halt.ts';
import { searchByScrolling } from '../scroll-search.ts';
import { seek } from '../seek.ts';
import type { Found } from '../seek.ts';
import type { Look } from '../stage.ts';
import { clickAt } from './pointing.ts';
import type { ActionOf, Pictures } from './pointing.ts';
import { frozenSince } from './response.ts';

/** A list that fades or slides open is whole by now. */
const LIST_OPENS_MS = 300;

const folded = (text: string) =>
  foldLookAlikes(text)
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\.{2,}$/, '')
    .replace(/\s/g, '');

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

async function optionIn(list: FrameBox, option: string, look: Look): Promise<Located> {
  return locate({ target: { kind: 'label', label: option }, purpose: 'act', region: list }, look);
}

async function chooseOption(call: Call, dropdown: Found, option: string): Promise<string> {
  const { stage, progress } = call;
  let now = dropdown.look;
  let list: FrameBox | undefined;
  let located: Located | undefined;
  const listed = async () => {
    now = await stage.settledLook(progress);
    list = listIn(call, dropdown, now);
    located = list && (await optionIn(list, option, now));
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
      (located = await optionIn(box, option, (now = page))).status !== 'missing' || undefined;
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
  const { point } = located;
  await clickAt(call, now, point);
  return now.scene.lines.find((line) => contains(grow(line.box, 4), point))?.text ?? option;
}

export async function select(call: Call, { target, option }: ActionOf<'select'>, { picture }: Pictures): Promise<void> {
  const { stage, progress } = call;
  const wanted = await call.run.values.sought(option);
  const dropdown = await seek(call, 'noun' in target ? { ...target, noun: 'dropdown' } : target, { picture });
  const { look, place } = dropdown;
  const current = await textAt(place, look);
  if (current.sure && current.text.toLowerCase() === wanted.toLowerCase())
    return progress.log(`It already shows ${wanted}`);
  await clickAt(call, look, place.point);
  const chosen = await chooseOption(call, dropdown, wanted);
  let shown = current;
  let now = look;
  const took = async () => {
    now = await stage.look(progress);
    if (now.family.some((window) => window.kind === 'popup' && !look.family.some(({ id }) => id === window.id)))
      return false;
    shown = await textAt({ ...place, box: carried(place.box, look, now), node: undefined }, now);
    const seen = folded(shown.text);
    // A narrow dropdown cuts its option short, and some show only the option's code.
    const isCut = seen.length >= 2 && shown.text !== current.text && folded(chosen).startsWith(seen);
    // A first letter that touches the border may be lost in it.
    const isClipped = seen.length >= 4 && shown.text !== current.text && folded(chosen).slice(1) === seen;
    return (
      isClipped ||
      seen === folded(chosen) ||
      seen === folded(wanted) ||
      isCut ||
      (shown.truncated && seen.length >= 4 && folded(chosen).startsWith(seen.slice(0, -1)))
    );
  };
  if (await progress.answer(`the dropdown to show ${wanted}`, took)) return;
  const shows = shown.text ? `shows "${shown.text}"` : 'is empty';
  throw failed('no-response', `${capitalised(printTarget(target))} ${shows} after "${wanted}" was chosen.`).adding(
    whatCameUp(look, now, place.box),
  );
}
