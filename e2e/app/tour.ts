import type { Page } from '@playwright/test';
import { join } from 'node:path';
import type { TestDesktop } from '../support/desktop.ts';
import { launchForm } from '../support/form.ts';
import type { Toolkit } from '../support/form.ts';
import { BLANK_ORDER, demonstrate, TASK } from '../support/task.ts';
import { soon } from './app.ts';
import type { App } from './app.ts';
import { beginRecording, beginRun, mark, menuItem, openTile, runEnds, tab } from './moves.ts';

export type Visit = (name: string, page: Page, theme: 'light' | 'dark') => Promise<void>;

const SHORT_TASK = {
  ...BLANK_ORDER,
  customer: TASK.customer,
  quantity: TASK.quantity,
  contract: TASK.contract,
  urgent: true,
};

/** Goes through the screens, and stops at each in both themes. The window fits a 1280×720 display, unless it is given a size. */
export async function tour(desktop: TestDesktop, app: App, toolkit: Toolkit, visit: Visit, size = [1280, 690]) {
  const { page, click, fill, button, dialog, cards, press } = app;

  async function stop(name: string, shown = page) {
    await desktop.run('xdotool', ['mousemove', '0', '0']);
    for (const theme of ['dark', 'light'] as const) {
      await shown.evaluate((chosen) => (document.documentElement.dataset.theme = chosen), theme);
      await visit(name, shown, theme);
    }
  }

  async function leaveDialog(name: string) {
    await dialog.waitFor();
    await stop(name);
    await press('Escape');
    await dialog.waitFor({ state: 'hidden' });
  }

  await app.electron.evaluate(
    ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setSize(width, height),
    size,
  );
  await button('Practise on Order Desk').waitFor();
  await stop('welcome');

  const form = await launchForm(desktop, toolkit, { x: 60, y: 60, rows: 8 });
  await click(button('Record a flow'));
  await page.locator('.tile img').waitFor();
  await stop('pick');
  await openTile(app, 'Order Desk');
  await fill(page.getByLabel('Name of the flow'), 'Post an order');
  await stop('live');
  await click(mark(page, 'The "Reference" field'));
  await fill(page.getByLabel('Text to type'), TASK.reference);
  await stop('ready-steps');
  await click(button('Pick something else'));

  const bar = await beginRecording(app);
  await demonstrate(form, 'clerk', SHORT_TASK);
  await soon(bar.getByRole('listitem').last()).toContainText('Submit');
  await stop('bar', bar);
  await click(button('Stop', bar));
  await click(button('Run'));
  await dialog.waitFor();
  await stop('run-form');
  await beginRun(app, () => click(button('Run', dialog)));
  await runEnds(app, 'Passed');
  await soon(cards.getByRole('img', { name: 'Passed' })).toHaveCount(await cards.count());
  await click(cards.last());
  await stop('timeline');

  await click(button('Repeat it until…'));
  await leaveDialog('condition');
  await click(button('Add a step'));
  await menuItem(app, 'Write it as a sentence');
  await leaveDialog('sentence');
  await click(button('Export'));
  await page.locator('.review-picture').first().waitFor();
  await leaveDialog('export');
  await tab(app, 'Details');
  await fill(page.getByLabel('What it is for'), 'Enters one order against its price agreement');
  await stop('details');
  await tab(app, 'YAML');
  await stop('yaml');
  await tab(app, 'Versions');
  await click(page.locator('summary').last());
  await page.locator('ins').first().waitFor();
  await stop('versions');
  await tab(app, 'Live');
  await page.locator('.mark-chosen').waitFor();
  await stop('flow-live');
  await tab(app, 'Step');

  await form.close();
  const changed = await launchForm(desktop, toolkit, {
    x: 60,
    y: 60,
    rows: 8,
    traps: ['row-absent'],
    accent: '#1f7a5c',
  });
  await click(button('Run'));
  await beginRun(app, () => click(button('Run', dialog)));
  await runEnds(app, 'Blocked at step');
  await page.getByRole('region', { name: 'When it last worked' }).waitFor();
  await stop('inspector');
  if ((await button('Details').getAttribute('aria-pressed')) === 'false') await click(button('Details'));
  await stop('inspector-details');
  await click(button('Fix this step'));
  await click(mark(page, 'Reads "Open"').nth(1));
  await page.getByText('Tested on this picture').waitFor();
  await stop('fix');
  await changed.close();

  await click(button('Runs', page.getByRole('navigation')));
  await page.getByRole('list', { name: 'Runs' }).waitFor();
  await stop('runs');
  await click(button('Flows'));
  await page.locator('.tile img').evaluate((image: HTMLImageElement) => image.decode());
  await stop('library');
  await openTile(app, 'Post an order');
  await tab(app, 'Runs');
  await page.getByText('Time saved').waitFor();
  await stop('health');
  await click(button('Flows'));
  await app.chooseFile(join(import.meta.dirname, 'sent.flow.yaml'));
  await click(button('Import'));
  await leaveDialog('import');
  await click(button('Settings'));
  await page.getByText('Looking for the password store').waitFor({ state: 'hidden' });
  await stop('settings');
}
