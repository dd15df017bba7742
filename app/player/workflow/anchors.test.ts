import { expect, test } from 'vitest';
import { RepriseError } from '../../desktop/errors.ts';
import { grid, node } from '../../locate/selectors/testing/trees.ts';
import { fakeDesk, step, windowOf } from './testing/fake-desk.ts';

const anchors = {
  till: { type: 'Root', selector: '[name^=Till]' },
  session: { type: 'Session', selector: '[name^=Till]' },
  form: { type: 'Stable', parent: 'till', selector: '>> group[name=Refund]' },
};
const workflow = (...steps) => ({ anchors, phases: [{ name: 'a', mount: Object.keys(anchors), steps }] });
const invoke = (name, scope = 'form') => step({ type: 'Invoke', scope, selector: `>> button[name=${name}]` });
const newForm = (id = '') =>
  node('group', 'Refund', [
    node('button', 'Next'),
    node('button', 'Post', [], { id }),
    node('edit', 'PIN', [], { password: true }),
  ]);

function till() {
  const side = node('pane', '', [newForm()]);
  return Object.assign(
    fakeDesk([windowOf('w1', 'Till')], { w1: node('window', 'Till', [side, ...grid(40).children]) }),
    { side },
  );
}

test('a rebuilt form is found again from its nearest live ancestor', async () => {
  const desk = till();
  desk.onCommand = () => (desk.side.children = [newForm('rebuilt')]);
  expect((await desk.run(workflow(invoke('Next'), invoke('Post')))).status).toBe('passed');
  expect(desk.commands).toEqual(['invoke Next', 'invoke rebuilt']);
  expect(desk.nodesRead).toBeLessThan(1.5 * 207);
});

test('while changes are announced, a step reads only what it rests on', async () => {
  const desk = Object.assign(till(), { announces: true });
  await desk.run(workflow(...Array(20).fill(invoke('Next', 'till'))));
  expect(desk.commands).toHaveLength(20);
  expect(desk.nodesRead).toBeLessThan(1.5 * 207);
});

test.each([true, false])('a twin that comes later blocks the action (announced: %s)', async (announces) => {
  const desk = Object.assign(till(), { announces });
  desk.onCommand = () => {
    desk.side.children.push(node('button', 'Post'));
    desk.changed.push({ handle: desk.side.handle, below: true });
  };
  expect(await desk.run(workflow(invoke('Post', 'till'), invoke('Post', 'till')))).toMatchObject({
    status: 'blocked',
    cause: 'ambiguous',
  });
  expect(desk.commands).toHaveLength(1);
});

test('a cached element that has been given another name is not acted on', async () => {
  const desk = Object.assign(till(), { announces: true });
  desk.onCommand = (pressed) => (pressed.name = 'Delete');
  const { cause, events } = await desk.run(workflow(invoke('Next'), invoke('Next')));
  expect([cause, desk.commands]).toEqual(['missing', ['invoke Next']]);
  expect(JSON.stringify(events.find(({ type }) => type === 'tree'))).toContain('Delete');
});

test('a root stays with its window through a new title and a look-alike, and never moves to one', async () => {
  const desk = till();
  const open = (...windows) =>
    Object.assign(desk, { windows, trees: { ...desk.trees, w2: node('window', 'Till', [newForm('other')]) } });
  desk.onCommand = () => open(windowOf('w1', 'Busy'), windowOf('w2', 'Till'));
  await desk.run(workflow(invoke('Next'), invoke('Post')));
  expect(desk.commands).toEqual(['invoke Next', 'invoke Post']);

  for (const [scope, last] of [
    ['till', 'invoke Next'],
    ['session', 'invoke other'],
  ]) {
    open(windowOf('w1', 'Till'));
    desk.onCommand = () => open(windowOf('w2', 'Till'));
    const { reason } = await desk.run(workflow(invoke('Next', scope), invoke('Post', scope)));
    expect([desk.commands.at(-1), reason]).toEqual([
      last,
      scope === 'till' ? 'The window "Till" was closed.' : undefined,
    ]);
  }
});

