import { basename, join } from 'node:path';
import writeWorkbook from 'write-excel-file/node';
import { readFlow } from '../../../app/flow/read.ts';
import { beginRun, menuItem, openTile } from '../../app/moves.ts';
import { withStepReplaced } from './edits.ts';
import { customerAt, FLOW, SHOWN, tally } from './task.ts';

const ROW_LIMIT_MS = 120_000;
const BARE_ROWS = 5;

/** The app's label for the parameter that the recorder made of each of a customer's values. */
export async function paramsOf(app) {
  const { params } = readFlow(await app.flowText(FLOW)).flow;
  return Object.entries(SHOWN).map(([key, shown]) => {
    const param = params.find((candidate) => candidate.default === shown);
    if (!param) throw new Error(`The recording has no parameter for the ${key}.`);
    return { key, label: new RegExp(`^${param.name.replaceAll('_', '[ _]')}$`, 'i') };
  });
}

export async function openFlow(app) {
  await app.click(app.button('Flows', app.page.getByRole('navigation')));
  await openTile(app, FLOW);
}

export const untilIdle = (app, rows = 1) =>
  app.button('Stop').waitFor({ state: 'hidden', timeout: rows * ROW_LIMIT_MS });

/** Drops a workbook of these customers on the flow, matches its columns and runs it. */
export async function runRows(app, customers, folder) {
  const { page, click, button } = app;
  const file = join(folder, `customers-${Date.now()}.xlsx`);
  await writeWorkbook([Object.keys(SHOWN), ...customers.map((customer) => Object.values<string>(customer))]).toFile(
    file,
  );
  await openFlow(app);
  await click(button('Other ways to run'));
  await menuItem(app, 'Run for a spreadsheet');
  await button('Choose a file…').or(button('Change…')).waitFor();
  await app.drop(file);
  await page.getByText(basename(file)).waitFor();
  for (const { key, label } of await paramsOf(app)) await page.getByLabel(label).selectOption(key);
  await click(button(`Run ${customers.length} rows`));
  await beginRun(app, () => click(button('Start')));
  await untilIdle(app, customers.length);
}

export async function batch({ book, home, open, picture, folder, rows }) {
  const customers = Array.from({ length: rows }, (_, index) => customerAt(index));
  await runRows(await open(home), customers, folder);
  await picture('end');
  return tally(await book.customers(), customers);
}

/** The recorder names the field that Tab led to. A flow may also type at the focus, with no field to read back. */
export async function bareTyping(context) {
  const home = await withStepReplaced(context, 'Address line 2', (value) => ['Press Tab', `Type ${value}`]);
  return batch({ ...context, home, rows: Math.min(context.rows, BARE_ROWS) });
}
