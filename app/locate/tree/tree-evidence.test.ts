import { expect, test } from 'vitest';
import { button, icon, labelled, pictured, pictureOf, seek, text } from '../pictures/testing/drawings.ts';

const STATE = { id: '', enabled: true, visible: true, focused: false, password: false, children: [] };

/** A tree that gives drawn things a name, and a role if that is not `button`. */
const treeOf = (names) => (boxes) => ({
  ...STATE,
  handle: 'root',
  role: 'window',
  name: '',
  children: Object.entries(names).map(([thing, called]) => {
    const [name, role = 'button'] = [called].flat();
    return { ...STATE, handle: thing, role, name, box: boxes[thing] };
  }),
});

const TOOLS = [icon(40, 40, 'flag'), icon(90, 40, 'bin'), text(200, 120, 'Mark urgent')];
const URGENT = labelled('Mark urgent', { noun: 'icon' });
const recorded = async (name, things, element) => ({ ...(await pictureOf(name, things)), element });
const flag = () => recorded('flag', TOOLS, { role: 'button', name: 'Mark urgent', wordless: true });

test('without a tree, a named icon goes by its picture and never by the same words elsewhere', async () => {
  expect(await seek(URGENT, await flag(), TOOLS)).toMatchObject({
    outcome: 'flag',
    source: 'picture',
    degraded: false,
  });
  expect((await seek(URGENT, await flag(), TOOLS.slice(1))).outcome).toBe('missing');
});

test('the tree finds a named icon that has been drawn anew', async () => {
  const redrawn = [icon(90, 40, 'clock', { name: 'new' }), icon(40, 40, 'bin')];
  const tree = treeOf({ new: 'Mark urgent', bin: 'Delete' });
  expect(await seek(URGENT, await flag(), redrawn, { tree })).toMatchObject({ outcome: 'new', source: 'tree' });
});

test('a tree and a picture that disagree refuse', async () => {
  const swapped = treeOf({ flag: 'Report abuse', bin: 'Mark urgent' });
  expect((await seek(URGENT, await flag(), TOOLS, { tree: swapped })).outcome).toBe('ambiguous');
  for (const target of [URGENT, pictured('icon')])
    expect(await seek(target, await flag(), TOOLS, { tree: treeOf({ flag: 'Report abuse' }) })).toMatchObject({
      outcome: 'missing',
      reason: 'The button "Report abuse" stands there, and the button "Mark urgent" was recorded.',
    });
  expect((await seek(URGENT, await flag(), TOOLS, { tree: treeOf({ flag: '' }) })).outcome).toBe('flag');
});

test('the tree tells like captions apart, and refuses the wrong one alone', async () => {
  const [order, invoice] = [button(40, 40, 'Open', 'order'), button(240, 40, 'Open', 'invoice')];
  const picture = await recorded('order', [order], { role: 'button', name: 'Open order' });
  const outcome = async (things, names, label = 'Open') =>
    (await seek(labelled(label), picture, things, { tree: treeOf(names) })).outcome;
  expect(await outcome([order, invoice], { order: 'Open order', invoice: 'Open invoice' })).toBe('order');
  expect(await outcome([invoice], { invoice: 'Open invoice' })).toBe('missing');
  expect(await outcome([invoice], { invoice: ['Open', 'menu item'] })).toBe('missing');
  expect(await outcome([order], { order: ['Open', 'link'] })).toBe('order');
  expect(await outcome([button(40, 40, 'View')], { View: 'View order' }, 'View')).toBe('View');
});
