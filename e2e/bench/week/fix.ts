import { beginRun, mark } from '../../app/moves.ts';
import { openFlow, runAsShown, tally, untilRunEnds } from './books.ts';
import { openHomeBank } from './homebank.ts';
import { SHOWN } from './task.ts';

const MAX_FIXES = 3;

/** An update has renamed "Info", which two steps type into. */
export async function fix({ desktop, open, tree, picture }) {
  const books = await openHomeBank(desktop, { tree, updated: true });
  const app = await open();
  await openFlow(app);
  let [outcome, fixes] = [await runAsShown(app), 0];
  for (; !outcome.startsWith('Passed') && fixes < MAX_FIXES; fixes++) {
    await picture(`stop-${fixes + 1}`);
    await app.click(app.button('Fix this step'));
    const label = await mark(app.page, 'Reads "Ref').boundingBox();
    await app.page.mouse.click(label.x + label.width + 30, label.y + label.height / 2);
    await app.page.getByText('Tested on this picture').waitFor({ timeout: 20_000 });
    await picture(`fix-${fixes + 1}`);
    await app.click(app.button('Save and continue'));
    if (
      await app.dialog.waitFor({ timeout: 3000 }).then(
        () => true,
        () => false,
      )
    )
      await beginRun(app, () => app.click(app.button('Continue', app.dialog)));
    outcome = await untilRunEnds(app);
  }
  await picture('end');
  return { fixes, ...tally(books, [SHOWN]) };
}
