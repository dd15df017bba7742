import { expect, test } from '../player/playing.ts';
import { launchBystander } from '../support/bystander.ts';
import { person } from '../support/person.ts';
import { until } from '../support/until.ts';
import { launchLibrary } from './library.ts';
import { record } from './recording.ts';

const QUICK = { keyMs: 25, clickMs: 300 };

test('a form filled from the keyboard replays with other values in another order', async ({ desktop, player }) => {
  const library = await launchLibrary(desktop);
  const user = person(desktop, QUICK);
  // A tree that never answers must cost the recording nothing.
  const hung = { ...player.engine.desktop, tree: { rootOf: () => new Promise(() => {}) } };
  const engine = { ...player.engine, desktop: hung };
  const { sentences, flow, text, drafts } = await record(engine, 'Lending', async (_, soFar) => {
    await user.click(await library.where('.page.member'));
    await user.type('Zoë Mller');
    await user.press('Left', 'Left', 'Left', 'Left');
    await user.type('ü');
    await library.copy('QB-204');
    await user.press('Tab', 'ctrl+v', 'Tab');
    await user.type('tr0ub');
    await until('a draft while the secret is half typed', () => soFar.at(-1)?.includes('Door code'));
    await user.type('4dor');
    await user.press('Tab', 'Down');
    await library.where('.page.period.popdown.f.l');
    await user.press('Down', 'Down');
    // The Tab comes while the list still shows, and what the list uncovers is not its doing.
    await desktop.run('xdotool', ['key', 'Return', 'Tab', 'sleep', '0.4']);
    await person(desktop, { keyMs: 400, clickMs: 0 }).press('space', 'Tab', 'Return');
  });
  expect(sentences).toEqual([
    'Type ${member} into the "Member" field',
    'Type ${shelf_mark} into the "Shelf mark" field',
    'Type ${door_code} into the "Door code" field',
    'Select Month from the "Period" dropdown',
    'Check the "Reminder by mail" checkbox',
    'Press the "Lend" button',
  ]);
  expect(flow.params).toEqual([
    { name: 'member', default: 'Zoë Müller' },
    { name: 'shelf_mark', default: 'QB-204' },
    { name: 'door_code', secret: true },
  ]);
  expect(flow.steps.at(-1)).toMatchObject({
    commit: true,
    expect: { condition: { text: 'Loan ${*} booked for ${member} on ${*}' } },
  });
  expect(drafts.join()).not.toMatch(/tr0ub|4dor/);

  await library.close();
  const other = await launchLibrary(desktop, 'shuffled');
  const { outcome } = await player.run(text, { values: { member: 'Kim Lee', door_code: '5511' } });
  expect([outcome, other.said()]).toEqual(['passed', ['lent|Kim Lee|QB-204|5511|Month|1']]);
});

test('lists, menus and dialogs become one sentence each', async ({ desktop, player }) => {
  const library = await launchLibrary(desktop);
  const user = person(desktop, QUICK);
  const click = async (name) => user.click(await library.where(name));
  const { sentences, text } = await record(player.engine, 'Lending', async () => {
    await user.doubleClick(await library.where('.page.books:Walden'));
    await user.drag(await library.where('.page.books:Dracula'), await library.where('.page.trolley'));
    await user.scroll(await library.where('.page.books'), 3);
    await user.rightClick(await library.where('.page.books:Kidnapped'));
    await click('.context:0');
    await until('the reservation', () => library.said().length === 3);
    await user.press('ctrl+r');
    await click('.#bar:0');
    await click('.#bar.#bar#loans:0');
    await click('.note.page.remark');
    await user.type('Torn cover');
    await click('.note.page.ok');
    await click('.#bar:0');
    await click('.#bar.#bar#loans:1');
    await click('.__tk__messagebox.yes');
  });
  expect(sentences).toEqual([
    'Double-click "Walden"',
    expect.stringMatching(/^Drag "Dracula" onto (the )?"Trolley"/),
    'Right-click "Kidnapped"',
    'Click "Reserve"',
    'Press Ctrl+R',
    'Click "Loans"',
    'Click "Add a note"',
    'Type ${remark} into the "Remark" field',
    'Press the "OK" button',
    'Click "Loans"',
    'Click "Write off"',
    'Press the "Yes" button',
  ]);

  await library.close();
  const other = await launchLibrary(desktop, 'shuffled');
  const { outcome } = await player.run(text);
  expect([outcome, other.said()]).toEqual(['passed', library.said()]);
});

test('input to another window, or during a pause, is left out', async ({ desktop, player }) => {
  const library = await launchLibrary(desktop);
  const bystander = await launchBystander(desktop);
  const chat = (await player.engine.desktop.windows.list()).find(({ title }) => title === 'Team chat');
  const user = person(desktop, QUICK);
  const { flow, sentences, drafts } = await record(player.engine, 'Lending', async (recording, soFar) => {
    await user.click(await library.where('.page.member'));
    await user.type('Ada ');
    await user.click(chat.box);
    await user.type('lunch');
    await user.click(await library.where('.page.member'));
    await user.type('King');
    await user.click(await library.where('.page.remind'));
    await until('the step', () => soFar.at(-1)?.includes('Check the "Reminder'));
    recording.pause();
    await user.click(await library.where('.page.code'));
    await user.type('private');
    await user.click(await library.where('.page.lend'));
    recording.resume();
    await user.click(await library.where('.page.books:Emma'));
    await user.press('ctrl+shift+F12');
    await user.press('ctrl+r');
    await recording.finished;
  });
  expect(bystander.received()).toContain('l');
  expect(sentences).toEqual([
    'Type ${member} into the "Member" field',
    'Check the "Reminder by mail" checkbox',
    'Click "Emma"',
  ]);
  expect(flow.params).toEqual([{ name: 'member', default: 'Ada King' }]);
  expect(drafts.join()).not.toMatch(/lunch|private/);
});
