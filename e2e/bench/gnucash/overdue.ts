import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startEngine } from '../../../app/workers/engine.ts';
import { beginRecording, beginRun, mark, openTile } from '../../app/moves.ts';
import { reprise } from '../../support/reprise.ts';
import { demonstrator } from '../programs/demonstrator.ts';
import { untilIdle } from './batch.ts';
import { invoicesOf, invoicesXml, paymentsIn } from './invoices.ts';
import { tally } from './task.ts';

const FLOW = 'Take payments';
const INVOICES = invoicesOf(30);
export const OVERDUE_BOOK = invoicesXml(INVOICES);

async function listInvoices(desktop, user) {
  for (const text of [/^Business$/, /^Customer$/, /^Find Invoice/]) await user.clickText(text);
  await user.clickText(/^Match case$/, { right: -150 });
  await user.type('0');
  await user.press('Return');
  await user.find(/^Opened$/);
  const window = String(await desktop.waitForWindow('Find Invoice'));
  await desktop.run('xdotool', ['windowsize', window, '1100', '620', 'windowmove', window, '20', '60']);
}

async function pointAtTable({ page, click, fill, button }, picture) {
  await fill(page.getByLabel('Name of the flow'), FLOW);
  await mark(page, `Reads "${INVOICES[1].id}`).click();
  await click(button('Read the whole table'));
  await fill(page.getByLabel('Call it'), 'Invoices');
  await click(page.getByLabel('Save it as a workbook'));
  await picture('table');
  await click(button('Remember the table'));
}

async function showOnePayment(app, user) {
  await app.click(app.cards.last());
  const bar = await beginRecording(app, 'Record more');
  for (const text of [new RegExp(`^${INVOICES[0].id}$`), /^Process Payment$/, /^Current account$/, /^OK$/])
    await user.clickText(text);
  await user.find(/^Printable Report$/);
  await app.press('ctrl+shift+F12');
  await bar.getByRole('heading').waitFor({ state: 'hidden' });
}

async function doItForOverdueRows({ click, button, cards, dialog }, picture) {
  await click(cards.nth(2));
  await click(button('Do this for every row…'));
  for (const [add, column, test, value] of [
    ['Only some rows…', 'Due', 'is before', 'today'],
    ['Add a test', 'Paid', 'is', 'unchecked'],
  ]) {
    await click(button(add, dialog));
    await dialog.getByLabel(/whose/).last().selectOption(column);
    await dialog.getByLabel('Test', { exact: true }).last().selectOption(test);
    await dialog.getByLabel('Value, or today').last().fill(value);
  }
  await picture('every-row');
  await click(button('Apply', dialog));
}

/** Lists the invoices into a workbook, and takes the payment of each overdue one. The app is killed once on the way. */
export async function overdue({ desktop, book, open, ownLibrary, picture }) {
  const documents = join(desktop.folder, 'documents');
  mkdirSync(documents);
  async function start() {
    const started = await open(ownLibrary);
    await started.electron.evaluate(({ app }, folder) => app.setPath('documents', folder), documents);
    return started;
  }
  const engine = startEngine({ env: desktop.env });
  const user = demonstrator(desktop, engine);
  let app;
  try {
    await listInvoices(desktop, user);
    app = await start();
    await app.click(app.button('Record a flow'));
    await openTile(app, 'Find Invoice');
    await pointAtTable(app, picture);
    await showOnePayment(app, user);
  } finally {
    await engine.close();
  }
  await doItForOverdueRows(app, picture);
  const bar = await beginRun(app, () => app.click(app.button('Run')));
  console.error((await app.flowText(FLOW)).split(/^pictures:/m)[0]);
  await bar.getByText(`"OK" button, for ${INVOICES[15].id}`).waitFor({ timeout: 60_000 });
  await app.kill();

  app = await start();
  await app.click(app.button('Runs', app.page.getByRole('navigation')));
  await app.click(app.page.getByRole('list', { name: 'Runs' }).getByRole('button'));
  await app.click(app.button('Continue from here'));
  await app.dialog.waitFor();
  await picture('continue');
  await beginRun(app, () => app.click(app.button('Continue', app.dialog)));
  await untilIdle(app, 2);
  await picture('end');

  const { json: listed } = await reprise(['rows', join(documents, readdirSync(documents)[0]), '--json'], { desktop });
  const found = listed.map(({ Num, Company }) => `${Num} ${Company}`).join();
  if (found !== INVOICES.map(({ id, company }) => `${id} ${company}`).join()) throw new Error(`It listed ${found}.`);
  const wanted = INVOICES.filter(({ dueInDays }) => dueInDays < 0).map(({ cents }) => cents);
  return tally(paymentsIn(readFileSync(await book.saved(), 'utf8')), wanted);
}
