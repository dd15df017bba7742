import AxeBuilder from '@axe-core/playwright';
import { writeFile } from 'node:fs/promises';
import { launchApp, putFlow, soon } from '../app/app.ts';
import type { App } from '../app/app.ts';
import { launchForm } from '../support/form.ts';
import { expect, test } from '../support/test.ts';
import { until } from '../support/until.ts';
import { brief, ORDER_FLOW, ordersOf, writeOrders } from './orders.ts';

async function openBatch({ page, button }: App) {
  await page
    .getByRole('button', { name: /^Post orders/ })
    .first()
    .click();
  await button('Other ways to run').click();
  await page.getByRole('menuitem', { name: 'Run for a spreadsheet' }).click();
}

test('a batch is run in the app, killed and resumed, and a person settles the row in doubt', async ({
  desktop,
}, info) => {
  const form = await launchForm(desktop, 'tk', { delay: 1500 });
  const orders = ordersOf(3, [2]);
  const { data } = writeOrders(desktop.folder, orders);
  await putFlow(desktop.home, 'Post orders', ORDER_FLOW.replaceAll('reference', 'po_number'));

  const first = await launchApp(desktop);
  await openBatch(first);
  await soon(first.button('Choose a file…')).toBeVisible();
  await first.drop(data);
  await soon(first.page.getByRole('row', { name: /Müller GmbH 2 000001/ })).toBeVisible();
  await soon(first.page.getByText('No column clearly has this.')).toBeVisible();
  await soon(first.page.getByLabel('Encoding')).toContainText('Found by itself: UTF-8');
  await first.page.getByLabel('Po number', { exact: true }).selectOption('Reference');
  await soon(first.page.getByRole('columnheader', { name: 'Reference', exact: true })).toBeVisible();
  await first.page.screenshot({ path: info.outputPath('preview.png') });
  await first.button('Run 3 rows').click();
  await first.button('Start').click();
  await until('the first order to be sent', () => form.events('delay').length > 0, 120_000);
  await first.kill();
  await until('the first order to be saved', () => form.saved().length === 1);

  const app = await launchApp(desktop);
  const { page, button } = app;
  await openBatch(app);
  await button('Go on with 2 rows').click();
  await button('Start').click();
  const bar = await app.bar();
  await button('Pause', bar).click();
  await soon(button('Resume', bar)).toBeVisible();
  expect(form.saved()).toHaveLength(1);
  await button('Resume', bar).click();
  await until('the last order to be saved', () => form.saved().length === 2, 120_000);
  await soon(page.getByRole('row', { name: /Failed.*customer Nobody does not exist/ })).toBeVisible();
  await soon(button('Decide…')).toBeVisible();
  await page.screenshot({ path: info.outputPath('resumed.png') });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);

  await button('Decide…').click();
  await soon
    .poll(() => app.dialog.getByRole('img').evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
  await page.screenshot({ path: info.outputPath('decide.png') });
  await button('It went through').click();
  await soon(page.getByText('2 of 3 rows passed')).toBeVisible();
  expect(form.saved().map(brief)).toEqual([orders[0], orders[2]]);

  await button('Failed 1').click();
  await soon(page.getByRole('rowheader')).toHaveText(['2']);
  await button('See the run of row 2').click();
  await soon(page.getByText('customer Nobody does not exist').first()).toBeVisible();
  await button('Show the rows').click();
  await soon(button('Try the others again')).toBeVisible();

  const copy = `${desktop.folder}/April.csv`;
  await writeFile(copy, `Customer,Quantity,PO number\nMüller GmbH,2,1\nNew Ltd,5,9`);
  await app.drop(copy);
  await soon(page.getByText('1 of 2 rows already posted by this flow')).toBeVisible();
  await soon(page.getByRole('row', { name: /Already posted on .* from orders\.csv/ })).toBeVisible();
  await page.screenshot({ path: info.outputPath('posted-before.png') });
  await button('Post only the others').click();
  await soon(app.dialog.getByText('Run 1 row')).toBeVisible();
  expect(app.faults).toEqual([]);
  await app.close();
});
