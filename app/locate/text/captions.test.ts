import { describe, expect, it } from 'vitest';
import { locate, locateAll } from '../locate.ts';
import { aim, find, Sketch } from '../testing/sketch.ts';

describe('words', () => {
  it.each([
    ['Save', 'Save…', 'hit'],
    ['Save as', 'Save as draft', 'hit'],
    ['draft', 'Save as draft', 'hit'],
    ['Amount', 'Amount/Unit', 'hit'],
    ['save', 'SAVE', 'hit'],
    ['Invoice', 'lnvoice', 'hit'],
    ['Payment terms', 'Payment tems', 'hit'],
    ['12.50', '$12.50', 'hit'],
    ['-12.50', '−12.50', 'hit'],
    ['Sheet1', 'Sheetl', 'hit'],
    ['Sheet1', 'Sheet7', 'missing'],
    ['New', 'A New file was just opened.', 'missing'],
    ['Post', 'Postpone', 'missing'],
    ['Post', 'Post-dated', 'missing'],
    ['Müller', 'Muller', 'missing'],
    ['4500027611', '4500027617', 'missing'],
    ['INV-100', 'INV-100-A', 'missing'],
    ['A0123', 'AO123', 'missing'],
    ['12.50', '-12.50', 'missing'],
    ['12.50', '12.50-', 'missing'],
    ['12.50', '(12.50)', 'missing'],
    ['12.50', '- $12.50', 'missing'],
    ['250.00', '1,250.00', 'missing'],
    ['250,00', '1 250,00', 'missing'],
    ['1', '1/x', 'missing'],
  ])('"%s" against "%s": %s', async (label, shown, outcome) => {
    const sketch = new Sketch();
    expect(await aim(`Click "${label}"`, sketch, sketch.text(shown, 40, 100))).toBe(outcome);
  });

  it('takes a whole phrase before a part, and says when it took a part', async () => {
    const sketch = new Sketch();
    sketch.button('Save as draft', 20, 60);
    expect(await find('Click "Save"', sketch)).toMatchObject({ status: 'found', partial: true });
    expect(await aim('Click "Save"', sketch, sketch.button('Save', 200, 60))).toBe('hit');
  });

  it('takes no part of a phrase for a recorded label', async () => {
    const sketch = new Sketch();
    sketch.button('Save as draft', 20, 60);
    const query = { target: { kind: 'label', label: 'Save' }, purpose: 'act', picture: {} };
    expect((await locate(query, await sketch.view())).status).toBe('missing');
  });

  it('follows a label across a line break', async () => {
    const sketch = new Sketch();
    sketch.text('Create new', 40, 100);
    sketch.text('order', 40, 114);
    expect(await aim('Click "Create new order"', sketch, { x: 40, y: 100, width: 70, height: 24 })).toBe('hit');
  });

  it('lists near misses with why each lost', async () => {
    const sketch = new Sketch();
    sketch.text('4500027617', 40, 100);
    const { candidates } = await find('Click "4500027611"', sketch);
    expect(candidates).toMatchObject([{ text: '4500027617', lost: expect.stringContaining('must match exactly') }]);
  });
});

describe('doubtful readings', () => {
  it('believes a doubtful identifier only when a closer look agrees', async () => {
    for (const [closer, outcome] of [
      ['4711', 'hit'],
      ['4717', 'missing'],
    ]) {
      const sketch = new Sketch();
      expect(
        await aim('Click "4711"', sketch, sketch.text('4711', 40, 100, { doubts: { 3: [0.6, '7'] }, closer })),
      ).toBe(outcome);
    }
  });

  it('is ambiguous when a twin cannot be ruled out', async () => {
    const sketch = new Sketch();
    sketch.text('4711', 40, 100);
    sketch.text('4717', 40, 130, { doubts: { 3: [0.55, '1'] } });
    expect(await aim('Click "4711"', sketch)).toBe('ambiguous');
  });

  it("takes the reader's second choice in a plain word, as degraded", async () => {
    const sketch = new Sketch();
    sketch.text('Cancal', 40, 100, { doubts: { 4: [0.6, 'e'] } });
    expect(await find('Click "Cancel"', sketch)).toMatchObject({ status: 'found', degraded: true });
  });

  it('looks closer at a garbled word, unless asked to be quick', async () => {
    const sketch = new Sketch();
    const box = sketch.text('Subrnlt', 40, 100, { doubts: { 3: [0.5, 'x'] }, closer: 'Submit' });
    const query = { target: { kind: 'label', label: 'Submit' }, purpose: 'act', quick: true };
    expect((await locate(query, await sketch.view())).status).toBe('missing');
    expect(sketch.closerLooks).toBe(0);
    expect(await aim('Click "Submit"', sketch, box)).toBe('hit');
  });
});

