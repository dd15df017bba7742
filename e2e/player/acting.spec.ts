import { IMPATIENT, button, expect, field, test } from './web-window.ts';

test('a field is filled, replaced, appended to and cleared', async ({ web }) => {
  await web.show(field('Name', 'value="Old name"') + field('Town', 'value="Ghent"') + field('Note'));
  const { outcome } = await web.run([
    'Replace the "Name" field with Łukasz Müller',
    'Clear the "Town" field',
    'Type Call back into the "Note" field',
    'Type tomorrow',
  ]);
  expect(outcome).toBe('passed');
  const values = await web.page.locator('input').evaluateAll((inputs) => inputs.map((input) => input.value));
  expect(values).toEqual(['Łukasz Müller', '', 'Call backtomorrow']);
});

test('text is read back when it overflows its field or the program reformats it', async ({ web }) => {
  const long = 'Leave the pallets at the back door before noon on Friday';
  await web.show(field('Note') + field('Code', 'oninput="value = value.toUpperCase()"'));
  const { outcome, steps } = await web.run([`Type ${long} into the "Note" field`, 'Type zor into the "Code" field']);
  expect(outcome).toBe('passed');
  expect(steps.map((step) => step.degraded)).toEqual([false, false]);
  await expect(web.page.locator('#Note')).toHaveValue(long);
});

test('a field that cuts the text short, or takes none, fails the step', async ({ web }) => {
  await web.show(field('Order', 'maxlength="8"') + field('Plant', 'onbeforeinput="return false"'));
  expect(await web.run(['Type 4500027611 into the "Order" field'])).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/shows "45000276"/),
  });
  expect((await web.run(['Type Hamburg into the "Plant" field'], IMPATIENT)).status).toBe('failed');
});

test('suggestions that hide the next field are put away, and none is chosen', async ({ web }) => {
  const towns = ['Ghent East', 'Ghent West', 'Ghent Port'].map((town) => `<option>${town}</option>`).join('');
  await web.show(
    `${field('Town', 'list="towns"')}<datalist id="towns">${towns}</datalist><p style="margin-left: 120px">${button('Next')}</p>`,
  );
  expect((await web.run(['Type Ghent into the "Town" dropdown', 'Press the "Next" button'])).outcome).toBe('passed');
  expect([await web.page.locator('#Town').inputValue(), await web.did()]).toEqual(['Ghent', ['Next']]);
});

test('a unit drawn inside the box is not taken for its text', async ({ web }) => {
  await web.show(field('Weight').replace('</label>', '<span style="margin-left: -34px">kg</span></label>'));
  expect((await web.run(['Type 1250 into the "Weight" field'])).outcome).toBe('passed');
  await expect(web.page.locator('#Weight')).toHaveValue('1250');
});

test('a lost key is noticed, and the text is typed again', async ({ web }) => {
  await web.show(
    field('Order', `onkeydown="if (event.key === '7' && !did.length) { did.push('lost'); return false; }"`),
  );
  const { outcome, steps } = await web.run(['Type 4500027611 into the "Order" field']);
  expect([outcome, steps[0].degraded]).toEqual(['passed', true]);
  await expect(web.page.locator('#Order')).toHaveValue('4500027611');
});

test('so is a lost space, and a key lost where the text has scrolled out of view', async ({ web }) => {
  const losing = (key) =>
    `onkeydown="if (event.key === '${key}' && !did.includes(id)) { did.push(id); return false; }"`;
  const long = 'Leave the pallets at the back door before noon on Friday';
  await web.show(field('Name', losing(' ')) + field('Note', losing('v')));
  const { outcome } = await web.run(['Type Acme Tools into the "Name" field', `Type ${long} into the "Note" field`]);
  expect([outcome, await web.did()]).toEqual(['passed', ['Name', 'Note']]);
  await expect(web.page.locator('#Name')).toHaveValue('Acme Tools');
  await expect(web.page.locator('#Note')).toHaveValue(long);
});

test('a secret reaches a field that draws no caret, with nothing beside it', async ({ web }) => {
  await web.show(field('User') + field('PIN', 'type="password" style="caret-color: transparent"') + button('Go'));
  const run = await web.run(['Type ada into the "User" field', 'Type ${pin} into the "PIN" field'], {
    header: 'params: [{ name: pin, secret: true }]',
    values: { pin: 'k7Qz4826' },
  });
  expect([run.outcome, await web.page.locator('#PIN').inputValue(), await web.did()]).toEqual([
    'passed',
    'k7Qz4826',
    [],
  ]);
});

