import { launchForm } from '../support/form.ts';
import { checkScreen } from './accessible.ts';
import { putFlow } from './app.ts';
import { expect, test } from './fixture.ts';
import { beginRun, openTile, runEnds, tab } from './moves.ts';

const ORDER = `name: Order
window: Sales Desk
defaults: { timeout: 2s }
params:
  - { name: customer, default: Demo Ltd }
steps:
  - Type \${customer} into the "Customer" field
  - do: Type 5 into the "Quantity" field
    timeout: 30s
  - do: Press the "Submit" button
    expect: page shows Order saved within 30s
`;

test('a lost window is replaced, and the run is then found, counted and run again', async ({ desktop, open }, info) => {
  const form = await launchForm(desktop, 'tk');
  await putFlow(desktop.home, 'Order', ORDER);
  const app = await open();
  const { page, click, fill, button, dialog } = app;
  const runs = page.getByRole('list', { name: 'Runs' }).getByRole('button');

  await test.step('the open windows are offered', async () => {
    await openTile(app, 'Order');
    await click(button('Run'));
    await fill(dialog.getByLabel('Customer'), 'Fjord AS');
    await beginRun(app, () => click(button('Run', dialog)));
    await runEnds(app, 'Blocked at step 1');
    const offer = page.locator('.tile', { hasText: 'Order Desk' });
    await expect(offer).toContainText('Use this one');
    await checkScreen(page, info, 'other-window');
    await putFlow(desktop.home, 'Order', ORDER.replace('2s }', '30s }'));
    await openTile(app, 'Order Desk');
    await click(button('Save and continue', dialog));
    await beginRun(app, () => click(button('Continue', dialog)));
    await runEnds(app, 'Passed');
    expect(form.saved()).toMatchObject([{ customer: 'Fjord AS', quantity: '5' }]);
    expect(await app.flowText('Order')).toContain('window: Order Desk');
  });

  await test.step("the flow's page says how it is doing", async () => {
    await tab(app, 'Runs');
    await expect(page.getByRole('tabpanel')).toContainText('1 of 2');
    await expect(page.getByRole('list', { name: 'Steps that need attention' })).toContainText('1 halt');
    await checkScreen(page, info, 'health');
  });

  await test.step('a run is found by a value, a status and a day', async () => {
    await click(button('Runs', page.getByRole('navigation')));
    await page.getByRole('searchbox').fill('kestrel');
    await expect(page.getByText('No run matches')).toBeVisible();
    await page.getByRole('searchbox').fill('fjord');
    await page.getByLabel('Status').selectOption('Passed');
    await expect(runs).toHaveText([/Passed.*Fjord AS/]);
    await page.getByLabel('To', { exact: true }).fill('2001-01-01');
    await expect(page.getByText('No run matches')).toBeVisible();
    await page.getByLabel('To', { exact: true }).fill('');
  });

  await test.step('Run again has the last values, and says that they were posted', async () => {
    await click(runs);
    await click(button('Run again'));
    await expect(dialog.getByLabel('Customer')).toHaveValue('Fjord AS');
    await expect(dialog).toContainText('posts them twice');
    await checkScreen(page, info, 'run-again');
    await click(button('Use the usual values'));
    await expect(dialog.getByLabel('Customer')).toHaveValue('Demo Ltd');
  });
});
