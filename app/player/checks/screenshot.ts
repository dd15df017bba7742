import { basename } from 'node:path';
import { blackOut, crop } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { ScreenshotStep } from '../../flow/model.ts';
import { changedRegions, changedShare, isCaret } from '../../sight/pixels/change.ts';
import { blocked, failed } from '../halt.ts';
import { redacted } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import { seek } from '../search/seek.ts';
import { baselineOf } from './baseline.ts';

function baselineFile(call: Call, name: string): string {
  const { file } = call.run;
  if (!file)
    throw blocked('value', 'A screenshot check keeps its picture beside the flow, so the flow must be saved first.');
  if (basename(name) !== name || name.includes('\\'))
    throw blocked('value', `The screenshot name "${name}" may not hold a folder.`);
  return baselineOf(file, name);
}

/** The window as it may be stored, with the masked fields black. */
async function masked(call: Call, boxes: readonly FrameBox[]): Promise<Bitmap> {
  const snapshot = await call.win.settledSnapshot(call.progress);
  const safe = await redacted(call.run, call.win, snapshot);
  if (!safe)
    throw blocked('unclear', 'No screenshot was taken, because a hidden field could not be found to black out.');
  return crop(blackOut(safe.frame, boxes), snapshot.window ?? boundsOf(snapshot.frame));
}

function shareDiffering(baseline: Bitmap, now: Bitmap): number {
  const carets = changedRegions(baseline, now).filter(isCaret);
  return changedShare(blackOut(baseline, carets), blackOut(now, carets));
}

/** The first run has nothing to compare with. It saves the baseline and fails, so that a person looks at it once. */
export async function checkScreenshot(call: Call, { name, mask, threshold }: ScreenshotStep): Promise<void> {
  const { images, disk } = call.session.engine.desktop;
  const file = baselineFile(call, name);
  const boxes: FrameBox[] = [];
  for (const label of mask)
    boxes.push(grow((await seek(call, { kind: 'label', label }, { purpose: 'read', scroll: false })).place.box, 3));
  if (!disk.exists(file)) {
    await disk.write(file, await images.encode(await masked(call, boxes), { format: 'png' }));
    throw failed(
      'check',
      `There was no picture "${name}" to compare with, so this screen was saved as ${file}.`,
      'Look at that picture, then run again.',
    );
  }
  const baseline = blackOut(await images.decode(await disk.read(file)), boxes);
  let now = baseline;
  const alike = async () => shareDiffering(baseline, (now = await masked(call, boxes))) <= threshold;
  if (await call.progress.until(`the window to look like "${name}"`, alike)) return;
  const sizeOf = ({ width, height }: Bitmap) => `${width}×${height}`;
  const reason =
    sizeOf(now) === sizeOf(baseline)
      ? `${(100 * shareDiffering(baseline, now)).toFixed(2)}% of the window differs from the picture "${name}". The check allows ${100 * threshold}%.`
      : `The window is ${sizeOf(now)}, and the picture "${name}" is ${sizeOf(baseline)}.`;
  throw failed('check', reason, `If the change is intended, delete ${file}.`);
}