test('a line break in a value never submits the form', async ({ web }) => {
  await web.show(`<form onsubmit="did.push('submitted'); return false">${field('Name')}</form>`);
  const run = await web.run(['Type ${name} into the "Name" field'], {
    header: 'params: [{ name: name }]',
    values: { name: 'Acme\nLtd' },
  });
  expect(run).toMatchObject({ status: 'blocked', cause: 'value' });
  expect(await web.did()).toEqual([]);
});

test('double click, right click, hover, drag and chords reach the page', async ({ web }) => {
  await web.show(`
    <p><span ondblclick="did.push('double')">Invoice</span></p>
    <p><span oncontextmenu="did.push('right'); return false">Receipt</span></p>
    <p><span onmouseenter="tip.hidden = false">Details</span></p>
    <p><span draggable="true">Parcel</span></p>
    <p><span style="padding: 12px" ondragover="return false" ondrop="tip.textContent = 'Moved across'">Lorry</span></p>
    <p id="tip" hidden>Due in March</p>
    <script>onkeydown = (event) => { if (event.ctrlKey && event.key === 'j') { did.push('chord'); return false; } }</script>`);
  const { outcome } = await web.run([
    'Double-click "Invoice"',
    'Right-click "Receipt"',
    'Hover over "Details"',
    'assert: page shows Due in March',
    'Drag "Parcel" onto "Lorry"',
    'assert: page shows Moved across',
    'Press Ctrl+J',
  ]);
  expect(outcome).toBe('passed');
  expect(await web.did()).toEqual(['double', 'right', 'chord']);
});

test('a drag whose destination is missing never presses the button', async ({ web }) => {
  await web.show(`<p><span onmousedown="did.push('pressed')">Parcel</span></p>`);
  expect((await web.run(['Drag "Parcel" onto "Lorry"', 'assert: page shows Moved'], IMPATIENT)).status).toBe('blocked');
  expect(await web.did()).toEqual([]);
});

test('Check and Uncheck set a state, whatever it was', async ({ web }) => {
  const box = (label, state = '') =>
    `<p><label><input type="checkbox" ${state} onchange="did.push('${label}')"> ${label}</label></p>`;
  await web.show(box('Insured', 'checked') + box('Fragile') + box('Tracked', 'checked'));
  const { outcome } = await web.run([
    'Check the "Insured" checkbox',
    'Check the "Fragile" checkbox',
    'Uncheck the "Tracked" checkbox',
    'assert: the "Fragile" checkbox is checked',
  ]);
  expect(outcome).toBe('passed');
  expect(await web.did()).toEqual(['Fragile', 'Tracked']);
});

test('a checkbox that the pointer makes unclear is judged with the pointer aside', async ({ web }) => {
  await web.show(`
    <style>
      input { appearance: none; width: 18px; height: 18px; border: 1px solid #444; vertical-align: middle }
      input:checked { background: #06c }
      label:hover input:not(:checked) { background: linear-gradient(#000, #000) center / 10px 2px no-repeat }
    </style>
    <p>Options for this parcel</p>
    <p><label><input type="checkbox" onchange="did.push('Fragile')"> Fragile</label></p>`);
  expect((await web.run(['Hover over "Fragile"', 'Check the "Fragile" checkbox'])).outcome).toBe('passed');
  expect(await web.did()).toEqual(['Fragile']);
});

test('an option is chosen from a long list, and a missing one changes nothing', async ({ web }) => {
  const options = Array.from({ length: 50 }, (_, index) => `<option>Depot ${200 + index}</option>`).join('');
  await web.show(`<p><label><span>Depot</span><select onchange="did.push(value)">${options}</select></label></p>`);
  expect((await web.run(['Select Depot 243 from the "Depot" dropdown'])).outcome).toBe('passed');
  expect(await web.run(['Select Depot 24 from the "Depot" dropdown'])).toMatchObject({
    status: 'blocked',
    cause: 'missing',
  });
  expect(await web.did()).toEqual(['Depot 243']);
});

