import { contains, grow } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import { areLevel, holdsCentre, least, overlapX } from '../desktop/spans.ts';
import type { Among } from '../flow/model.ts';
import type { Noun, Scope, Target } from '../flow/sentence-model.ts';
import { elementAt, iconAt, isBlank } from '../screen/at-point.ts';
import { boxesAround } from '../screen/boxes.ts';
import type { Element, Role } from '../screen/element.ts';
import { layerAt } from '../screen/layers.ts';
import { headingsOver } from '../screen/tables/headings.ts';
import { areAligned, isTableRow, phrasesOfRow, rowAround } from '../screen/tables/rows.ts';
import { colourOf } from '../screen/text/appearance.ts';
import { areaUnder } from '../screen/text/outline.ts';
import { phrasesOf, phrasesWithin, unitOf } from '../screen/text/phrases.ts';
import type { Phrase } from '../screen/text/phrases.ts';
import { bare, isAmount } from '../screen/text/wording.ts';
import { pictureBoundsOf } from '../screen/view.ts';
import type { View } from '../screen/view.ts';
import type { Scene } from '../sight/scene.ts';
import { hasDigit } from '../values/text.ts';
import { saysStored } from '../values/wording.ts';
import { amongOf } from './scopes/among.ts';
import { locate, locateAll } from './locate.ts';
import type { Place } from './place.ts';
import { onlyHolder } from './scopes/scopes.ts';
import { isRefusal, Search, spotAt } from './search.ts';
import { headingsAbove } from './scopes/sections.ts';

export interface Named {
  /** Its texts are as they stand on the screen, not yet escaped as templates. */
  readonly target: Target;
  readonly place: Place;
  /** For a target that only its place sets apart. It belongs in the step's picture. */
  readonly among?: Among;
  readonly role?: Role;
}

const MAX_HEADINGS = 3;

const NOUNS: Readonly<Partial<Record<Role, Noun>>> = {
  field: 'field',
  'text-area': 'field',
  dropdown: 'dropdown',
  checkbox: 'checkbox',
  radio: 'checkbox',
  switch: 'checkbox',
  button: 'button',
  link: 'link',
  tab: 'tab',
};

/** In the pixels a status is coloured as a link is, and a button may pass for a tab, whose press is never a commit. */
const nounOf = ({ role, source }: Element): Noun | undefined =>
  (role === 'link' || role === 'tab') && source !== 'tree' ? undefined : NOUNS[role];

/** Lower for a text that is likelier to name its row on another day too. */
function changeability({ text, sure }: Pick<Phrase, 'text' | 'sure'>): number {
  const isMoment = /\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d:\d\d/.test(text);
  const isIdentifier =
    hasDigit(text) && !text.includes(' ') && text.length >= 3 && !(isAmount(text) && /[.,%$€£-]/.test(text));
  const kind = isMoment ? 3 : isIdentifier ? 0 : isAmount(text) ? 4 : 1;
  return kind + (sure ? 0 : 0.9) + (/(?:…|\.\.\.)$/.test(text) ? 5 : 0);
}

/** Ways to name the row or card that a control stands in, steadiest first. */
function scopesAround(scene: Scene, box: FrameBox, isOwn: (phrase: Phrase) => boolean): Scope[] {
  const anchorsOf = (phrases: readonly Phrase[]): string[] =>
    phrases
      .filter((phrase) => !isOwn(phrase) && phrase.text.length > 1 && !phrase.text.includes('"'))
      .sort((a, b) => changeability(a) - changeability(b))
      .slice(0, 4)
      .map(({ text }) => bare(text));
  const inRow = anchorsOf(phrasesOfRow(scene, rowAround(scene, box)));
  const card = boxesAround(scene, box).find((around) => !around.cell && phrasesWithin(scene, around.box).length > 1);
  const inCard = card && card.box.height < 24 * unitOf(scene) ? anchorsOf(phrasesWithin(scene, card.box)) : [];
  const pairs = inRow.flatMap((first, index) => inRow.slice(index + 1).map((second) => [first, second]));
  return [
    ...inRow.map((anchor): Scope => ({ kind: 'row', containing: [anchor] })),
    ...pairs.map((containing): Scope => ({ kind: 'row', containing })),
    ...inCard.map((anchor): Scope => ({ kind: 'item', containing: [anchor] })),
  ];
}

/** A message about one record has another number next time. */
const isNumberedMessage = ({ text }: Phrase) => hasDigit(text) && (/[.!?]$/.test(text) || saysStored(text));

