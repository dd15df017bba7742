import { mkdir, readFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { writeAtomically } from '../../desktop/file-changes.ts';
import { blackOut, crop } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { ScreenshotStep } from '../../flow/model.ts';
import { changedRegions, changedShare, isCaret } from '../../sight/change.ts';
import type { Call } from '../call.ts';
import { blocked, failed } from '../halt.ts';
import { redacted } from '../redaction.ts';
import { seek } from '../seek.ts';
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
  const look = await call.stage.settledLook(call.progress);
  const safe = await redacted(call.run, call.stage, look);
  if (!safe)
    throw blocked('unclear', 'No screenshot was taken, because a hidden field could not be found to black out.');
  return crop(blackOut(safe.frame, boxes), look.window ?? boundsOf(look.frame));
}

function shareDiffering(baseline: Bitmap, now: Bitmap): number {
  const carets = changedRegions(baseline, now).filter(isCaret);
  return changedShare(blackOut(baseline, carets), blackOut(now, carets));
}

/** The first run has nothing to compare with. It saves the baseline and fails, so that a person looks at it once. */
export async function checkScreenshot(call: Call, { name, mask, threshold }: ScreenshotStep): Promise<void> {
  const { images } = call.session.engine.desktop;
  const file = baselineFile(call, name);
  const boxes: FrameBox[] = [];
  for (const label of mask)
    boxes.push(grow((await seek(call, { kind: 'label', label }, { purpose: 'read', scroll: false })).place.box, 3));
  const stored = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!stored) {
    await mkdir(dirname(file), { recursive: true });
    await writeAtomically(file, await images.encode(await masked(call, boxes), { format: 'png' }));
    throw failed(
      'check',
      `There was no picture "${name}" to compare with, so this screen was saved as ${file}.`,
      'Look at that picture, then run again.',
    );
  }
  const baseline = blackOut(await images.decode(stored), boxes);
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
