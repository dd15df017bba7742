import { oncePer } from '../desktop/once.ts';
import { holdsCentre, inReadingOrder } from '../desktop/spans.ts';
import { isToggle } from './boxes.ts';
import { containersOf } from './containers.ts';
import { isContainer, plainElement } from './element.ts';
import type { Element } from './element.ts';
import { hasRole, nodeElement } from './from-tree.ts';
import { drawnInputs } from './inputs/inputs.ts';
import { layerOf } from './layers.ts';
import { scrollAreas } from './scrolling/areas.ts';
import { overflowOf } from './scrolling/overflow.ts';
import { isWorded, phrasesOf, phrasesWithin, unitOf } from './text/phrases.ts';
import type { Phrase } from './text/phrases.ts';
import { textElement } from './text/text-element.ts';
import { isTitle } from './title-bar.ts';
import { isFieldNode, isToggleNode, shownNodes } from './tree.ts';
import { windowOf } from './view.ts';
import type { View } from './view.ts';

const outside =
  (taken: readonly Element[]) =>
  ({ box }: Pick<Element, 'box'>): boolean =>
    !taken.some((other) => holdsCentre(other.box, box));

/** Every field, dropdown and toggle that has a label, in reading order. The tree's come before the pixels'. */
export const inputsOf = oncePer((view: View): readonly Element[] => {
  const named = shownNodes(view)
    .filter(({ node }) => node.name !== '' && (isFieldNode(node) || isToggleNode(node)))
    .map((shown) => nodeElement(view, shown));
  return inReadingOrder([
    ...named,
    ...drawnInputs(view)
      .filter(({ label }) => label)
      .filter(outside(named)),
  ]);
});

/** Buttons that show only an icon. */
function wordlessButtons(view: View): Element[] {
  const { scene } = view;
  return scene
    .controls()
    .filter(({ box, cell }) => !cell && Math.max(box.width, box.height) < 5 * unitOf(scene))
    .filter(({ box }) => !isTitle(view, box) && !phrasesWithin(scene, box).some(isWorded))
    .map((control) => plainElement(isToggle(control) ? 'icon' : 'button', control.box, layerOf(view, control.box)));
}

/** Everything on the screen, in reading order. A step never needs it all, and asks for its own part instead. */
export const elementsOf = oncePer((view: View): readonly Element[] => {
  const { scene } = view;
  const containers = containersOf(view);
  const isList = ({ box }: Element) => containers.some((other) => other.box === box);
  const labelled = inputsOf(view).filter((input) => !isList(input));
  const inputs = [
    ...labelled,
    ...drawnInputs(view)
      .filter((input) => !isList(input))
      .filter(outside(labelled)),
  ];
  const inTree = shownNodes(view)
    .filter(({ node }) => hasRole(node) && node.name !== '' && !isFieldNode(node) && !isToggleNode(node))
    .map((shown) => nodeElement(view, shown))
    .filter((element) => !isContainer(element));
  const isLabel = ({ box }: Phrase) => inputs.some(({ label }) => label?.box && holdsCentre(label.box, box));
  const texts = phrasesOf(scene)
    .filter((phrase) => isWorded(phrase) && !isLabel(phrase) && !isTitle(view, phrase.box))
    .filter(outside([...inputs, ...inTree]))
    .map((phrase) => textElement(view, phrase));
  const wordless = wordlessButtons(view).filter(outside([...inputs, ...inTree]));
  const scrolling = scrollAreas(view)
    .filter((area) => overflowOf(scene, area, windowOf(view)) === 'more')
    .map(({ box }): Element => ({ ...plainElement('scroll-area', box, layerOf(view, box)), truncated: true }));
  return [...inReadingOrder([...inputs, ...inTree, ...texts, ...wordless]), ...containers, ...scrolling];
});