/** Ways to name the section or branch that a control stands in, nearest heading first. */
function sectionsAround(view: View, element: Element): Scope[] {
  const headings = headingsAbove(view, element.box)
    .filter(({ text }) => changeability({ text, sure: true }) < 3 || /^\d{4}$/.test(text))
    .filter((heading) => !isNumberedMessage(heading))
    .map(({ text }) => bare(text))
    .filter((text) => !text.includes('"') && !element.drawnNames.includes(text))
    .slice(0, MAX_HEADINGS);
  const chains = headings.map((_, index) => headings.slice(0, index + 1)).slice(1);
  // With all its parents, a node is not mistaken for a namesake that turns up in another branch.
  return [...headings.slice(0, 1).map((heading) => [heading]), ...chains, ...headings.slice(1).map((one) => [one])].map(
    (containing) => ({ kind: 'section', containing }),
  );
}

/** Whether a text stands for itself, as a folder does. A link in a record's row stands for that record. */
function isNodeOfATree(view: View, element: Element, row: FrameBox): boolean {
  const { scene } = view;
  const [{ box, drawnNames: labels }, noun] = [element, nounOf(element)];
  if ((noun !== undefined && noun !== 'link') || labels.some(hasDigit)) return false;
  const [parent] = headingsAbove(view, box);
  const branch = parent && !isNumberedMessage(parent) ? areaUnder(scene, parent) : undefined;
  const isOther = (other: Phrase) =>
    other.text.length > 2 &&
    areLevel(other.box, box) &&
    !holdsCentre(box, other.box) &&
    !(isAmount(other.text) && /[.,]/.test(other.text));
  return (
    branch !== undefined && !phrasesOfRow(scene, row).some((other) => holdsCentre(branch, other.box) && isOther(other))
  );
}

function* targetsFor(view: View, element: Element): Generator<Target> {
  const { scene } = view;
  const [{ box, drawnNames: labels }, noun] = [element, nounOf(element)];
  const row = rowAround(scene, box);
  const own = phrasesWithin(scene, grow(box, 2));
  const scopes = scopesAround(scene, box, (phrase) => own.includes(phrase) || labels.includes(bare(phrase.text)));
  const isCell =
    scopes.length > 0 && noun !== 'button' && !element.node?.name && (noun !== undefined || isTableRow(scene, row));
  const cells = (isCell ? headingsOver(scene, box, row) : []).flatMap((column) =>
    scopes.map((within): Target => ({ kind: 'cell', column, within })),
  );
  // What a cell shows today names nothing tomorrow, unless it is the row's own identifier.
  const steadiest = least(phrasesOfRow(scene, row), (phrase) => Math.floor(changeability(phrase)));
  const isKeyCell = noun === undefined && steadiest !== undefined && own.includes(steadiest);
  const repeats = ({ text, box: words }: Phrase): number =>
    phrasesOf(scene).filter((other) => other.text === text && overlapX(other.box, words) > 0).length;
  const rows = (words: FrameBox): number =>
    phrasesOf(scene).filter((other) => areAligned(other.box, words) && Math.abs(other.box.y - words.y) < 8 * row.height)
      .length;
  const isAction = own.some(
    (phrase) =>
      colourOf(scene, phrase.box) > 18 + colourOf(scene, row) ||
      (repeats(phrase) > 1 && repeats(phrase) >= rows(phrase.box) - 1),
  );
  if (noun === undefined ? !isKeyCell && (!isAction || own.some(({ text }) => hasDigit(text))) : !element.isInForm)
    yield* cells;
  const isValue = isCell && noun === undefined && !isKeyCell && steadiest !== undefined && changeability(steadiest) < 1;
  const under = (plain: Target & { kind: 'label' }) =>
    sectionsAround(view, element).map((within) => ({ ...plain, within }));
  for (const label of labels) {
    const plain = { kind: 'label' as const, label, ...(noun && { noun }) };
    // A value that no other row shows today may stand in another row tomorrow.
    if (isValue) for (const within of scopes) yield { ...plain, within };
    yield plain;
    // What stands level with a node of a tree is its figures or another panel, and names it worse than its parent.
    if (element.isInForm || isNodeOfATree(view, element, row)) yield* under(plain);
    if (element.isInForm || isValue) continue;
    for (const within of scopes) yield { ...plain, within };
  }
  if (!(isBlank(element) && isKeyCell)) yield* cells;
  for (const label of element.isInForm ? [] : labels) yield* under({ kind: 'label', label, ...(noun && { noun }) });
}

