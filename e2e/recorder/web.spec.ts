import { expect, test } from '../player/web-window.ts';
import { person } from '../support/person.ts';
import { record } from './recording.ts';
import { hastyPerson } from './web-person.ts';

const BOOKING = (order) => `
  <style>
    main { display: flex; flex-direction: ${order}; gap: 14px; width: 300px; }
    label { display: block; margin-bottom: 3px; }
    main input:not([type=radio]) { width: 260px; }
    #room { position: relative; width: 260px; padding: 5px 8px; border: 1px solid #888; }
    #room::after { content: '▾'; float: right; }
    #rooms { position: absolute; z-index: 1; left: -1px; top: 100%; width: 100%; background: #fff; border: 1px solid #888; }
    #rooms div { padding: 6px 8px; }
    #toast { position: fixed; right: 30px; top: 30px; padding: 12px; background: #dfd; }
  </style>
  <main>
    <div><label>Guest</label><input id="guest"></div>
    <div><input id="mail" placeholder="Mail address"></div>
    <div><label>Nights</label><input id="nights" value="1"></div>
    <div><label>Card key</label><input id="key" type="password"></div>
    <div><label>Room</label><div id="room" onclick="rooms.hidden = !rooms.hidden"><span id="chosen">Single</span>
      <div id="rooms" hidden onclick="chosen.textContent = event.target.textContent"><div>Single</div><div>Double</div><div id="suite">Suite</div></div>
    </div></div>
    <div><label><input type="radio" name="board" checked> Room only</label><label><input type="radio" name="board" id="half"> Half board</label></div>
  </main>
  <p><button id="go" onclick="reserve()">Go ahead</button></p>
  <div id="toast" hidden></div>
  <script>
    function reserve() {
      did.push([guest.value, mail.value, nights.value, key.value, chosen.textContent, half.checked].join());
      toast.hidden = false;
      toast.textContent = 'Please wait';
      setTimeout(() => (toast.textContent = 'Reservation created for ' + guest.value + ' at ' + new Date().toTimeString().slice(0, 8)), 700);
    }
  </script>`;

test('a hasty demonstration on a web form replays with other values in another order', async ({
  web,
  workbench: { player },
}) => {
  await web.show(BOOKING('column'));
  const user = await hastyPerson(web);
  const { sentences, flow, text } = await record(player.engine, 'Workbench', async () => {
    await user.fill('#guest', 'Ines Ortega');
    await user.fill('#mail', 'ines@example.org');
    await user.press('Tab');
    await user.type('3');
    await user.press('Tab');
    await user.type('Ines77!');
    await user.click('#room');
    await user.click('#suite');
    await user.click('#half');
    await user.click('#go');
  });
  expect(sentences).toEqual([
    'Type ${guest} into the "Guest" field',
    'Type ${mail_address} into the "Mail address" field',
    'Type ${nights} into the "Nights" field',
    'Type ${card_key} into the "Card key" field',
    'Select Suite from the "Room" dropdown',
    expect.stringContaining('"Half board"'),
    'Press the "Go ahead" button',
  ]);
  expect(flow.steps.at(-1)).toMatchObject({
    commit: true,
    expect: { condition: { text: expect.stringContaining('Reservation created for ${*}') } },
  });
  expect(text).not.toContain('Ines77');

  await web.show(BOOKING('column-reverse'));
  const { outcome } = await player.run(text, { values: { guest: 'Bo Lind', nights: '12', card_key: '9051' } });
  expect([outcome, await web.did()]).toEqual(['passed', ['Bo Lind,ines@example.org,12,9051,Suite,true']]);
});

const ARCHIVE = `
  <style>
    nav { display: inline-block; position: relative; padding: 6px 12px; }
    nav div { display: none; position: absolute; top: 100%; left: 0; width: 140px; background: #fff; border: 1px solid #888; }
    nav:hover div { display: block; }
    nav p { margin: 0; padding: 8px; }
  </style>
  <p><label>Search <input id="search"></label> <label>Access token <input id="token"></label></p>
  <p><button id="find" onclick="list()">Find</button></p>
  <nav id="more">More<div><p>Print list</p><p id="pin" onclick="did.push('pinned')">Pin to top</p></div></nav>
  <table id="found" style="margin: 90px 0"></table>
  <script>
    function list() {
      const rows = ['K-4411', search.value, 'K-9026'].map((key, index) =>
        '<tr><td>' + key + '<td>Folder<td><button id="row' + index + '" onclick="did.push(\\'' + key + '\\')">View</button>');
      found.innerHTML = '<tr><th>Key<th>Kind<th>' + rows.join('');
    }
  </script>`;

