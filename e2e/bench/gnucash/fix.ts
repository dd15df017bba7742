import { beginRun, mark } from '../../app/moves.ts';
import { openFlow, paramsOf, runRows, untilIdle } from './batch.ts';
import { withStepReplaced } from './edits.ts';
import { customerAt, tally } from './task.ts';

/** The step asks for a label that GnuCash does not have. The phone number and the email are still to be typed. */
const breakStep = (context) => withStepReplaced(context, 'Phone', (value) => [`Type ${value} into the "Mobile" field`]);

async function fixAndContinue(app, picture) {
  const { page, click, button, dialog } = app;
  await picture('halt');
  await click(button('Fix this step'));
  const label = await mark(page, 'Reads "Phone"').boundingBox();
  await page.mouse.click(label.x + 2 * label.width, label.y + label.height / 2);
  await page.getByText('Tested on this picture').waitFor();
  await click(button('Save and continue'));
  await dialog.waitFor();
  await picture('continue');
  await beginRun(app, () => click(button('Continue', dialog)));
  await untilIdle(app);
}

/** One run with values of its own. The app is restarted between the halt and the fix. */
export async function fixRun(context) {
  const { book, open, picture } = context;
  const home = await breakStep(context);
  const customer = customerAt(3);
  const first = await open(home);
  await openFlow(first);
  await first.click(first.button('Run'));
  for (const { key, label } of await paramsOf(first)) await first.fill(first.dialog.getByLabel(label), customer[key]);
  await beginRun(first, () => first.click(first.button('Run', first.dialog)));
  await untilIdle(first);
  await first.close();

  const app = await open(home);
  await app.click(app.button('Runs', app.page.getByRole('navigation')));
  await app.click(app.page.getByRole('main').getByRole('button', { name: /Blocked/ }));
  await fixAndContinue(app, picture);
  await picture('end');
  return tally(await book.customers(), [customer]);
}

/** The first row halts. It is fixed and continued, and the batch then goes on with the others. */
export async function fixRow(context) {
  const { book, open, picture, folder } = context;
  const app = await open(await breakStep(context));
  const { page, click, button } = app;
  const customers = [0, 1, 2].map(customerAt);
  await runRows(app, customers, folder);
  await click(page.getByRole('button', { name: /run of row 1/ }));
  await fixAndContinue(app, picture);
  await picture('rows');
  await click(button('Go on with 2 rows'));
  await beginRun(app, () => click(button('Start')));
  await untilIdle(app, 2);
  await picture('end');
  return tally(await book.customers(), customers);
}
