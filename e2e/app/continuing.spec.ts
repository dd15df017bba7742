import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { launchForm } from '../support/form.ts';
import { putFlow, soon } from './app.ts';
import type { App } from './app.ts';
import { expect, test } from './fixture.ts';
import { beginRun, mark, menuItem, openTile, runEnds } from './moves.ts';

/** Order Desk has no "Pieces" field. */
const flowWith = (param = '', step = '') => `name: Order
window: Order Desk
defaults: { timeout: 30s }
params:
  - { name: customer, default: Demo Ltd }
  - { name: quantity, default: '1' }
  - { name: reference, default: DEMO-1 }
  ${param}
steps:
  - Type \${customer} into the "Customer" field
  - do: Type \${quantity} into the "Pieces" field
    timeout: 3s
  - Type \${reference} into the "Reference" field
  ${step}
  - do: Press the "Submit" button
    expect: page shows Order saved
`;

async function fixQuantity({ page, click, button }: App) {
  await click(button('Fix this step'));
  const [label, customer] = [mark(page, 'Reads "Quantity'), mark(page, 'Reads "Fjord')];
  const [row, column] = [await label.boundingBox(), await customer.boundingBox()];
  await page.mouse.click(column.x + column.width / 2, row.y + row.height / 2);
  await soon(page.getByRole('region', { name: 'Fix this step' })).toContainText('Tested on this picture');
  await click(button('Save and continue'));
}

test('after a restart, a fixed run goes on with its own values and asks for its secret again', async ({
  desktop,
  open,
}) => {
  const form = await launchForm(desktop, 'tk');
  await putFlow(desktop.home, 'Order', flowWith('- { name: pin, secret: true }', '- Type ${pin} into the "PIN" field'));
  const first = await open();
  await openTile(first, 'Order');
  await first.click(first.button('Run'));
  for (const [label, value] of Object.entries({
    Customer: 'Fjord AS',
    Quantity: '17',
    Reference: 'PO-88',
    Pin: '7351',
  }))
    await first.dialog.getByLabel(label, { exact: true }).fill(value);
  await beginRun(first, () => first.click(first.button('Run', first.dialog)));
  await runEnds(first, 'Blocked at step 2');
  await first.close();

  const app = await open();
  const { page, click, button, dialog } = app;
  await click(button('Runs', page.getByRole('navigation')));
  await click(page.getByRole('list', { name: 'Runs' }).getByRole('button'));
  await fixQuantity(app);
  await click(button('Continue', dialog));
  await soon(dialog).toContainText('Type "Pin" first.');
  await dialog.getByLabel('Pin', { exact: true }).fill('7351');
  await beginRun(app, () => click(button('Continue', dialog)));
  await runEnds(app, 'Passed');
  expect(form.saved()).toMatchObject([{ customer: 'Fjord AS', quantity: '17', reference: 'PO-88' }]);
});

test('a row of a batch is fixed and continued, and its batch knows of it', async ({ desktop, open }) => {
  const form = await launchForm(desktop, 'tk');
  const data = join(desktop.folder, 'orders.csv');
  await writeFile(data, 'customer,quantity,reference\nFjord AS,17,PO-88\nKestrel Ltd,4,PO-89\n');
  await putFlow(desktop.home, 'Order', flowWith());
  const app = await open();
  const { page, click, button, dialog } = app;
  await openTile(app, 'Order');
  await click(button('Other ways to run'));
  await menuItem(app, 'Run for a spreadsheet');
  await soon(button('Choose a file…')).toBeVisible();
  await app.drop(data);
  await click(button('Run 2 rows'));
  await beginRun(app, () => click(button('Start')));
  await soon(page.getByText('not on its starting screen')).toBeVisible();

  await click(button('See the run of row 1'));
  await fixQuantity(app);
  await soon(dialog).toContainText('Continue row 1 of "Order"');
  await beginRun(app, () => click(button('Continue', dialog)));
  await soon(page.getByText('Row 1 passed.')).toBeVisible();
  await soon(button('Go on with 1 row')).toBeVisible();
  expect(form.saved()).toMatchObject([{ customer: 'Fjord AS', quantity: '17', reference: 'PO-88' }]);
  expect(await readFile(join(desktop.folder, 'orders.results.csv'), 'utf8')).toMatch(/PO-88,passed[^]*PO-89,pending/);

  await click(button('Flows', page.getByRole('navigation')));
  await expect(page.locator('.tile')).toContainText('orders.csv: 1 row passed, not finished');
  await click(button('Runs', page.getByRole('navigation')));
  await click(page.getByRole('button', { name: /orders\.csv/ }));
  await expect(page.getByRole('list', { name: 'Runs' })).toContainText(/Passed *Row 1.*PO-88/);
});
