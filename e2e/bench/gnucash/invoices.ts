import { createHash } from 'node:crypto';

const COMPANIES = ['Alder Dairy', 'Brook Foods', 'Calder Mills', 'Dunmore Print', 'Ellis Freight'];
const DAY_MS = 86_400_000;
const USD = '<cmdty:space>CURRENCY</cmdty:space><cmdty:id>USD</cmdty:id>';

const guid = (tag: string, name: string) =>
  `<${tag} type="guid">${createHash('md5').update(name).digest('hex')}</${tag}>`;
const stamp = (days: number) =>
  `<ts:date>${new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10)} 10:59:00 +0000</ts:date>`;
const slot = (key: string, type: string, value: string) =>
  `<slot><slot:key>${key}</slot:key><slot:value type="${type}">${value}</slot:value></slot>`;
const ofInvoice = (id: string) =>
  slot('gncInvoice', 'frame', `<slot><slot:key>invoice-guid</slot:key>${guid('slot:value', id)}</slot>`);

/** Every fifth is overdue, the first among them. */
export const invoicesOf = (count: number) =>
  Array.from({ length: count }, (_, at) => ({
    id: String(4101 + at * 3).padStart(6, '0'),
    company: COMPANIES[(at * 3 + Math.floor(at / 5)) % COMPANIES.length],
    cents: 12_050 + at * 1_375,
    dueInDays: at % 5 === 0 ? -5 - at : 5 + at,
  }));

type Invoice = ReturnType<typeof invoicesOf>[number];

const account = (name: string, type: string, lots = '') => `<gnc:account version="2.0.0">
  <act:name>${name}</act:name>${guid('act:id', name)}<act:type>${type}</act:type>
  <act:commodity>${USD}</act:commodity><act:commodity-scu>100</act:commodity-scu>
  <act:parent type="guid">00000000000000000000000000000002</act:parent>${lots && `<act:lots>${lots}</act:lots>`}
</gnc:account>`;

const split = (id: string, to: string, cents: number, lot = '') => `<trn:split>
  ${guid('split:id', id + to)}<split:reconciled-state>n</split:reconciled-state>
  <split:value>${cents}/100</split:value><split:quantity>${cents}/100</split:quantity>${guid('split:account', to)}${lot}
</trn:split>`;

const posting = ({ id, company, cents, dueInDays }: Invoice) => `<gnc:transaction version="2.0.0">
  ${guid('trn:id', `posting ${id}`)}<trn:currency>${USD}</trn:currency><trn:num>${id}</trn:num>
  <trn:date-posted>${stamp(-90)}</trn:date-posted><trn:date-entered>${stamp(-90)}</trn:date-entered>
  <trn:description>${company}</trn:description>
  <trn:slots>${ofInvoice(id)}${slot('trans-date-due', 'timespec', stamp(dueInDays))}
    ${slot('trans-read-only', 'string', 'Posted')}${slot('trans-txn-type', 'string', 'I')}</trn:slots>
  <trn:splits>${split(id, 'Receivable', cents, guid('split:lot', `lot ${id}`))}${split(id, 'Sales', -cents)}</trn:splits>
</gnc:transaction>`;

const customer = (name: string, at: number) => `<gnc:GncCustomer version="2.0.0">
  ${guid('cust:guid', name)}<cust:name>${name}</cust:name><cust:id>${at + 1}</cust:id>
  <cust:addr version="2.0.0"><addr:name>${name}</addr:name></cust:addr><cust:shipaddr version="2.0.0"/>
  <cust:taxincluded>USEGLOBAL</cust:taxincluded><cust:active>1</cust:active><cust:discount>0/1</cust:discount>
  <cust:credit>0/1</cust:credit><cust:currency>${USD}</cust:currency><cust:use-tt>0</cust:use-tt>
</gnc:GncCustomer>`;

const invoice = ({ id, company }: Invoice) => `<gnc:GncInvoice version="2.0.0">
  ${guid('invoice:guid', id)}<invoice:id>${id}</invoice:id>
  <invoice:owner version="2.0.0"><owner:type>gncCustomer</owner:type>${guid('owner:id', company)}</invoice:owner>
  <invoice:opened>${stamp(-90)}</invoice:opened><invoice:posted>${stamp(-90)}</invoice:posted>
  <invoice:active>1</invoice:active>${guid('invoice:posttxn', `posting ${id}`)}${guid('invoice:postlot', `lot ${id}`)}
  ${guid('invoice:postacc', 'Receivable')}<invoice:currency>${USD}</invoice:currency>
</gnc:GncInvoice>`;

const lot = ({ id }: Invoice) =>
  `<gnc:lot version="2.0.0">${guid('lot:id', `lot ${id}`)}<lot:slots>${ofInvoice(id)}</lot:slots></gnc:lot>`;

/** What a book holds for these posted invoices. */
export const invoicesXml = (invoices: Invoice[]) =>
  [
    account('Receivable', 'RECEIVABLE', invoices.map(lot).join('')),
    account('Sales', 'INCOME'),
    ...invoices.map(posting),
    ...COMPANIES.map(customer),
    ...invoices.map(invoice),
  ].join('\n');

/** The amounts, in cents, that were paid into the bank account. Each invoice has its own. */
export const paymentsIn = (book: string): number[] =>
  [...book.matchAll(/<split:quantity>(\d+)\/100<\/split:quantity>\s*<split:account type="guid">0+3</g)].map(
    ([, cents]) => Number(cents),
  );
