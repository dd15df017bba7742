import { putFlow, soon } from './app.ts';
import { test } from './fixture.ts';
import { menuItem, openTile } from './moves.ts';

const FLOW = `name: Order
locale: de-DE
window: Order Desk
steps:
  - Press the "New" button
  - Type 01.02.2027 into the "Due" field
`;

test('a date is worked out from menus, and steps become a flow of their own', async ({ desktop, open }) => {
  await putFlow(desktop.home, 'Order', FLOW);
  const app = await open();
  const { click, button, dialog, cards } = app;
  await openTile(app, 'Order');
  await click(cards.last());
  await click(button('Work it out…'));
  await dialog.getByLabel('Then').selectOption('Add months');
  await dialog.getByLabel(/How many/).fill('1');
  await soon(dialog.getByRole('status')).toContainText(/That gives \d\d\.\d\d\.\d{4}/);
  await click(button('Use it', dialog));
  await soon.poll(() => app.flowText('Order')).toContain('Type ${today + 1 month} into');

  await click(cards.first());
  await click(button('More for step 1'));
  await menuItem(app, 'Make these steps a flow…');
  await app.fill(dialog.getByLabel('Name'), 'New order');
  await click(button('Make a flow', dialog));
  await soon(cards.first()).toContainText('Run the flow "New order"');
  await soon.poll(() => app.flowText('New order')).toMatch(/locale: de-DE[^]*Press the "New" button/);
});
