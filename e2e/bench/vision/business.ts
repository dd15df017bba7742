import type { Dice } from './dice.ts';

/** Words for seeded forms and lists. */
export const COMPANIES = [
  'Acme GmbH',
  'Globex',
  'Initech Ltd',
  'Brook Dairy',
  'Stark Metals',
  'Hooli',
  'Nordwind AG',
  'Soylent',
  'Oak Supply',
  'Vandelay',
];
const TOWNS = ['Berlin', 'Leeds', 'Lyon', 'Porto', 'Utrecht', 'Graz', 'Malmo'];
const PEOPLE = ['Kim Larsen', 'Ana Ruiz', 'Tom Okafor', 'Mia Weber', 'Raj Patel'];
export const OPTIONS = [
  'Urgent',
  'Send a copy',
  'Gift wrap',
  'Tax exempt',
  'On hold',
  'Print label',
  'Partial delivery',
  'Notify buyer',
];
export const ACTIONS = [
  'Save',
  'Submit',
  'Cancel',
  'Save as draft',
  'Delete',
  'Approve',
  'Reset',
  'Next',
  'Back',
  'Export',
  'Post',
];
export const SECTIONS = ['General', 'Details', 'Shipping', 'History', 'Payments', 'Attachments', 'Contacts', 'Items'];
export const PLACES = [
  'Dashboard',
  'Orders',
  'Invoices',
  'Suppliers',
  'Reports',
  'Settings',
  'Stock',
  'Returns',
  'Ledger',
  'Projects',
  'Assets',
  'Budgets',
];
export const COMMANDS = ['Duplicate', 'Archive', 'Rename', 'Move to folder', 'Download PDF', 'Share', 'Mark as paid'];
export const CHOICES = {
  Currency: ['EUR', 'USD', 'GBP'],
  'Order type': ['Standard', 'Rush order', 'Consignment'],
  Country: ['Germany', 'France', 'Portugal'],
  'Payment terms': ['Net 30', 'Prepaid', '14 days'],
  Priority: ['Low', 'Normal', 'High'],
};

export const between = ({ next }: Dice, least: number, most: number) => least + Math.floor(next() * (most - least + 1));
const amount = (random: Dice) => (between(random, 100, 990_000) / 100).toFixed(2);
const date = (random: Dice) => `2026-0${between(random, 1, 9)}-${between(random, 10, 28)}`;

export interface Fact {
  label: string;
  value: string;
  prefix?: string;
  unit?: string;
}

export function facts(random: Dice): Fact[] {
  const { pick, shuffle } = random;
  const number = (digits: number) => String(between(random, 10 ** (digits - 1), 10 ** digits - 1));
  return shuffle([
    { label: pick(['Customer', 'Supplier', 'Company name']), value: pick(COMPANIES) },
    { label: pick(['City', 'Town', 'Ship to']), value: pick(TOWNS) },
    { label: pick(['Contact', 'Clerk', 'Requested by']), value: pick(PEOPLE) },
    { label: pick(['Amount', 'Unit price', 'Credit limit']), value: amount(random), prefix: pick(['$', '€']) },
    { label: pick(['Weight', 'Net weight']), value: number(3), unit: 'kg' },
    { label: pick(['Discount', 'Tax rate']), value: number(2), unit: '%' },
    { label: pick(['Quantity', 'Pallets']), value: number(2) },
    { label: pick(['Delivery date', 'Due date', 'Valid from']), value: date(random) },
    { label: pick(['Reference', 'Invoice no.', 'PO number']), value: `${pick(['RE-', 'A', 'ZX-'])}${number(5)}` },
    { label: pick(['Cost centre', 'Account', 'Plant']), value: number(4) },
    { label: pick(['ZIP', 'Postcode']), value: number(5) },
    { label: 'Email', value: `${pick(['kim', 'sales', 'ap'])}@example.com` },
  ]);
}

export function records(random: Dice, count: number) {
  const { pick, shuffle } = random;
  const [prefix, base] = [pick(['450002', 'INV-', 'PO', 'SO-24-']), between(random, 1000, 8000)];
  const columns = shuffle<[string, () => string]>([
    [pick(['Buyer', 'Partner']), () => pick(COMPANIES)],
    [pick(['Net', 'Total', 'Balance']), () => `${random.chance(0.2) ? '-' : ''}${amount(random)}`],
    [pick(['Status', 'Stage']), () => pick(['Paid', 'Blocked', 'In review', 'New', ''])],
    [pick(['Posted', 'Created']), () => date(random)],
    ['Qty', () => String(between(random, 1, 400))],
  ]).slice(0, between(random, 3, 4));
  const offsets = shuffle([0, 1, 2, 10, 11, 100, 101, 20, 21, 110, 200, 32]).slice(0, count);
  return {
    headers: [pick(['Document', 'Number', 'ID']), ...columns.map(([header]) => header)],
    rows: offsets.map((offset) => [`${prefix}${base + offset}`, ...columns.map(([, value]) => value())]),
  };
}
