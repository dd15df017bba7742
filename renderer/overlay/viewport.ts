import type { FrameBox, FramePoint, Size } from '../../app/desktop/geometry.ts';

/** The point of a picture that is in the middle of its pane, and how large the picture is drawn. */
export interface Viewport extends FramePoint {
  readonly scale: number;
}

const MARGIN = 12;
const MAX_SCALE = 8;
/** Around what is focused, so that it keeps its label and its neighbours. */
const CONTEXT = 40;
/** A screen's text is hard to read below this. */
const MIN_READABLE_SCALE = 0.8;

const scaleToFit = (size: Size, room: Size) =>
  Math.min((room.width - 2 * MARGIN) / size.width, (room.height - 2 * MARGIN) / size.height);

export const wholeView = (size: Size, room: Size): Viewport => ({
  x: size.width / 2,
  y: size.height / 2,
  scale: Math.max(0.05, Math.min(1, scaleToFit(size, room))),
});

/** Never past the picture's edges, and never smaller than all of it. */
export function keptInside(view: Viewport, size: Size, room: Size): Viewport {
  const scale = Math.max(wholeView(size, room).scale, Math.min(MAX_SCALE, view.scale));
  function along(wanted: number, length: number, space: number): number {
    const half = (space / 2 - MARGIN) / scale;
    return 2 * half >= length ? length / 2 : Math.max(half, Math.min(length - half, wanted));
  }
  return { scale, x: along(view.x, size.width, room.width), y: along(view.y, size.height, room.height) };
}

function around(boxes: readonly FrameBox[]): FrameBox {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)) - CONTEXT, Math.min(...boxes.map((box) => box.y)) - CONTEXT];
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + CONTEXT;
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) + CONTEXT - y };
}

/** As many of the boxes as can be read together. The first is always among them. */
export function viewOn(focus: readonly FrameBox[], size: Size, room: Size, maxScale: number): Viewport {
  const [first, ...others] = focus;
  if (!first) return wholeView(size, room);
  const shown = [first];
  for (const box of others) if (scaleToFit(around([...shown, box]), room) >= MIN_READABLE_SCALE) shown.push(box);
  const area = around(shown);
  const scale = Math.max(MIN_READABLE_SCALE, Math.min(maxScale, scaleToFit(area, room)));
  return keptInside({ scale, x: area.x + area.width / 2, y: area.y + area.height / 2 }, size, room);
}
