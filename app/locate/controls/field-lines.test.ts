import { describe, expect, it } from 'vitest';
import { centreOf } from '../../desktop/geometry.ts';
import { nameAt } from '../naming.ts';
import { aim, Sketch } from '../testing/sketch.ts';

const into = (label) => `Type x into the "${label}" field`;

function deliveryForm() {
  const sketch = new Sketch();
  sketch.field('Recipient', 70);
  const first = sketch.field('Ship to', 100, '4 Quay Side');
  const lines = [first, sketch.box(first.x, 130, first.width), sketch.box(first.x, 160, first.width)];
  sketch.field('Carrier', 190);
  return { sketch, lines };
}

describe('fields stacked under one label', () => {
  it('are its lines, up to the next label', async () => {
    const { sketch, lines } = deliveryForm();
    expect(await aim(into('Ship to'), sketch, lines[0])).toBe('hit');
    for (const [index, line] of lines.entries())
      expect(await aim(into(`Ship to line ${index + 1}`), sketch, line)).toBe('hit');
    expect(await aim(into('Ship to line 4'), sketch, lines[2])).toBe('missing');
    expect(await aim(into('Recipient line 2'), sketch, lines[0])).toBe('missing');
  });

  it('are recorded by that name', async () => {
    const { sketch, lines } = deliveryForm();
    const { target } = await nameAt(centreOf(lines[2]), await sketch.view());
    expect(target).toEqual({ kind: 'label', label: 'Ship to line 3', noun: 'field' });
  });

  it('end at a field that has an icon for its label', async () => {
    const { sketch, lines } = deliveryForm();
    sketch.fill(24, 165, 14, 14, 40);
    expect(await aim(into('Ship to line 3'), sketch, lines[2])).toBe('missing');
  });

  it('are not the rows of a table', async () => {
    const sketch = new Sketch();
    sketch.text('Item', 20, 84);
    sketch.text('Count', 186, 84);
    const [, second] = [100, 128].map((y) => [sketch.box(20, y), sketch.box(186, y)][1]);
    expect(await aim(into('Count line 2'), sketch, second)).toBe('missing');
  });
});
