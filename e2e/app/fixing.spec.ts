import { launchForm } from '../support/form.ts';
import { person } from '../support/person.ts';
import { putFlow } from './app.ts';
import { expect, test } from './fixture.ts';
import { beginRecording, beginRun, mark, menuItem, openTile, runEnds, tab } from './moves.ts';

const ORDER = `name: Order
window: Order Desk
defaults: { timeout: 30s }
steps:
  - Type Acme into the "Customer" field
  - Type 5 into the "Quantity" field
  - do: Press the "Submit" button
    expect: page shows Order saved
`;

const AFTER_THE_ORDER = `  # The agreement that goes with it
  - do: Click "Open" in the row containing "4500027611"
    timeout: 4s
  - Type checked into the "Reference" field
`;

test('a step that the program broke is fixed in place, and the run goes on without repeating its commit', async ({
  desktop,
  open,
}) => {
  const form = await launchForm(desktop, 'tk', { traps: ['row-absent'], rows: 8 });
  await putFlow(desktop.home, 'Order', ORDER + AFTER_THE_ORDER);
  const app = await open();
  const { page, click, button, dialog } = app;
  await openTile(app, 'Order');
  await beginRun(app, () => click(button('Run')));
  await runEnds(app, 'Blocked at step 4');
  expect(form.saved()).toHaveLength(1);
  expect(form.events('clicked').filter(({ control }) => control === 'open')).toEqual([]);

  await click(button('Fix this step'));
  await click(mark(page, 'Reads "Open"').nth(2));
  await expect(page.getByRole('region', { name: 'Fix this step' })).toContainText('Tested on this picture');
  await click(button('Save and continue'));
  await expect(dialog.getByRole('checkbox', { name: 'Send again: Press the "Submit" button' })).not.toBeChecked();
  await beginRun(app, () => click(button('Continue', dialog)));
  await runEnds(app, 'Passed');

  const opened = form.events('clicked').filter(({ control }) => control === 'open');
  expect(opened.map(({ contract }) => contract)).toEqual([form.scenario.rows[2].contract]);
  expect(form.events('typed').at(-1)).toMatchObject({ field: 'reference', value: 'checked' });
  expect(await app.flowText('Order')).toContain('# The agreement that goes with it');
  await tab(app, 'Versions');
  await expect(page.getByRole('list', { name: 'Versions' })).toContainText('Fixed from a run');

  await test.step('running from the first step again still holds the commit back', async () => {
    await click(app.cards.first());
    await click(button('Other ways to run'));
    await menuItem(app, 'Run from this step');
    await beginRun(app, () => click(button('Continue', dialog)));
    await runEnds(app, 'Passed');
    expect(form.events('clicked').filter(({ control }) => control === 'submit')).toHaveLength(1);
  });
});

test('a popup that stopped a run is dealt with from then on', async ({ desktop, open }) => {
  // Submit stays disabled until after the dialog has opened, however fast the run is.
  const form = await launchForm(desktop, 'tk', { traps: ['dialog', 'briefly-disabled'], trapAfter: 'quantity' });
  await putFlow(desktop.home, 'Order', ORDER);
  const app = await open();
  const { page, click, button } = app;
  await openTile(app, 'Order');
  await beginRun(app, () => click(button('Run')));
  await runEnds(app, 'Blocked at step');
  expect(form.saved()).toEqual([]);

  await click(button('When this popup appears…'));
  await click(mark(page, 'Reads "OK"'));
  await expect(page.getByLabel('Whenever the window shows')).toBeVisible();
  await beginRun(app, () => click(button('Save and continue')));
  await runEnds(app, 'Passed');
  expect(form.saved()).toMatchObject([{ customer: 'Acme', quantity: '5' }]);
  expect(await app.flowText('Order')).toMatch(/handlers:[^]*"OK"/);
});

test('a run waits for the person: step by step, at a manual step, and when the mouse is touched', async ({
  desktop,
  open,
}) => {
  const form = await launchForm(desktop, 'tk', { x: 40, y: 40 });
  await putFlow(
    desktop.home,
    'Attended',
    `name: Attended
window: Order Desk
defaults: { timeout: 30s }
steps:
  - Type Acme into the "Customer" field
  - manual: Type the quantity
  - Type PO-1 into the "Reference" field
  - Wait until the "Gift wrap" checkbox is checked
  - Type Globex into the "Customer" field
`,
  );
  const app = await open();
  const { click, button } = app;
  const user = person(desktop, 'instant');
  const typed = () => form.events('typed').map(({ field, value }) => `${field} ${value}`);
  await openTile(app, 'Attended');
  await click(app.cards.first());
  const bar = await beginRun(app, () => app.press('F10'));
  const headline = bar.getByRole('heading');

  await expect(headline).toContainText('Next step is ready');
  expect(typed()).toEqual([]);
  await click(button('Step', bar));
  await expect(bar.locator('.bar-words')).toHaveText('Type the quantity');
  expect(typed().at(-1)).toBe('customer Acme');

  await expect(headline).toContainText('Your turn');
  await user.click(await form.where('quantity'));
  await user.type('7');
  await click(button('Done', bar));
  await expect(headline).toContainText('Next step is ready');
  await click(button('Resume', bar));
  await expect(headline).toHaveText('Step 4 of 5');

  await person(desktop).click(await form.where('giftWrap'));
  await expect(headline).toContainText('Paused: you took over');
  expect(typed().at(-1)).toBe('reference PO-1');
  await click(button('Resume', bar));
  await runEnds(app, 'Passed');
  expect(typed().at(-1)).toBe('customer Globex');

  await test.step('more is recorded after the selected step', async () => {
    await click(app.cards.first());
    await beginRecording(app, 'Record more');
    await person(desktop).click(await form.where('print'));
    await expect(bar.getByRole('listitem')).toHaveCount(1);
    await click(button('Stop', bar));
    await expect(app.cards).toHaveCount(6);
    await expect(app.cards.nth(1)).toContainText('icon');
  });
});