test('two windows that fit a root are not guessed between', async () => {
  const desk = fakeDesk([windowOf('w1', 'Till 1'), windowOf('w2', 'Till 2')]);
  expect(await desk.run(workflow(invoke('Next')))).toMatchObject({ status: 'blocked', cause: 'ambiguous' });
});

test('nothing is sent behind a dialog', async () => {
  const desk = till();
  desk.windows.unshift(windowOf('d', 'Warning', { kind: 'dialog', ownerId: 'w1' }));
  expect([(await desk.run(workflow(invoke('Post')))).cause, desk.commands]).toEqual(['dialog', []]);
});

test('a program that hangs is not taken to lack an element', async () => {
  const desk = till();
  desk.onCommand = () => (desk.hung = true);
  const gone = { type: 'Not', condition: { type: 'ElementFound', scope: 'form', selector: '*' } };
  expect(await desk.run(workflow({ ...invoke('Next'), expect: gone }))).toMatchObject({
    cause: 'frozen',
    reason: '"Till" is not responding.',
  });
});

test('a command that blocks until its dialog closes has worked, and one that only blocks has not', async () => {
  async function invokeThat(opens) {
    const desk = till();
    desk.onCommand = () => {
      desk.windows.unshift(...opens);
      throw new RepriseError('SYSTEM', 'The program failed to invoke (UI Automation error 0x80131505).');
    };
    const { status, cause } = await desk.run(workflow(invoke('Next')));
    return [cause ?? status, desk.commands];
  }
  expect(await invokeThat([windowOf('d', 'Choose', { kind: 'dialog', ownerId: 'w1' })])).toEqual([
    'passed',
    ['invoke Next'],
  ]);
  expect(await invokeThat([])).toEqual(['frozen', ['invoke Next']]);
});

test('a button whose command would block is clicked', async () => {
  const box = { x: 20, y: 40, width: 60, height: 20 };
  const form = node('group', 'Refund', [node('button', 'Next', [], { box, invokeBlocks: true })]);
  const desk = fakeDesk([windowOf('w1', 'Till')], { w1: node('window', 'Till', [form], { box: windowOf().box }) });
  let pointer;
  const clicks = [];
  Object.assign(desk.engine.desktop.input, {
    move: async (to) => void (pointer = to),
    pointer: async () => pointer,
    button: async (_, down) => void (down && clicks.push(pointer)),
  });
  expect((await desk.run(workflow(invoke('Next')))).status).toBe('passed');
  expect([clicks, desk.commands]).toEqual([[{ x: 50, y: 50 }], []]);
});

test('a run keeps the machine awake until it ends', async () => {
  const desk = till();
  desk.engine.keepAwake = async (isOn) => void desk.commands.push(isOn);
  await desk.run(workflow(invoke('Next')));
  expect(desk.commands).toEqual([true, 'invoke Next', false]);
});

test('what is set in a password field is a secret', async () => {
  const set = step({ type: 'SetValue', scope: 'form', selector: '> edit', value: '{param.code}' });
  const result = await till().run({ ...workflow(set), params: [{ name: 'code' }] }, { values: { code: 'k7Qz4826' } });
  expect(result.status).toBe('passed');
  expect(JSON.stringify(result, (key, value) => (key === 'data' ? undefined : value))).not.toContain('k7Qz4826');
});

test('an action snapshot logs what changed', async () => {
  const desk = till();
  desk.onCommand = (pressed) => (pressed.enabled = false);
  const { events } = await desk.run({ ...workflow(invoke('Next')), defaults: { action_snapshot: true } });
  expect(events.map(({ message }) => message)).toContain(
    'The tree changed:\n- button "Next"\n+ button "Next" disabled',
  );
});
