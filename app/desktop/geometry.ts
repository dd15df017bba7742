/** Physical pixels of the desktop, pixels of one captured frame, or the renderer's CSS pixels. */
export type Space = 'screen' | 'frame' | 'css';

declare const space: unique symbol;

export interface Point<S extends Space> {
  readonly x: number;
  readonly y: number;
  /** Never set: it only keeps points of different spaces from being mixed. */
  readonly [space]?: S;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box<S extends Space> extends Point<S>, Size {}

export type ScreenPoint = Point<'screen'>;
export type ScreenBox = Box<'screen'>;
export type FramePoint = Point<'frame'>;
export type FrameBox = Box<'frame'>;
export type CssBox = Box<'css'>;

export const rightOf = (box: Box<Space>): number => box.x + box.width;
export const bottomOf = (box: Box<Space>): number => box.y + box.height;
export const areaOf = (size: Size): number => size.width * size.height;
export const boundsOf = ({ width, height }: Size): FrameBox => ({ x: 0, y: 0, width, height });

export function centreOf<S extends Space>(box: Box<S>): Point<S> {
  return { x: Math.floor(box.x + box.width / 2), y: Math.floor(box.y + box.height / 2) };
}

export function contains<S extends Space>(box: Box<S>, point: Point<NoInfer<S>>): boolean {
  return point.x >= box.x && point.x < rightOf(box) && point.y >= box.y && point.y < bottomOf(box);
}

export function encloses<S extends Space>(outer: Box<S>, inner: Box<NoInfer<S>>): boolean {
  return (
    inner.x >= outer.x && inner.y >= outer.y && rightOf(inner) <= rightOf(outer) && bottomOf(inner) <= bottomOf(outer)
  );
}

export function intersection<S extends Space>(a: Box<S>, b: Box<NoInfer<S>>): Box<S> | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(rightOf(a), rightOf(b)) - x;
  const height = Math.min(bottomOf(a), bottomOf(b)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function union<S extends Space>(a: Box<S>, b: Box<NoInfer<S>>): Box<S> {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return { x, y, width: Math.max(rightOf(a), rightOf(b)) - x, height: Math.max(bottomOf(a), bottomOf(b)) - y };
}

/** A negative margin shrinks the box. */
export function grow<S extends Space>(box: Box<S>, sideways: number, vertically = sideways): Box<S> {
  return {
    x: box.x - sideways,
    y: box.y - vertically,
    width: Math.max(0, box.width + 2 * sideways),
    height: Math.max(0, box.height + 2 * vertically),
  };
}

export function sameBox<S extends Space>(a: Box<S>, b: Box<NoInfer<S>>): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

export function distance<S extends Space>(a: Point<S>, b: Point<NoInfer<S>>): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
