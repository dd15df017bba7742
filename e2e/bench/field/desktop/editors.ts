import { readdirSync } from 'node:fs';
import { onDesktop, prepareWine, textOf } from './program.ts';

const notesIn = (folder: string, ending: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => ({ name, text: textOf(folder, name).trim() }));

export const notepad = onDesktop({
  program: 'wine-notepad',
  name: 'note',
  window: 'Notepad',
  packages: ['wine', 'wine64'],
  prepare: prepareWine,
  command: () => ['wine', 'notepad'],
  size: [800, 520],
  values: [
    { note: 'Call the carrier at noon', file: 'carrier.txt' },
    { note: 'Pallets are ready, 12 of them', file: 'bay four.txt' },
  ],
  async show(user, { note, file }) {
    await user.mistype(note);
    await user.clickText(/^File$/);
    await user.clickText(/^Save as/i);
    await user.find(/^File name/);
    await user.type(file);
    await user.clickText(/^Save$/);
  },
  stored: (folder) => notesIn(folder, '.txt'),
  wanted: ({ note, file }) => [{ name: file, text: note }],
});

export const regedit = onDesktop({
  program: 'wine-regedit',
  name: 'setting',
  window: 'Registry Editor',
  packages: ['wine', 'wine64'],
  async prepare(desktop, scale) {
    await prepareWine(desktop, scale);
    await desktop.run('wine', ['reg', 'add', 'HKCU\\Billing', '/v', 'Server', '/d', 'old', '/f']);
  },
  command: () => ['wine', 'regedit'],
  size: [900, 560],
  values: [{ server: 'ledger-02' }, { server: 'archive.example' }],
  async show(user, { server }) {
    await user.doubleClick(await user.find(/CURRENT.?US/));
    await user.clickText(/Billing$/);
    await user.doubleClick(await user.find(/Server$/));
    await user.find(/^Value data/);
    await user.press('ctrl+a');
    await user.mistype(server);
    await user.clickText(/^OK$/);
  },
  async stored(_, desktop) {
    const said = await desktop.run('wine', ['reg', 'query', 'HKCU\\Billing', '/v', 'Server']);
    return [said.split('REG_SZ')[1].trim()].filter((value) => value !== 'old');
  },
  wanted: ({ server }) => [server],
});

const LETTER = 'Dear NAME,\nyour order has left our depot.\n';

export const jedit = onDesktop({
  program: 'jedit',
  name: 'letter',
  window: 'jEdit',
  packages: ['jedit'],
  files: { 'letter.txt': LETTER, 'settings/properties': 'firstTime=false\ntip.show=false\n' },
  command: (folder, scale) => [
    ...['java', `-Dsun.java2d.uiScale=${scale}`, '-jar', '/usr/share/jedit/jedit.jar'],
    ...['-nosplash', '-noserver', `-settings=${folder}/settings`, 'letter.txt'],
  ],
  size: [1000, 600],
  values: [{ name: 'Ms Okoye' }, { name: 'Daniel Weiss' }],
  async show(user, { name }) {
    await user.clickText(/^Search$/);
    await user.clickText(/^Find\.+$/);
    await user.clickText(/^Search for/, { right: 60, down: 24 });
    await user.type('NAME');
    await user.clickText(/^Replace with/, { right: 60, down: 26 });
    await user.mistype(name);
    await user.clickText(/^Replace All$/);
    await user.clickText(/^Close$/);
    await user.press('ctrl+s');
  },
  stored: (folder) => [textOf(folder, 'letter.txt')].filter((text) => text !== LETTER),
  wanted: ({ name }) => [LETTER.replace('NAME', name)],
});

export const wordpad = onDesktop({
  program: 'wine-wordpad',
  name: 'memo',
  window: 'Wordpad',
  packages: ['wine', 'wine64'],
  prepare: prepareWine,
  command: () => ['wine', 'write'],
  size: [860, 560],
  values: [
    { memo: 'Fire drill on Monday', file: 'drill.rtf' },
    { memo: 'Lift 2 is out of order', file: 'lift two.rtf' },
  ],
  async show(user, { memo, file }) {
    await user.mistype(memo);
    await user.pause();
    await user.press('ctrl+s');
    await user.clickText(/^File name/, { right: 160 });
    await user.press('End', 'shift+Home');
    await user.type(file);
    await user.clickText(/^Save$/);
  },
  stored: (folder) =>
    notesIn(folder, '.rtf').map(({ name, text }) => ({
      name,
      text: /\s([^\\{}]+)(?:\\par\s*)?\}\W*$/.exec(text)?.[1],
    })),
  wanted: ({ memo, file }) => [{ name: file, text: memo }],
});
