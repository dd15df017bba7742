import { join } from 'node:path';
import { startPostgres } from '../../app/hub/testing/postgres.ts';
import { readSheet } from '../../app/library/sheet/read-sheet.ts';
import { checkScreen } from '../app/accessible.ts';
import { putFlow, soon } from '../app/app.ts';
import { expect, test as base } from '../app/fixture.ts';
import { brief, ORDER_FLOW, ordersOf, writeOrders } from '../batch/orders.ts';
import { launchForm } from '../support/form.ts';
import { startReprise } from '../support/reprise.ts';
import { until } from '../support/until.ts';
import { hubCommand, makeToken, startHub } from './team.ts';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  hub: async ({}, use) => {
    const postgres = await startPostgres();
    const { url } = await postgres.createDatabase();
    const [hub, author, desktop] = await Promise.all([
      startHub(url),
      makeToken(url, 'Finance', 'author'),
      makeToken(url, 'Desk 1', 'desktop'),
    ]);
    await use({ url: hub.url, tokens: { author, desktop } });
    await hub.stop();
    await postgres.stop();
  },
});

test('a batch goes to the team, a killed desktop reports its row as uncertain, and a person decides', async ({
  desktop,
  open,
  hub,
}, info) => {
  const orders = ordersOf(2);
  const { data } = writeOrders(desktop.folder, orders);
  await putFlow(desktop.home, 'Post orders', ORDER_FLOW);
  const [form, app] = await Promise.all([launchForm(desktop, 'tk', { delay: 2500 }), open()]);
  const { page, button, dialog } = app;
  const check = (name: string) => checkScreen(page, info, name);
  async function joinAs(role: string) {
    await dialog.getByLabel('Address').fill(hub.url);
    await dialog.getByLabel('Token').fill(hub.tokens[role]);
    await button('Join').click();
    await dialog.waitFor({ state: 'hidden' });
  }
  async function menu(of: string, item: string) {
    await button(`More for ${of}`).click();
    await page.getByRole('menuitem', { name: item }).click();
  }
  const agent = startReprise(['agent', '--hub', hub.url], { desktop, env: { REPRISE_HUB_TOKEN: hub.tokens.desktop } });

  await button('Team').click();
  await button('Join a hub…').click();
  await joinAs('author');
  await button('New batch…').click();
  await app.chooseFile(data);
  await button('Choose a file…').click();
  await button('Give to the team…').click();
  await button('Give 2 rows').click();
  await soon(page.getByRole('list', { name: 'Desktops' })).toContainText('Desk 1');
  await check('author');

  await until('the first press', () => form.events('clicked').some(({ control }) => control === 'submit'));
  agent.child.kill('SIGKILL');
  await agent.ended;
  // The app takes that desktop's place, with what it left on the disk.
  await menu('this hub', 'Use another token…');
  await joinAs('desktop');
  const command = hubCommand(hub.url, hub.tokens.author, desktop.folder);
  const [{ batch }] = (await command('status')).json.batches;
  await until('the other row', () => form.saved().length === 2);
  await page.getByText('The team has no rows to do').waitFor();
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.fromId(1).show());
  await check('this-desktop');
  expect((await command('status', batch)).json).toMatchObject({
    status: 'uncertain',
    rows: [
      { row: 1, status: 'uncertain' },
      { row: 2, status: 'passed', outputs: { order_number: form.events('saved')[1].number } },
    ],
  });

  await menu('this hub', 'Use another token…');
  await joinAs('author');
  await button('Decide the uncertain rows').click();
  await button('Open the run').click();
  await page.getByText('Press the').first().waitFor();
  await check('run');
  await button('Needs attention 1').click();
  await button('Decide…').click();
  await soon(dialog).toContainText(orders[0].customer);
  await soon
    .poll(() => dialog.getByRole('img', { name: /last seen/ }).evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0);
  await check('decide');
  await button('It went through').click();
  await page.getByText('Nothing waits for you').waitFor();

  const results = join(desktop.folder, 'results.xlsx');
  await app.chooseFile(results);
  await button('Team').click();
  await menu('orders.csv', 'Save the results as…');
  await page.getByText('Saved "results.xlsx".', { exact: true }).waitFor();
  expect((await readSheet(results)).rows.map(({ cells }) => cells.slice(2, 5))).toEqual([
    ['000001', 'passed', 'Finance confirmed that it went through.'],
    ['000002', 'passed', ''],
  ]);
  expect(form.saved().map(brief)).toEqual(orders);
});
