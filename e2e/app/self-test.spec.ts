import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkScreen } from './accessible.ts';
import { expect, test } from './fixture.ts';

test('the self-test records with a paste, replays, and saves its report', async ({ desktop, open }, info) => {
  const app = await open();
  const { page, click, button } = app;
  await app.electron.evaluate(({ clipboard }) => clipboard.writeText('my own text'));
  await click(page.getByRole('navigation').getByText('Settings'));
  await click(button('Run the self-test'));
  await expect(button('Save the report…')).toBeVisible({ timeout: 180_000 });
  const file = join(desktop.folder, 'report.txt');
  await app.chooseFile(file);
  await click(button('Save the report…'));
  await expect(page.getByText('Saved "report.txt".', { exact: true })).toBeVisible();
  const report = await readFile(file, 'utf8');
  // This desktop has no secret store.
  expect(report.match(/^(warning|failed|skipped) +\w+/gm), report).toEqual(['warning secrets']);
  expect(report).toMatch(/^ok +replay/m);
  await expect(page.getByText('This computer can record and run')).toBeVisible();
  expect(await app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe('my own text');
  await checkScreen(page, info, 'self-test');
});
