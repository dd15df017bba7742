import { join } from 'node:path';
import { median } from '../../../app/desktop/spans.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { stillPictureOf } from '../../support/screenshots.ts';
import { recordTask, replay, withForm } from '../drift/trial.ts';
import { tesseract } from '../reading/peers.ts';
import { ms, timesFaster } from './row.ts';

const RUNS = 7;

/** The practice task, shown once at a clerk's pace and replayed by the command. The form's own record gives the times. */
export async function replays(desktop: TestDesktop, { toolkit }) {
  const shown = await recordTask(desktop, toolkit, {}, 'clerk');
  const runs = [];
  for (let seed = 1; seed <= RUNS; seed++) {
    await withForm(desktop, toolkit, { move: true, seed }, async (form) => {
      await stillPictureOf(desktop, form.windowId);
      const peerMs = tesseract(join(desktop.folder, 'window.png')).wallMs;
      const began = Date.now();
      const { verdict, said, durationMs, wallMs } = await replay(form, shown);
      if (verdict !== 'correct') throw new Error(`A replay was ${verdict}. ${said}`);
      const first = form.events().find(({ event }) => event !== 'ready');
      const delays = form.ownDelaysMs();
      runs.push({ peerMs, firstMs: first.t - began, runMs: durationMs - delays, commandMs: wallMs - delays });
    });
  }
  const middle = (key: string) => median(runs.map((run) => run[key]));
  const clerkMs = shown.durationMs - shown.ownDelaysMs;
  const share = (what: string, ours: number) => ({
    what,
    Reprise: ms(ours),
    peer: `the clerk ${ms(clerkMs)}`,
    ratio: `${((100 * ours) / clerkMs).toFixed(1)}%`,
    target: '20%',
    met: ours <= 0.2 * clerkMs,
  });
  return [
    share('Replay', middle('runMs')),
    share('Replay, with the start and end of the command', middle('commandMs')),
    timesFaster('From start to first input', middle('firstMs'), 'Tesseract', middle('peerMs'), 1),
  ];
}
