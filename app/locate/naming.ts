import { areaOf, centreOf, contains, distance, grow } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import type { Among } from '../flow/model.ts';
import type { Noun, Scope, Target } from '../flow/sentence-model.ts';
import { colourfulness } from '../sight/luma.ts';
import { clustered, marksOf } from '../sight/marks.ts';
import { pageOf } from '../sight/page.ts';
import type { Control, Scene } from '../sight/scene.ts';
import { areLevel, holdsCentre, inLines, inReadingOrder, least, overlapX, shareIn } from '../sight/spans.ts';
import { hasDigit } from '../values/text.ts';
import { saysStored } from '../values/wording.ts';
import { amongOf } from './among.ts';
import { headingsOver } from './cells.ts';
import { lineLabels } from './field-lines.ts';
import { pointIn } from './fields.ts';
import { labelledFields } from './labels.ts';
import { locate, locateAll } from './locate.ts';
import { boxesAround } from './looks.ts';
import { areaUnder } from './outline.ts';
import { phrasesOf, phrasesWithin, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';
import type { Place, View } from './place.ts';
import { areAligned, phrasesOfRow, rowAround, shareColumns } from './rows.ts';
import { onlyHolder } from './scopes.ts';
import { isRefusal, Search, spotAt } from './search.ts';
import { headingsAbove } from './sections.ts';
import { thingAt } from './things.ts';
import type { Thing } from './things.ts';

import { bare, isAmount } from './wording.ts';

export interface Named {
  /** Its texts are as they stand on the screen, not yet escaped as templates. */
  readonly target: Target;
  readonly place: Place;
  /** For a target that only its place sets apart. It belongs in the step's picture. */
  readonly among?: Among;
}

const MAX_HEADINGS = 3;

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

/** Whether a row has neighbours with the same columns. Two short lines of words may be a menu bar over some tabs. */
function isTableRow(scene: Scene, row: FrameBox): boolean {
  const cells = phrasesOfRow(scene, row);
  if (cells.length < 2) return false;
  const isPlain = cells.length > 2 || cells.some(({ text }) => hasDigit(text));
  const reach = (isPlain ? 1 : 2) * (row.height + 2.5 * unitOf(scene));
  const others = inLines(
    phrasesOf(scene).filter(({ box }) => !holdsCentre(row, box) && holdsCentre(grow(row, 0, reach), box)),
  );
  const alike = others.filter((line) =>
    line.some(({ box }) => shareColumns(scene, row, { ...row, y: box.y, height: box.height })),
  );
  return alike.length >= (isPlain ? 1 : 2);
}

/** A message about one record has another number next time. */
const isNumberedMessage = ({ text }: Phrase) => hasDigit(text) && (/[.!?]$/.test(text) || saysStored(text));

/** Ways to name the section or branch that a control stands in, nearest heading first. */
function sectionsAround(view: View, thing: Thing): Scope[] {
  const headings = headingsAbove(view, thing.box)
    .filter(({ text }) => changeability({ text, sure: true }) < 3 || /^\d{4}$/.test(text))
    .filter((heading) => !isNumberedMessage(heading))
    .map(({ text }) => bare(text))
    .filter((text) => !text.includes('"') && !thing.labels.includes(text))
    .slice(0, MAX_HEADINGS);
  const chains = headings.map((_, index) => headings.slice(0, index + 1)).slice(1);
  // With all its parents, a node is not mistaken for a namesake that turns up in another branch.
  return [...headings.slice(0, 1).map((heading) => [heading]), ...chains, ...headings.slice(1).map((one) => [one])].map(
    (containing) => ({ kind: 'section', containing }),
  );
}

/** Whether a text stands for itself, as a folder does. A link in a record's row stands for that record. */
function isNodeOfATree(view: View, { box, noun, labels }: Thing, row: FrameBox): boolean {
  const { scene } = view;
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

function* targetsFor(view: View, thing: Thing): Generator<Target> {
  const { scene } = view;
  const { box, noun, labels } = thing;
  const row = rowAround(scene, box);
  const own = phrasesWithin(scene, grow(box, 2));
  const scopes = scopesAround(scene, box, (phrase) => own.includes(phrase) || labels.includes(bare(phrase.text)));
  const isCell =
    scopes.length > 0 && noun !== 'button' && !thing.node?.name && (noun !== undefined || isTableRow(scene, row));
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
      colourfulness(scene.bitmap, phrase.box) > 18 + colourfulness(scene.bitmap, row) ||
      (repeats(phrase) > 1 && repeats(phrase) >= rows(phrase.box) - 1),
  );
  if (noun === undefined ? !isKeyCell && (!isAction || own.some(({ text }) => hasDigit(text))) : !thing.beside)
    yield* cells;
  const isValue = isCell && noun === undefined && !isKeyCell && steadiest !== undefined && changeability(steadiest) < 1;
  const under = (plain: Target & { kind: 'label' }) =>
    sectionsAround(view, thing).map((within) => ({ ...plain, within }));
  for (const label of labels) {
    const plain = { kind: 'label' as const, label, ...(noun && { noun }) };
    // A value that no other row shows today may stand in another row tomorrow.
    if (isValue) for (const within of scopes) yield { ...plain, within };
    yield plain;
    // What stands level with a node of a tree is its figures or another panel, and names it worse than its parent.
    if (thing.beside || isNodeOfATree(view, thing, row)) yield* under(plain);
    if (thing.beside || isValue) continue;
    for (const within of scopes) yield { ...plain, within };
  }
  if (!(thing.blank && isKeyCell)) yield* cells;
  for (const label of thing.beside ? [] : labels) yield* under({ kind: 'label', label, ...(noun && { noun }) });
}

async function tried(target: Target, thing: Thing, view: View): Promise<Named | undefined> {
  const place = await locate({ target, purpose: 'act', quick: true }, view);
  return place.status === 'found' && contains(grow(thing.box, 2), place.point) ? { target, place } : undefined;
}

async function byOrdinal(thing: Thing, view: View): Promise<Named | undefined> {
  for (const label of thing.labels) {
    const plain = { kind: 'label' as const, label, ...(thing.noun && { noun: thing.noun }) };
    const all = await locateAll({ target: plain, purpose: 'act', quick: true }, view);
    const index = all.findIndex(({ point }) => contains(grow(thing.box, 2), point));
    const named = index >= 0 ? await tried({ ...plain, ordinal: index + 1 }, thing, view) : undefined;
    if (named) return { ...named, among: amongOf(view, all, index) };
  }
  return undefined;
}

async function byPicture({ box, noun = 'icon', control }: Thing, view: View): Promise<Named> {
  const { scene } = view;
  const search = new Search(view, true);
  const place = search.found(spotAt(box, '', { source: 'picture', point: control ? pointIn(control) : centreOf(box) }));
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

function iconAt(scene: Scene, point: FramePoint): Thing | undefined {
  const page = pageOf(scene);
  const reach = grow({ ...point, width: 1, height: 1 }, 2.5 * page.unit);
  const marks = marksOf(page).filter((mark) => shareIn(reach, mark) > 0.6 && areaOf(mark) > 2);
  const box = least(clustered(marks, page.unit * 0.3), (icon) =>
    contains(grow(icon, page.unit * 0.6), point) ? distance(centreOf(icon), point) : Infinity,
  );
  return box && { box, labels: [] };
}

/** What stands beside a dialog is no label, row or heading of anything in it. */
function layerAt(point: FramePoint, { scene, overlays = [] }: View): Scene {
  const overlay = overlays.find((box) => contains(box, point));
  if (!overlay) return scene;
  const controls = scene.controls().filter(({ box }) => shareIn(grow(overlay, 2), box) > 0.9);
  return { ...scene, lines: scene.lines.filter(({ box }) => holdsCentre(overlay, box)), controls: () => controls };
}

/** The plainest target that finds exactly the control at a point. Undefined where nothing is drawn. */
export async function nameAt(point: FramePoint, view: View): Promise<Named | undefined> {
  const scene = layerAt(point, view);
  const drawn = thingAt(point, { ...view, scene }) ?? iconAt(scene, point);
  if (!drawn) return undefined;
  const lines = drawn.noun === 'field' && drawn.labels.length === 0 ? lineLabels({ ...view, scene }, drawn.box) : [];
  const thing = lines.length > 0 ? { ...drawn, labels: lines, beside: true } : drawn;
  for (const target of targetsFor({ ...view, scene }, thing)) {
    const named = await tried(target, thing, view);
    if (named) return named;
  }
  return (await byOrdinal(thing, view)) ?? (thing.blank ? nearBlank(point, scene, view) : byPicture(thing, view));
}

/** Space in a row with no headings stands for the row, and so for its steadiest text. */
async function nearBlank(point: FramePoint, scene: Scene, view: View): Promise<Named | undefined> {
  const icon = iconAt(scene, point);
  if (icon) return byPicture(icon, view);
  const row = rowAround(scene, grow({ ...point, width: 0, height: 0 }, unitOf(scene) / 2));
  const cells = phrasesOfRow(scene, row);
  const within =
    cells.some(({ box }) => box.x < point.x) &&
    (cells.some(({ box }) => box.x > point.x) || row.width < scene.bitmap.width);
  const key = within && isTableRow(scene, row) ? least(cells, changeability) : undefined;
  return key && tried({ kind: 'label', label: bare(key.text) }, { box: key.box, labels: [] }, view);
}

export interface LabelledField {
  readonly label: string;
  readonly kind: Control['kind'];
  readonly place: Place;
}

/** Every field, dropdown and checkbox that has a label, in reading order. */
export function fieldsOf(view: View): LabelledField[] {
  return inReadingOrder(labelledFields(view)).map(({ label, kind, spot }) => ({
    label,
    kind,
    place: new Search(view).found(spot),
  }));
}
