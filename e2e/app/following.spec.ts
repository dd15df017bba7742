import { readFlow } from '../../app/flow/read.ts';
import { launchCounter } from '../recorder/counter.ts';
import { person } from '../support/person.ts';
import { expect, test } from './fixture.ts';
import { beginRecording, mark, openTile } from './moves.ts';

test('a recording asks before it follows, and its flags and its way back take one click', async ({ desktop, open }) => {
  const ledger = await launchCounter(desktop, 'Ledger');
  const inbox = await launchCounter(desktop, 'inbox.mbox - Vouchers', 'V20417');
  const app = await open();
  const { page, click, button, cards } = app;
  const flow = async () => readFlow(await app.flowText('Task in Vouchers')).flow;
  const user = person(desktop, 'clerk');
  await click(button('Record').first());
  await openTile(app, 'Vouchers');

  await test.step('the second window is recorded after a Yes', async () => {
    const bar = await beginRecording(app);
    const list = await inbox.where('.months');
    await user.click({ ...list, x: list.x + 280, width: 40 });
    await user.press('F7');
    await user.click(await ledger.where('.amount'));
    await expect(bar.getByRole('heading')).toHaveText('Record this window too?');
    await user.type('12.50');
    await bar.getByRole('button', { name: 'Yes' }).click();
    await expect(bar.getByRole('list')).toContainText('Amount');
    await user.press('ctrl+shift+F12');
    await expect(cards.last()).toContainText('Amount');
    expect(await flow()).toMatchObject({ surface: { title: 'Vouchers' }, surfaces: { ledger: { title: 'Ledger' } } });
  });

  await test.step('a guessed point is given a target', async () => {
    await expect(cards.first()).toContainText('guessed point');
    await click(button('Point at the target'));
    await click(mark(page, 'The "Voucher" field'));
    await click(button('Use this target'));
    await expect.poll(async () => (await flow()).steps[0].intent).toBe('Click the "Voucher" field');
    await expect(button('Point at the target')).toBeHidden();
  });

  await test.step('the way back becomes the reset', async () => {
    await beginRecording(app, 'Record the way back');
    await user.press('Escape');
    await user.press('ctrl+shift+F12');
    await expect.poll(async () => (await flow()).reset.map(({ intent }) => intent)).toEqual(['Press Escape']);
    await expect(button('Record the way back')).toBeHidden();
  });
});
