import { describe, expect, it } from 'vitest';
import { centreOf, contains, grow } from '../../desktop/geometry.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { inputsOf } from '../../screen/elements.ts';
import { nameAt } from '../naming.ts';
import { regionBox } from './region.ts';
import { aim, Sketch } from '../testing/sketch.ts';

const ORDERS = [
  ['Order', 'Buyer', 'Status', 'Action'],
  ['4711', 'Acme', 'Paid', 'Open'],
  ['4717', 'Acme Ltd', '', 'Open'],
  ['4720', 'Globex', 'Paid', 'Open'],
  ['4730', 'Globex', 'Blocked', ''],
];
const openIn = (anchor) => `Click "Open" in the row containing "${anchor}"`;

describe('a row', () => {
  it('is found by one anchor or two, a whole cell before a part of one', async () => {
    const sketch = new Sketch();
    const cells = sketch.table(ORDERS);
    expect(await aim(openIn('4717'), sketch, cells[2][3])).toBe('hit');
    expect(await aim(openIn('Acme'), sketch, cells[1][3])).toBe('hit');
    expect(await aim(`${openIn('Globex')} and "Paid"`, sketch, cells[3][3])).toBe('hit');
  });

  it('is refused when absent, without the target, or matched twice', async () => {
    const sketch = new Sketch();
    sketch.table(ORDERS);
    expect(await aim(openIn('4712'), sketch)).toBe('missing');
    expect(await aim(openIn('4730'), sketch)).toBe('missing');
    expect(await aim(openIn('Paid'), sketch)).toBe('ambiguous');
    expect(await aim(openIn('Globex'), sketch)).toBe('ambiguous');
  });

  it('is not the search box that holds the same number', async () => {
    const sketch = new Sketch();
    sketch.field('Search', 50, '4720');
    expect(await aim(openIn('4720'), sketch, sketch.table(ORDERS)[3][3])).toBe('hit');
  });

  it('is not a search box that lines up with the columns', async () => {
    const sketch = new Sketch();
    const cells = sketch.table([ORDERS[0], ORDERS[3]]);
    const [number, buyer] = cells[1];
    sketch.box(number.x - 6, 60, buyer.x - number.x - 20);
    sketch.text('4720', number.x, 66);
    sketch.button('Search', buyer.x - 12, 60);
    expect(await aim(openIn('4720'), sketch, cells[1][3])).toBe('hit');
  });

  it('ends where its table does', async () => {
    const sketch = new Sketch();
    sketch.table([
      ['Order', 'Action'],
      ['4711', ''],
      ['4712', 'Open'],
    ]);
    const right = sketch.table(
      [
        ['Invoice', 'Step'],
        ['8801', 'Open'],
        ['8802', 'Open'],
      ],
      260,
    );
    expect(await aim(openIn('4711'), sketch)).toBe('missing');
    expect(await aim(openIn('8802'), sketch, right[2][1])).toBe('hit');
  });

  it('has cells under its headings, empty ones too, though a field has the same label', async () => {
    const sketch = new Sketch();
    const field = sketch.field('Status', 50);
    const cells = sketch.table(ORDERS);
    expect(await aim('Click the "Status" column of the row containing "4717"', sketch, grow(cells[2][2], 8))).toBe(
      'hit',
    );
    expect(await aim('Click the "Total" column of the row containing "4717"', sketch)).toBe('missing');
    expect(await aim('Type x into the "Status" field', sketch, field)).toBe('hit');
  });

  it('is a region for a check', async () => {
    const sketch = new Sketch();
    const cells = sketch.table(ORDERS);
    const box = await regionBox({ kind: 'row', containing: ['4720'] }, await sketch.view());
    expect(cells.map((row) => contains(box, centreOf(row[1])))).toEqual([false, false, false, true, false]);
  });
});

it('finds a button on the card that holds a text', async () => {
  const sketch = new Sketch();
  const buttons = ['Travel', 'Laptop'].map((title, index) => {
    sketch.box(20 + index * 200, 100, 180, 90);
    sketch.text(title, 32 + index * 200, 112);
    return sketch.button('Approve', 32 + index * 200, 150);
  });
  expect(await aim('Click "Approve" in the item containing "Laptop"', sketch, buttons[1])).toBe('hit');
});

describe('naming', () => {
  it('gives the plainest words that find each control again', async () => {
    const sketch = new Sketch(640, 480);
    const cells = sketch.table(ORDERS, 20, 200);
    const expected = [
      [sketch.field('Customer:', 30, 'Acme'), 'the "Customer" field'],
      [sketch.dropdown('Shipping', 60), 'the "Shipping" dropdown'],
      [(sketch.field('Amount', 90), sketch.field('Amount', 120)), 'the 2nd "Amount" field'],
      [sketch.checkbox('Urgent', 20, 380), 'the "Urgent" checkbox'],
      [sketch.button('Save', 20, 420), 'the "Save" button'],
      [cells[2][3], '"Open" in the row containing "4717"'],
      [cells[3][2], 'the "Status" column of the row containing "4720"'],
      [cells[3][0], '"4720"'],
      [sketch.fill(300, 420, 12, 16, 40), 'the icon'],
    ];
    const view = await sketch.view();
    for (const [box, name] of expected)
      expect(printTarget((await nameAt(centreOf(box), view)).target).replace(/^the (?="[^"]+"(?: in|$))/, '')).toBe(
        name,
      );
    expect(await nameAt({ x: 600, y: 460 }, view)).toBeUndefined();
    expect(inputsOf(view).map(({ label }) => label.text)).toEqual([
      'Customer',
      'Shipping',
      'Amount',
      'Amount',
      'Urgent',
    ]);
  });
});
