import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { person } from '../support/person.ts';
import { expect, test } from './fixture.ts';
import { beginRecording, beginRun, mark, runEnds } from './moves.ts';
import { spotsInWindow } from './spots.ts';

test('the first launch leads to a passing flow on Order Desk', async ({ desktop, open }) => {
  const app = await open();
  const { page, click, button, cards } = app;
  const record = join(desktop.env.XDG_CONFIG_HOME, 'Order Desk', 'record.jsonl');
  const saved = () =>
    readFileSync(record, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .flatMap(({ event, order }) => (event === 'saved' ? [`${order.quantity} for ${order.customer}`] : []));

  await click(button('Practise on Order Desk'));
  const [customer, quantity, submit] = await spotsInWindow(desktop, page, '^Order Desk$', [
    mark(page, 'The "Customer" field'),
    mark(page, 'The "Quantity" field'),
    mark(page, 'Reads "Submit"'),
  ]);

  await expect((await beginRecording(app)).getByRole('main')).toContainText('then press Submit');
  const user = person(desktop, 'clerk');
  await user.click(customer);
  await user.type('Initech');
  await user.click(quantity);
  await user.type('3');
  await user.click(submit);
  await expect.poll(saved).toEqual(['3 for Initech']);
  await user.press('ctrl+shift+F12');
  await expect(cards).toHaveCount(3);
  await expect(cards.last()).toContainText('Order saved');

  await click(button('Export'));
  const word = app.dialog.getByRole('radio', { name: 'Word' });
  const place = await word.boundingBox();
  await click(word);
  await expect(word).toBeChecked();
  const height = (image) => image.naturalHeight;
  await expect.poll(() => app.dialog.getByRole('img').last().evaluate(height)).toBeGreaterThan(300);
  expect((await word.boundingBox()).y).toBe(place.y);
  await click(button('Cancel', app.dialog));

  await beginRun(app, async () => {
    await app.focus();
    await app.press('F5');
    await app.fill(app.dialog.getByLabel('Quantity'), '40');
    await app.press('Return');
  });
  await runEnds(app, 'Passed');
  expect(saved()).toEqual(['3 for Initech', '40 for Initech']);

  await click(button('Flows'));
  await expect(page.locator('.tile', { hasText: 'My first order' })).toContainText('Passed');
});
