import { centreOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { lazy } from '../../desktop/once.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import { showsBusy } from '../../values/wording.ts';
import { boxesAround, buttonAround, hasInputFill } from '../boxes.ts';
import { parentOf } from '../containers.ts';
import { DOUBTFUL, PLAIN } from '../element.ts';
import type { Element } from '../element.ts';
import { formOf } from '../inputs/form.ts';
import { layerOf } from '../layers.ts';
import { isTitle } from '../title-bar.ts';
import type { View } from '../view.ts';
import { isGreyedOut, isHeading, isHint } from './appearance.ts';
import { fitAt } from './cut-off.ts';
import { labelsOf, spelt } from './names.ts';
import { areaUnder } from './outline.ts';
import { phraseOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';
import { isSelected, roleOfText } from './roles.ts';

/** Some words, and what they are on this screen. */
export interface TextElement extends Element {
  /** The button that they are the caption of. A tab or a column's heading is often drawn as one. */
  readonly button?: FrameBox;
  readonly isHeading: boolean;
  readonly isTitle: boolean;
  /** They label a field. */
  readonly isLabel: boolean;
  /** They are what a field holds, or its placeholder. */
  readonly isValue: boolean;
}

function isInField(scene: Scene, words: FrameBox): boolean {
  const { settled, fields } = formOf(scene);
  const [around] = boxesAround(scene, words);
  return (
    around !== undefined &&
    fields.includes(around) &&
    !around.cell &&
    // The focus ring of a list's entry is a box too, under the entry before it.
    (isHint(scene, words) ||
      settled.some(({ field, side }) => field === around && (side !== 'above' || hasInputFill(scene, around.box))))
  );
}

export function textElement(view: View, words: Pick<Phrase, 'text' | 'box'> & Partial<Phrase>): TextElement {
  const { scene } = view;
  const { text, box } = words;
  const facts = lazy({}, { button: () => buttonAround(scene, box)?.box, parent: () => parentOf(view, box) });
  const kind = lazy({}, { role: () => roleOfText(view, words, facts.button, facts.parent) });
  const phrase = words.words && phraseOf(words.words, words.sure ?? true);
  return lazy(
    {
      point: centreOf(box),
      layer: layerOf(view, box),
      confidence: words.sure === false ? DOUBTFUL : PLAIN,
      source: 'text' as const,
    },
    {
      role: () => kind.role,
      box: () => facts.button ?? box,
      button: () => facts.button,
      label: () => ({ text: phrase ? spelt(phrase) : text, box }),
      drawnNames: () => (phrase ? labelsOf(phrase) : [text]),
      state: () =>
        lazy(
          {},
          {
            enabled: () => !isGreyedOut(scene, box, facts.button !== undefined),
            selected: () => isSelected(view, box, kind.role, facts.parent),
            expanded: () => (kind.role === 'tree-node' && phrase && areaUnder(scene, phrase) ? true : undefined),
            busy: () => (kind.role === 'message' && showsBusy(text)) || undefined,
          },
        ),
      truncated: () => !facts.button && fitAt(scene, box) === 'cut',
      parent: () => facts.parent,
      isHeading: () => isHeading(scene, words),
      isTitle: () => isTitle(view, box),
      isLabel: () =>
        text.endsWith(':') ||
        formOf(scene).settled.some(({ field, label }) => !field.cell && holdsCentre(label.box, box)),
      isValue: () => isInField(scene, box),
    },
  );
}
