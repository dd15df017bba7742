import { expect, it } from 'vitest';
import { textAt } from '../../screen/inputs/value.ts';
import { aim, find, Sketch } from '../testing/sketch.ts';

const ORIGIN = { x: 100, y: 50 };

function node(role, name, box, more = {}) {
  const state = { enabled: true, visible: true, focused: false, password: false };
  return {
    handle: `${role} ${name}`,
    role,
    name,
    id: '',
    box: { ...box, x: box.x + ORIGIN.x, y: box.y + ORIGIN.y },
    ...state,
    children: [],
    ...more,
  };
}

const withTree = (sketch, children, more = {}) =>
  sketch.view({
    origin: ORIGIN,
    tree: node('window', 'Ledger', { x: 0, y: 0, width: 640, height: 400 }, { children }),
    ...more,
  });

const ICON = { x: 20, y: 60, width: 30, height: 30 };

it('takes the control that the tree names, though a heading has its words', async () => {
  const sketch = new Sketch();
  const heading = sketch.text('Back', 200, 200);
  const view = await withTree(sketch, [
    node('text', 'Back', heading),
    node('button', 'Back', ICON, { enabled: false }),
  ]);
  expect(await aim('Click "Back"', view, ICON)).toBe('hit');
  expect(await find('Click "Back"', view)).toMatchObject({ source: 'tree', disabled: true });
});

it('knows a key by its spoken name, and an element by its id', async () => {
  const view = await withTree(new Sketch(), [node('button', 'Equals', ICON, { id: 'equalButton' })]);
  expect(await aim('Click "="', view, ICON)).toBe('hit');
  expect(await aim('Click "id:equalButton"', view, ICON)).toBe('hit');
  expect(await find('Click "id:equalButton"', new Sketch())).toMatchObject({
    reason: expect.stringContaining('the ids of its controls'),
  });
});

it('uses a named field directly, and reads its value', async () => {
  const view = await withTree(new Sketch(), [node('edit', 'Customer:', ICON, { value: 'Łukasz' })]);
  const place = await find('Type x into the "Customer" field', view);
  expect((await textAt(place, view)).text).toBe('Łukasz');
});

it('lets the text of a menu win over the control that it covers', async () => {
  const sketch = new Sketch();
  const menu = sketch.box(10, 50, 160, 120);
  const view = await withTree(sketch, [node('button', 'Copy', ICON), node('button', 'Cut', { ...ICON, x: 60 })], {
    overlays: [menu],
  });
  expect(await aim('Click "Cut"', view)).toBe('missing');
  const item = sketch.text('Copy', 30, 140);
  expect(await aim('Click "Copy"', await withTree(sketch, view.tree.children, { overlays: [menu] }), item)).toBe('hit');
});

it('leaves out what a list has scrolled away', async () => {
  const list = node(
    'list',
    '',
    { x: 10, y: 200, width: 200, height: 100 },
    { children: [node('button', 'Remove', ICON)] },
  );
  expect(await aim('Click "Remove"', await withTree(new Sketch(), [list]))).toBe('missing');
});
