import { describe, expect, it } from 'vitest';
import { contains } from '../../desktop/geometry.ts';
import { checkedAt } from '../../screen/inputs/toggle-state.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { scrollAreas } from '../../screen/scrolling/areas.ts';
import { aim, find, Sketch } from '../testing/sketch.ts';

const into = (label) => `Type x into the "${label}" field`;

describe('a field', () => {
  it.each([
    ['outlined, beside its label', (sketch) => sketch.field('City:', 100)],
    ['required', (sketch) => sketch.field('City *', 100, 'Oslo')],
    [
      'with its text selected',
      (sketch) => {
        const box = sketch.field('City', 100);
        sketch.box(box.x + 4, box.y + 3, 'Stavanger'.length * 7 + 6, 18, 170);
        sketch.text('Stavanger', box.x + 7, box.y + 7);
        return box;
      },
    ],
    ['only filled', (sketch) => (sketch.text('City', 20, 107), sketch.fill(160, 100, 160, 24, 246))],
    [
      'only underlined',
      (sketch) => (
        sketch.text('City', 20, 107),
        sketch.fill(160, 121, 160, 1, 120),
        { x: 160, y: 98, width: 160, height: 24 }
      ),
    ],
    [
      'beside a label that has a background of its own',
      (sketch) => (sketch.fill(19, 103, 120, 18, 228), sketch.text('City', 20, 107), sketch.box(160, 100)),
    ],
    ['under its label', (sketch) => (sketch.text('City', 20, 84), sketch.box(20, 100))],
    ['with its label inside', (sketch) => [sketch.box(20, 100), sketch.text('City', 26, 107, { level: 150 })][0]],
  ])('is found %s', async (_, draw) => {
    const sketch = new Sketch();
    for (const y of [300, 320, 340]) sketch.text('Ordinary words', 400, y);
    expect(await aim(into('City'), sketch, draw(sketch))).toBe('hit');
  });

  it('goes to its own label in two columns', async () => {
    const sketch = new Sketch();
    const boxes = ['First name', 'Last name', 'City', 'ZIP'].map((label, index) => {
      const [x, y] = [20 + (index % 2) * 200, 100 + (index >> 1) * 50];
      sketch.text(label, x, y - 15);
      return [label, sketch.box(x, y)];
    });
    for (const [label, box] of boxes) expect(await aim(into(label), sketch, box)).toBe('hit');
  });

  it("is not a button, another label's box or a longer label's", async () => {
    const sketch = new Sketch();
    sketch.text('Customer', 20, 60);
    sketch.button('New', 160, 54);
    sketch.field('Delivery date', 100, 'Customer');
    expect(await aim(into('Customer'), sketch)).toBe('missing');
    expect(await aim(into('date'), sketch)).toBe('missing');
  });

  it('does not answer to the heading over a form of placeholders', async () => {
    const sketch = new Sketch();
    sketch.text('Incoming invoice', 20, 80);
    for (const y of [100, 135, 170]) sketch.box(20, y);
    sketch.text('Amount', 26, 142, { level: 150 });
    expect(await aim(into('Incoming invoice'), sketch)).toBe('missing');
  });

  it('is opened at its arrow and focused away from it', async () => {
    const sketch = new Sketch();
    sketch.dropdown('Shipping', 100);
    expect((await find('Select Express from the "Shipping" dropdown', sketch)).point.x).toBeGreaterThan(300);
    expect((await find(into('Shipping'), sketch)).point.x).toBeLessThan(290);
  });
});

