import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { until } from '../../support/until.ts';

const TITLE = 'customers.gnucash';

const EMPTY_BOOK = `<?xml version="1.0" encoding="utf-8" ?>
<gnc-v2 xmlns:gnc="http://www.gnucash.org/XML/gnc" xmlns:act="http://www.gnucash.org/XML/act"
  xmlns:book="http://www.gnucash.org/XML/book" xmlns:cmdty="http://www.gnucash.org/XML/cmdty">
<gnc:book version="2.0.0">
<book:id type="guid">00000000000000000000000000000001</book:id>
<gnc:account version="2.0.0">
  <act:name>Root Account</act:name>
  <act:id type="guid">00000000000000000000000000000002</act:id>
  <act:type>ROOT</act:type>
</gnc:account>
<gnc:account version="2.0.0">
  <act:name>Current account</act:name>
  <act:id type="guid">00000000000000000000000000000003</act:id>
  <act:type>BANK</act:type>
  <act:commodity><cmdty:space>CURRENCY</cmdty:space><cmdty:id>USD</cmdty:id></act:commodity>
  <act:commodity-scu>100</act:commodity-scu>
  <act:parent type="guid">00000000000000000000000000000002</act:parent>
</gnc:account>
</gnc:book>
</gnc-v2>
`;

/** No welcome, no tip of the day and no autosave question, and a book that is saved as plain XML. */
export const SETTINGS = `[org/gnucash/GnuCash/dialogs/new-user]
first-startup=false
[org/gnucash/GnuCash/dialogs/tip-of-the-day]
show-at-startup=false
[org/gnucash/GnuCash/dialogs/business/invoice]
notify-when-due=false
[org/gnucash/GnuCash/general]
show-splash-screen=false
file-compression=false
autosave-interval-minutes=0.0
`;

const FIELDS = {
  'cust:name': 'company',
  'addr:name': 'contact',
  'addr:addr1': 'street',
  'addr:addr2': 'town',
  'addr:addr3': 'county',
  'addr:addr4': 'country',
  'addr:phone': 'phone',
  'addr:fax': 'fax',
  'addr:email': 'email',
  'cust:notes': 'notes',
};

/** Every field that was filled in counts, so text that strayed into another one shows. */
export function customersIn(file) {
  const customers = [];
  let [customer, field] = [undefined, undefined];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name }) => {
    if (name === 'gnc:GncCustomer') customers.push((customer = {}));
    field = customer && FIELDS[name];
  });
  parser.on('text', (text) => field && (customer[field] = (customer[field] ?? '') + text));
  parser.on('closetag', ({ name }) => {
    field = undefined;
    if (name === 'gnc:GncCustomer') customer = undefined;
  });
  parser.write(readFileSync(file, 'utf8')).close();
  return customers;
}

/** Opens GnuCash on a book that holds only `contents`. Without `tree` it offers nothing but pixels. */
export async function openGnuCash(desktop, { tree = false, contents = '' } = {}) {
  const file = join(desktop.folder, TITLE);
  const settings = join(desktop.env.XDG_CONFIG_HOME, 'glib-2.0', 'settings');
  mkdirSync(settings, { recursive: true });
  writeFileSync(join(settings, 'keyfile'), SETTINGS);
  writeFileSync(file, EMPTY_BOOK.replace('</gnc:book>', `${contents}</gnc:book>`));
  desktop.start('gnucash', [file], {
    HOME: desktop.folder,
    GSETTINGS_BACKEND: 'keyfile',
    ...(!tree && { NO_AT_BRIDGE: '1' }),
  });
  const window = String(await desktop.waitForWindow(`${TITLE} - Accounts`));
  const isSaved = async () => !(await desktop.run('xdotool', ['getwindowname', window])).startsWith('*');

  /** Has GnuCash save the book, and reads that file. */
  async function saved() {
    await until('GnuCash to save the book', async () => {
      if (await isSaved()) return true;
      await desktop.run('xdotool', ['windowactivate', '--sync', window, 'key', 'ctrl+s', 'sleep', '1']);
    });
    return file;
  }
  return { saved, customers: async () => customersIn(await saved()) };
}