test('a result follows the search, a hover is a step, and a legible secret is in no picture', async ({
  web,
  workbench: { player },
}) => {
  await web.show(ARCHIVE);
  const user = await hastyPerson(web);
  const { sentences, flow, text } = await record(player.engine, 'Workbench', async () => {
    await user.fill('#token', 'TOKENWORD');
    await user.fill('#search', 'K-7203');
    await user.click('#find');
    await user.click('#row1');
    await user.move(await user.where('#more'));
    await user.click('#pin');
  });
  expect(sentences).toEqual([
    'Type ${access_token} into the "Access token" field',
    'Type ${search} into the "Search" field',
    'Press the "Find" button',
    'Press the "View" button in the row containing "${search}"',
    'Hover over "More"',
    expect.stringContaining('"Pin to top"'),
  ]);
  const { reader, desktop } = player.engine;
  const pictured = [];
  for (const { png } of Object.values(flow.pictures))
    pictured.push(...(await reader.read(await desktop.images.decode(Buffer.from(png, 'base64')))));
  const legible = pictured.map((line) => line.text).join();
  expect(legible).toContain('Search');
  expect(legible + text.split('pictures:')[0]).not.toMatch(/TOK|WORD/);

  await web.show(ARCHIVE);
  const { outcome } = await player.run(text, { values: { search: 'K-5150', access_token: 'OTHER' } });
  expect([outcome, await web.did()]).toEqual(['passed', ['K-5150', 'pinned']]);
});

const CLAIM = `
  <p><label><span>Claimant</span><input id="claimant"></label></p>
  <p><label><span>Reason</span><textarea id="reason" rows="4" style="vertical-align: top"></textarea></label></p>
  <div id="trips" style="height: 170px; width: 420px; overflow-y: scroll"><table id="list"></table></div>
  <p><button id="send" onclick="send()">Send</button></p>
  <dialog id="news"><p>The claim was sent.</p><button id="ok" onclick="news.close()">OK</button></dialog>
  <script>
    list.innerHTML = ['Oslo', 'Bern', 'Graz', 'Lyon', 'Turku', 'Porto', 'Gent', 'Riga', 'Bari', 'Cork'].map((town, index) =>
      '<tr><td>TR-' + (4020 + index) + '<td>' + town + '<td><button id="' + town + '" onclick="trip = id; said.textContent = id">Take</button>').join('');
    function send() {
      did.push([claimant.value, reason.value, trip]);
      news.showModal();
    }
  </script>
  <p id="said"></p>`;

test('a line break, a scrollbar and a message of success are recorded as what they are', async ({
  web,
  workbench: { player },
}) => {
  await web.show(CLAIM);
  const user = await hastyPerson(web);
  const unhurried = person(web.desktop);
  const { sentences, flow, text } = await record(player.engine, 'Workbench', async () => {
    await user.fill('#claimant', 'Ines Ortega');
    await unhurried.press('Tab');
    await unhurried.type('Train fare');
    await unhurried.press('Return');
    await unhurried.type('Two nights');
    const { x, y, width, height } = await user.where('#trips');
    await unhurried.drag({ x: x + width - 7, y: y + 45 }, { x: x + width - 7, y: y + height });
    for (const id of ['#Bari', '#send', '#ok']) await unhurried.click(await user.where(id));
  });
  expect(sentences).toEqual([
    'Type ${claimant} into the "Claimant" field',
    'Type ${reason} into the "Reason" field',
    'Press the "Take" button in the row containing "TR-4028"',
    'Press the "Send" button',
    'Press the "OK" button',
  ]);
  expect(flow.steps.map(({ commit }) => commit === true)).toEqual([false, false, false, true, false]);

  await web.show(CLAIM);
  const { outcome } = await player.run(text);
  expect([outcome, await web.did()]).toEqual(['passed', [['Ines Ortega', 'Train fare\nTwo nights', 'Bari']]]);
});
