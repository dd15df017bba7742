import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { onDesktop, textOf } from './program.ts';

const STOCK = 'Item,Count,Place\nBolts,10,Cellar\nHinges,20,Attic\nRivets,30,Yard\n';
const officeSetting = (path: string, name: string, value: string) =>
  `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}"><value>${value}</value></prop></item>`;

/** LibreOffice greets a new profile with a tip and two banners. */
const QUIET_OFFICE = {
  'office/user/registrymodifications.xcu': `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
    ${officeSetting('Office.Common/Misc', 'ShowTipOfTheDay', 'false')}${officeSetting('Office.Common/Misc', 'FirstRun', 'false')}
    ${officeSetting('Setup/Product', 'ooSetupLastVersion', '99.9')}</oor:items>`,
};
const office = (folder: string, ...more: string[]) => [
  'soffice',
  `-env:UserInstallation=file://${folder}/office`,
  '--nologo',
  '--norestore',
  ...more,
];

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

const sql = (folder: string, query: string) =>
  execFileSync('sqlite3', [join(folder, 'shop.db'), query], { encoding: 'utf8' }).trim();
const PRICES = 'Bolts|4.10|Alder\nHinges|7.25|Calder\nRivets|2.80|Fenwick';

export const sqliteBrowser = onDesktop({
  program: 'db-browser',
  name: 'price',
  window: 'DB Browser',
  packages: ['sqlitebrowser', 'sqlite3'],
  prepare: async ({ folder }) =>
    sql(
      folder,
      `create table goods (Item text, Price text, Supplier text); insert into goods values ('${PRICES.replaceAll('|', "','").replaceAll('\n', "'),('")}')`,
    ),
  command: () => ['sqlitebrowser', 'shop.db'],
  size: [1060, 640],
  values: [
    { price: '8.40', supplier: 'Redfern' },
    { price: '112.00', supplier: 'Oakley Textiles' },
  ],
  async show(user, { price, supplier }) {
    await user.clickText(/^Browse Data$/);
    await user.clickText(/^7\.25$/);
    await user.type(price);
    await user.press('Tab');
    await user.mistype(supplier);
    await user.press('Return');
    await user.clickText(/Write Changes$/);
  },
  stored: (folder) => [sql(folder, 'select * from goods')].filter((rows) => rows !== PRICES),
  wanted: ({ price, supplier }) => [PRICES.replace('7.25|Calder', `${price}|${supplier}`)],
});

const HOURS = 'Name,Hours,Project\nAmara,12,Atlas\nDaniel,30,Borealis\nIngrid,21,Cedar\n';

export const gnumeric = onDesktop({
  program: 'gnumeric',
  name: 'hours',
  window: 'Gnumeric',
  packages: ['gnumeric'],
  files: { 'hours.csv': HOURS },
  prepare: (desktop) => desktop.run('env', ['-C', desktop.folder, 'ssconvert', 'hours.csv', 'hours.gnumeric']),
  command: () => ['gnumeric', '--no-splash', 'hours.gnumeric'],
  size: [1060, 640],
  values: [
    { hours: '38', project: 'Delta' },
    { hours: '7.5', project: 'Everest' },
  ],
  async show(user, { hours, project }) {
    await user.clickText(/^21$/);
    await user.type(hours);
    await user.press('Tab');
    await user.mistype(project);
    await user.press('Return');
    await user.clickText(/^File$/);
    await user.clickText(/^Save$/);
  },
  async stored(folder, desktop) {
    const saved = await desktop.run('ssconvert', [
      '-T',
      'Gnumeric_stf:stf_csv',
      join(folder, 'hours.gnumeric'),
      'fd://1',
    ]);
    return [saved].filter((text) => text !== HOURS.trim());
  },
  wanted: ({ hours, project }) => [HOURS.replace('21,Cedar', `${hours},${project}`).trim()],
});
