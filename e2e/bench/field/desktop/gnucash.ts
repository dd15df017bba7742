import { join } from 'node:path';
import { customersIn, SETTINGS } from '../../gnucash/gnucash.ts';
import { onDesktop, textOf } from './program.ts';

const guid = (number: number) => String(number).padStart(32, '0');
const ACCOUNTS = [
  ['Root Account', 'ROOT'],
  ['Current account', 'BANK'],
  ['Postage', 'EXPENSE'],
  ['Stationery', 'EXPENSE'],
  ['Travel', 'EXPENSE'],
];
const account = ([name, type]: string[], at: number) => `<gnc:account version="2.0.0">
  <act:name>${name}</act:name><act:id type="guid">${guid(at + 2)}</act:id><act:type>${type}</act:type>
  <act:commodity><cmdty:space>CURRENCY</cmdty:space><cmdty:id>USD</cmdty:id></act:commodity>
  <act:commodity-scu>100</act:commodity-scu>${at > 0 ? `<act:parent type="guid">${guid(2)}</act:parent>` : ''}
</gnc:account>`;
const BOOK = `<?xml version="1.0" encoding="utf-8" ?>
<gnc-v2 ${['gnc', 'act', 'book', 'cmdty'].map((name) => `xmlns:${name}="http://www.gnucash.org/XML/${name}"`).join(' ')}>
<gnc:book version="2.0.0"><book:id type="guid">${guid(1)}</book:id>${ACCOUNTS.map(account).join('\n')}</gnc:book></gnc-v2>`;

const gnucash = {
  program: 'gnucash',
  window: 'GnuCash',
  packages: ['gnucash'],
  files: { 'shop.gnucash': BOOK, 'config/glib-2.0/settings/keyfile': SETTINGS },
  command: () => ['gnucash', 'shop.gnucash'],
  size: [1060, 640] as [number, number],
};

const transactionsIn = (book: string) =>
  book
    .split('<gnc:transaction ')
    .slice(1)
    .map((xml) => ({
      num: /<trn:num>(.*?)</.exec(xml)?.[1],
      description: /<trn:description>(.*?)</.exec(xml)?.[1],
      splits: [...xml.matchAll(/<split:value>(-?\d+)\/100<.*?<split:account type="guid">(\d+)/gs)]
        .map(([, cents, id]) => `${ACCOUNTS[Number(id) - 2]?.[0]} ${(Number(cents) / 100).toFixed(2)}`)
        .sort(),
    }));

export const register = onDesktop({
  ...gnucash,
  name: 'register',
  values: [
    { num: '1041', description: 'Printer paper', account: 'Stationery', amount: '48.20' },
    { num: '1187', description: 'Train to York', account: 'Travel', amount: '131.00' },
  ],
  async show(user, { num, description, account, amount }) {
    await user.doubleClick(await user.find(/Current account/));
    await user.find(/^Transfer$/);
    await user.press('Tab');
    await user.type(num);
    await user.press('Tab');
    await user.mistype(description);
    await user.press('Tab');
    await user.type(account);
    await user.press('Tab', 'Tab');
    await user.type(amount);
    await user.press('Return');
    await user.settle();
    await user.press('ctrl+s');
  },
  stored: (folder) => transactionsIn(textOf(folder, 'shop.gnucash')),
  wanted: ({ num, description, account, amount }) => [
    { num, description, splits: [`Current account -${amount}`, `${account} ${amount}`] },
  ],
});

export const customer = onDesktop({
  ...gnucash,
  name: 'customer',
  values: [
    { company: 'Harbour Supplies', contact: 'Maria Lopez', street: '12 Dock Road' },
    { company: "O'Brien Haulage", contact: 'Tom Okafor', street: '7 Mill Lane' },
  ],
  async show(user, { company, contact, street }) {
    await user.clickText(/^Business$/);
    await user.clickText(/^Customer$/);
    await user.clickText(/^New Customer/);
    await user.clickText(/^Company Name$/, { right: 200 });
    await user.mistype(company);
    await user.clickText(/^Name$/, { right: 200 });
    await user.type(contact);
    await user.press('Tab');
    await user.type(street);
    await user.clickText(/^OK$/);
    await user.clickText(/^File$/);
    await user.clickText(/^Save$/);
  },
  stored: (folder) => customersIn(join(folder, 'shop.gnucash')),
  wanted: (values) => [values],
});
