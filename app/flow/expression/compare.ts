import { oneLine } from '../../values/text.ts';
import type { Relation } from '../sentence-model.ts';
import type { Converter } from './values.ts';

const folded = (text: string) => oneLine(text).toLowerCase();

/** Whether two values stand in a relation. An empty cell is neither before nor after anything. */
export function relates(left: string, relation: Relation, right: string, converter: Converter): boolean {
  const order = () => (left.trim() === '' ? NaN : converter.order(left, right, `"${relation}"`));
  switch (relation) {
    case 'is':
    case 'is not':
      return converter.areEqual(left, right) === (relation === 'is');
    case 'contains':
    case 'does not contain':
      return folded(left).includes(folded(right)) === (relation === 'contains');
    case 'starts with':
      return folded(left).startsWith(folded(right));
    case 'ends with':
      return folded(left).endsWith(folded(right));
    case 'is before':
    case 'is less than':
      return order() < 0;
    case 'is after':
    case 'is greater than':
      return order() > 0;
    case 'is at least':
      return order() >= 0;
    case 'is at most':
      return order() <= 0;
  }
}
