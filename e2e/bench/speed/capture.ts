import { setTimeout as sleep } from 'node:timers/promises';
import { Monitor } from 'node-screenshots';
import { startEngine } from '../../../app/workers/engine.ts';
import { openScreen } from '../../../native/x11/screen.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { timesFaster } from './row.ts';

const ROUNDS = 31;
/** So that neither side is timed while the X server is still drawing. */
const REPAINT_MS = 120;

/** A whole 1080p screen as RGBA, with a large window moved before each capture so that nothing can be reused. */
export async function capture(desktop: TestDesktop) {
  const form = await launchForm(desktop, 'tk', { scale: 2, x: 0, y: 30 });
  desktop.adopt();
  const whole = { x: 0, y: 0, ...desktop.size };
  const [screen, engine, [monitor]] = [openScreen(), startEngine(), Monitor.all()];
  let moves = 0;

  async function timed(take: () => unknown, moved = true) {
    const times = [];
    await take();
    for (let round = 0; round < ROUNDS; round++) {
      if (moved) await form.moveTo(20 + 60 * (++moves % 2), 30);
      await sleep(REPAINT_MS);
      const began = performance.now();
      await take();
      times.push(performance.now() - began);
    }
    // A mean, since some captures of a still screen are skipped and some are not.
    return times.reduce((sum, time) => sum + time) / ROUNDS;
  }

  try {
    const peer = await timed(() => monitor.captureImageSync().toRawSync());
    const row = (what: string, ours: number) => timesFaster(what, ours, 'node-screenshots', peer, 10);
    return [
      row('Capture, 1080p, window moved', await timed(() => screen.capture(whole))),
      row('Capture, 1080p, still', await timed(() => screen.capture(whole), false)),
      row('Capture, 1080p, window moved, from the worker', await timed(() => engine.desktop.screen.capture(whole))),
      row('Capture, 1080p, still, from the worker', await timed(() => engine.desktop.screen.capture(whole), false)),
    ];
  } finally {
    await engine.close();
  }
}
