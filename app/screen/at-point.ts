import { areaOf, centreOf, contains, distance, grow, rightOf, union } from '../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import { areLevel, boxBetween, holdsCentre, least, middleY, overlapX, shareIn } from '../desktop/spans.ts';
import { rangeIn } from '../sight/pixels/luma.ts';
import { clustered, marksOf } from '../sight/shapes/marks.ts';
import { pageOf } from '../sight/shapes/page.ts';
import type { Control } from '../sight/scene.ts';
import { boxesAround, buttonAround, isToggle } from './boxes.ts';
import { DOUBTFUL, PLAIN, plainElement } from './element.ts';
import type { Element } from './element.ts';
import { nodeElement } from './from-tree.ts';
import { fieldElement, holdsEntries, isField, standsClose, toggleElement } from './inputs/inputs.ts';
import { labelOfToggle } from './inputs/toggles.ts';
import { layerAt, layerOf } from './layers.ts';
import { phrasesOfRow, rowAround } from './tables/rows.ts';
import { tablesOf } from './tables/tables.ts';
import { names } from './text/names.ts';
import { isWorded, phrasesOf, phrasesWithin, unitOf } from './text/phrases.ts';
import type { Phrase } from './text/phrases.ts';
import { signsIn } from './text/signs.ts';
import { textElement } from './text/text-element.ts';
import { captionOf } from './title-bar.ts';
import { controlAt } from './tree.ts';
import type { View } from './view.ts';

/** In grey levels: how even a blank place is, and the space between it and an entry's words. */
const [BLANK, UNBROKEN] = [30, 24];

function toggleAt(view: View, point: FramePoint): Element | undefined {
  const { scene } = view;
  const isHit = (toggle: Element): boolean => {
    const { box } = toggle;
    if (contains(grow(box, 3), point)) return true;
    const words = labelOfToggle(scene, box)?.box;
    return (
      words !== undefined &&
      standsClose(scene, box, words) &&
      contains(grow(union(box, words), 3), point) &&
      toggle.isInForm === true
    );
  };
  return scene
    .controls()
    .filter((control) => isToggle(control) && Math.abs(middleY(control.box) - point.y) < control.box.height)
    .map((control) => toggleElement(view, control))
    .find((toggle) => isHit(toggle) && toggle.confidence === PLAIN);
}

function fieldAt(view: View, point: FramePoint, around: Control): Element | undefined {
  const { scene } = view;
  if (!isField(scene, around)) return undefined;
  const isOnEntry =
    holdsEntries(scene, around.box) &&
    phrasesWithin(scene, around.box).some(
      (line) => isWorded(line) && contains(grow(line.box, around.box.width, 3), point),
    );
  const field = fieldElement(view, around);
  return !isOnEntry && field.confidence === PLAIN ? field : undefined;
}

/** The words or the sign at a point, or in the small box around it. */
function textNear(view: View, point: FramePoint, snug: FrameBox | undefined): Element | undefined {
  const { scene } = view;
  const unit = unitOf(scene);
  const reaches = (box: FrameBox): boolean =>
    contains(grow(box, unit * 0.5, unit * 0.45), point) ||
    (snug !== undefined &&
      shareIn(snug, box) > 0.8 &&
      phrasesWithin(scene, snug).length <= 1 &&
      (snug.width < 20 * unit || buttonAround(scene, box) !== undefined));
  const sign = signsIn(scene).find(
    ({ box, operator }) => reaches(box) && (operator !== '.' || buttonAround(scene, box)),
  );
  const phrase = least(
    phrasesOf(scene).filter((other) => names(other) && reaches(other.box)),
    ({ box }) => -overlapX(box, dotAt(point)) - box.height * 1e-3 + Math.abs(middleY(box) - point.y),
  );
  if (sign && (!phrase || phrase.text.length < 2)) return textElement(view, { box: sign.box, text: sign.operator });
  return phrase && textElement(view, phrase);
}

