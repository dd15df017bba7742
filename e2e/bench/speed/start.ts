import { join } from 'node:path';
import { median } from '../../../app/desktop/spans.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { stillPictureOf } from '../../support/screenshots.ts';
import { recordTask, replay, withForm } from '../drift/trial.ts';
import { tesseract, tesseractEnlarged } from '../reading/peers.ts';
import { timesAsLong } from './row.ts';

const RUNS = 7;

/** From the start of `reprise run` to the first input that the form notes, beside one Tesseract read of its window. */
export async function start(desktop: TestDesktop, { toolkit }) {
  const shown = await recordTask(desktop, toolkit, {});
  const picture = join(desktop.folder, 'window.png');
  const runs = [];
  for (let seed = 1; seed <= RUNS; seed++) {
    await withForm(desktop, toolkit, { move: true, seed }, async (form) => {
      await stillPictureOf(desktop, form.windowId);
      const [plain, enlarged] = [tesseract(picture).wallMs, (await tesseractEnlarged(picture)).wallMs];
      const began = Date.now();
      const { verdict, said } = await replay(form, shown);
      if (verdict !== 'correct') throw new Error(`A replay was ${verdict}. ${said}`);
      runs.push({ plain, enlarged, ours: form.events().find(({ event }) => event !== 'ready').t - began });
    });
  }
  const middle = (key: string) => median(runs.map((run) => run[key]));
  return ['plain', 'enlarged'].map((peer) =>
    timesAsLong(`From start to first input, ${peer} peer`, middle('ours'), 'Tesseract', middle(peer), 1),
  );
}
