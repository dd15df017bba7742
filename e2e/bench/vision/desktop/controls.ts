import { toFrameBox } from '../../../../app/desktop/frame.ts';
import type { Frame } from '../../../../app/desktop/frame.ts';
import {
  bottomOf,
  boundsOf,
  centreOf,
  contains,
  distance,
  grow,
  intersection,
  rightOf,
  union,
} from '../../../../app/desktop/geometry.ts';
import type { FrameBox } from '../../../../app/desktop/geometry.ts';
import { nameOf } from '../answer-key.ts';
import { inkIn } from '../ink.ts';
import { underLayers, withRows } from '../layout.ts';
import type { Element, Role } from '../sample.ts';

const FIELDS: Role[] = ['field', 'text-area', 'dropdown'];
const TOGGLES: Role[] = ['checkbox', 'radio', 'switch'];
const CONTAINERS: Role[] = ['list', 'tree', 'table', 'scroll-area'];

/** Each reader prints a line a control, with tabs between role, x, y, width, height, states, label and any value. */
function parse(lines: string, frame: Frame) {
  const rows = lines
    .split(/\r?\n/)
    .map((line) => line.split('\t'))
    .filter((row) => row.length >= 7);
  // Some toolkits count in their own, larger pixels.
  const ownWidth = Number(rows.find(([role]) => role === 'window')?.[3] ?? frame.width);
  const factor = Math.round((4 * frame.width) / ownWidth) / 4;
  return rows.flatMap(([role, ...rest]) => {
    const [x, y, width, height] = rest.slice(0, 4).map((size) => Math.round(Number(size) * factor));
    const [flags, label, value] = rest.slice(4);
    const { above, ...state } = Object.fromEntries(
      flags
        .split(' ')
        .filter(Boolean)
        .map((flag) => [flag, true]),
    );
    const box = intersection(boundsOf(frame), toFrameBox(frame, { x, y, width, height }));
    const element = { role, box, label: label.trim(), value: value?.trim(), state } as Element;
    return box && role !== 'window' ? [{ element, above }] : [];
  });
}

/** A toolkit's box for a checkbox holds its words too. */
function splitToggle(element: Element, frame: Frame, scale: number) {
  const { box } = element;
  const ink = inkIn(frame, box, 14);
  if (!ink) return;
  const isMark = ink.firstWidth >= 9 * scale && ink.firstWidth <= 26 * scale;
  if (!isMark && element.role === 'radio') return void (element.role = 'button');
  const width = isMark ? ink.firstWidth : Math.round(14 * scale);
  const x = ink.all.x + width + 1;
  element.box = inkIn(frame, { ...grow(box, 0, 1), x: ink.all.x - 2, width: width + 4 }, 14)?.all ?? box;
  if (isMark) element.box = { x: ink.all.x, y: centreOf(element.box).y - (width >> 1), width, height: width };
  if (element.label) element.labelBox = inkIn(frame, { ...box, x, width: rightOf(box) - x }, 25)?.all;
}

/** Shrinks a control to what is drawn of it, and notes what it does not draw. False when it draws nothing. */
function fitToPicture(element: Element, frame: Frame, scale: number) {
  const { role, box, label, value = '' } = element;
  if (role === 'checkbox' || role === 'radio') splitToggle(element, frame, scale);
  if (role === 'text') element.box = label && inkIn(frame, box, 25)?.all;
  if (role === 'button' || role === 'tab') {
    const ink = inkIn(frame, grow(box, -Math.round(4 * scale), -Math.round(3 * scale)), 30);
    const { length } = nameOf(label);
    const isKey = length <= 2 || !/\p{L}/u.test(label);
    const isWords = ink && (isKey || (ink.all.width >= length * 3.6 * scale && ink.all.width > 1.75 * ink.lastHeight));
    if (!length || !isWords) element.role = 'icon';
  }
  const room = box.width - ({ dropdown: 26, header: 12 }[role] ?? 4) * scale;
  const words = role === 'list-item' || role === 'header' ? label : value;
  if (words.length * 6.5 * scale > room) element.state.truncated = true;
  return Boolean(element.box);
}