/** An empty cell, or the space beside an entry of a menu or a list, which a click selects as it would the words. */
function blankAt(view: View, point: FramePoint, cell: FrameBox | undefined): Element | undefined {
  const { scene } = view;
  const { luma, unit } = pageOf(scene);
  const dot = grow({ ...point, width: 0, height: 0 }, unit * 0.5);
  if (rangeIn(luma, { ...dot, y: point.y, height: 1 }) > BLANK) return undefined;
  const band = rowAround(scene, dot);
  const level = phrasesOfRow(scene, band).filter(names);
  if (level.length === 0) return undefined;
  const heads = tablesOf(scene).find(({ box, headings }) => contains(box, point) && areLevel(headings[0]!.box, band));
  const heading = heads?.headings.findLast(({ box }) => box.x < point.x);
  if (heading) return textElement(view, heading);
  const [panel] = boxesAround(scene, dot);
  const isUnbroken = ({ box }: Phrase): boolean => {
    const [from, to] = box.x < point.x ? [Math.min(point.x, rightOf(box) + 3), point.x] : [point.x, box.x - 3];
    return to - from < 14 * unit && rangeIn(luma, boxBetween(from, point.y, to + 1, point.y + 1)) < UNBROKEN;
  };
  // The entries of a list box are not those of the small window around it.
  const isInPanel = ({ box }: Phrase): boolean => {
    const [own] = boxesAround(scene, box);
    return panel !== undefined && holdsCentre(panel.box, box) && (!own || own === panel || own.box.height < 4 * unit);
  };
  const inList = panel && panel.box.width < 32 * unit ? level.filter(isInPanel) : [];
  const isShortcut = ({ text }: Phrase): boolean => /^(?:\w+\+\S+|F\d+|Del(?:ete)?)$/.test(text);
  const entries = (
    inList.length > 0 ? inList : level.filter((phrase) => level.length === 1 && isUnbroken(phrase))
  ).filter((phrase, i) => i === 0 || !isShortcut(phrase));
  const [entry] = entries;
  if (entry && !cell && entries.length === 1) return toggleAt(view, centreOf(entry.box)) ?? textElement(view, entry);
  const box = cell ?? { ...band, x: Math.round(point.x - 4 * unit), width: Math.round(8 * unit) };
  return { ...plainElement('cell', box, layerOf(view, box)), value: '', confidence: cell ? PLAIN : DOUBTFUL };
}

const dotAt = (point: FramePoint): FrameBox => ({ ...point, width: 1, height: 1 });

function drawnAt(view: View, point: FramePoint): Element | undefined {
  const unit = unitOf(view.scene);
  const [around] = boxesAround(view.scene, dotAt(point));
  const snug = around && around.box.height < 5 * unit ? around.box : undefined;
  const isWordless = snug && !around?.cell && snug.width < 5 * unit;
  return (
    toggleAt(view, point) ??
    (around && fieldAt(view, point, around)) ??
    textNear(view, point, snug) ??
    (isWordless
      ? plainElement('button', snug, layerOf(view, snug))
      : blankAt(view, point, around?.cell ? around.box : undefined))
  );
}

/** The strokes that stand together nearest to a point. */
export function iconAt(view: View, point: FramePoint): Element | undefined {
  const page = pageOf(view.scene);
  const reach = grow(dotAt(point), 2.5 * page.unit);
  const marks = marksOf(page).filter((mark) => shareIn(reach, mark) > 0.6 && areaOf(mark) > 2);
  const box = least(clustered(marks, page.unit * 0.3), (icon) =>
    contains(grow(icon, page.unit * 0.6), point) ? distance(centreOf(icon), point) : Infinity,
  );
  return box && plainElement('icon', box, layerOf(view, box));
}

/** Whether an element is only the empty space in a row. */
export const isBlank = ({ role, source, label }: Element): boolean => source === 'shape' && role === 'cell' && !label;

/** What a person would say is at a point. */
export function elementAt(whole: View, point: FramePoint): Element | undefined {
  const view = layerAt(whole, point);
  if (view.captionHeight && contains(captionOf(view), point)) return iconAt(view, point);
  const drawn = drawnAt(view, point);
  const shown = controlAt(view, point);
  if (!shown) return drawn ?? iconAt(view, point);
  return nodeElement(view, shown, drawn && isBlank(drawn) ? undefined : drawn);
}
