import type { Bitmap } from '../../../desktop/frame.ts';
import { bottomOf, grow, intersection, rightOf } from '../../../desktop/geometry.ts';
import type { FrameBox, FramePoint, Size } from '../../../desktop/geometry.ts';
import { LINE_HEIGHT } from './font.ts';
import type { Theme } from './theme.ts';

const NOTHING = { x: 0, y: 0, width: 0, height: 0 };

/** Draws on a bitmap. Colours are 0xRRGGBB. */
export class Canvas {
  private constructor(
    readonly bitmap: Bitmap,
    readonly theme: Theme,
    private readonly offset: FramePoint,
    /** In the bitmap's pixels. */
    private readonly clip: FrameBox,
  ) {}

  static blank({ width, height }: Size, theme: Theme): Canvas {
    const bitmap = { width, height, data: new Uint8Array(width * height * 4) };
    return new Canvas(bitmap, theme, { x: 0, y: 0 }, { x: 0, y: 0, width, height });
  }

  /** The same picture, of which only this box can be drawn on. */
  clipped(box: FrameBox): Canvas {
    return new Canvas(this.bitmap, this.theme, this.offset, this.visible(box));
  }

  /** The same again, with the box's corner as 0,0. */
  inside(box: FrameBox): Canvas {
    return new Canvas(this.bitmap, this.theme, this.placed(box), this.visible(box));
  }

  fill(box: FrameBox, colour: number): void {
    const { data, width } = this.bitmap;
    const pixels = new Uint32Array(data.buffer);
    const pixel = 0xff000000 | ((colour & 0xff) << 16) | (colour & 0xff00) | (colour >> 16);
    const area = this.visible(box);
    for (let y = area.y; y < bottomOf(area); y++) pixels.fill(pixel, y * width + area.x, y * width + rightOf(area));
  }

  framed(box: FrameBox, colour: number, border = this.theme.border): void {
    this.fill(box, border);
    if (colour !== border) this.fill(grow(box, -1), colour);
  }

  /** One line, from the left of the box and halfway down it. It is not cut off at the box's end. */
  text(text: string, box: FrameBox, colour = this.theme.text): void {
    const { data, width } = this.bitmap;
    const [minX, minY, maxX, maxY] = [this.clip.x, this.clip.y, rightOf(this.clip), bottomOf(this.clip)];
    const [red, green, blue] = [colour >> 16, (colour >> 8) & 0xff, colour & 0xff];
    const top = this.placed(box).y + ((box.height - LINE_HEIGHT) >> 1);
    let left = this.placed(box).x;
    for (const character of text) {
      const { ink, advance } = this.theme.font.glyph(character);
      for (let index = 0; index < ink.length; index += 3) {
        const x = left + ink[index]!;
        const y = top + ink[index + 1]!;
        if (x < minX || x >= maxX || y < minY || y >= maxY) continue;
        const at = (y * width + x) * 4;
        const share = ink[index + 2]! / 255;
        data[at]! += (red - data[at]!) * share + 0.5;
        data[at + 1]! += (green - data[at + 1]!) * share + 0.5;
        data[at + 2]! += (blue - data[at + 2]!) * share + 0.5;
      }
      left += advance;
    }
  }

  /** A small triangle that points down. */
  arrow({ x, y }: FramePoint): void {
    for (let row = 0; row < 5; row++)
      this.fill({ x: x - 4 + row, y: y - 2 + row, width: 9 - 2 * row, height: 1 }, this.theme.text);
  }

  private placed(box: FrameBox): FrameBox {
    return { ...box, x: box.x + this.offset.x, y: box.y + this.offset.y };
  }

  private visible(box: FrameBox): FrameBox {
    return intersection(this.clip, this.placed(box)) ?? NOTHING;
  }
}
