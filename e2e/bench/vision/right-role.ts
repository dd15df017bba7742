import { centreOf } from '../../../app/desktop/geometry.ts';
import { holdsCentre } from '../../../app/desktop/spans.ts';
import { elementAt } from '../../../app/screen/at-point.ts';
import type { View } from '../../../app/screen/view.ts';
import type { Element, Role } from './sample.ts';

/** A click names what lies in a container, and a button with no words is as well called a button as an icon. */
const UNASKED: Role[] = ['list', 'tree', 'table', 'row', 'scroll-area', 'dialog', 'icon'];
/** So that long tables and lists do not outweigh the controls. */
const MAX_OF_A_ROLE = 12;

export interface Naming {
  element: Element;
  /** The role that the screen model gives at the element's middle. */
  given: Role | undefined;
}

export function namings(elements: readonly Element[], view: View): Naming[] {
  const asked = elements.filter(({ role, covered }) => !covered && !UNASKED.includes(role));
  const holdsAnother = (outer: Element) =>
    outer.role === 'cell' && asked.some((inner) => inner !== outer && holdsCentre(outer.box, inner.box));
  return asked
    .filter((element) => !holdsAnother(element))
    .filter(({ role }, at, all) => all.slice(0, at).filter((other) => other.role === role).length < MAX_OF_A_ROLE)
    .map((element) => ({ element, given: elementAt(view, centreOf(element.box))?.role }));
}

export const misnamed = (all: readonly Naming[]): string[] =>
  all
    .filter(({ element, given }) => given !== element.role)
    .map(({ element: { role, label, box }, given }) => `role   ${role} "${label}" at ${box.x},${box.y}: ${given}`);
