import { centreOf, contains } from '../../../app/desktop/geometry.ts';
import type { FrameBox } from '../../../app/desktop/geometry.ts';
import type { Element, Question, Role } from './sample.ts';

const TOGGLES: Role[] = ['checkbox', 'radio', 'switch'];
const FIELDS: Role[] = ['field', 'text-area', 'dropdown'];
const CLICKED: Role[] = ['button', 'link', 'tab', 'menu-item', 'list-item', 'tree-node', 'icon', ...TOGGLES];
const ABSENT = ['Reconcile', 'Dunning level', 'Postpone', 'Vendor', '4500027611'];
/** A long list or table must not outweigh everything else. */
const MAX_ALIKE = 6;

/** A label as a user would write it, with no colon, leader, arrow or asterisk after it. */
export const nameOf = (label: string) =>
  label
    .replace(/\s+/g, ' ')
    .replace(/(?<=[^\s.])(\s*(:|\.{2,}|…|=+>)|\s+[.*])+\s*$/, '')
    .trim();

const keyOf = (label = '') => nameOf(label).toLowerCase();
const holds = (outer: FrameBox, inner: FrameBox) => contains(outer, centreOf(inner));
const canBeWritten = (name: string) => name !== '' && name.length <= 60 && !/["“”\uFFFC]|\$\{/.test(name);
const spread = <T>(items: readonly T[]) => items.filter((_, at) => at % Math.ceil(items.length / MAX_ALIKE) === 0);

function stepFor({ role, label }: Element) {
  if (role === 'dropdown') return `Select x from the "${nameOf(label)}" dropdown`;
  if (FIELDS.includes(role)) return `Type x into the "${nameOf(label)}" field`;
  return role === 'checkbox' || role === 'switch'
    ? `Check the "${nameOf(label)}" checkbox`
    : `Click "${nameOf(label)}"`;
}

function questionAbout(element: Element, live: readonly Element[]): Question {
  const { role, label, labelBox, value, state = {} } = element;
  const step = stepFor(element);
  const isField = FIELDS.includes(role);
  const isDrawn = isField || TOGGLES.includes(role) ? Boolean(labelBox) : role !== 'icon';
  const namesakes = live.filter((other) => [other.label, other.value].map(keyOf).includes(keyOf(label)));
  const kin = isField ? FIELDS : step.startsWith('Check') ? TOGGLES : CLICKED;
  // Where an icon's name is also written elsewhere, a click on those words is what the sentence says.
  const equals = namesakes.filter(
    (other) => (!isDrawn && !isField) || (kin.includes(other.role) && keyOf(other.label) === keyOf(label)),
  );
  const placesOf = (one: Element) => (one.labelBox && !isField ? [one.box, one.labelBox] : [one.box]);
  const isApart = (other: Element) =>
    other !== element && ![element.box, labelBox].some((box) => box && holds(box, other.box));
  return {
    step,
    role,
    kind: isDrawn ? 'drawn' : 'icon',
    right: [...new Set([element, ...equals])].flatMap(placesOf),
    twinned: (kin === CLICKED ? namesakes : equals).some(isApart),
    checked: step.startsWith('Check') && isDrawn && !state.mixed ? Boolean(state.checked) : undefined,
    disabled: role === 'button' ? Boolean(state.disabled) : undefined,
    text: isField && isDrawn && !state.password && !state.truncated ? value : undefined,
  };
}

/** A row is named by its first cell whose words are nowhere else. */
function rowQuestions(row: Element, index: number, live: readonly Element[]): Question[] {
  const inside = live.filter(({ box }) => holds(row.box, box));
  const cells = inside.filter(({ role, state }) => role === 'cell' && !state?.truncated);
  const others = live.filter((other) => !inside.includes(other));
  const anchor = cells.find(
    ({ value }) =>
      value?.length >= 3 &&
      canBeWritten(value) &&
      !others.some((other) => `${other.label} ${other.value}`.toLowerCase().includes(value.toLowerCase())),
  );
  if (!anchor) return [];
  const within = `the row containing "${anchor.value}"`;
  const actions = inside.filter(({ role, label }) => ['button', 'link'].includes(role) && label !== anchor.value);
  const isOneColumn = (name: string) =>
    live.filter(({ role, label, state }) => role === 'header' && label === name && !state?.truncated).length === 1;
  const read = cells.filter(
    (cell) =>
      cell !== anchor &&
      cell.value !== undefined &&
      canBeWritten(cell.label) &&
      isOneColumn(cell.label) &&
      !actions.some(({ box }) => holds(cell.box, box)),
  );
  const inTurn = (some: Element[]) => (some.length ? [some[index % some.length]] : []);
  return [
    ...inTurn(read).map(({ role, label, box, value }) => ({
      step: `Remember the "${nameOf(label)}" column of ${within} as v`,
      role,
      right: [box],
      text: value,
    })),
    ...inTurn(actions).map(({ role, label, box }) => ({ step: `Click "${label}" in ${within}`, role, right: [box] })),
  ].map((question) => ({ ...question, kind: 'drawn' }));
}

/** Absent names, names cut short in mid-word, numbers one digit off, and controls behind a modal dialog. */
function decoysFor(live: readonly Element[], blocked: readonly Element[]): Question[] {
  const textOf = (some: readonly Element[]) =>
    some
      .map(({ label, value = '' }) => `${label} ${value}`)
      .join(' ')
      .toLowerCase();
  const [liveText, allText] = [textOf(live), textOf([...live, ...blocked])];
  const words = allText.split(/[^\p{L}\d]+/u);
  const oneOff = (id: string) => id.slice(0, -1) + ((Number(id.at(-1)) + 5) % 10);
  const cutShort = live
    .filter(({ role, label }) => CLICKED.includes(role) && role !== 'icon' && /^\p{L}{7,}$/u.test(label))
    .map((element) => ({ ...element, label: element.label.slice(0, -3) }))
    .filter(({ label }) => !words.includes(label.toLowerCase()));
  const absent = [
    ...ABSENT.slice(2).map((label) => ({ role: 'button', label })),
    ...ABSENT.slice(0, 2).map((label) => ({ role: 'field', label })),
    ...spread(words.filter((word) => /^\d{3,}$/.test(word))).map((id) => ({ role: 'text', label: oneOff(id) })),
  ].filter(({ label }) => !allText.includes(label.toLowerCase())) as Element[];
  const behind = blocked.filter(
    ({ role, label }) =>
      [...CLICKED, ...FIELDS].includes(role) && canBeWritten(nameOf(label)) && !liveText.includes(keyOf(label)),
  );
  const column = live.find(({ role, label }) => role === 'header' && canBeWritten(label));
  const absentRows = live
    .filter(({ role, value }) => column && role === 'cell' && /^[\w-]*\d{4}$/.test(value))
    .map(({ value }) => oneOff(value))
    .filter((id) => !allText.includes(id.toLowerCase()))
    .slice(0, 2)
    .map((id) => ({
      role: 'cell' as const,
      step: `Remember the "${column.label}" column of the row containing "${id}" as v`,
    }));
  const named = [...absent, ...spread(cutShort), ...behind].map((one) => ({ role: one.role, step: stepFor(one) }));
  return [...named, ...absentRows].map((decoy) => ({ ...decoy, kind: 'decoy', right: [] }));
}

/** What a user might write about each element. `blocked` is all that lies behind a modal dialog, in view or not. */
export function questionsFrom(elements: readonly Element[], blocked: readonly Element[] = []): Question[] {
  const live = elements.filter(({ covered }) => !covered);
  const rows = live.filter(({ role }) => role === 'row');
  const named = live.filter(
    ({ role, label, box, state }) =>
      canBeWritten(nameOf(label)) &&
      (FIELDS.includes(role) || !state?.truncated) &&
      !rows.some((row) => holds(row.box, box)),
  );
  const asked = [...CLICKED, ...FIELDS].flatMap((wanted) => {
    const alike = named.filter(({ role }) => role === wanted);
    return wanted === 'list-item' || wanted === 'tree-node' ? spread(alike) : alike;
  });
  const inView = elements.filter((element) => !blocked.includes(element));
  const questions = [
    ...asked.map((element) => questionAbout(element, inView)),
    ...spread(rows).flatMap((row, index) => rowQuestions(row, index, live)),
    ...decoysFor(inView, blocked),
  ];
  return [...new Map(questions.reverse().map((question) => [question.step, question])).values()].reverse();
}
