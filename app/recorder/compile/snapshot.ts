import { crop, toFrameBox } from '../../desktop/frame.ts';
import { boundsOf, centreOf, intersection } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import { withoutData } from '../../screen/pictures/without-data.ts';
import type { Snapshot } from '../../screen/pictures/without-data.ts';
import type { Shot } from '../capture/film.ts';
import { windowAt } from './audience.ts';
import { betrays, showsTyped } from './legibility.ts';
import type { Take } from './take.ts';

interface Words {
  readonly label?: string;
  /** What the step itself has just typed. */
  readonly typed?: string;
}

const known = new WeakMap<Shot, Map<string, Snapshot>>();

/** The window or dialog that holds this box, with its data hidden, for the process document. */
export async function snapshotOf(take: Take, shot: Shot, box: ScreenBox, { label, typed }: Words): Promise<Snapshot> {
  const key = JSON.stringify([box, label, typed]);
  const ofShot = known.get(shot) ?? new Map<string, Snapshot>();
  const taken = ofShot.get(key);
  if (taken) return taken;

  const seen = await take.eyes.see(shot);
  const target = toFrameBox(seen, box);
  await take.eyes.turn();
  const isValue = (text: string) => showsTyped(take.earlier, text) || (typed !== undefined && betrays(text, typed));
  const whole = withoutData(seen, { target, label, isValue });
  const window = windowAt(shot, centreOf(box));
  const dialog = window && window.kind !== 'popup' && intersection(boundsOf(whole), toFrameBox(seen, window.box));
  const area = dialog || boundsOf(whole);
  const snapshot = {
    png: await take.images.encode(crop(whole, area), { format: 'png' }),
    target: { ...target, x: target.x - area.x, y: target.y - area.y },
  };
  known.set(shot, ofShot.set(key, snapshot));
  return snapshot;
}
