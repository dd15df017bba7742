import { join } from 'node:path';
import { EMPTY_BOOKS, transactionsIn } from '../../week/homebank.ts';
import { onDesktop } from './program.ts';

export const homebank = onDesktop({
  program: 'homebank',
  name: 'payment',
  window: 'HomeBank',
  packages: ['homebank'],
  files: { 'books.xhb': EMPTY_BOOKS },
  command: () => ['homebank', 'books.xhb'],
  size: [1060, 640],
  values: [
    { amount: '86.40', info: 'R-5521', memo: 'Pallet to Leeds' },
    { amount: '1204.00', info: '77018', memo: 'Night courier' },
  ],
  async show(user, { amount, info, memo }) {
    await user.clickText(/^Company card$/);
    await user.clickText(/^Transactions$/);
    await user.clickText(/^Add(\.+|…)$/);
    await user.clickText(/^Amount:/, { right: 120 });
    await user.press('ctrl+a');
    await user.type(amount);
    await user.clickText(/^Payment:/, { right: 120 });
    await user.clickText(/Debit card$/);
    await user.clickText(/^Info:/, { right: 120 });
    await user.mistype(info);
    await user.clickText(/^Memo:/, { right: 120 });
    await user.type(memo);
    await user.clickText(/^Add & Keep$/, { right: 121 });
    await user.clickText(/^Close$/);
    await user.clickText(/^File$/);
    await user.clickText(/^Save$/);
  },
  stored: (folder) =>
    transactionsIn(join(folder, 'books.xhb')).map(({ amount, payment, info, memo }) => ({
      amount,
      payment,
      info,
      memo,
    })),
  wanted: ({ amount, info, memo }) => [{ amount: `-${amount}`, payment: 'Debit card', info, memo }],
});
