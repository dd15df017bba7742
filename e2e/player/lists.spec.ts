import { IMPATIENT, button, expect, field, test } from './web-window.ts';

const BOX = 'height: 230px; width: 560px; overflow: auto; border: 1px solid #888';
/** As with overlay scrollbars, nothing says that there is more. */
const BARE = 'height: 230px; width: 560px; overflow: auto; scrollbar-width: none';
const WATCH_WHEEL = `<script>wheels = 0; addEventListener('wheel', () => wheels++)</script>`;

const table = (rows, style = '') =>
  `<table style="${style}"><tr><th>Parcel</th><th>Carrier</th><th>State</th><th></th></tr>${rows.join('')}</table>`;
const row = (parcel, carrier, state = 'Sent') =>
  `<tr><td>${parcel}</td><td>${carrier}</td><td>${state}</td><td>${
    state === 'Sent' && carrier.startsWith('Line')
      ? ''
      : `<button onclick="did.push('${parcel}'); parentNode.previousSibling.textContent = 'Sent'; this.remove()">Chase</button>`
  }</td></tr>`;
const parcels = (count, special) =>
  Array.from({ length: count }, (_, at) => row(61200 + at * 7, ...(special[at] ?? [`Line ${'KMPRT'[at % 5]}`])));
const list = (rows, style = BOX) => `<p>Dispatch</p><div id="list" style="${style}">${table(rows)}</div>`;
const late = (...at) => Object.fromEntries(at.map((each) => [each, ['Line K', 'Late']]));

test('a count covers the whole list, from wherever it is scrolled to, and leaves it there', async ({ web }) => {
  await web.show(list(parcels(16, late(0, 5, 6, 7, 13, 15)), BARE) + '<p>Late</p>');
  await web.page.evaluate('list.scrollTop = 240');
  const { outcome, outputs } = await web.run(['Remember how many "Late" appear as late']);
  expect([outcome, outputs]).toEqual(['passed', { late: '7' }]);
  expect(Math.abs((await web.page.evaluate('list.scrollTop')) - 240)).toBeLessThanOrEqual(60);
});

test('a loop goes on until no row of the whole list is left', async ({ web }) => {
  await web.show(list(parcels(14, late(1, 13))));
  const { outcome } = await web.run([
    'repeat:\n  until: page does not show Late\n  max: 5\n  steps:\n    - Click the 1st "Chase"',
  ]);
  expect([outcome, await web.did()]).toEqual(['passed', ['61207', '61291']]);
});

test('a row must be the only one in the whole list, and a whole name wins over a longer one', async ({ web }) => {
  await web.show(list(parcels(14, { 1: ['Vega'], 2: ['Orion Cargo'], 11: ['Orion'], 13: ['Vega'] })));
  expect((await web.run(['Click "Chase" in the row containing "Vega"'])).outcome).toMatch(
    /^blocked: There is a second row containing "Vega" further down/,
  );
  expect((await web.run(['Click "Chase" in the row containing "Orion"'])).outcome).toBe('passed');
  expect(await web.did()).toEqual(['61277']);
});

test('a list that is sorted anew as the wheel turns has no twin out of view', async ({ web }) => {
  const toTheEnd = `<script>addEventListener('wheel', () => { const [, first] = list.querySelectorAll('tr');
    first.parentNode.append(first); }, { once: true })</script>`;
  await web.show(list(parcels(6, { 0: ['Vega'] }), '') + toTheEnd);
  expect((await web.run(['Click "Chase" in the row containing "Vega"'])).outcome).toBe('passed');
  expect([await web.did(), await web.page.evaluate('list.querySelector("td").textContent')]).toEqual([
    ['61200'],
    '61207',
  ]);
});

test('a list with room to spare is not scrolled, nor is any for a message that goes', async ({ web }) => {
  await web.show(WATCH_WHEEL + list(parcels(3, { 1: ['Vega'] })));
  const fits = await web.run(['Click "Chase" in the row containing "Vega"', 'assert: page does not show Late']);
  expect([fits.outcome, await web.page.evaluate('wheels')]).toEqual(['passed', 0]);
  await web.show(
    `${WATCH_WHEEL}${list(parcels(20, {}))}<p id="ask">Release the parcels</p>${button('OK', 'ask.remove()')}`,
  );
  const goes = await web.run(['do: Click "OK"\nexpect: page does not show Release the parcels']);
  expect([goes.outcome, await web.page.evaluate('wheels')]).toEqual(['passed', 0]);
});

test('a list that shows a scrollbar and ignores the wheel proves nothing', async ({ web }) => {
  await web.show(list(parcels(20, late(18))).replace('<div', '<div onwheel="return false"'));
  expect((await web.run(['assert: page does not show Late'])).outcome).toMatch(/^blocked: A list goes on out of view/);
});

