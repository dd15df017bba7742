import { COMPANIES, dayAhead, form, PEOPLE, rowsOf } from './data.ts';
import type { WebTask } from './program.ts';

export const invoice = (as: 'link' | 'icon'): WebTask => ({
  name: 'invoice',
  spec: form(
    'Open invoices',
    [
      { kind: 'text', label: 'Amount' },
      { kind: 'radio', label: 'Status', options: ['Open', 'Disputed', 'Settled'] },
      { kind: 'text', label: 'Note' },
    ],
    {
      list: {
        columns: ['Invoice', 'Customer', 'Amount', 'Status'],
        rows: rowsOf(10, (at) => [`INV-${20410 + 7 * at}`, COMPANIES[at], (310.5 + 173.25 * at).toFixed(2), 'Open']),
        search: 'Invoice number',
        action: 'Edit',
        as,
      },
      submit: 'Save',
      message: 'Invoice # updated',
    },
  ),
  values: [
    { key: 'INV-20438', amount: '940.00', note: 'Price agreed by phone' },
    { key: 'INV-20459', amount: '1500.75', note: 'Two pallets short' },
  ],
  async show(user, { key, amount, note }) {
    await user.fill('Invoice number', key);
    await user.press('Return');
    await user.openRow(key);
    await user.replace('Amount', amount);
    await user.radio('Status', 'Disputed');
    await user.fill('Note', note);
    await user.clickText('Save');
  },
  wanted: ({ key, amount, note }) => [{ row: key, Amount: amount, Status: 'Disputed', Note: note }],
});

const SUBJECTS = [
  'Printer jams',
  'Lost badge',
  'VPN drops',
  'New monitor',
  'Mailbox full',
  'Slow laptop',
  'Broken chair',
];

export const ticket: WebTask = {
  name: 'ticket',
  spec: form(
    'Service tickets',
    [
      { kind: 'select', label: 'Owner', options: PEOPLE },
      { kind: 'date', label: 'Due date' },
      { kind: 'text', label: 'Comment' },
    ],
    {
      list: {
        columns: ['Ticket', 'Subject', 'Owner'],
        rows: rowsOf(26, (at) => [`T-${3100 + 3 * at}`, SUBJECTS[at % SUBJECTS.length], '']),
        search: 'Find a ticket',
        action: 'Assign',
        as: 'menu',
      },
      submit: 'Confirm',
      message: 'Ticket # was assigned',
    },
  ),
  values: [
    { date: dayAhead(1, 18), comment: 'Call before noon' },
    { date: dayAhead(-3, 27), comment: 'Parts are on order' },
  ],
  async show(user, { date, comment }) {
    await user.openRow('T-3163');
    await user.clickText('Assign');
    await user.choose('Owner', 'Luis Moreno');
    await user.pickDate('Due date', date);
    await user.fill('Comment', comment);
    await user.clickText('Confirm');
  },
  wanted: ({ date, comment }) => [{ row: 'T-3163', Owner: 'Luis Moreno', 'Due date': date, Comment: comment }],
};

const GOODS = ['Hex bolts', 'Wing nuts', 'Hinges', 'Door stops', 'Cable ties', 'Rivets', 'Washers', 'Brackets'];

const stockGrid = (title: string) => ({
  title,
  grid: {
    columns: [
      { label: 'Item' },
      { label: 'Description' },
      { label: 'Counted', editable: true },
      { label: 'Bin', editable: true },
      { label: 'Condition', options: ['Good', 'Damaged', 'Expired'] },
    ],
    rows: rowsOf(40, (at) => [
      `A-${1200 + 11 * at}`,
      GOODS[at % GOODS.length],
      String(20 + 13 * at),
      `R${1 + (at % 9)}`,
      'Good',
    ]),
  },
  submit: 'Save changes',
  message: 'Your changes were saved.',
});

const cell = (user, key: string, at: number) =>
  user.page.locator('.tabulator-row', { hasText: key }).locator('.tabulator-cell').nth(at);

export const count: WebTask = {
  name: 'count',
  spec: stockGrid('Stock count'),
  values: [
    { counted: '275', bin: 'North 4' },
    { counted: '1480', bin: 'Yard' },
  ],
  async show(user, { counted, bin }) {
    await user.click(cell(user, 'A-1233', 2));
    await user.press('ctrl+a');
    await user.type(counted);
    await user.press('Tab');
    await user.press('ctrl+a');
    await user.mistype(bin);
    await user.press('Return');
    await user.click(cell(user, 'A-1266', 4));
    await user.clickText('Damaged');
    await user.clickText('Save changes');
  },
  wanted: ({ counted, bin }) => [{ 'A-1233 Counted': counted, 'A-1233 Bin': bin, 'A-1266 Condition': 'Damaged' }],
};
