import { Screencast } from '../capture/screencast.ts';

const SIDE = 40;
const root = { id: 'form', kind: 'normal', box: { x: 0, y: 0, width: SIDE, height: SIDE } };

/** The screencast of one small window. Each look is a time, the shade that fills the frame, and any popups. */
export function filmOf(looks) {
  const screencast = new Screencast();
  for (const [capturedAt, shade, ...popups] of looks) {
    const data = new Uint8Array(SIDE * SIDE * 4).fill(shade);
    const frame = { width: SIDE, height: SIDE, data, origin: { x: 0, y: 0 }, capturedAt };
    screencast.add(frame, { root, family: [...popups, root], covering: [] });
  }
  return screencast;
}

export const shadeOf = (shot) => shot.strips[0][0];