describe('repeats', () => {
  it('refuses two equal buttons, and counts them in reading order', async () => {
    const sketch = new Sketch();
    const [second, first] = [sketch.button('Open', 200, 99), sketch.button('Open', 20, 100)];
    expect(await aim('Click "Open"', sketch)).toBe('ambiguous');
    expect(await aim('Click the 1st "Open"', sketch, first)).toBe('hit');
    expect(await aim('Click the 2nd "Open"', sketch, second)).toBe('hit');
    expect(await aim('Click the 3rd "Open"', sketch)).toBe('missing');
    expect(
      await locateAll({ target: { kind: 'label', label: 'Open' }, purpose: 'read' }, await sketch.view()),
    ).toHaveLength(2);
  });

  it('prefers a button to a heading, and takes no word of a sentence for a button', async () => {
    const sketch = new Sketch();
    sketch.text('Now press Submit to go on', 20, 200);
    expect(await aim('Press the "Submit" button', sketch)).toBe('missing');
    sketch.text('Submit', 20, 50, { height: 18 });
    expect(await aim('Press the "Submit" button', sketch, sketch.button('Submit', 20, 100))).toBe('hit');
  });

  it('prefers what a dialog shows to what it lies over', async () => {
    const sketch = new Sketch();
    sketch.button('OK', 20, 300);
    const dialog = sketch.box(200, 80, 240, 140, 235);
    const front = sketch.button('OK', 300, 180);
    expect(await aim('Click "OK"', await sketch.view({ overlays: [dialog] }), front)).toBe('hit');
  });

  it('sees a greyed-out button, and passes it over for a live one', async () => {
    const sketch = new Sketch();
    for (const y of [200, 220, 240]) sketch.text('Ordinary words', 20, y);
    sketch.button('Save', 20, 100, { level: 160 });
    expect(await find('Click "Save"', sketch)).toMatchObject({ disabled: true });
    expect(await aim('Click "Save"', sketch, sketch.button('Save', 200, 100))).toBe('hit');
  });
});

describe('keys', () => {
  const SHAPES = {
    '−': [[0, 5, 11, 1]],
    '=': [
      [0, 3, 11, 1],
      [0, 7, 11, 1],
    ],
    '÷': [
      [0, 5, 11, 1],
      [5, 1, 2, 2],
      [5, 8, 2, 2],
    ],
    '+': [
      [0, 5, 11, 1],
      [5, 0, 1, 11],
    ],
    '×': Array.from({ length: 11 }, (_, i) => [
      [i, i, 1, 1],
      [10 - i, i, 1, 1],
    ]).flat(),
  };

  it('finds each operator by its shape, under each way to write it', async () => {
    const sketch = new Sketch();
    const keys = Object.entries(SHAPES).map(([sign, strokes], index) => {
      const key = sketch.box(20 + index * 50, 100, 41, 31, 222);
      for (const [x, y, width, height] of strokes) sketch.fill(key.x + 15 + x, 110 + y, width, height, 0);
      return [sign, key];
    });
    for (const [sign, key] of [...keys, ['-', keys[0][1]], ['/', keys[2][1]], ['*', keys[4][1]]]) {
      expect([sign, await aim(`Click "${sign}"`, sketch, key)]).toEqual([sign, 'hit']);
    }
    expect(await find('Click "="', sketch)).toMatchObject({ source: 'shape' });
  });

  it('takes a key before a character in a phrase, also one that is read as its look-alike', async () => {
    const sketch = new Sketch();
    sketch.text('Page 1 of 3', 20, 200);
    expect(await aim('Click "1"', sketch, sketch.button('I', 20, 100))).toBe('hit');
  });

  it('takes nothing short from the title bar', async () => {
    const sketch = new Sketch();
    sketch.text('X', 620, 6);
    expect(await aim('Click "X"', sketch)).toBe('missing');
    expect(await aim('Click "X"', await sketch.view({ captionHeight: 22 }))).toBe('missing');
  });
});

describe('the Windows Start logo', () => {
  const STEP = 'Press the "Windows Start button" button';
  const logo = (sketch, x, y, panes = 4) => {
    for (let pane = 0; pane < panes; pane++) sketch.fill(x + (pane % 2) * 10, y + (pane >> 1) * 10, 8, 8, 255);
    return { x, y, width: 18, height: 18 };
  };

  it('is found in a bottom taskbar, and refused when doubled', async () => {
    const sketch = new Sketch(640, 400, 30);
    expect(await aim(STEP, sketch, logo(sketch, 14, 372))).toBe('hit');
    logo(sketch, 200, 372);
    expect(await aim(STEP, sketch)).toBe('ambiguous');
  });

  it('is refused when damaged or elsewhere', async () => {
    const sketch = new Sketch(640, 400, 30);
    logo(sketch, 14, 372, 3);
    logo(sketch, 14, 100);
    expect(await aim(STEP, sketch)).toBe('missing');
  });
});
