import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';

export const TITLE = 'HomeBank';

export const EMPTY_BOOKS = `<?xml version="1.0"?>
<homebank v="1.4" d="050602">
<properties title="Workshop" curr="1" auto_smode="1" auto_weekday="1"/>
<cur key="1" flags="0" iso="EUR" name="Euro" symb="€" syprf="0" dchar="." gchar="," frac="2" rate="0" mdate="0"/>
<account key="1" pos="1" type="1" curr="1" name="Current account" initial="90000" minimum="0"/>
<account key="2" pos="2" type="2" curr="1" name="Petty cash" initial="5000" minimum="0"/>
<account key="3" pos="3" type="4" curr="1" name="Company card" initial="0" minimum="0"/>
<pay key="1" name="Acme Tools"/>
<cat key="1" name="Materials"/>
<cat key="2" name="Freight"/>
<cat key="3" name="Travel"/>
<cat key="4" flags="2" name="Recharges"/>
</homebank>
`;

const PAYMENTS = { 1: 'Credit card', 2: 'Check', 3: 'Cash', 4: 'Bank Transfer', 6: 'Debit card' };
const STATUSES = ['none', 'cleared', 'reconciled'];
/** HomeBank counts days from the year 1. */
const DAY_OF_1970 = 719_163;

function dateOf(day) {
  const [year, month, date] = new Date((day - DAY_OF_1970) * 86_400_000).toISOString().split(/[-T]/);
  return `${month}/${date}/${year.slice(2)}`;
}

/** The transactions in the file that HomeBank saved. */
export function transactionsIn(file) {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(readFileSync(file, 'utf8')).close();
  const all = (wanted) => tags.filter(({ name }) => name === wanted).map(({ attributes }) => attributes);
  const nameOf = (kind, wanted) => all(kind).find(({ key }) => key === wanted)?.name;
  return all('ope').map((saved) => ({
    date: dateOf(Number(saved.date)),
    amount: Number(saved.amount).toFixed(2),
    account: nameOf('account', saved.account),
    payment: PAYMENTS[saved.paymode],
    info: saved.info,
    payee: nameOf('pay', saved.payee),
    category: nameOf('cat', saved.category),
    status: STATUSES[saved.st ?? 0],
    memo: saved.wording,
    tags: saved.tags,
  }));
}

/** A copy of the program in which "Info" has become "Ref.", as after an update. */
function relabelled(folder) {
  const program = readFileSync('/usr/bin/homebank');
  const at = program.indexOf('_Info:\0');
  if (at < 0) throw new Error('This HomeBank has no "Info" label to change.');
  program.write('_Ref.:', at);
  writeFileSync(join(folder, 'homebank'), program, { mode: 0o755 });
  return join(folder, 'homebank');
}

/** Opens HomeBank on empty books. Without `tree` it offers nothing but pixels. */
export async function openHomeBank(desktop, { tree = false, updated = false, scale = 1 } = {}) {
  const file = join(desktop.folder, 'books.xhb');
  writeFileSync(file, EMPTY_BOOKS);
  const running = desktop.start(updated ? relabelled(desktop.folder) : 'homebank', [file], {
    HOME: desktop.folder,
    GDK_DPI_SCALE: String(scale),
    ...(!tree && { NO_AT_BRIDGE: '1' }),
  });
  await desktop.waitForWindow(`books.*${TITLE}`);
  return { transactions: () => transactionsIn(file), close: () => running.stop() };
}