test('an option is chosen from a list that the page draws, and the next click is not swallowed', async ({ web }) => {
  const option = (text) =>
    `<div style="padding: 6px" onclick="did.push('${text}'); shown.textContent = '${text}'; list.hidden = true; closedAt = event.timeStamp">${text}</div>`;
  await web.show(`
    <p>Express</p><p>Freight</p><p>Express delivery costs more.</p>
    <div style="display: flex; gap: 40px; align-items: center">Shipping
      <div style="position: relative; width: 200px">
        <div style="border: 1px solid #777; padding: 6px; display: flex; justify-content: space-between" onclick="list.hidden = false">
          <span id="shown">Standard</span><span>▾</span></div>
        <div id="list" hidden style="position: absolute; width: 100%; border: 1px solid #777">${['Standard', 'Express', 'Freight'].map(option).join('')}</div>
      </div></div>
    <p style="margin-top: 140px"><label><input type="checkbox" onclick="return event.timeStamp > closedAt + 240" onchange="did.push('Fragile')"> Fragile</label></p>`);
  const { outcome } = await web.run(['Select Express from the "Shipping" dropdown', 'Check the "Fragile" checkbox']);
  expect([outcome, await web.did()]).toEqual(['passed', ['Express', 'Fragile']]);
});

test('a dropdown that was just scrolled to stays open', async ({ web }) => {
  const filler = Array.from({ length: 24 }, (_, index) => `<p>Line ${index}</p>`).join('');
  await web.show(`${filler}<p><label><span>Mode</span>
    <select onchange="did.push(value)"><option>Road<option>Rail<option>Sea</select></label></p>`);
  const { outcome } = await web.run(['Select Rail from the "Mode" dropdown']);
  expect([outcome, await web.did()]).toEqual(['passed', ['Rail']]);
});

test('the page is searched by scrolling down and back up, and no dropdown is turned', async ({ web }) => {
  const filler = Array.from(
    { length: 30 },
    (_, index) => `<p>Line ${index} <select onwheel="did.push('wheel')"><option>One</select></p>`,
  ).join('');
  await web.show(button('Back to start') + filler + button('Show totals'));
  expect((await web.run(['Click "Show totals"', 'Click "Back to start"'])).outcome).toBe('passed');
  expect((await web.did()).filter((deed) => deed !== 'wheel')).toEqual(['Show totals', 'Back to start']);
});

test('text that only begins like the label is used once no whole match is found further down', async ({ web }) => {
  await web.show(
    `${button('Preview draft')}${button('Details panel')}<div style="height: 900px"></div>${button('Preview')}`,
  );
  expect((await web.run(['Click "Preview"', 'Click "Details"'])).outcome).toBe('passed');
  expect(await web.did()).toEqual(['Preview', 'Details panel']);
});

test('a grid with its own scrollbar is searched', async ({ web }) => {
  const row = (number) => `<tr><td>${number}</td><td><button onclick="did.push(${number})">Open</button></td></tr>`;
  const rows = Array.from({ length: 40 }, (_, index) => row(4500027600 + index)).join('');
  await web.show(
    `<p>Orders</p><div style="height: 260px; width: 340px; overflow: auto; border: 1px solid #888"><table>${rows}</table></div>`,
  );
  expect((await web.run(['Click "Open" in the row containing "4500027633"'])).outcome).toBe('passed');
  expect(await web.did()).toEqual([4500027633]);
});

test('a target that slides in is clicked where it comes to rest', async ({ web }) => {
  await web.show(`${button('Show panel', "panel.style.marginLeft = '400px'; panel.style.opacity = 1")}
    <div id="panel" style="margin-top: 40px; opacity: 0; transition: all 0.6s linear">${button('Approve later')}${button('Details')}</div>`);
  expect((await web.run(['Click "Show panel"', 'Click "Details"'])).outcome).toBe('passed');
  expect(await web.did()).toEqual(['Show panel', 'Details']);
});

test('text of two lines is not typed again where Enter has sent the first', async ({ web }) => {
  const send = `if (event.key === 'Enter') { did.push(value); value = ''; return false }`;
  await web.show(`<p><label><span>Message</span><textarea rows="4" onkeydown="${send}"></textarea></label></p>`);
  const header = 'params: [{ name: note, default: "First line\\nSecond line" }]';
  const { status } = await web.run(['Type ${note} into the "Message" field'], { header });
  expect([status, await web.did()]).toEqual(['failed', ['First line']]);
});
