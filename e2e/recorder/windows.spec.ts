import { expect, test } from '../player/playing.ts';
import { launchBystander } from '../support/bystander.ts';
import { person } from '../support/person.ts';
import { until } from '../support/until.ts';
import { launchCounter } from './counter.ts';
import { record } from './recording.ts';

const QUICK = { keyMs: 25, clickMs: 500 };

test('a value is carried to a second window, and a slip and a refused window leave no step', async ({
  desktop,
  player,
}) => {
  const chat = await launchBystander(desktop);
  const ledger = await launchCounter(desktop, 'march.book - Ledger');
  const inbox = await launchCounter(desktop, 'Inbox', 'V20417');
  const user = person(desktop, QUICK);
  const asked = [];
  const include = async ({ title }) => asked.push(title) && title.endsWith('Ledger');
  const show = async () => {
    await user.doubleClick({ ...(await inbox.where('.voucher')), width: 50 });
    await user.press('ctrl+c');
    await until('the copy', async () => (await player.engine.desktop.clipboard.read()) === 'V20417');
    await chat.stealFocus();
    await until('the question', () => asked.length === 1);
    await user.type('private words');
    await user.click(await ledger.where('.reference'));
    await user.press('ctrl+v');
    await user.click(await ledger.where('.post'));
    await user.click(await ledger.where('.__tk__messagebox.ok'));
    await user.click(await ledger.where('.amount'));
    await user.type('86.40');
    await user.click(await ledger.where('.post'));
  };
  const { sentences, flow, text } = await record(player.engine, 'Inbox', show, { include });
  expect(asked).toEqual(['Team chat', 'march.book - Ledger']);
  expect(sentences).toEqual([
    'Remember the "Voucher" field as voucher',
    'In ledger',
    'Type ${captured.voucher} into the "Reference" field',
    'Type ${amount} into the "Amount" field',
    'Press the "Post" button',
  ]);
  expect(flow.surfaces).toEqual({ ledger: { title: 'Ledger' } });
  expect(text).not.toMatch(/private|V20417/);

  await Promise.all([inbox.close(), ledger.close()]);
  const other = await launchCounter(desktop, 'april.book - Ledger');
  await launchCounter(desktop, 'Inbox', 'V31188');
  const { outcome } = await player.run(text, { values: { amount: '7.25' } });
  expect([outcome, other.posted()]).toEqual(['passed', ['posted V31188 7.25']]);
});

test('a program that is opened on the way is opened by the flow, and a list box is no dropdown', async ({
  desktop,
  player,
}) => {
  const inbox = await launchCounter(desktop, 'Inbox', 'V20417');
  const user = person(desktop, QUICK);
  const show = async () => {
    const ledger = await launchCounter(desktop, 'Ledger');
    await user.click(await ledger.where('.amount'));
    await user.type('12');
    const list = await inbox.where('.months');
    await user.click({ ...list, width: 60, height: 20 });
    await desktop.run('xdotool', [
      'mousemove',
      String(list.x + 30),
      String(list.y + 45),
      'keydown',
      'ctrl',
      'click',
      '1',
      'keyup',
      'ctrl',
    ]);
  };
  const { sentences, flow, flags } = await record(player.engine, 'Inbox', show, { include: async () => true });
  expect(flow.surfaces.ledger).toEqual({
    title: 'Ledger',
    reuse: true,
    command: expect.stringMatching(/wish .*counter\.tcl$/),
  });
  expect(sentences.slice(2)).toEqual(['Click "January"', 'Click the "March" while holding Ctrl']);
  expect(flags).toContainEqual(expect.objectContaining({ path: 'steps.2', fix: { kind: 'record-again' } }));
});
