import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { readFlow } from '../../app/flow/read.ts';
import { launchForm } from '../support/form.ts';
import { person } from '../support/person.ts';
import { expect, test } from './fixture.ts';
import { beginRun, mark, menuItem, openTile, runEnds, tab } from './moves.ts';

test('a flow made from ready steps has its check fixed, and leaves as a run, a report and a document', async ({
  desktop,
  open,
}) => {
  const form = await launchForm(desktop, 'tk', { x: 400, y: 200 });
  const app = await open();
  const { page, click, fill, button, dialog, cards } = app;
  const file = (name: string) => join(desktop.folder, name);

  async function saveAs(name: string, start: () => Promise<unknown>) {
    await app.chooseFile(file(name));
    await start();
    await expect(page.getByText(`Saved "${name}".`, { exact: true })).toBeVisible();
    await click(button('Dismiss').last());
    return readFile(file(name));
  }

  await test.step('clicks in the live view of a covered window make the steps', async () => {
    await click(button('Record a flow'));
    await openTile(app, 'Order Desk');
    await click(mark(page, 'The "Customer" field'));
    await fill(page.getByLabel('Text to type'), 'Acme');
    await click(button('Type into it'));
    await tab(app, 'Live');
    await click(mark(page, 'The "Shipping" dropdown'));
    await click(button('Remember it'));
    await click(button('Add a step'));
    await menuItem(app, 'A check');
    await fill(dialog.getByLabel('The text'), 'Price list');
    await app.press('Return');
    await expect(cards).toContainText([
      'Type Acme into the "Customer" field',
      'Remember the "Shipping"',
      'the window shows "Price list"',
    ]);
  });

  await test.step('the run that fails is saved as a page and as a file, which opens again', async () => {
    await beginRun(app, () => click(button('Run')));
    await runEnds(app, 'Failed at step 3');
    expect(form.events('typed').at(-1)).toMatchObject({ field: 'customer', value: 'Acme' });
    const share = (item: string) => () => click(button('Share')).then(() => menuItem(app, item));
    expect(String(await saveAs('run.html', share('As a page')))).toContain('Price list');
    await saveAs('run.trace.zip', share('As a file'));
    await click(button('Flows'));
    await app.drop(file('run.trace.zip'));
    await runEnds(app, 'Failed at step 3');
  });

  await test.step('pointing at the right words fixes the check', async () => {
    await click(button('Fix the check'));
    await click(mark(page, 'Reads "Price agreements"'));
    await beginRun(app, () => click(button('Save and continue')));
    await runEnds(app, 'Passed');
    await expect(cards.last()).toContainText('the window shows "Price agreements"');
  });

  await test.step('what is dragged over leaves black, the choices are kept, and the process document is written', async () => {
    await click(button('Export'));
    const shown = await app.onScreen(dialog.getByRole('img'));
    await person(desktop, 'instant').drag({ x: shown.x + 5, y: shown.y + 5 }, { x: shown.x + 90, y: shown.y + 45 });
    await expect(button('Remove the black')).toBeVisible();
    const [picture] = Object.values(
      readFlow(await saveAs('out.flow.yaml', () => click(button('Save the file…')))).flow.pictures,
    );
    const covered = sharp(Buffer.from(picture.png, 'base64')).extract({ left: 12, top: 12, width: 70, height: 28 });
    expect(Math.max(...(await covered.removeAlpha().raw().toBuffer()))).toBe(0);

    await click(button('Export'));
    await expect(button('Remove the black')).toBeVisible();
    await click(dialog.getByRole('checkbox', { name: 'Acme' }));
    await click(button('Cancel', dialog));
    await click(button('Export'));
    await expect(dialog.getByRole('checkbox', { name: 'Acme' })).not.toBeChecked();
    await expect(button('Remove the black')).toBeVisible();
    await click(dialog.getByRole('radio', { name: 'Word' }));
    expect(String(await saveAs('process.docx', () => click(button('Save the file…'))))).toContain('word/document.xml');
  });
});
