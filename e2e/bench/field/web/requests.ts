import { setTimeout as sleep } from 'node:timers/promises';
import { COMPANIES, dayAhead, form, PEOPLE, rowsOf } from './data.ts';
import type { WebTask } from './program.ts';

export const booking: WebTask = {
  name: 'booking',
  spec: form(
    'Book a meeting room',
    [
      { kind: 'date', label: 'Day' },
      { kind: 'suggest', label: 'Host', options: PEOPLE },
      { kind: 'number', label: 'Seats', value: '1' },
      { kind: 'tags', label: 'Extras', options: ['Coffee', 'Lunch', 'Projector', 'Whiteboard'] },
      { kind: 'text', label: 'Subject' },
    ],
    { submit: 'Reserve', message: 'Booking # is confirmed.' },
  ),
  values: [
    { day: dayAhead(1, 12), host: 'Priya Nair', seats: '4', subject: 'Budget review' },
    { day: dayAhead(15, 26), host: 'Amara Okoye', seats: '18', subject: 'Q3 planning, part 2' },
  ],
  async show(user, { day, host, seats, subject }) {
    await user.pickDate('Day', day);
    await user.suggest('Host', host);
    await user.stepTo('Seats', seats);
    await user.choose('Extras', 'Coffee', 'Projector');
    await user.clickNothing();
    await user.enter('Subject');
    await user.mistype(subject);
    await user.pause();
    await user.clickText('Reserve');
  },
  wanted: ({ day, host, seats, subject }) => [
    { Day: day, Host: host, Seats: seats, Extras: ['Coffee', 'Projector'], Subject: subject },
  ],
};

export const refund: WebTask = {
  name: 'refund',
  spec: form(
    'Returned goods',
    [
      { kind: 'select', label: 'Reason', options: ['Damaged', 'Late', 'Not ordered', 'Wrong size'] },
      { kind: 'text', label: 'Credit' },
      { kind: 'area', label: 'Remarks' },
      { kind: 'check', label: 'Restock' },
    ],
    {
      list: {
        columns: ['Return', 'Buyer', 'Value'],
        rows: rowsOf(14, (at) => [`R${70215 + 13 * at}`, COMPANIES[at + 2], (48 + 31.4 * at).toFixed(2)]),
        search: 'Return number',
        action: 'Review',
        as: 'link',
      },
      submit: 'Issue credit',
      message: 'Credit note for # was created.',
    },
  ),
  values: [
    { key: 'R70254', credit: '142.20', remarks: 'Box was crushed' },
    { key: 'R70358', credit: '15.00', remarks: 'Agreed with the buyer on 3 May' },
  ],
  async show(user, { key, credit, remarks }) {
    await user.fill('Return number', key);
    await user.clickText('Search');
    await user.openRow(key);
    await user.choose('Reason', 'Wrong size');
    await user.fill('Credit', credit);
    await user.press('Tab');
    await user.mistype(remarks);
    await user.toggle('Restock');
    await user.clickText('Issue credit');
  },
  wanted: ({ key, credit, remarks }) => [
    { row: key, Reason: 'Wrong size', Credit: credit, Remarks: remarks, Restock: true },
  ],
};

export const member: WebTask = {
  name: 'member',
  spec: {
    title: 'New member',
    layout: 'tabs',
    sections: [
      {
        title: 'Details',
        controls: [
          { kind: 'text', label: 'Given name' },
          { kind: 'text', label: 'Family name' },
          { kind: 'radio', label: 'Plan', options: ['Monthly', 'Yearly'] },
        ],
      },
      {
        title: 'Billing',
        controls: [
          { kind: 'switch', label: 'Paper invoice' },
          { kind: 'text', label: 'Account' },
        ],
      },
    ],
    submit: 'Enrol',
    enterSubmits: true,
    confirm: 'Start this membership today?',
    message: 'Member # was enrolled successfully.',
  },
  values: [
    { given: 'Tomas', family: 'Lindqvist', account: '40317788' },
    { given: 'Anne-Marie', family: 'de la Cruz', account: 'GB29 0042' },
  ],
  async show(user, { given, family, account }) {
    await user.fill('Given name', given);
    await user.press('Tab');
    await user.mistype(family);
    await user.radio('Plan', 'Yearly');
    await user.clickNothing();
    await user.clickText('Billing');
    await user.toggle('Paper invoice');
    await user.fill('Account', account);
    await user.press('Return');
    await sleep(500);
    await user.clickText('Yes');
  },
  wanted: ({ given, family, account }) => [
    { 'Given name': given, 'Family name': family, Plan: 'Yearly', 'Paper invoice': true, Account: account },
  ],
};
