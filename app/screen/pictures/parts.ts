import type { Bitmap } from '../../desktop/frame.ts';
import { bottomOf, boundsOf, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import type { Picture } from '../../flow/model.ts';
import { greyOf, partOf } from '../../sight/pixels/grey.ts';
import type { Grey } from '../../sight/pixels/grey.ts';
import { inkBox, withClearBackground } from '../../sight/pictures/ink.ts';
import { rangeOf } from '../../sight/pictures/plane.ts';

/** The crops that one stored picture holds, in its own pixels. */
export interface Parts {
  readonly grey: Grey;
  /** What is drawn on the control, without the frame that it shares with every other. A blank control has none. */
  readonly target?: FrameBox;
  /** The control with its frame. */
  readonly outline: FrameBox;
  /** The control and what stands right beside it. */
  readonly band: FrameBox;
  /** The control's row from end to end, where its label is. */
  readonly strip: FrameBox;
  readonly context: FrameBox;
}

/** Where a picture lies over the frame: its top left corner, and its size against the recording's. */
export interface Placement extends FramePoint {
  readonly scale: number;
}

/** Clear background around the ink keeps a shape from matching a part of a larger one. */
const CLEAR_GROUND = 3;
const MAX_SQUARING = 6;
const FRAME_WIDTH = 4;
const SMALLEST_BUTTON = 20;
const PLAIN = 40;
const ROW_HEIGHT = 32;
const BAND_REACH = 44;

/** A button's rim is the same all along each side. A box drawn tight around a ringed plus has no such rim. */
function hasPlainRim(grey: Grey, box: FrameBox): boolean {
  const [across, down] = [grow(box, -Math.round(box.width / 5), 0), grow(box, 0, -Math.round(box.height / 5))];
  const sides = [
    { ...across, height: 1 },
    { ...across, y: bottomOf(box) - 1, height: 1 },
    { ...down, width: 1 },
    { ...down, x: rightOf(box) - 1, width: 1 },
  ];
  return (
    Math.min(box.width, box.height) >= SMALLEST_BUTTON && sides.every((side) => rangeOf(partOf(grey, side)) < PLAIN)
  );
}

/** The ink inside a button's frame, if it stands free of that frame. */
function faceOf(grey: Grey, box: FrameBox): { ink: FrameBox; inside: FrameBox } | undefined {
  if (!hasPlainRim(grey, box)) return undefined;
  for (let frame = FRAME_WIDTH; frame >= 2; frame--) {
    // The corners of a frame are round, so they reach further in than its sides.
    const inside = grow(box, box.width > box.height ? -FRAME_WIDTH : -frame, -frame);
    const ink = inkBox(grey, inside);
    const gaps = ink && [
      ink.x - inside.x,
      ink.y - inside.y,
      rightOf(inside) - rightOf(ink),
      bottomOf(inside) - bottomOf(ink),
    ];
    if (ink && !gaps?.includes(0)) return { ink, inside };
  }
  return undefined;
}

function targetOf(grey: Grey, box: FrameBox): FrameBox | undefined {
  if (!inkBox(grey, grow(box, -Math.min(FRAME_WIDTH, Math.floor(Math.min(box.width, box.height) / 5)))))
    return undefined;
  const face = faceOf(grey, box);
  const drawn = face?.ink ?? box;
  // A thin shape is seen in a square, or a minus would be found in every plus.
  const reachFor = (length: number, other: number) =>
    CLEAR_GROUND + Math.min(MAX_SQUARING, Math.max(0, (other - length) >> 1));
  const padded = withClearBackground(grey, drawn, {
    x: reachFor(drawn.width, drawn.height),
    y: reachFor(drawn.height, drawn.width),
  });
  return face ? intersection(padded, grow(box, -Math.min(FRAME_WIDTH - 1, face.inside.y - box.y))) : padded;
}

export const partsOf = oncePer(({ bitmap, box, aim }: DecodedPicture): Parts => {
  const [grey, context] = [greyOf(bitmap), boundsOf(bitmap)];
  const within = (wanted: FrameBox) => intersection(context, wanted) ?? context;
  const height = Math.min(box.height, ROW_HEIGHT);
  const y = Math.max(box.y, Math.min(bottomOf(box) - height, aim.y - height / 2));
  const row = { x: box.x, y: Math.round(y), width: box.width, height };
  const target = targetOf(grey, within(box));
  return {
    grey,
    target: target && within(target),
    outline: within(grow(box, 2)),
    band: within(grow(row, BAND_REACH, 0)),
    strip: within({ ...row, x: 0, width: bitmap.width }),
    context,
  };
});

export function placed({ x, y, scale }: Placement, box: FrameBox): FrameBox {
  return { x: x + box.x * scale, y: y + box.y * scale, width: box.width * scale, height: box.height * scale };
}

/** The placement that lays this part of the picture on that box of the frame. */
export function placementOf(part: FramePoint, on: FramePoint, scale: number): Placement {
  return { x: on.x - part.x * scale, y: on.y - part.y * scale, scale };
}

export function rounded({ x, y, width, height }: FrameBox): FrameBox {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

export interface DecodedPicture extends Omit<Picture, 'png'> {
  readonly bitmap: Bitmap;
}
