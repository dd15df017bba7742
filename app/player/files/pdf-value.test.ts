import { expect, test } from 'vitest';
import { valuesLabelled } from './pdf-value.ts';

/** Cells are parted by `|`, and one that starts with `*` is bold. */
const page = (...lines) =>
  lines.flatMap((line, row) =>
    line.split('|').map((cell, column) => ({
      text: cell.replace('*', ''),
      font: cell[0] === '*' ? 'bold' : 'plain',
      x: column * 200,
      y: row * 14,
      width: 90,
      size: 10,
    })),
  );

test.each([
  [['Total: 1.234,50 €'], ['1.234,50 €']],
  [['Total net|100.00', 'Total|119.00'], ['119.00']],
  [['Total 119.00'], ['119.00']],
  [['*Total|*Date', '119.00|2027-01-31'], ['119.00']],
  [['*Item|*Total', 'Bolts|19.00', 'Total:|119.00'], ['119.00']],
  [
    ['Total:|5', 'Total:|6'],
    ['5', '6'],
  ],
  [['Subtotal|5'], []],
])('the total of %j is %j', (lines, wanted) => expect(valuesLabelled([page(...lines)], 'Total')).toEqual(wanted));
