import { button, expect, test } from './web-window.ts';

const CLAIMS = ['RMA-5530', 'RMA-5571', 'RMA-5618'];
const RELEASE =
  'do: Press the "Release" button in the row containing "RMA-5571"\ncommit: true\nexpect: page shows Handed over';
/** `rotate()` moves each claim to the next row, under buttons that stay. */
const queue = (attributes) => `
  <table>${CLAIMS.map((claim) => `<tr onmouseup="did.push(cells[0].textContent); result.textContent = 'Handed over'"><td>${claim}</td><td><button ${attributes}>Release</button></td></tr>`).join('')}</table>
  <p id="result"></p>
  <script>window.rotated = false; function rotate() {
    if (rotated) return;
    rotated = true;
    const cells = [...document.querySelectorAll('td:first-child')];
    cells.map((cell) => cell.textContent).forEach((claim, row) => (cells[(row + 1) % cells.length].textContent = claim));
  }</script>`;

test('a row that moves between the look and the press is found again', async ({ web }) => {
  await web.show(queue(''));
  const painted = () => web.page.evaluate('rotate(); new Promise((done) => setTimeout(done, 300))');
  const journal = { write: painted };
  expect((await web.run([RELEASE], { journal })).outcome).toBe('passed');
  expect(await web.did()).toEqual(['RMA-5571']);
});

test('a row that moves as the button goes down leaves the step uncertain', async ({ web, workbench }) => {
  await web.show(queue(''));
  const { input } = workbench.player.engine.desktop;
  const send = input.button;
  input.button = async (...args) => {
    await web.page.evaluate('rotate(); new Promise((done) => setTimeout(done, 300))');
    await send(...args);
  };
  const run = await web.run([RELEASE]).finally(() => (input.button = send));
  expect(run).toMatchObject({ status: 'uncertain', cause: 'changed', journal: ['sending', 'uncertain'] });
});

test('nothing is committed while a spinner or a message in any language says that the program is busy', async ({
  web,
}) => {
  const spinner = `<div style="width: 24px; height: 24px; border: 4px solid #ccc; border-top-color: #024; border-radius: 50%; animation: turn 0.8s linear infinite"></div>`;
  for (const sign of ['Ladataan tietoja...', spinner]) {
    await web.show(`<style>@keyframes turn { to { rotate: 360deg } }</style><p id="claim">RMA-5530</p>
      ${button('Onward', "sign.hidden = false; setTimeout(() => { sign.hidden = true; claim.textContent = 'RMA-5571' }, 1500)")}
      ${button('Approve', "did.push(claim.textContent); result.textContent = 'Handed over'")}<p id="result"></p><div id="sign" hidden>${sign}</div>`);
    const { outcome } = await web.run(['Click "Onward"', 'do: Click "Approve"\nexpect: page shows Handed over']);
    expect([outcome, await web.did()]).toEqual(['passed', ['Onward', 'Approve', 'RMA-5571']]);
  }
});

test('a commit with no check passes a question only to a step that answers it', async ({ web }) => {
  const page = `${button('Delete', 'ask.showModal()')}<p id="result"></p>
    <dialog id="ask"><p>This cannot be undone. Go on?</p>${button('Yes', "ask.close(); result.textContent = 'Claim deleted'")}</dialog>`;
  await web.show(page);
  expect(await web.run(['Click "Delete"'])).toMatchObject({
    status: 'uncertain',
    reason: expect.stringMatching(/asks/),
  });
  await web.show(page);
  const unrelated = 'when: page shows Tip of the day\nsteps:\n  - Click "Dismiss"';
  expect((await web.run(['Click "Delete"', unrelated])).outcome).toMatch(/^uncertain: .* still asks/);
  await web.show(page);
  expect((await web.run(['Click "Delete"', 'Click "Yes"', 'assert: page shows deleted'])).outcome).toBe('passed');
  await web.show(page);
  expect((await web.run(['do: Click "Delete"\nexpect: page shows Go on', 'Click "Yes"'])).outcome).toBe('passed');
});