test('a value that is cut off is copied from its field or read from its tooltip', async ({ web }) => {
  const narrow = `<style>td { max-width: 70px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }</style>`;
  const rows = [row('WB-88213-4471', 'Vega').replace('<td', '<td title="WB-88213-4471"'), row('WB-12', 'Lyra')];
  await web.show(narrow + field('Route', 'size="12" value="Via Gdańsk, Київ and the northern depot"') + table(rows));
  const { outcome, outputs } = await web.run([
    'Remember the "Route" as route',
    'Remember the "Parcel" column of the row containing "Vega" as parcel',
  ]);
  expect([outcome, outputs]).toEqual([
    'passed',
    { route: 'Via Gdańsk, Київ and the northern depot', parcel: 'WB-88213-4471' },
  ]);
  expect((await web.run(['assert: page does not show WB-88213-4471'])).outcome).toMatch(/^blocked: .* is cut off/);
});

test("an option and a commit's label match whole", async ({ web }) => {
  const options = ['None', 'Air freight', 'Sea (bulk)'].map((text) => `<option>${text}</option>`).join('');
  await web.show(`<p><label><span>Mode</span><select onchange="did.push(value)">${options}</select></label></p>
    ${button('Send later')}${button('Post (test run)')}`);
  for (const step of ['Select Sea from the "Mode" dropdown', 'Click "Send"', 'Click "Post"'])
    expect([step, (await web.run([step], IMPATIENT)).status]).toEqual([step, 'blocked']);
  expect(await web.did()).toEqual([]);
});

test('a partly checked box is clicked until it is as wanted', async ({ web }) => {
  const box = (id) => `<p><label><input type="checkbox" id="${id}"> ${id} zones</label></p>`;
  await web.show(`${box('Inner')}${box('Outer')}<script>Inner.indeterminate = Outer.indeterminate = true</script>`);
  const { outcome } = await web.run(['Check the "Inner zones" checkbox', 'Uncheck the "Outer zones" checkbox']);
  const states = await web.page.evaluate('[Inner, Outer].map((box) => [box.checked, box.indeterminate].join())');
  expect([outcome, states]).toEqual(['passed', ['true,false', 'false,false']]);
});

test('a workflow that reads pixels covers the whole list too', async ({ web, workbench }) => {
  await web.show(list(parcels(12, { 11: ['Vega'] })));
  const { outcome, outputs } = await workbench.player.run(`
name: Test
anchors: { desk: { type: Root, selector: '[name=Workbench]' } }
phases:
  - name: Read
    mount: [desk]
    steps:
      - intent: Read the parcels
        action: { type: Extract, key: parcels, scope: desk, selector: '>> text[name^=612]', multiple: true }
        expect: { type: Not, condition: { type: ElementFound, scope: desk, selector: '>> text[name=Lyra]' } }
      - intent: Only without Vega
        precondition: { type: Not, condition: { type: ElementFound, scope: desk, selector: '>> text[name=Vega]' } }
        action: { type: Extract, key: wrong, scope: desk, selector: '>> text[name=Dispatch]' }
        expect: { type: Always }`);
  expect([outcome, outputs]).toEqual([
    'passed',
    { parcels: Array.from({ length: 12 }, (_, at) => `${61200 + at * 7}`) },
  ]);
});

const COLUMNS = ['Parcel', 'Carrier', 'Origin', 'Weight', 'Charge', ''];
const wideRow = (at) =>
  [61200 + at * 7, `Line ${'KMPRT'[at % 5]}`, 'Felixstowe', 40 + at, `${at + 1},${305 + at}.75`]
    .map((cell) => `<td>${cell}</td>`)
    .join('') + `<td><button onclick="did.push('${61200 + at * 7}')">Chase</button></td>`;
const wide = (count) =>
  `<style>td { min-width: 110px } th { position: sticky; top: 0; background: #eee }</style>
  <div id="list" style="${BOX}"><table><tr>${COLUMNS.map((name) => `<th>${name}</th>`).join('')}</tr>
  ${Array.from({ length: count }, (_, at) => `<tr>${wideRow(at)}</tr>`).join('')}</table></div>`;

test('a row is followed sideways to columns out of view, under a sticky header', async ({ web }) => {
  await web.show(wide(7));
  const { outcome, outputs } = await web.run([
    'Remember the "Charge" column of the row containing "61242" as charge',
    'Click "Chase" in the row containing "61207"',
  ]);
  expect([outcome, outputs, await web.did()]).toEqual(['passed', { charge: '7,311.75' }, ['61207']]);
});

test('a row is not followed sideways through a list that is sorted anew meanwhile', async ({ web }) => {
  const resort = `<script>list.onscroll = () => { if (list.scrollLeft < 200 || window.sorted) return;
    const [, first] = list.querySelectorAll('tr'); sorted = first.parentNode.appendChild(first); }</script>`;
  await web.show(wide(4) + resort);
  const { outcome } = await web.run(['Click "Chase" in the row containing "61207"']);
  expect([outcome, await web.did()]).toEqual([expect.stringMatching(/^blocked: The rows changed/), []]);
});
