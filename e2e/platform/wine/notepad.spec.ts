import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { person } from '../../support/person.ts';
import { record, reprise } from './command.ts';
import { expect, test } from './test.ts';
import { windowsPath } from './wine.ts';

const TEXT = 'Grüße aus Köln, Äpfel 3,50';

test.use({ layout: 'de' });

test('the Windows build records and replays in Notepad, accents included', async ({ desktop, wine }) => {
  const [note, flow] = ['note.txt', 'note.flow.yaml'].map((name) => join(desktop.folder, name));
  const saved = () => readFileSync(note, 'utf8').replace('\ufeff', '');
  const user = person(desktop, 'clerk');

  async function openNotepad() {
    // The mark makes Notepad save as UTF-8.
    writeFileSync(note, '\ufeff');
    const notepad = wine.start('notepad.exe', [windowsPath(note)]);
    const id = String(await desktop.waitForWindow('Notepad'));
    await desktop.run('xdotool', ['windowactivate', '--sync', id]);
    return { id, close: () => user.press('alt+F4').then(() => notepad.ended) };
  }

  const shown = await openNotepad();
  await record(wine, desktop, 'Notepad', flow, async () => {
    await user.type(TEXT);
    await user.press('ctrl+s');
    await expect.poll(saved).toBe(TEXT);
  });
  await shown.close();

  const again = await openNotepad();
  await desktop.run('xdotool', ['windowmove', again.id, '300', '200']);
  const { status, reason } = await reprise(wine, 'run', windowsPath(flow));
  expect(status, reason).toBe('passed');
  await expect.poll(saved).toBe(TEXT);
});
