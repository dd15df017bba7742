import { button, expect, field, test } from './web-window.ts';

const STORE = `<p>${button('Submit', "did.push([...document.querySelectorAll('input')].map((input) => input.value).join('|')); result.textContent = 'Claim filed'")}</p><p id="result"></p>`;
const SUBMIT = 'do: Press the "Submit" button\nexpect: page shows filed';
/** Takes the typed digits for cents. */
const AS_CENTS = `onblur="if (value) value = (value.replace(/\\D/g, '') / 100).toFixed(2)"`;
const completing = (known, delayMs = 0) =>
  `oninput="clearTimeout(window.timer); if (event.inputType === 'insertText') timer = setTimeout(() => { const typed = value.length; if ('${known}'.startsWith(value)) { value = '${known}'; setSelectionRange(typed, 99); } }, ${delayMs})"`;

test('the last field is left before the commit, and may be reformatted but not changed', async ({ web }) => {
  await web.show(field('Fare', AS_CENTS) + STORE);
  expect((await web.run(['Type 72.5 into the "Fare" field', SUBMIT])).outcome).toBe(
    'blocked: The "Fare" field now shows "7.25", after "72.5" was entered.',
  );
  expect((await web.run(['Type 072.50 into the "Fare" field', SUBMIT])).outcome).toBe('passed');
  expect(await web.did()).toEqual(['Submit', '72.50']);
});

test('a field is checked before its page is turned or scrolled away', async ({ web }) => {
  const fare = 'Type 72.5 into the "Fare" field';
  await web.show(
    `<div id="one">${field('Fare', AS_CENTS)}${button('Onward', 'one.hidden = true; two.hidden = false')}</div><div id="two" hidden>${STORE}</div>`,
  );
  expect(await web.run([fare, 'Press the "Onward" button', SUBMIT])).toMatchObject({ cause: 'changed' });
  expect(await web.did()).toEqual([]);
  await web.show(`${field('Fare', AS_CENTS)}${field('Route')}<div style="height: 900px"></div>${STORE}`);
  expect(await web.run([fare, SUBMIT])).toMatchObject({ cause: 'changed' });
  expect(await web.did()).toEqual([]);
});

test('leaving a field does not select a row unseen', async ({ web }) => {
  const rows = ['Leeds', 'Derby', 'Bath', 'Ely'].map((town, at) => `<tr><td>R-${410 + at}<td>${town}</tr>`).join('');
  const routes = `<table tabindex="0" onfocus="rows[0].style.background = '#8af'">${rows}</table>`;
  const steps = ['Type 7 into the "Fare" field', SUBMIT];
  await web.show(field('Name') + field('Fare') + routes + STORE);
  const { outcome } = await web.run(steps);
  expect([outcome, await web.page.locator('tr[style]').count()]).toEqual(['passed', 0]);
  await web.show(routes.replace('tabindex="0"', 'tabindex="2"') + field('Fare', 'tabindex="1"') + STORE);
  expect((await web.run(steps)).outcome).toMatch(/^blocked: The row "R-410/);
});

test('a completion is deleted, whether it comes at once or late, and in a named field or not', async ({ web }) => {
  await web.show(
    field('Town', completing('York YO1 7HH')) +
      field('Street', completing('Mill Lane East')) +
      field('Firm', completing('Stein and Sons', 120)) +
      STORE,
  );
  const steps = ['Type York into the "Town" field', 'Press Tab', 'Type Mill Lane', 'Type Stein into the "Firm" field'];
  expect((await web.run([...steps, SUBMIT])).outcome).toBe('passed');
  expect(await web.did()).toEqual(['Submit', 'York|Mill Lane|Stein']);
});

test('a long text that is changed out of view when it is left stops the commit', async ({ web }) => {
  await web.show(field('Note', `onblur="value = value.replace('%', '')"`) + STORE);
  const run = await web.run([
    'Type Refund the deposit less a fee of 15% once the keys are back into the "Note" field',
    SUBMIT,
  ]);
  expect([run.cause, await web.did()]).toEqual(['changed', []]);
});

test('the flow’s own press or check may change what was entered', async ({ web }) => {
  await web.show(
    field('Query') +
      button('Go', "Query.value = ''") +
      field('Branch', `onblur="if (value === '17') value = '17 Harbour Street'"`) +
      STORE,
  );
  const steps = ['Type pending into the "Query" field', 'Press the "Go" button', 'Type 17 into the "Branch" field'];
  const { outcome } = await web.run([...steps, 'Press Tab', 'assert: the "Branch" field contains 17', SUBMIT]);
  expect([outcome, await web.did()]).toEqual(['passed', ['Go', 'Submit', '|17 Harbour Street']]);
});

test('a suggestion that the page draws late can be picked', async ({ web }) => {
  await web.show(
    `${field('Firm', 'oninput="clearTimeout(window.late); late = setTimeout(() => firms.hidden = false, 1200)" onblur="clearTimeout(late); firms.hidden = true"')}
    <div id="firms" hidden style="position: absolute; margin: -14px 0 0 110px; padding: 6px; border: 1px solid; background: white"
      onmousedown="Firm.value = textContent">Stein and Sons</div><div style="height: 60px"></div>${STORE}`,
  );
  const { outcome } = await web.run(['Type Stein into the "Firm" field', 'Click "Stein and Sons"', SUBMIT]);
  expect([outcome, await web.did()]).toEqual(['passed', ['Submit', 'Stein and Sons']]);
});

test('a copy of nothing pastes nothing', async ({ web }) => {
  await web.show(field('First', 'value="RMA-5530"') + field('Second') + field('Left') + field('Right'));
  const carry = (from, to) => [
    `Click the "${from}" field`,
    'Press Ctrl+A',
    'Press Ctrl+C',
    `Click the "${to}" field`,
    'Press Ctrl+V',
  ];
  expect((await web.run([...carry('First', 'Left'), ...carry('Second', 'Right')])).outcome).toBe('passed');
  expect([await web.page.inputValue('#Left'), await web.page.inputValue('#Right')]).toEqual(['RMA-5530', '']);
});

test('an editor of one line that takes Tab as text is not saved with it', async ({ web }) => {
  await web.show(field('Memo', `onkeydown="if (event.key === 'Tab') { value += '\\t'; return false }"`) + STORE);
  expect((await web.run(['Type Call back into the "Memo" field', SUBMIT])).outcome).toBe('passed');
  expect(await web.did()).toEqual(['Submit', 'Call back']);
});

test('a first step waits for the answer to its value, unless the value stood there already', async ({ web }) => {
  const late = `oninput="setTimeout(() => Rate.value = '4.5', 900)"`;
  const step = 'do: Type Oslo into the "Town" field\nexpect: the "Rate" changes';
  await web.show(field('Town', late) + field('Rate', 'value="1.0"'));
  expect([(await web.run([step])).outcome, await web.page.evaluate('Rate.value')]).toEqual(['passed', '4.5']);
  expect((await web.run([step])).outcome).toBe('passed');
});
