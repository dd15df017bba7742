import { isDeepStrictEqual } from 'node:util';

export const FLOW = 'New customer';

export const SHOWN = {
  company: 'Harbour Supplies',
  contact: 'Maria Lopez',
  street: '12 Dock Road',
  town: 'Bristol BS1 6QA',
  county: 'Avon',
  phone: '0117 496 0123',
  email: 'maria@harbour.example',
};

/** GnuCash completes these two lines from earlier customers. Most entries are the start of one before them. */
const TOWNS = [
  ...['Leeds LS1 4AB', 'Leeds', 'York YO1 7HH', 'York YO1', 'York', 'Newcastle upon Tyne', 'Newcastle', 'Leeds LS1'],
  ...['Bath BA1 1LZ', 'Bath', 'Ely CB7 4DL', 'Ely', 'Leeds LS1 4AB', 'Hull'],
];
const COUNTIES = ['Yorkshire Dales', 'Kent Downs', 'Yorkshire', 'Kent', 'Devon and Cornwall', 'Devon', 'York'];
const COMPANIES = ['Acme Tools Ltd', 'Acme Tools', 'Müller & Söhne', "O'Brien Haulage", 'Northern Glass', 'Acme'];
const CONTACTS = ['Ann Leeson', 'Ann Lee', 'Tom Okafor', 'Priya Nair', 'José Ortega'];
const STREETS = ['Mill Lane East', 'Mill Lane', 'High Street', 'Station Road'];

const pick = (list, index) => list[index % list.length];

export const customerAt = (index: number) => ({
  company: pick(COMPANIES, index) + (index < COMPANIES.length ? '' : ` ${index + 1}`),
  contact: pick(CONTACTS, index),
  street: `${3 + 4 * Math.floor(index / 2)} ${pick(STREETS, index)}`,
  town: pick(TOWNS, index),
  county: pick(COUNTIES, index),
  phone: `0113 496 0${100 + 37 * index}`,
  email: `accounts${index + 1}@customer.example`,
});

/** The customers that the book holds exactly once, and those in it that nobody asked for. */
export function tally(saved, wanted) {
  const left = [...saved];
  const correct = wanted.filter((customer) => {
    const at = left.findIndex((other) => isDeepStrictEqual(other, customer));
    return at >= 0 && left.splice(at, 1);
  }).length;
  if (left.length > 0) console.error('Not asked for:', left);
  return { correct, halted: Math.max(0, wanted.length - correct - left.length), wrong: left.length };
}

/** In pixels: from the end of a label into its field, and from one address line to the next. */
const FIELD = 120;
const LINE = 37;

/** The town is reached with Tab, and the county, which has no label, with a click. */
export async function demonstrate(user) {
  const { company, contact, street, town, county, phone, email } = SHOWN;
  await user.clickText(/^Business$/);
  await user.clickText(/^Customer$/);
  await user.clickText(/^New Customer/);
  const labels = new Map();
  for (const label of ['Company Name', 'Name', 'Address', 'Phone', 'Email'])
    labels.set(label, await user.find(new RegExp(`^${label}$`)));
  async function fill(label, text, linesBelow = 0) {
    const { x, y, width, height } = labels.get(label);
    await user.click({ x: x + width + FIELD, y: y + height / 2 + linesBelow * LINE });
    await user.type(text);
  }

  await fill('Company Name', company);
  await fill('Name', contact);
  await fill('Address', street);
  await user.press('Tab');
  await user.type(town);
  await fill('Address', county, 2);
  await fill('Phone', phone);
  await fill('Email', email);
  await user.clickText(/^OK$/);
  await user.find(/^Business$/);
}
