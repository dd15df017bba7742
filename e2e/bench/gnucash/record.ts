import { startEngine } from '../../../app/workers/engine.ts';
import { beginRecording, openTile } from '../../app/moves.ts';
import { demonstrator } from '../programs/demonstrator.ts';
import { demonstrate, FLOW, SHOWN, tally } from './task.ts';

export async function record({ desktop, book, open, picture }) {
  const app = await open();
  const eyes = startEngine({ env: desktop.env });
  try {
    await app.click(app.button('Record a flow'));
    await openTile(app, 'GnuCash');
    await app.fill(app.page.getByLabel('Name of the flow'), FLOW);
    const bar = await beginRecording(app);
    await demonstrate(demonstrator(desktop, eyes));
    await app.press('ctrl+shift+F12');
    await bar.getByRole('heading').waitFor({ state: 'hidden' });
    await app.cards.first().waitFor();
  } finally {
    await eyes.close();
  }
  await picture('end');
  console.error((await app.flowText(FLOW)).split(/^pictures:/m)[0]);
  return tally(await book.customers(), [SHOWN]);
}
