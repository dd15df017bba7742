import { bottomOf, centreOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { lazy, oncePer } from '../../desktop/once.ts';
import { holdsCentre, overlapX, overlapY } from '../../desktop/spans.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Control, Scene } from '../../sight/scene.ts';
import { markOfToggle } from '../../sight/shapes/toggles.ts';
import { buttonAround, isAmongHeadings, hasInputFill, isToggle, opensAt, pointIn } from '../boxes.ts';
import { floatingLabel, holdsSeveralLines, restingLabel } from './inner-labels.ts';
import { parentOf } from '../containers.ts';
import { DOUBTFUL, PLAIN } from '../element.ts';
import type { Element, Label, Role } from '../element.ts';
import { layerOf } from '../layers.ts';
import { isInTerminal } from '../terminal.ts';
import { colourOf, isGreyedOut, isPlaceholder } from '../text/appearance.ts';
import { labelsOf, names, spelt } from '../text/names.ts';
import { isWorded, phrasesWithin, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { captionOf } from '../title-bar.ts';
import type { View } from '../view.ts';
import { formOf } from './form.ts';
import { isInTable, labelOfField } from './labels.ts';
import { lineLabel } from './lines.ts';
import { afterTags } from './tags.ts';
import { checkedAt, toggleStateAt } from './toggle-state.ts';
import { labelOfToggle, togglesIn } from './toggles.ts';
import { firstReadingAt } from './value.ts';

/** A claim dearer than this does not by itself make a box a field. */
const MAX_PLAIN_COST = 3.2;
/** A focus ring has this much more colour than the frames of other fields. */
const FOCUS_COLOUR = 25;

const labelFrom = (phrase: Phrase | undefined): Label | undefined =>
  names(phrase) ? { text: spelt(phrase), box: phrase.box } : undefined;

/** A tall box of three lines or more, each of which a click may select. */
export const holdsEntries = (scene: Scene, box: FrameBox): boolean =>
  box.height > 4 * unitOf(scene) && phrasesWithin(scene, box).filter(isWorded).length > 2;

function roleOfField(scene: Scene, { kind, box }: Control): Role {
  if (kind === 'dropdown') return 'dropdown';
  return holdsSeveralLines(scene, box) ? 'text-area' : 'field';
}

/** Whether a box that could take text has the label, the arrows or the fill that show that it does. */
function isPlainField(scene: Scene, control: Control): boolean {
  const { box, kind, underlined } = control;
  if (kind !== 'box' || isInTerminal(scene, box)) return true;
  const unit = unitOf(scene);
  const lines = phrasesWithin(scene, box).filter(isWorded);
  if (
    formOf(scene).settled.some(({ field, cost }) => field === control && cost < MAX_PLAIN_COST) ||
    lines.some((line) => isPlaceholder(scene, line.box)) ||
    (restingLabel(scene, box) ?? (lines.length === 2 && floatingLabel(scene, box)))
  )
    return true;
  const isRow = scene
    .controls()
    .some(
      (other) =>
        other !== control && overlapX(other.box, box) > box.width * 0.9 && Math.abs(overlapY(other.box, box)) < 3,
    );
  const holdsValue =
    lines.length === 1 && box.height < 4 * unit && !isRow && !underlined && !buttonAround(scene, lines[0]!.box);
  return hasInputFill(scene, box) && (lines.length === 0 || holdsValue) && box.width > 3.2 * unit;
}

/** Some forms draw every label grey, so it takes a darker one to tell. */
function isDisabled(scene: Scene, field: Control, label: FrameBox | undefined): boolean {
  const isFaint = (box: FrameBox): boolean => isGreyedOut(scene, box, true);
  if (!label || holdsCentre(field.box, label) || !isFaint(label) || hasInputFill(scene, field.box)) return false;
  const others = formOf(scene).settled.filter((claim) => claim.field !== field && !claim.field.cell);
  return others.length < 2 || !others.every((claim) => isFaint(claim.label.box));
}

function hasFocusRing(scene: Scene, field: Control): boolean | undefined {
  if (scene.terminal) return scene.terminal.cursor && holdsCentre(field.box, scene.terminal.cursor);
  const colourAt = ({ box }: Control) => colourOf(scene, { ...box, y: bottomOf(box) - 1, height: 2 });
  const others = formOf(scene).fields.filter((other) => other !== field && !other.cell);
  return others.length > 0 && others.every((other) => colourAt(field) > colourAt(other) + FOCUS_COLOUR)
    ? true
    : undefined;
}

const fieldElements = oncePer((view: View) =>
  oncePer((control: Control): Element => {
    const { scene } = view;
    const { box } = control;
    const facts = lazy(
      {},
      {
        drawn: () => (control.cell ? undefined : labelFrom(labelOfField(scene, control))),
        line: () => (control.cell ? undefined : lineLabel(view, control)),
      },
    );
    const read = lazy({}, { shown: () => firstReadingAt({ box, label: facts.drawn?.box }, view) });
    const labelOf = () => facts.drawn ?? facts.line;
    return lazy(
      {
        role: roleOfField(scene, control),
        box,
        point: isInTerminal(scene, box)
          ? centreOf({ ...box, width: scene.terminal!.cellWidth })
          : pointIn(afterTags(scene, control)),
        opensAt: opensAt(control),
        layer: layerOf(view, box),
        source: 'shape' as const,
      },
      {
        label: labelOf,
        drawnNames: () => [labelOf()?.text ?? []].flat(),
        isInForm: () =>
          formOf(scene).settled.some(({ field, label }) => field === control && !isInTable(scene, box, label)) ||
          (!facts.drawn && facts.line !== undefined),
        value: () => read.shown.text,
        placeholder: () => read.shown.placeholder,
        truncated: () => read.shown.truncated,
        state: () =>
          lazy(
            { enabled: !isDisabled(scene, control, facts.drawn?.box) },
            { focused: () => hasFocusRing(scene, control) },
          ),
        parent: () => parentOf(view, box),
        confidence: () => (isPlainField(scene, control) ? PLAIN : DOUBTFUL),
      },
    );
  }),
);

export const fieldElement = (view: View, control: Control): Element => fieldElements(view)(control);

export const isField = (scene: Scene, control: Control): boolean =>
  !control.cell && formOf(scene).fields.includes(control) && !isAmongHeadings(scene, control);

/** Whether a checkbox's words follow it closely enough to be clicked as a part of it. */
export const standsClose = (scene: Scene, toggle: FrameBox, words: FrameBox): boolean =>
  words.x > toggle.x && overlapX(words, toggle) > -unitOf(scene) * 1.1;

const toggleElements = oncePer((view: View) =>
  oncePer(({ kind, box }: Control): Element => {
    const { scene } = view;
    const words = labelOfToggle(scene, box);
    const isClose = words !== undefined && standsClose(scene, box, words.box);
    const facts = lazy(
      {},
      {
        isInForm: () => words !== undefined && (isClose ? !/\d{3}/.test(words.text) : !isInTable(scene, box, words)),
        state: () => toggleStateAt({ box }, view),
      },
    );
    // A square or round icon has the outline of a checkbox, but neither its words nor others like it in a column.
    const isPlain = (): boolean => {
      if (isInTerminal(scene, box)) return true;
      const mark = markOfToggle(pageOf(scene), box);
      if (mark === undefined || mark === 'off') return mark === 'off';
      const inColumn = togglesIn(scene).some(
        (other) => other !== box && Math.abs(other.x - box.x) < 2 && Math.abs(other.y - box.y) < 6 * unitOf(scene),
      );
      return inColumn || (facts.isInForm && names(words) && /\p{L}{2}/u.test(words.text));
    };
    const role: Role =
      kind === 'radio' ? 'radio' : box.width > box.height * 1.5 && !scene.terminal ? 'switch' : 'checkbox';
    return lazy(
      {
        role,
        box,
        point: centreOf(box),
        label: labelFrom(words),
        truncated: false,
        layer: layerOf(view, box),
        source: 'shape' as const,
      },
      {
        drawnNames: () => (isClose || facts.isInForm ? labelsOf(words) : []),
        isInForm: () => facts.isInForm,
        state: () =>
          lazy(
            { enabled: !words || !isGreyedOut(scene, words.box, false) },
            { checked: () => checkedAt({ box }, view), mixed: () => facts.state && facts.state === 'mixed' },
          ),
        parent: () => parentOf(view, box),
        confidence: () => (isPlain() ? PLAIN : DOUBTFUL),
      },
    );
  }),
);

export const toggleElement = (view: View, control: Control): Element => toggleElements(view)(control);

/** Every checkbox, radio button and switch that the pixels show. */
export const drawnToggles = (view: View): Element[] =>
  view.scene
    .controls()
    .filter(isToggle)
    .map((control) => toggleElement(view, control));

/** Every field, dropdown and toggle that the pixels show. */
export const drawnInputs = oncePer((view: View): readonly Element[] => {
  const { scene } = view;
  const fields = formOf(scene)
    .fields.filter((control) => isField(scene, control))
    .map((control) => fieldElement(view, control));
  const toggles = drawnToggles(view).filter(
    ({ box }) => isInTerminal(scene, box) || markOfToggle(pageOf(scene), box) !== undefined,
  );
  return [...fields, ...toggles].filter(
    (input) =>
      (input.label ?? input.confidence === PLAIN) && !(view.captionHeight && holdsCentre(captionOf(view), input.box)),
  );
});
