import { IMPATIENT, button, expect, field, test } from './web-window.ts';

const PAGE = `<h3>Credit note</h3>${field('Payer', 'value="Harwich Dock"')}${field('Reason')}${field('Branch')}
  <p>${button('Release')}${button('Cancel')}</p>`;
const modal = (scrim, body) =>
  `<div id="scrim" style="position: fixed; inset: 0; background: ${scrim}" onclick="did.push('scrim')"></div>
  <div id="dialog" style="position: fixed; left: 230px; top: 70px; padding: 20px; border-radius: 6px; background: #fff">
  <b>Session ends soon</b>${body}</div>`;
const CLOSE = 'scrim.remove(); dialog.remove()';

for (const scrim of ['#0008', '#00000052']) {
  test(`what lies under a ${scrim} scrim is no target, and its words are no twins`, async ({ web }) => {
    const cancel = `<button onclick="did.push('in front'); ${CLOSE}">Cancel</button>`;
    await web.show(PAGE + modal(scrim, field('Reason').replace('id="Reason"', 'id="why"') + cancel));
    const behind = await web.run(['Press the "Release" button'], IMPATIENT);
    expect([behind.outcome, await web.did()]).toEqual([
      expect.stringMatching(/^blocked: A dialog is in the way, which says "Session ends soon/),
      [],
    ]);
    const inFront = await web.run(['Type Lunch into the "Reason" field', 'Press the "Cancel" button']);
    expect([inFront.outcome, await web.did(), await web.page.inputValue('#Reason')]).toEqual([
      'passed',
      ['in front'],
      '',
    ]);
  });
}

test('a bright page beside a dark sidebar is no dialog', async ({ web }) => {
  const links = ['Orders', 'Payers', 'Reports', 'Archive'].map(
    (name) => `<p onclick="did.push('${name}'); this.remove()">${name}</p>`,
  );
  await web.show(`<body style="background: #223; color: #99a">${links.join('')}
    <div style="position: fixed; inset: 30px 30px 30px 160px; padding: 20px; background: #fff; color: #000">${PAGE}</div>`);
  expect([(await web.run(['Click "Reports"'])).outcome, await web.did()]).toEqual(['passed', ['Reports']]);
});

test('a unit, a prefix, a clear button and a greyed completion are no part of a value', async ({ web }) => {
  const drawn = (label, inside) =>
    `<p><span style="display: inline-block; width: 110px">${label}</span><span style="display: inline-flex; width: 220px;
    padding: 6px 8px; border: 1px solid #777">${inside}</span></p>`;
  const last = (text) => `<span style="margin-left: auto">${text}</span>`;
  await web.show(
    drawn('Weight', `412${last('kg')}`) +
      drawn('Charge', '<span style="color: #999">$&nbsp;</span>77.10') +
      drawn('Payer', `Harwich Dock${last('×')}`) +
      drawn('Town', 'Wool<span style="color: #aaa">verhampton</span>') +
      drawn('Fee', '$ 12.00'),
  );
  const names = ['Weight', 'Charge', 'Payer', 'Fee'];
  const { outputs } = await web.run(names.map((name) => `Remember the "${name}" field as ${name.toLowerCase()}`));
  expect(outputs).toEqual({ weight: '412', charge: '77.10', payer: 'Harwich Dock', fee: '$ 12.00' });
  // Faint text may also be the rest of the value, as in an address bar.
  expect((await web.run(['Remember the "Town" field as town'], IMPATIENT)).status).toBe('blocked');
});
