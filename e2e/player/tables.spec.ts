import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { invoices } from '../bench/tables/invoices.ts';
import { expect, test } from '../support/test.ts';
import { reprise } from '../support/reprise.ts';
import { openWebWindow } from './chromium.ts';

const ROWS = invoices(52).slice(34);

/** Six rows a page. A reminded invoice leaves the list, so the later ones move up a page. */
const LIST = `<title>Invoices</title><style>body { font: 15px sans-serif } td, th { padding: 6px 18px; text-align: left; border-bottom: 1px solid #ccc }</style>
<table style="border-collapse: collapse"></table><p><button id="back">Previous</button> <button id="next">Next</button> <span id="count"></span><p id="said">
<script>
  let rows = ${JSON.stringify(ROWS)}, first = 0;
  const reminded = [], cells = (tag, texts) => '<tr>' + texts.map((text) => '<' + tag + '>' + text).join('');
  function draw() {
    if (first >= rows.length) first -= 6;
    const shown = rows.slice(first, first + 6);
    document.querySelector('table').innerHTML = cells('th', [...Object.keys(rows[0]), '']) +
      shown.map((row) => cells('td', [...Object.values(row), '<button value="' + row.Invoice + '" onclick="remind(value)">Remind</button>'])).join('');
    count.textContent = first + 1 + ' to ' + (first + shown.length) + ' of ' + rows.length;
    [back.disabled, next.disabled] = [first === 0, first + 6 >= rows.length];
  }
  function remind(key) {
    reminded.push(key);
    rows = rows.filter((row) => row.Invoice !== key);
    said.textContent = 'Reminder sent for ' + key;
    draw();
  }
  back.onclick = () => ((first -= 6), draw());
  next.onclick = () => ((first += 6), draw());
  draw();
</script>`;

test('a table with pages is read whole, and its rows are found again as it shrinks', async ({ desktop }) => {
  const browser = await openWebWindow(desktop, { width: 900, height: 520, scale: 1 });
  await browser.page.setContent(LIST);
  const run = async (steps) => {
    const flow = join(desktop.folder, 'remind.flow.yaml');
    writeFileSync(flow, JSON.stringify({ name: 'Remind', window: 'Invoices', steps }));
    return (await reprise(['run', flow, '--pixels-only', '--json'], { desktop })).json;
  };
  const read = 'Remember the table with the "Invoice" column as invoices';
  const remind = {
    do: 'Click "Remind" in the row containing "${each.Invoice}"',
    expect: 'page shows Reminder sent for ${each.Invoice}',
    commit: true,
  };
  const loop = {
    foreach: {
      rows: '${captured.invoices}',
      key: 'Invoice',
      steps: [{ when: '${each.Amount} is greater than 6000', steps: [remind] }],
    },
  };
  try {
    expect((await run([read])).steps[0].reason).toContain('has more pages');
    const doubled = await run([`${read}, paging with "Next"`, loop]);
    expect(doubled.outputs.invoices).toEqual(ROWS);
    expect(doubled.steps[1].reason).toContain('Rows 15 and 16 both have');

    await browser.page.evaluate('rows.splice(15, 1), draw()');
    const { status, steps } = await run([`${read}, paging with "Next"`, loop]);
    expect([status, steps.at(-1).reason]).toEqual(['passed', null]);
    const large = ROWS.filter(({ Amount }) => Number(Amount) > 6000).map(({ Invoice }) => Invoice);
    expect(await browser.page.evaluate('reminded')).toEqual([...new Set(large)]);
  } finally {
    await browser.close();
  }
});

/** It always says that it saved. Order 2 is lost, and a search then only repeats its number. */
const LYING = `<title>Orders</title><style>body { font: 15px sans-serif }</style>
<p><label>Order <input id="order"></label> <button id="save">Save</button>
<p><label>Search <input id="search"></label> <button id="look">Find</button><p id="found">
<script>
  const sent = [], stored = [];
  save.onclick = () => (sent.push(order.value), order.value.endsWith('2') || stored.push(order.value), (found.textContent = 'Saved'));
  look.onclick = () => ((order.value = ''), (found.textContent = stored.includes(search.value) ? 'Open order ' + search.value : 'No orders match ' + search.value));
</script>`;

test('a banner that lies leaves a row uncertain, until its record is found', async ({ desktop }) => {
  const browser = await openWebWindow(desktop, { width: 600, height: 320, scale: 1 });
  await browser.page.setContent(LYING);
  const [flow, data] = ['order.flow.yaml', 'orders.csv'].map((name) => join(desktop.folder, name));
  const save = { do: 'Press the "Save" button', expect: 'page shows Saved', commit: true, verify: true };
  const verify = ['Type ${order} into the "Search" field', 'Press the "Find" button', 'page shows ${order} within 1s'];
  const steps = ['Type ${order} into the "Order" field', save];
  writeFileSync(flow, JSON.stringify({ name: 'Order', window: 'Orders', params: [{ name: 'order' }], steps, verify }));
  writeFileSync(data, 'order\nPO-7731\nPO-7732\n');
  try {
    const { json } = await reprise(['run', flow, '--data', data, '--pixels-only', '--json'], { desktop });
    expect(
      json.rows.map(({ status }) => status),
      JSON.stringify(json),
    ).toEqual(['passed', 'uncertain']);
    await browser.page.evaluate('stored.push("PO-7732")');
    const resumed = await reprise(['run', flow, '--data', data, '--resume', '--pixels-only', '--json'], { desktop });
    expect(
      resumed.json.rows.map(({ status }) => status),
      resumed.stdout,
    ).toEqual(['passed', 'passed']);
    expect(await browser.page.evaluate('sent')).toEqual(['PO-7731', 'PO-7732']);
  } finally {
    await browser.close();
  }
});
