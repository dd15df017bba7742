import { expect, test } from 'vitest';
import { isCommit } from '../../flow/commits/commits.ts';
import { readFlow } from '../../flow/read.ts';
import { loadFlowText } from '../../library/flows/flow-file.ts';
import { listedElements } from '../elements.ts';
import { fakeEngine, invoiceForm } from '../testing/scenes.ts';
import { repairing } from '../testing/scripted-server.ts';
import { Repairer } from './propose.ts';
import { isSuccessor } from './successor.ts';

async function repairerFor(sentence, buttons?) {
  const text = `name: Pay\nwindow: Invoices\nsteps:\n  - do: ${sentence}\n    expect: page shows Done\n  - Type 5 into the "Amount" field\n`;
  const loaded = loadFlowText(text, 'pay.flow.yaml');
  const [step] = loaded.flow.steps;
  const actual = await invoiceForm(buttons);
  return Repairer.of(
    fakeEngine,
    { loaded, step, commits: isCommit(loaded.flow, step), cause: 'missing', reason: '', actual, values: {} },
    true,
  );
}

async function byModel(sentence, choose) {
  const repairer = await repairerFor(sentence);
  const numberOf = (words) =>
    listedElements(repairer.pack.actual).findLastIndex(({ label }) => label?.text === words) + 1;
  return repairer.byModel({ ask: async () => repairing(choose(numberOf)).answer });
}

test.each([
  ['Supplier', 'Vendor name', true, 'Acme'],
  ['Quantity', 'Qty.', true],
  ['E-mail', 'Email', true],
  ['Reference', 'Your ref. no.', true, 'PO-1'],
  ['Customer', 'Customer number', false, 'Acme'],
  ['Amount', 'Tax amount', false],
  ['Date', 'Order date', false],
  ['Address 1', 'Address 2', false],
  ['Meier', 'Meyer', false],
])('the field "%s" as "%s": %s', (old, now, expected, value) => {
  expect(isSuccessor(old, now, { isField: true, subject: 'Order Desk', value })).toBe(expected);
});

test.each([
  ['Submit', 'Send order', true],
  ['Save', 'Save changes', true],
  ['Save', 'Save as draft', false],
  ['Save', 'Post', false],
  ['Submit', 'Cancel order', false],
  ['Order', 'Desk', false],
])('the button "%s" as "%s": %s', (old, now, expected) => {
  expect(isSuccessor(old, now, { isField: false, subject: 'Order Desk' })).toBe(expected);
});

test('a renamed commit stays a commit, with its check', async () => {
  const { text } = await (await repairerFor('Press the "Submit" button')).byRule();
  expect(readFlow(text).flow.steps[0]).toMatchObject({
    intent: 'Press the "Send" button',
    commit: true,
    expect: { condition: { text: 'Done' } },
  });
});

test('two successors are none', async () => {
  expect(await (await repairerFor('Press the "Submit" button', ['Send', 'Send now'])).byRule()).toBeUndefined();
});

test('a renamed link stays in its row', async () => {
  const { drafts } = await (await repairerFor('Click "Open" in the row containing "INV-2047"')).byRule();
  expect(drafts[0].sentence).toBe('Click "View" in the row containing "INV-2047"');
});

test('a model may uncover the target first', async () => {
  const { text, path } = await byModel('Type x into the "Tax" field', (of) => ({ clickFirst: [of('More')] }));
  const [first, second] = readFlow(text).flow.steps;
  expect([first.action.target.label, second.path, second.intent]).toEqual([
    'More',
    path,
    'Type x into the "Tax" field',
  ]);
});

test.each([
  ['Click "Open" in the row containing "INV-2046"', (of) => ({ element: of('View') }), 'wrong record'],
  ['Click "Open" in the row containing "INV-2041"', (of) => ({ element: of('View') }), 'wrong record'],
  ['Click "INV-2046"', (of) => ({ element: of('INV-2047') }), 'wrong record'],
  ['Click "Adam"', (of) => ({ element: of('Adams') }), 'wrong record'],
  ['Press the "Submit" button', (of) => ({ element: of('Delete') }), 'does not do what'],
  ['Press the "Submit" button', () => ({ point: { x: 9, y: 9 } }), 'no commit'],
  ['Press the "Preview" button', (of) => ({ element: of('Send') }), 'changes the business system'],
  ['Press the "Preview" button', (of) => ({ clickFirst: [of('Send')] }), 'only a click that uncovers'],
  ['Type ${TOKEN} into the "PIN" field', (of) => ({ element: of('Remarks') }), 'secret'],
  ['Type 1 into the "Tax" field', (of) => ({ element: of('Amount') }), 'Another step'],
  ['Type 1 into the "Tax" field', () => ({}), 'No repair was found'],
])('a wrong plan for %s is refused', async (sentence, choose, words) => {
  await expect(byModel(sentence, choose)).rejects.toThrow(words);
});
