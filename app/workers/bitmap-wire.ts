import type { Bitmap } from '../desktop/frame.ts';

/** Both ends keep the last bitmap of a few sizes, so only the rows that differ from it cross. */
const KEPT = 6;

interface Patch {
  readonly offset: number;
  readonly bytes: Uint8Array;
}

interface PackedBitmap {
  readonly packed: true;
  readonly fields: Omit<Bitmap, 'data'>;
  /** A position among the kept bitmaps. */
  readonly base?: number;
  readonly patches: readonly Patch[];
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isPacked = (value: unknown): value is PackedBitmap => isObject(value) && 'packed' in value;
export const isBitmap = (value: unknown): value is Bitmap =>
  isObject(value) && 'width' in value && 'data' in value && value.data instanceof Uint8Array;
const bufferOf = (data: Uint8Array) => Buffer.from(data.buffer, data.byteOffset, data.byteLength);

function keep(kept: Bitmap[], bitmap: Bitmap, replacing?: number): void {
  if (replacing !== undefined) kept.splice(replacing, 1);
  kept.unshift(bitmap);
  kept.length = Math.min(kept.length, KEPT);
}

function changedRows(before: Bitmap, after: Bitmap): Patch[] {
  if (before.data === after.data) return [];
  const [old, fresh] = [bufferOf(before.data), bufferOf(after.data)];
  const stride = after.width * 4 * 8;
  const spans: [number, number][] = [];
  for (let start = 0; start < fresh.length; start += stride) {
    const end = Math.min(start + stride, fresh.length);
    if (fresh.compare(old, start, end, start, end) === 0) continue;
    const last = spans.at(-1);
    if (last?.[1] === start) last[1] = end;
    else spans.push([start, end]);
  }
  // Electron's channel would clone a view's whole buffer, hence the copy.
  return spans.map(([start, end]) => ({ offset: start, bytes: new Uint8Array(after.data.subarray(start, end)) }));
}

export class BitmapPacker {
  readonly #kept: Bitmap[] = [];

  /** Anything but a bitmap passes unchanged. */
  pack(value: unknown): unknown {
    if (!isBitmap(value)) return value;
    const { data, ...fields } = value;
    const alike = (other: Bitmap) =>
      other.width === value.width && other.height === value.height && other.data.length === data.length;
    const base = this.#kept.findIndex(alike);
    const before = this.#kept[base];
    const patches = before ? changedRows(before, value) : [{ offset: 0, bytes: data }];
    keep(this.#kept, value, before && base);
    return { packed: true, fields, base: before && base, patches } satisfies PackedBitmap;
  }
}

export class BitmapUnpacker {
  readonly #kept: Bitmap[] = [];

  /** Unchanged pixels come back as the same `data`, so caches keyed on it keep working across the channel. */
  unpack(value: unknown): unknown {
    if (!isPacked(value)) return value;
    const { fields, base, patches } = value;
    const before = base === undefined ? undefined : this.#kept[base];
    if (before && patches.length === 0) {
      const bitmap = 'capturedAt' in fields ? { ...fields, data: before.data } : before;
      keep(this.#kept, bitmap, base);
      return bitmap;
    }
    // A fresh array starts on a word boundary, which readers of whole pixels rely on.
    const data = before ? new Uint8Array(before.data) : new Uint8Array(patches[0]?.bytes.length ?? 0);
    for (const { offset, bytes } of patches) data.set(bytes, offset);
    const bitmap = { ...fields, data };
    keep(this.#kept, bitmap, base);
    return bitmap;
  }
}