/** A grid with no headers is a list or a tree, and one with headers is a table. */
function settleGrids(elements: Element[]) {
  for (const grid of elements.filter(({ role }) => ['table', 'tree', 'list'].includes(role))) {
    const parts = elements.filter(({ box }) => contains(grid.box, centreOf(box)));
    const hasHeaders = parts.filter(({ role, label }) => role === 'header' && label).length > 1;
    grid.role = hasHeaders ? 'table' : grid.role === 'tree' ? 'tree' : 'list';
    for (const part of parts.filter(({ role }) => ['cell', 'list-item', 'tree-node'].includes(role))) {
      const words = part.value ?? part.label;
      if (hasHeaders && part.role !== 'cell') Object.assign(part, { role: 'cell', label: '', value: words });
      if (!hasHeaders)
        Object.assign(part, { role: grid.role === 'tree' ? 'tree-node' : 'list-item', label: words, value: undefined });
    }
  }
}

/** Where the program links no label, one counts only if it stands directly before the control or, with a colon, on top. */
function labelBeside(box: FrameBox, elements: readonly Element[], scale: number) {
  const y = box.y + Math.min(box.height / 2, 14 * scale);
  const [nearest, further] = elements
    .filter((other) => !CONTAINERS.includes(other.role) && rightOf(other.box) <= box.x + 2)
    .filter((other) => Math.abs(centreOf(other.box).y - y) < 9 * scale)
    .sort((a, b) => rightOf(b.box) - rightOf(a.box));
  const isUnit =
    further && FIELDS.includes(further.role) && nearest.box.x - rightOf(further.box) < box.x - rightOf(nearest.box);
  const isNear = nearest?.role === 'text' && box.x - rightOf(nearest.box) < 260 * scale;
  if (isNear && (nearest.label.endsWith(':') || !isUnit)) return nearest;
  return elements.find(
    ({ role, label, box: text }) =>
      role === 'text' &&
      label.endsWith(':') &&
      Math.abs(text.x - box.x) < 6 * scale &&
      Math.abs(box.y - bottomOf(text) - 6 * scale) < 8 * scale,
  );
}

function attachLabels(elements: Element[], scale: number) {
  const unlabelled = elements.filter(({ role, labelBox }) => [...FIELDS, ...TOGGLES].includes(role) && !labelBox);
  const used = new Set<Element>();
  const attach = (control: Element, text?: Element) => {
    if (!text || used.has(text) || !/\p{L}{2}/u.test(text.label)) return;
    used.add(text);
    Object.assign(control, { label: text.label, labelBox: text.box });
  };
  for (const control of unlabelled.filter(({ label }) => label)) {
    // A program may link a heading that is neither level nor on top, and that no user would take for the label.
    const named = elements
      .filter(({ role, label }) => role === 'text' && nameOf(label) === nameOf(control.label))
      .filter(
        ({ box }) =>
          intersection(box, { ...control.box, x: 0, width: Infinity }) ??
          intersection(box, grow(control.box, 0, 20 * scale)),
      );
    attach(control, named.sort((a, b) => distance(a.box, control.box) - distance(b.box, control.box))[0]);
  }
  for (const control of unlabelled) if (!control.labelBox) attach(control, labelBeside(control.box, elements, scale));
}

export function elementsFrom(lines: string, frame: Frame, scale: number): Element[] {
  const read = parse(lines, frame);
  const all = read.map(({ element }) => element);
  settleGrids(all);
  const drawn = all.filter((element) => fitToPicture(element, frame, scale));
  attachLabels(drawn, scale);
  const members = read.filter(({ above, element }) => above && element.box).map(({ element }) => element);
  const layers = members.length ? [{ box: members.map(({ box }) => box).reduce(union), members, modal: false }] : [];
  return underLayers(withRows(drawn), layers).elements;
}
