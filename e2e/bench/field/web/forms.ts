import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMPANIES, dayAhead, form, PEOPLE } from './data.ts';
import type { WebTask } from './program.ts';

export const order: WebTask = {
  name: 'order',
  spec: form(
    'New sales order',
    [
      { kind: 'suggest', label: 'Customer', options: COMPANIES },
      { kind: 'date', label: 'Delivery date' },
      { kind: 'select', label: 'Shipping', options: ['Standard', 'Express', 'Pallet', 'Collection'] },
      { kind: 'number', label: 'Quantity', value: '1' },
      { kind: 'text', label: 'Reference' },
      { kind: 'switch', label: 'Gift wrap' },
    ],
    { submit: 'Submit', message: 'Order SO-# was created.' },
  ),
  values: [
    { customer: 'Norwood Timber', date: dayAhead(1, 15), quantity: '3', reference: 'PO-77120' },
    { customer: 'Harbour Foods', date: dayAhead(14, 9), quantity: '12', reference: 'Framework 9' },
  ],
  async show(user, { customer, date, quantity, reference }) {
    await user.suggest('Customer', customer);
    await user.pickDate('Delivery date', date);
    await user.choose('Shipping', 'Express');
    await user.stepTo('Quantity', quantity);
    await user.enter('Reference');
    await user.mistype(reference);
    await user.toggle('Gift wrap');
    await user.clickText('Submit');
  },
  wanted: ({ customer, date, quantity, reference }) => [
    {
      Customer: customer,
      'Delivery date': date,
      Shipping: 'Express',
      Quantity: quantity,
      Reference: reference,
      'Gift wrap': true,
    },
  ],
};

export const access: WebTask = {
  name: 'access',
  spec: {
    title: 'Add a user',
    layout: 'tabs',
    sections: [
      {
        title: 'Profile',
        controls: [
          { kind: 'text', label: 'Full name' },
          { kind: 'text', label: 'Email' },
        ],
      },
      {
        title: 'Access',
        controls: [
          { kind: 'check', label: 'Require approval' },
          { kind: 'tags', label: 'Roles', options: ['Auditor', 'Buyer', 'Controller', 'Planner'] },
        ],
      },
    ],
    submit: 'Save',
    confirm: 'Give this user access now?',
    message: 'User # has been added.',
  },
  values: [
    { name: 'Ingrid Berg', email: 'ingrid@example.com' },
    { name: "Sean O'Neill", email: 'sean.oneill@example.org' },
  ],
  async show(user, { name, email }) {
    await user.fill('Full name', name);
    await user.press('Tab');
    await user.type(email);
    await user.clickText('Access');
    await user.toggle('Require approval');
    await user.choose('Roles', 'Buyer', 'Planner');
    await user.clickNothing();
    await user.clickText('Save');
    await user.clickText('Yes');
  },
  wanted: ({ name, email }) => [
    { 'Full name': name, Email: email, 'Require approval': true, Roles: ['Buyer', 'Planner'] },
  ],
};

export const expense: WebTask = {
  name: 'expense',
  spec: form(
    'Expense claim',
    [
      { kind: 'text', label: 'Merchant' },
      { kind: 'text', label: 'Amount' },
      { kind: 'select', label: 'Category', options: ['Hotel', 'Meals', 'Mileage', 'Rail fare'] },
      { kind: 'radio', label: 'Paid with', options: ['Company card', 'Own money'] },
      { kind: 'area', label: 'Purpose' },
      { kind: 'check', label: 'Billable' },
    ],
    { icon: true, message: 'Claim # saved' },
  ),
  values: [
    { merchant: 'Stanway Hotels', amount: '184.50', purpose: 'Site audit in Leeds' },
    { merchant: 'Coast Rail', amount: '1207.00', purpose: 'Two days at the trade fair' },
  ],
  async show(user, { merchant, amount, purpose }) {
    await user.enter('Merchant');
    await user.mistype(merchant);
    await user.press('Tab');
    await user.type(amount);
    await user.choose('Category', 'Rail fare');
    await user.clickNothing();
    await user.radio('Paid with', 'Own money');
    await user.pause();
    await user.fill('Purpose', purpose);
    await user.toggle('Billable');
    await user.tool('save');
  },
  wanted: ({ merchant, amount, purpose }) => [
    {
      Merchant: merchant,
      Amount: amount,
      Category: 'Rail fare',
      'Paid with': 'Own money',
      Purpose: purpose,
      Billable: true,
    },
  ],
};

