import type { Control } from '../scene.ts';
import { isBracket } from './cells.ts';
import type { Cell } from './cells.ts';
import type { Spelling } from './spelling.ts';
import { stretchesOf } from './stretch.ts';
import type { Stretch } from './stretch.ts';

const TOGGLE = /(?<=^| )[[(][ *xX/•\uFFFD][\])](?= +\S)/g;
const BUTTON = /(?<=^| )(?:< *[\p{L}\d]+(?: [\p{L}\d]+)* *>|\[( +)\p{L}+(?: \p{L}+)*\1\])(?= |$)/gu;

export interface Bracketed extends Stretch {
  readonly kind: Control['kind'];
  readonly isChecked: boolean;
  /** Its cells that are no text. */
  readonly signs: readonly Stretch[];
}

/** The checkboxes, radio buttons and buttons of one row, which a terminal spells with brackets. */
export function bracketedIn(cells: readonly Cell[], row: number, spelling: Spelling): Bracketed[] {
  const spelt = cells.map((cell) => spelling.get(cell)?.text[0] ?? ' ').join('');
  const bracketAt = (at: number) =>
    isBracket(cells[at]) && !/[\p{L}\d]/u.test(spelt[at]!) ? cells[at]!.glyph!.shape : undefined;
  // A reader often drops one of a pair of brackets with nothing between them.
  const paired = (at: number) => bracketAt(at) && (bracketAt(at - 2) ? ')' : bracketAt(at + 2) && bracketAt(at));
  const outlined = cells.map((_, at) => paired(at) ?? spelt[at]).join('');
  return [
    ...stretchesOf(row, outlined, TOGGLE).map((toggle): Bracketed => {
      const kind = outlined[toggle.from] === '(' ? 'radio' : 'checkbox';
      return { ...toggle, kind, isChecked: outlined[toggle.from + 1] !== ' ', signs: [toggle] };
    }),
    ...stretchesOf(row, spelt, BUTTON).map((button): Bracketed => {
      const signs = [button.from, button.to - 1].map((from) => ({ row, from, to: from + 1 }));
      return { ...button, kind: 'box', isChecked: false, signs };
    }),
  ];
}
