import { button, expect, field, IMPATIENT, test } from './web-window.ts';

const saving = (...values) => button('Save', `did.push([${values}].join('|'))`);
const SAVE = 'Press the "Save" button';

test('a date in segments is typed from its first, whether it is empty or not', async ({ web }) => {
  await web.show(
    field('From', 'type="date"') +
      field('Until', 'type="date" value="2026-01-15"') +
      saving('From.value', 'Until.value'),
  );
  const { outcome } = await web.run([
    'Type 11/30/2026 into the "From" field',
    'Type 03/04/2027 into the "Until" field',
    SAVE,
  ]);
  expect([outcome, await web.did()]).toEqual(['passed', ['Save', '2026-11-30|2027-03-04']]);
});

const BOXES = `<p>Sort code ${['a', 'b', 'c']
  .map(
    (id) =>
      `<input id="${id}" style="width: 28px; padding: 4px 2px; margin-left: 8px" oninput="value.length === 2 && nextElementSibling?.focus()">`,
  )
  .join('')}</p>`;

for (const code of ['481926', '48-19-26']) {
  test(`${code} goes into boxes that hand the keys on`, async ({ web }) => {
    await web.show(BOXES + field('Payee') + saving('a.value', 'b.value', 'c.value'));
    const { outcome } = await web.run([`Type ${code} into the "Sort code" field`, SAVE]);
    expect([outcome, await web.did()]).toEqual(['passed', ['Save', '48|19|26']]);
  });
}

/** It takes no keys, writes the day first, and has its arrows for the year on the inside. */
const CALENDAR = `${field('Due', 'readonly onclick="draw(0)"')}
  <div id="picker" hidden style="position: absolute; left: 130px; background: #fff; border: 1px solid #888"></div>
  <style>#picker td { padding: 5px 9px; border: 0; text-align: center } #picker b { padding: 8px; font-size: 20px }</style>
  <script>
    var shown = new Date(2026, 10, 1);
    function draw(months) {
      shown.setMonth(shown.getMonth() + months);
      const arrow = (sign, by) => '<b onclick="draw(' + by + ')">' + sign + '</b>';
      const cell = (at) => {
        const day = new Date(shown.getFullYear(), shown.getMonth(), at - shown.getDay() + 1);
        const pick = "Due.value = '" + day.toLocaleDateString('en-GB') + "'; picker.hidden = true";
        return (at % 7 ? '' : '<tr>') + '<td onclick="' + pick + '">' + day.getDate();
      };
      picker.innerHTML = '<table><tr><td colspan=7>' + arrow('‹', -1) + arrow('«', -12) +
        shown.toLocaleString('en', { month: 'short', year: 'numeric' }) + arrow('»', 12) + arrow('›', 1) +
        '<tr><td>Su<td>Mo<td>Tu<td>We<td>Th<td>Fr<td>Sa' + Array.from({ length: 42 }, (_, at) => cell(at)).join('');
      picker.hidden = false;
    }
  </script>`;

test('a date that cannot be typed is picked from the calendar, in any month and year', async ({ web }) => {
  await web.show(CALENDAR + saving('Due.value'));
  const { outcome } = await web.run(['Type 2029-01-30 into the "Due" field', SAVE]);
  expect([outcome, await web.did()]).toEqual(['passed', ['Save', '30/01/2029']]);
});

const SUGGESTING = `${field('Customer', 'oninput="suggest()"')}
  <div id="list" style="position: absolute; left: 130px; background: #fff"></div>
  <script>
    var chosen = '';
    function suggest() {
      const fitting = ['Harbour Foods Retail', 'Harbour Foods', 'Linden Books'].filter((name) => name.startsWith(Customer.value));
      setTimeout(() => (list.innerHTML = fitting.map((name) => '<p>' + name).join('')), 300);
    }
    list.onclick = ({ target }) => ([Customer.value, chosen, list.innerHTML] = [target.textContent, target.textContent, '']);
  </script>`;

test('a value is chosen among the suggestions as a whole, and one that is not there stops the run', async ({ web }) => {
  await web.show(SUGGESTING + saving('chosen'));
  const chosen = await web.run(['Choose Harbour Foods in the "Customer" field', SAVE]);
  expect([chosen.outcome, await web.did()]).toEqual(['passed', ['Save', 'Harbour Foods']]);

  await web.show(SUGGESTING + saving('chosen'));
  const { outcome } = await web.run(['Choose Linden in the "Customer" field', SAVE], IMPATIENT);
  expect([outcome, await web.did()]).toEqual([expect.stringContaining('no single option "Linden"'), []]);
});

test('the first and the last row are those of the whole table, wherever it is scrolled to', async ({ web }) => {
  const rows = Array.from(
    { length: 30 },
    (_, at) => `<tr><td>K-${4100 + at}<td>Folder<td><button onclick="did.push(${at})">View</button>`,
  );
  await web.show(`<div style="height: 320px; width: 420px; overflow: auto; border: 1px solid #888"><table>
    <tr style="position: sticky; top: 0; background: #fff"><th>Key<th>Kind<th>Action${rows.join('')}</table></div>`);
  const { outcome, outputs } = await web.run([
    'do: Press the "View" button in the last row\ncommit: false',
    'Remember the "Key" column of the first row as key',
  ]);
  expect([outcome, await web.did(), outputs]).toEqual(['passed', [29], { key: 'K-4100' }]);
});
