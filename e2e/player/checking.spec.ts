import { join } from 'node:path';
import { IMPATIENT, button, expect, field, test } from './web-window.ts';

const STOCK = `<table><tr><th>Item</th><th>Status</th><th>Amount</th></tr>
  <tr><td>Bolts</td><td>Shipped</td><td>1,250.00</td></tr>
  <tr><td>Nuts</td><td>Waiting</td><td>-80.50</td></tr>
  <tr><td>Rivets</td><td>Shipped</td><td>310.00</td></tr></table>`;

test('assertions read text, cells, counts and regions', async ({ web }) => {
  await web.show(`<p>Hello, Ada!</p>${STOCK}${field('Note', 'value="Urgent" autofocus')}${field('Memo')}`);
  const checks = [
    'page shows hello ada',
    'page shows Shipped 2 times',
    'page shows Waiting in the row containing "Nuts"',
    'page does not show Shipped in the row containing "Nuts"',
    'the "Amount" column of the row containing "Nuts" shows -80.50',
    'the "Note" field contains Urgent',
    'the "Memo" field is empty',
    'the "Shipped" appears 2 times',
    'the "Rivets" is visible',
  ];
  expect((await web.run(checks.map((check) => `assert: ${check}`))).outcome).toBe('passed');
});

test('an assertion that does not hold fails, and says what is there', async ({ web }) => {
  await web.show(STOCK + button('Close'));
  const outcomeOf = async (check) => (await web.run([`assert: ${check}`], IMPATIENT)).outcome;
  expect(await outcomeOf('the "Amount" column of the row containing "Nuts" shows 80.50')).toMatch(
    /^failed: .* shows "[-−]80.50"/,
  );
  expect(await outcomeOf('page does not show Waiting')).toBe('failed: The window shows "Waiting".');
  expect(await outcomeOf('the "Close" button is enabled')).toMatch(/^blocked: This program does not tell/);
});

test('a remembered value is typed and compared later', async ({ web }) => {
  await web.show(field('Total', 'value="1,250.00"') + field('Copy') + button('Raise', "Total.value = '1,255.00'"));
  const { outcome, outputs } = await web.run([
    'Remember the "Total" as total',
    'Type ${captured.total} into the "Copy" field',
    'Click "Raise"',
    'assert: the "Total" shows ${captured.total} + 5',
    'assert: the "Total" is greater than the "Copy"',
  ]);
  expect([outcome, outputs]).toEqual(['passed', { total: '1,250.00' }]);
});

test('when, repeat and foreach are decided from the screen on each run', async ({ web }) => {
  await web.show(
    `<p id="sheet">Sheet 1</p>${button('Next', "sheet.textContent = 'Sheet ' + (did.length + 1)")}${button('Red')}${button('Green')}`,
  );
  const { outcome } = await web.run([
    'repeat:\n  until: page shows Sheet 3\n  max: 5\n  steps:\n    - Click "Next"',
    'when: page shows Sheet 1\nsteps:\n  - Click "Next"',
    'foreach:\n  values: [Green, Red]\n  steps:\n    - Click "${each}"',
  ]);
  expect(outcome).toBe('passed');
  expect(await web.did()).toEqual(['Next', 'Next', 'Green', 'Red']);
  const endless = await web.run(['repeat:\n  until: page shows Finished\n  max: 1\n  steps:\n    - Click "Red"']);
  expect(endless).toMatchObject({ status: 'failed', cause: 'limit' });
});

test('a message that denies the awaited word does not confirm a commit', async ({ web }) => {
  await web.show(`${button('Save', "result.textContent = 'The order was not saved'")}<p id="result"></p>`);
  expect((await web.run(['Click "Save"', 'assert: page shows saved'])).outcome).toBe(
    'failed: The program rejected it: "The order was not saved"',
  );
});

test('Wait until outlasts a late result', async ({ web }) => {
  await web.show(
    `${button('Search', "setTimeout(() => result.textContent = 'Three matches', 1500)")}<p id="result"></p>`,
  );
  expect((await web.run(['Click "Search"', 'Wait until page shows Three matches'], IMPATIENT)).outcome).toBe('passed');
});

test('a screenshot is compared with its baseline, but for its masked fields', async ({ web }) => {
  const check = () =>
    web.run(['assert_screenshot: { name: form, mask: [Clock] }'], {
      ...IMPATIENT,
      file: join(web.desktop.folder, 'look.flow.yaml'),
    });
  await web.show(field('Clock', 'value="09:14"') + field('Name'));
  expect((await check()).outcome).toMatch(/^failed: There was no picture/);
  await web.show(field('Clock', 'value="17:30"') + field('Name'));
  expect((await check()).outcome).toBe('passed');
  await web.show(field('Clock', 'value="17:30"') + field('Name', 'value="Changed"'));
  expect((await check()).outcome).toMatch(/^failed: .*% of the window differs/);
});

test('a handler clears a popup that the page draws, and the step goes on', async ({ web }) => {
  await web.show(
    `${button('Show totals')}<dialog id="tip"><p>Tip of the day</p>${button('Dismiss', 'tip.close()')}</dialog><script>tip.showModal()</script>`,
  );
  const header =
    'handlers:\n  tip:\n    trigger: page shows Tip of the day\n    actions:\n      - Click "Dismiss"\n    resume: retry_step';
  expect((await web.run(['Click "Show totals"'], { header })).outcome).toBe('passed');
  expect(await web.did()).toEqual(['Dismiss', 'Show totals']);
});

test('secrets and redacted fields reach no event, in words or in pixels', async ({ web, workbench }) => {
  await web.show(
    field('Salary', 'value="98,765.43"') + field('Clerk') + field('Key', 'type="password"') + field('Town'),
  );
  const { outcome, events } = await web.run(
    ['Type ${CLERK} into the "Clerk" field', 'Type ${key} into the "Key" field', 'Type Ghent into the "Town" field'],
    {
      header: 'params: [{ name: key }]\nredact: [{ target: Salary }]',
      environment: { CLERK: 'margaret' },
      values: { key: 'Zebra9431' },
    },
  );
  expect(outcome).toBe('passed');
  await expect(web.page.locator('#Key')).toHaveValue('Zebra9431');
  await expect(web.page.locator('#Clerk')).toHaveValue('margaret');
  const frames = events.filter((event) => event.type === 'frame').map((event) => event.frame);
  const pictured = (await Promise.all(frames.map((frame) => workbench.player.engine.reader.read(frame))))
    .flat()
    .map((line) => line.text);
  const written = JSON.stringify(events, (key, value) => (key === 'frame' ? undefined : value));
  expect(pictured).toContain('Ghent');
  expect(`${pictured.join(' ')} ${written}`).not.toMatch(/margaret|Zebra9431|98,765/);
});

test('a secret is not typed when its field does not take the focus', async ({ web }) => {
  await web.show(field('Chat', 'autofocus') + field('Password', 'type="password" onmousedown="return false"'));
  const run = await web.run(['Type ${KEY} into the "Password" field'], {
    ...IMPATIENT,
    environment: { KEY: 'Zebra9431' },
  });
  expect(run.status).toBe('blocked');
  expect(await web.page.locator('#Chat').inputValue()).not.toMatch(/[a-z]/i);
});
