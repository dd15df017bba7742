import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '../player/web-window.ts';
import { person } from '../support/person.ts';
import { record } from './recording.ts';
import { hastyPerson } from './web-person.ts';

/** The next parcel comes up late, and until then nothing shows that it will. */
const PARCELS = (first, depots, delayMs) => `
  <style>
    body { background: #20242a; color: #eee; }
    ul { list-style: none; padding-left: 22px; }
    li { margin: 6px 0; }
    #note { width: 230px; color: #8e8; }
  </style>
  <p><span style="display: inline-block; width: 110px">Pakket:</span><span id="parcel">PK-${first}</span></p>
  <p><button id="next" onclick="setTimeout(() => (parcel.textContent = 'PK-${first + 1}'), ${delayMs})">Volgende</button></p>
  <ul>${depots
    .map((depot) => `<li>${depot}<ul><li>Ochtend<li><span id="${depot}" onclick="pick(this)">Avond</span></ul>`)
    .join('')}</ul>
  <p><button id="send" onclick="send()">Verzenden</button></p>
  <p id="note"></p>
  <script>
    function pick(node) {
      chosen = node;
      node.style.background = '#36c';
    }
    function send() {
      did.push(parcel.textContent + ' ' + chosen.id);
      note.textContent = 'Het pakket ' + parcel.textContent + ' is aangemeld en wordt vanavond opgehaald.';
    }
  </script>`;

test('a late record, a parent in a tree and a wrapped message are recorded so that they hold for other data', async ({
  web,
  workbench: { player },
}) => {
  await web.show(PARCELS(3107, ['Delft', 'Gouda'], 1500));
  const { where } = await hastyPerson(web);
  const user = person(web.desktop);
  const { text, sentences } = await record(player.engine, 'Workbench', async () => {
    await user.click(await where('#next'));
    await web.page.getByText('PK-3108').waitFor();
    await sleep(1500);
    await user.click(await where('#Gouda'));
    await user.click(await where('#send'));
  });
  expect(sentences).toEqual([
    'Press the "Volgende" button',
    'Click "Avond" under "Gouda"',
    'Press the "Verzenden" button',
  ]);
  expect(text).toContain('expect: the "Pakket" changes');
  expect(text).toContain('expect: page shows Het pakket ${*} is aangemeld en wordt vanavond opgehaald\n');

  await web.show(PARCELS(880, ['Delft', 'Breda', 'Gouda'], 2500));
  const { outcome } = await player.run(text);
  expect([outcome, await web.did()]).toEqual(['passed', ['PK-881 Gouda']]);
});

const REFRESHES = (busy, done) => `
  <style>
    #ring { display: none; position: fixed; left: 500px; top: 200px; width: 24px; height: 24px; border-radius: 50%;
      border: 4px solid #ddd; border-top-color: #222; animation: turn 0.7s linear infinite; }
    @keyframes turn { to { rotate: 1turn; } }
  </style>
  <p><button onclick="refresh()">Frissít</button> <button onclick="did.push(ready)">Tovább</button></p>
  <p id="state" style="margin-top: 120px"></p><div id="ring"></div>
  <script>
    ready = false;
    function refresh() {
      setTimeout(() => { ${busy} }, 700);
      setTimeout(() => { ${done}; ready = true; }, 2500);
    }
  </script>`;

for (const [wait, busy, done] of [
  ['page stops showing Egy pillanat', `state.textContent = 'Egy pillanat'`, `state.textContent = ''`],
  ['page stops being busy', `ring.style.display = 'block'`, `ring.style.display = 'none'`],
])
  test(`"${wait}" does not hold before the busy state shows`, async ({ web }) => {
    await web.show(REFRESHES(busy, done));
    const { outcome } = await web.run([
      'Press the "Frissít" button',
      `Wait until ${wait}`,
      'Press the "Tovább" button',
    ]);
    expect([outcome, await web.did()]).toEqual(['passed', [true]]);
  });
