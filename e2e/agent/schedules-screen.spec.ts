import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkScreen } from '../app/accessible.ts';
import { putFlow, soon } from '../app/app.ts';
import { expect, test } from '../app/fixture.ts';
import { brief, ORDER_FLOW, ordersOf } from '../batch/orders.ts';
import { launchForm } from '../support/form.ts';
import { reprise } from '../support/reprise.ts';
import { until } from '../support/until.ts';
import { csvOf, inboxOn } from './inbox.ts';

test('a schedule is made in words, runs from the tray after a countdown, and leaves a bad row for attention', async ({
  desktop,
  open,
}, info) => {
  const { folder, drop, namesIn } = inboxOn(desktop);
  const orders = ordersOf(2, [2]);
  drop('March.csv', csvOf(orders));
  await putFlow(desktop.home, 'Post orders', ORDER_FLOW);
  const [form, app] = await Promise.all([launchForm(desktop, 'tk'), open()]);
  const { page, button, dialog, electron } = app;
  const isShown = () => electron.evaluate(({ BrowserWindow }) => BrowserWindow.fromId(1).isVisible());
  const check = (name: string) => checkScreen(page, info, name);

  await button('Schedules').click();
  await button('Add a schedule').click();
  await soon(dialog.getByRole('status').first()).toHaveText(/^Every weekday at 07:30(.*7:30){3}/s);
  await dialog.getByLabel('When').selectOption('When a spreadsheet arrives in a folder');
  await app.chooseFile(folder);
  await button('Choose…').click();
  await soon(dialog.getByLabel('Folder', { exact: true })).toHaveValue(folder);
  await check('form');
  await button('Add the schedule').click();
  await page.getByLabel('Start Reprise when I sign in').click();
  await until('the entry for sign-in', () =>
    existsSync(join(desktop.env.XDG_CONFIG_HOME, 'autostart', 'reprise.desktop')),
  );

  expect((await reprise(['agent'], { desktop })).stderr).toContain('already running schedules');

  await electron.evaluate(({ BrowserWindow }) => BrowserWindow.fromId(1).close());
  let moves = 0;
  await until('the countdown, while a person is working', async () => {
    await desktop.run('xdotool', ['mousemove', String(10 + (moves++ % 2)), '10']);
    return electron.windows().length > 1;
  });
  const bar = await app.bar();
  await button('Not now', bar).waitFor();
  expect(form.saved()).toEqual([]);
  await until('the file to be filed', () => namesIn('needs attention').includes('March.csv'), 180_000);
  expect([form.saved().map(brief), await isShown()]).toEqual([[orders[0]], false]);

  await electron.evaluate(({ BrowserWindow }) => BrowserWindow.fromId(1).show());
  await soon(page.getByRole('list', { name: 'History' })).toContainText('1 row posted, 1 halted.');
  await check('history');
  await button('Needs attention 1').click();
  await soon(page.getByRole('listitem')).toContainText(
    /March\.csv could not be finished.*customer Nobody does not exist/,
  );
  await check('attention');
  await button('Move to done').click();
  await page.getByText('Nothing waits for you').waitFor();
  expect(namesIn('done')).toEqual(['March.csv', 'March.results.csv']);
  await button('Schedules').click();
  await button('Open the run').click();
  await page.getByText('customer Nobody does not exist').first().waitFor();
});