async function tried(target: Target, element: Pick<Element, 'box'>, view: View): Promise<Named | undefined> {
  const place = await locate({ target, purpose: 'act', quick: true }, view);
  return place.status === 'found' && contains(grow(element.box, 2), place.point) ? { target, place } : undefined;
}

async function byOrdinal(element: Element, view: View): Promise<Named | undefined> {
  const noun = nounOf(element);
  for (const label of element.drawnNames) {
    const plain = { kind: 'label' as const, label, ...(noun && { noun }) };
    const all = await locateAll({ target: plain, purpose: 'act', quick: true }, view);
    const index = all.findIndex(({ point }) => contains(grow(element.box, 2), point));
    const named = index >= 0 ? await tried({ ...plain, ordinal: index + 1 }, element, view) : undefined;
    if (named) return { ...named, among: amongOf(view, all, index) };
  }
  return undefined;
}

async function byPicture(element: Element, view: View): Promise<Named> {
  const { scene } = layerAt(view, element.point);
  const [{ box, point }, noun = 'icon'] = [element, nounOf(element)];
  const search = new Search(view, true);
  const place = search.found(spotAt(box, '', { source: 'picture', point }));
  const kind: Noun = noun === 'button' ? 'icon' : noun;
  const scopes = isTableRow(scene, rowAround(scene, box))
    ? scopesAround(scene, box, (phrase) => holdsCentre(box, phrase.box))
    : [];
  for (const within of scopes) {
    const chosen = await onlyHolder(
      search,
      within,
      () => undefined,
      (holder) => [holder],
    );
    if (!isRefusal(chosen) && holdsCentre(chosen.holder.box, box))
      return { target: { kind: 'pictured', noun: kind, within }, place };
  }
  return { target: { kind: 'pictured', noun: kind }, place };
}

/** The plainest target that finds exactly the control at a point, and is allowed. Undefined where nothing is drawn. */
export async function nameAt(
  point: FramePoint,
  view: View,
  isAllowed: (target: Target) => boolean = () => true,
): Promise<Named | undefined> {
  const element = elementAt(view, point);
  if (!element) return undefined;
  for (const target of targetsFor(layerAt(view, point), element)) {
    const named = isAllowed(target) ? await tried(target, element, view) : undefined;
    if (named) return { ...named, role: element.role };
  }
  return (await byOrdinal(element, view)) ?? (isBlank(element) ? nearBlank(point, view) : byPicture(element, view));
}

/** Space in a row with no headings stands for the row, and so for its steadiest text. */
async function nearBlank(point: FramePoint, view: View): Promise<Named | undefined> {
  const icon = iconAt(layerAt(view, point), point);
  if (icon) return byPicture(icon, view);
  const { scene } = layerAt(view, point);
  const row = rowAround(scene, grow({ ...point, width: 0, height: 0 }, unitOf(scene) / 2));
  const cells = phrasesOfRow(scene, row);
  const within =
    cells.some(({ box }) => box.x < point.x) &&
    (cells.some(({ box }) => box.x > point.x) || row.width < pictureBoundsOf(view).width);
  const key = within && isTableRow(scene, row) ? least(cells, changeability) : undefined;
  return key && tried({ kind: 'label', label: bare(key.text) }, key, view);
}

/** The same control named as that of its table's first or last row, if it is. */
export async function inEndRow(
  { target, place }: Pick<Named, 'target' | 'place'>,
  view: View,
): Promise<Target | undefined> {
  if (target.kind !== 'label' && target.kind !== 'cell') return undefined;
  const { scene } = layerAt(view, place.point);
  const isKey = target.kind === 'label' && !target.within && !target.noun;
  if (!isKey && target.within?.kind !== 'row') return undefined;
  const columns = isKey ? headingsOver(scene, place.box, rowAround(scene, place.box)) : [];
  for (const end of ['first', 'last'] as const) {
    const within = { kind: 'row', containing: [], end } as const;
    const targets = isKey
      ? columns.map((column): Target => ({ kind: 'cell', column, within }))
      : [{ ...target, within }];
    for (const other of targets) {
      const found = await locate({ target: other, purpose: 'act', quick: true }, view);
      if (found.status === 'found' && holdsCentre(found.box, place.box)) return other;
    }
  }
  return undefined;
}
