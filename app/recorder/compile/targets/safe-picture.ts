import { crop, toFrameBox } from '../../../desktop/frame.ts';
import { boundsOf, centreOf, intersection } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { withoutData } from '../../../screen/pictures/without-data.ts';
import type { SafePicture } from '../../../screen/pictures/without-data.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import { windowAt } from '../input-filter.ts';
import { revealsText, showsTyped } from './legibility.ts';
import type { CompileContext } from '../context.ts';

interface Words {
  readonly label?: string;
  /** What the step itself has just typed. */
  readonly typed?: string;
}

const known = new WeakMap<Screenshot, Map<string, SafePicture>>();

/** The window or dialog that holds this box, with its data hidden, for the process document. */
export async function safePictureOf(
  context: CompileContext,
  shot: Screenshot,
  box: ScreenBox,
  { label, typed }: Words,
): Promise<SafePicture> {
  const key = JSON.stringify([box, label, typed]);
  const ofShot = known.get(shot) ?? new Map<string, SafePicture>();
  const taken = ofShot.get(key);
  if (taken) return taken;

  const seen = await context.shotReader.see(shot);
  const target = toFrameBox(seen, box);
  await context.shotReader.turn();
  const isValue = (text: string) =>
    showsTyped(context.earlier, text) || (typed !== undefined && revealsText(text, typed));
  const whole = withoutData(seen, { target, label, isValue });
  const window = windowAt(shot, centreOf(box));
  const dialog = window && window.kind !== 'popup' && intersection(boundsOf(whole), toFrameBox(seen, window.box));
  const area = dialog || boundsOf(whole);
  const safePicture = {
    png: await context.images.encode(crop(whole, area), { format: 'png' }),
    target: { ...target, x: target.x - area.x, y: target.y - area.y },
  };
  known.set(shot, ofShot.set(key, safePicture));
  return safePicture;
}