describe('what a place shows', () => {
  const shown = async (step, sketch) => textAt(await find(step, sketch), await sketch.view());

  it('is a value, dots, an overflow, or nothing for a placeholder', async () => {
    const sketch = new Sketch();
    sketch.field('City', 40, 'Oslo');
    sketch.field('PIN', 80, '••••');
    sketch.field('Note', 120, 'A long note that goes');
    sketch.field('Email', 160);
    sketch.text('you@example.com', 166, 167, { level: 160 });
    expect(await shown(into('City'), sketch)).toEqual({ text: 'Oslo', sure: true, masked: false, truncated: false });
    expect(await shown(into('PIN'), sketch)).toMatchObject({ masked: true });
    expect(await shown(into('Note'), sketch)).toMatchObject({ truncated: true });
    expect(await shown(into('Email'), sketch)).toMatchObject({ text: '', placeholder: 'you@example.com' });
  });

  it("is a label's field, the rest of its phrase, the text beside it, or itself", async () => {
    const sketch = new Sketch();
    sketch.field('City', 40, 'Oslo');
    sketch.text('Order number: 4711', 20, 120);
    sketch.text('Total', 20, 180);
    sketch.text('-12.50', 160, 180);
    sketch.text('Order 4712 saved', 20, 300);
    const expected = { City: 'Oslo', 'Order number': '4711', Total: '-12.50', saved: 'Order 4712 saved' };
    for (const [label, text] of Object.entries(expected))
      expect((await shown(`Remember the "${label}" as x`, sketch)).text).toBe(text);
  });

  it('is ticked, not ticked, or not plain', async () => {
    const sketch = new Sketch();
    const states = { tick: true, none: false, dash: undefined };
    const boxes = Object.keys(states).map((mark, index) =>
      sketch.checkbox(`With ${mark}`, 20 + index * 110, 100, mark),
    );
    for (const [index, [mark, state]] of Object.entries(states).entries()) {
      const place = await find(`Check the "With ${mark}" checkbox`, sketch);
      expect([contains(boxes[index], place.point), checkedAt(place, await sketch.view())]).toEqual([true, state]);
    }
  });
});

it('scrolls a grid before the page, and never over a dropdown', async () => {
  const sketch = new Sketch(340, 400);
  const dropdowns = [40, 70, 300, 330].map((y) => sketch.dropdown('Shipping', y));
  const cells = sketch.table([
    ['Order', 'Buyer'],
    ['4711', 'Acme'],
    ['4712', 'Globex'],
    ['4713', 'Hooli'],
  ]);
  const [grid, page, ...rest] = scrollAreas(await sketch.view());
  expect(rest).toEqual([]);
  expect(contains(grid.box, cells[2][1]) && contains(grid.box, grid.wheelAt)).toBe(true);
  expect(contains(grid.box, page.wheelAt)).toBe(false);
  expect(dropdowns.some(({ x, width }) => page.wheelAt.x >= x && page.wheelAt.x < x + width)).toBe(false);
});

describe('a label that is spelt a little otherwise', () => {
  it.each([
    ['État', 'Ètat', 'hit'],
    ['Coples', 'Copies', 'hit'],
    ['N° de facture', 'N" de facture', 'hit'],
    ['Address 1', 'Address 2', 'missing'],
    ['Rate 1.5', 'Rate 15', 'missing'],
    ['Vendor', 'Vendor no.:', 'missing'],
    ['Invoice', 'Invoice date', 'missing'],
    ['Vendor', 'Vendor name', 'hit'],
    ['Note', 'Notes', 'missing'],
  ])('"%s" against "%s": %s', async (label, shown, outcome) => {
    const sketch = new Sketch();
    expect(await aim(into(label), sketch, sketch.field(shown, 100))).toBe(outcome);
  });

  it('is not taken for a checkbox, whose words may be a name', async () => {
    const sketch = new Sketch();
    expect(await aim('Check the "Müller" checkbox', sketch, sketch.checkbox('Muller', 20, 100))).toBe('missing');
  });

  it('gives way to one that is spelt exactly', async () => {
    const sketch = new Sketch();
    sketch.field('Côte', 100);
    expect(await aim(into('Côté'), sketch, sketch.field('Côté', 140))).toBe('hit');
  });
});
