import { readFlow } from '../../app/flow/read.ts';
import { checkScreen } from './accessible.ts';
import { putFlow } from './app.ts';
import { expect, test } from './fixture.ts';
import { openTile } from './moves.ts';

const INVOICE = `name: Invoice
window: Ledger
params:
  - { name: text_3, default: Net 30 }
steps:
  - Type Acme into the "Customer" field
  - Press Tab
  - Type \${text_3}
  - do: Click "Lines"
    opens: Invoice lines
    commit: false
  - Type Bolts into the "Item" field
  - do: Press the "Post" button
    expect: page shows Posted
`;

const SIGN_IN = `name: Sign in
window: Ledger
params: [{ name: user }]
steps:
  - Type \${user} into the "User" field
`;

test('a flow reads like a procedure, and all its parts are made without YAML', async ({ desktop, open }, info) => {
  await putFlow(desktop.home, 'Invoice', INVOICE);
  await putFlow(desktop.home, 'Sign in', SIGN_IN);
  const app = await open();
  const { page, button, dialog, cards } = app;
  const flow = () => expect.poll(async () => readFlow(await app.flowText('Invoice')).flow);
  const choose = (name: string) => page.getByRole('menuitem', { name }).click();
  const add = (name: string) =>
    button('Add a step')
      .click()
      .then(() => choose(name));
  async function change(card: string, name: string) {
    await cards.filter({ hasText: card }).click();
    await page.getByRole('button', { name: /^More for step/ }).click();
    await choose(name);
  }
  async function submit(label: string, screen: string, fields: Record<string, string> = {}, where?: string) {
    for (const [name, text] of Object.entries(fields)) await dialog.getByLabel(name, { exact: true }).fill(text);
    if (where) await dialog.getByLabel('Where').selectOption(where);
    await checkScreen(page, info, screen);
    await button(label, dialog).click();
    await dialog.waitFor({ state: 'hidden' });
  }
  await openTile(app, 'Invoice');

  await expect(cards).toContainText([/^1.*then Tab$/, /^2Type Net 30$/, /^3Click/, /^4Type/, /^5.*Commit/]);
  await expect(page.locator('.step-heading')).toHaveText(['Ledger', 'Invoice linesdialog']);

  await add('Run another flow');
  await submit('Add', 'call', { User: 'clerk' }, 'Once, at the start');
  await add('Choose it from a list');
  await dialog.getByRole('radio', { name: 'Keyboard' }).click();
  await dialog.getByLabel('What it does').selectOption('Press a key');
  await submit('Add', 'catalogue', { 'The key': 'Escape' }, 'To get back to the starting screen');
  await add('A wait');
  await submit('Add', 'wait', { 'The text': 'Ready', 'At most this many seconds': '45' }, 'At the start of the task');
  await add('Open the program first');
  await submit('Save', 'program', { 'The program, and any file to open with it': 'ledger --books' });
  await flow().toMatchObject({
    surface: { title: 'Ledger', command: 'ledger --books', reuse: true },
    setup: [{ action: { kind: 'run-flow', flow: 'Sign in', inputs: { user: 'clerk' } } }],
    steps: { 0: { check: { condition: { text: 'Ready' }, timeoutMs: 45_000 } } },
    reset: [{ intent: 'Press Escape' }],
  });

  await change('Bolts', 'Repeat it for each');
  await submit('Apply', 'loop', { 'The values, one on each line': 'Bolts\nNuts' });
  await cards.filter({ hasText: '"Item"' }).click();
  await button('Use another value').click();
  await choose('Each value of the list');
  await change('Acme', 'Do it in another program');
  await submit('Apply', 'other-program', { 'Window title': 'Contacts' });
  await flow().toMatchObject({
    surfaces: { contacts: { title: 'Contacts' } },
    steps: {
      1: { kind: 'in', steps: [{ action: { text: 'Acme' } }, { intent: 'Press Tab' }] },
      4: { values: ['Bolts', 'Nuts'], steps: [{ action: { text: '${each}' } }] },
    },
  });
  await change('Ready', 'Move it to another part');
  await submit('Apply', 'move');

  await page.getByRole('tab', { name: 'Details' }).click();
  await button('Add a parameter…').click();
  await submit('Add', 'parameter', { Name: 'Order number' });
  await button('Add a popup…').click();
  await submit('Add', 'popup', { 'The text': 'Tip of the day', 'Press the button': 'Close' });
  await button('Hide a field…').click();
  await submit('Add', 'hidden-field', { 'Its label': 'IBAN' });
  await flow().toMatchObject({
    params: [{ name: 'text_3' }, { name: 'order_number' }],
    setup: { length: 2 },
    handlers: [{ trigger: { text: 'Tip of the day' } }],
    redact: [{ label: 'IBAN' }],
  });
  await checkScreen(page, info, 'built');
});