export const hire: WebTask = {
  name: 'hire',
  spec: {
    title: 'New starter',
    layout: 'steps',
    sections: [
      {
        title: 'Person',
        controls: [
          { kind: 'text', label: 'Surname' },
          { kind: 'date', label: 'Start date' },
        ],
      },
      {
        title: 'Post',
        controls: [
          { kind: 'suggest', label: 'Manager', options: PEOPLE },
          { kind: 'radio', label: 'Contract', options: ['Permanent', 'Fixed term'] },
        ],
      },
      {
        title: 'Equipment',
        controls: [
          { kind: 'switch', label: 'Needs a laptop' },
          { kind: 'text', label: 'Desk' },
        ],
      },
    ],
    submit: 'Finish',
    message: 'Employee # is registered',
  },
  values: [
    { surname: 'Kowalski', date: dayAhead(2, 17), manager: 'Mei Tanaka', desk: 'B-214' },
    { surname: 'van der Meer', date: dayAhead(13, 3), manager: 'Daniel Weiss', desk: 'Annex 7' },
  ],
  async show(user, { surname, date, manager, desk }) {
    await user.fill('Surname', surname);
    await user.typeDate('Start date', date);
    await user.clickText('Next');
    await user.fill('Manager', manager.slice(0, 3));
    await sleep(600);
    await user.press('Down');
    await user.press('Return');
    await user.radio('Contract', 'Fixed term');
    await user.clickText('Next');
    await user.toggle('Needs a laptop');
    await user.fill('Desk', desk);
    await user.clickText('Finish');
  },
  wanted: ({ surname, date, manager, desk }) => [
    {
      Surname: surname,
      'Start date': date,
      Manager: manager,
      Contract: 'Fixed term',
      'Needs a laptop': true,
      Desk: desk,
    },
  ],
};

export const supplier: WebTask = {
  name: 'supplier',
  spec: {
    title: 'Supplier record',
    layout: 'accordion',
    sections: [
      {
        title: 'Contact',
        controls: [
          { kind: 'text', label: 'Company' },
          { kind: 'phone', label: 'Telephone' },
        ],
      },
      {
        title: 'Terms',
        controls: [
          { kind: 'day', label: 'Valid from' },
          { kind: 'text', label: 'Credit limit' },
        ],
      },
    ],
    submit: 'Create supplier',
    enterSubmits: true,
    message: 'Supplier # was added successfully.',
  },
  values: [
    { company: 'Redfern Cables', phone: '4155550132', date: dayAhead(3, 21), limit: '25000' },
    { company: 'Müller & Söhne', phone: '2125550987', date: dayAhead(16, 4), limit: '800' },
  ],
  async show(user, { company, phone, date, limit }) {
    await user.fill('Company', company);
    await user.press('Tab');
    await user.type(phone);
    await user.clickText('Terms');
    await user.typeDate('Valid from', date);
    await user.fill('Credit limit', limit);
    await user.press('Return');
  },
  wanted: ({ company, phone, date, limit }) => [
    { Company: company, Telephone: phone, 'Valid from': date, 'Credit limit': limit },
  ],
};

function attachment(name: string): string {
  const folder = join(tmpdir(), 'reprise-field');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), name);
  return join(folder, name);
}

export const notice: WebTask = {
  name: 'notice',
  spec: form(
    'Staff notice',
    [
      { kind: 'text', label: 'Headline' },
      { kind: 'rich', label: 'Body' },
      { kind: 'file', label: 'Attachment' },
      { kind: 'check', label: 'Pin to the top' },
    ],
    { submit: 'Publish', message: 'Notice # is published.' },
  ),
  values: [
    { headline: 'Car park closed', body: 'Please use the north gate on Friday.', file: attachment('map.txt') },
    { headline: 'Stocktake', body: 'Counting starts at 7 in bay 4.', file: attachment('rota.txt') },
  ],
  async show(user, { headline, body, file }) {
    await user.fill('Headline', headline);
    await user.click(user.page.locator('.ql-editor'));
    await user.type(body);
    await user.chooseFile('Attachment', file);
    await user.toggle('Pin to the top');
    await user.clickText('Publish');
  },
  wanted: ({ headline, body, file }) => [
    { Headline: headline, Body: body, Attachment: file.split('/').at(-1), 'Pin to the top': true },
  ],
};

export const asset: WebTask = {
  name: 'asset',
  spec: form(
    'Register an asset',
    [
      { kind: 'text', label: 'Description' },
      { kind: 'text', label: 'Serial number' },
      { kind: 'select', label: 'Location', options: ['Head office', 'Leeds depot', 'Workshop'] },
      { kind: 'radio', label: 'Ownership', options: ['Bought', 'Leased'] },
      { kind: 'check', label: 'Insured' },
    ],
    { submit: 'OK', confirm: 'Add this asset to the register?', message: 'Asset # recorded.' },
  ),
  values: [
    { description: 'Pallet truck', serial: '88213407' },
    { description: 'Label printer, colour', serial: 'ZX-500-19' },
  ],
  async show(user, { description, serial }) {
    await user.fill('Description', description);
    await user.press('Tab');
    await user.mistype(serial);
    await user.choose('Location', 'Workshop');
    await user.radio('Ownership', 'Leased');
    await user.toggle('Insured');
    await user.clickText('OK');
    await user.clickText('Yes');
  },
  wanted: ({ description, serial }) => [
    { Description: description, 'Serial number': serial, Location: 'Workshop', Ownership: 'Leased', Insured: true },
  ],
};
