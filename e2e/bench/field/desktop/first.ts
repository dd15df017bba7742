import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { EMPTY_BOOKS, transactionsIn } from '../../week/homebank.ts';
import { onDesktop, prepareWine, textOf } from './program.ts';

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
  stored: (folder) => transactionsIn(join(folder, 'books.xhb')).map(({ amount, payment, info, memo }) => ({ amount, payment, info, memo })),
  wanted: ({ amount, info, memo }) => [{ amount: `-${amount}`, payment: 'Debit card', info, memo }],
});

export const STOCK = 'Item,Count,Place\nBolts,10,Cellar\nHinges,20,Attic\nRivets,30,Yard\n';
const officeSetting = (path: string, name: string, value: string) =>
  `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}"><value>${value}</value></prop></item>`;

/** LibreOffice greets a new profile with a tip and two banners. */
export const QUIET_OFFICE = {
  'office/user/registrymodifications.xcu': `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
    ${officeSetting('Office.Common/Misc', 'ShowTipOfTheDay', 'false')}${officeSetting('Office.Common/Misc', 'FirstRun', 'false')}
    ${officeSetting('Setup/Product', 'ooSetupLastVersion', '99.9')}</oor:items>`,
};
export const office = (folder: string, ...more: string[]) => ['soffice', `-env:UserInstallation=file://${folder}/office`, '--nologo', '--norestore', ...more];

export const calc = onDesktop({
  program: 'libreoffice-calc',
  name: 'stock',
  window: 'LibreOffice Calc',
  packages: ['libreoffice-calc', 'libreoffice-gtk3'],
  files: { 'stock.csv': STOCK, ...QUIET_OFFICE },
  command: (folder) => office(folder, '--infilter=CSV:44,34,76', 'stock.csv'),
  size: [1060, 640],
  values: [
    { count: '275', place: 'North shed' },
    { count: '1480', place: 'Loading bay' },
  ],
  async show(user, { count, place }) {
    await user.clickText(/^Attic$/, { right: -45 });
    await user.type(count);
    await user.press('Tab');
    await user.mistype(place);
    await user.press('Return');
    await user.press('ctrl+s');
    await user.clickText(/^Use Text CSV/);
  },
  stored: (folder) => [textOf(folder, 'stock.csv')].filter((text) => text !== STOCK),
  wanted: ({ count, place }) => [STOCK.replace('20,Attic', `${count},${place}`)],
});

export const notesIn = (folder: string, ending: string) =>
  readdirSync(folder).filter((name) => name.endsWith(ending)).map((name) => ({ name, text: textOf(folder, name).trim() }));

export const notepad = onDesktop({
  program: 'wine-notepad',
  name: 'note',
  window: 'Notepad',
  packages: ['wine', 'wine64'],
  prepare: prepareWine,
  command: () => ['wine', 'notepad'],
  size: [800, 520],
  values: [
    { note: 'Call the carrier at noon', file: 'carrier.txt' },
    { note: 'Pallets are ready, 12 of them', file: 'bay four.txt' },
  ],
  async show(user, { note, file }) {
    await user.mistype(note);
    await user.clickText(/^File$/);
    await user.clickText(/^Save as/i);
    await user.find(/^File name/);
    await user.type(file);
    await user.clickText(/^Save$/);
  },
  stored: (folder) => notesIn(folder, '.txt'),
  wanted: ({ note, file }) => [{ name: file, text: note }],
});

export const inXterm = (title: string, scale: number, script: string) => ['xterm', '-T', title, '-fa', 'DejaVu Sans Mono', '-fs', String(12 * scale), '-e', 'sh', '-c', `${script}; sleep 600`];
const PARCEL_FORM = ['Consignee', 'Postcode', 'Weight'].map((label, at) => `"${label}:" ${at + 1} 1 "" ${at + 1} 14 24 0`).join(' ');

export const dialogForm = onDesktop({
  program: 'dialog',
  name: 'parcel',
  window: 'Parcel desk',
  packages: ['xterm', 'dialog'],
  command: (_, scale) =>
    inXterm('Parcel desk', scale, `dialog --form "Book a parcel" 12 50 4 ${PARCEL_FORM} 2>form && dialog --yesno "Send it today?" 6 30 && mv form booked && dialog --infobox "Parcel booked" 5 30`),
  values: [
    { consignee: 'Linden Books', postcode: 'LS1 4AB', weight: '12.5' },
    { consignee: 'Kestrel Print', postcode: 'YO1 7HH', weight: '340' },
  ],
  async show(user, { consignee, postcode, weight }) {
    await user.mistype(consignee);
    await user.press('Down');
    await user.type(postcode);
    await user.press('Down');
    await user.type(weight);
    await user.press('Return');
    await user.find(/today/);
    await user.press('Return');
  },
  stored: (folder) => [textOf(folder, 'booked')].filter(Boolean),
  wanted: ({ consignee, postcode, weight }) => [`${consignee}\n${postcode}\n${weight}\n`],
});
