import { expect, it } from 'vitest';
import { readFlow } from '../flow/read.ts';
import { checkColumns, matchColumns } from './columns.ts';
import { sheetOf } from '../library/testing/sheets.ts';

function flowWith(defaults) {
  const params = Object.entries(defaults).map(([name, value]) => `  - { name: ${name}, default: '${value}' }`);
  const steps = Object.keys(defaults).map((name) => `  - Type \${${name}} into the "Box" field`);
  return readFlow(['name: Pay', 'window: Books', 'params:', ...params, 'steps:', ...steps].join('\n')).flow;
}

const sheetWith = (headers) => sheetOf(`sep=;\n${headers}\n${headers.replace(/[^;]+/g, '7')}`, { headerRow: 1 });

it.each([
  ['price', 'Price (CHF)', 'Price (CHF)'],
  ['price_eur', 'Price (€);Price ($)', 'Price (€)'],
  ['price_eur', 'Price', 'Price'],
  ['order', 'Order #;Order date', 'Order #'],
  ['order_number', 'Order-Nr.', 'Order-Nr.'],
  ['orderNo', 'N° Order', 'N° Order'],
  ['vendor_id', 'Vendor', 'Vendor'],
  ['quantity', 'Qty', 'Qty'],
  ['birth_date', 'Date of birth', 'Date of birth'],
  ['due', 'Due (dd.mm.yyyy) *', 'Due (dd.mm.yyyy) *'],
  ['price', 'Price;Price (CHF)', 'Price'],
  ['price_eur', 'Price (USD)', undefined],
  ['price', 'Price (EUR);Price (USD)', undefined],
  ['price', 'Price (€);Price ($)', undefined],
  ['price', 'Price (CHF);Price net', undefined],
  ['price', 'Price (old)', undefined],
  ['order', 'Order date', undefined],
  ['order', 'Order No.;Order ID', undefined],
  ['vendor_name', 'Vendor No.', undefined],
  ['vendor_name', 'Name', undefined],
  ['due_date', 'Date', undefined],
  ['item_number', 'Number of item', undefined],
  ['address_1', 'Address 2', undefined],
])('for %s, among %s, takes %s', async (name, headers, expected) => {
  expect(matchColumns(flowWith({ [name]: '1' }), await sheetWith(headers))[name]).toBe(expected);
});

it('gives no column to two parameters, nor numbers to one that was shown with a name', async () => {
  expect(matchColumns(flowWith({ vendor_name: '1', vendor_id: '1' }), await sheetWith('Vendor'))).toEqual({});
  expect(matchColumns(flowWith({ vendor: '1', vendor_id: '1' }), await sheetWith('Vendor'))).toEqual({
    vendor: 'Vendor',
  });
  expect(matchColumns(flowWith({ vendor: 'Holt' }), await sheetWith('Vendor No.'))).toEqual({});
});

it("finds such a header, though a cell below has a parameter's very name", async () => {
  const sheet = await sheetOf('Kind,Order No.\nOrder,5', { wanted: ['order'] });
  expect(sheet.columns).toEqual(['Kind', 'Order No.']);
});

it('uses a default only where a person chose it', async () => {
  const [flow, sheet] = [flowWith({ order: '1', price: '9' }), await sheetWith('Order No.;Net price;Gross price')];
  const check = (given, choices) => checkColumns(flow, sheet, matchColumns(flow, sheet, choices), given, choices);
  expect(() => check([], {})).toThrow(/"Net price" or "Gross price" meant.*--column "price=Net price".*--var price=/);
  expect(check(['price'], {})).toEqual(['"order" is taken from the column "Order No.".']);
  expect(check([], { price: '' })[1]).toMatch(/every row uses its default, "9"/);
});
