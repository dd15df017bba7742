import { createHash } from 'node:crypto';
import type { Bitmap } from '../desktop/frame.ts';
import { FIRST_BAND_OFFSET, joinBands, packBand } from './png-bands.ts';
import type { Band } from './png-bands.ts';
import type { ZipWriter } from './zip-writer.ts';

const BAND_ROWS = 32;

/** A stretch of the PNG that was stored with the frame named. */
export type BandAddress = [frame: string, offset: number, length: number, rows: number, checksum: number];

function bandsOf({ data, width, height }: Bitmap): Uint8Array[] {
  const bytes = width * 4 * BAND_ROWS;
  return Array.from({ length: Math.ceil(height / BAND_ROWS) }, (_, index) =>
    data.subarray(index * bytes, (index + 1) * bytes),
  );
}

/** Writes only the bands of each frame that the trace does not hold yet. Call `store` for one frame at a time. */
export class FrameStore {
  private readonly addresses = new Map<string, BandAddress>();
  private last?: { readonly width: number; readonly bands: readonly Uint8Array[]; readonly hashes: readonly string[] };

  constructor(private readonly zip: ZipWriter) {}

  async store(name: string, bitmap: Bitmap): Promise<void> {
    const { width } = bitmap;
    const bands = bandsOf(bitmap);
    const hashes: string[] = [];
    const fresh = new Map<string, Band>();
    for (const [index, pixels] of bands.entries()) {
      const hash =
        this.unchangedHash(width, index, pixels) ?? `${width}:${createHash('sha1').update(pixels).digest('base64')}`;
      hashes.push(hash);
      if (!this.addresses.has(hash) && !fresh.has(hash)) fresh.set(hash, await packBand(pixels, width));
    }
    if (fresh.size > 0) this.zip.add(`frames/${name}.png`, joinBands(width, [...fresh.values()]));
    let offset = FIRST_BAND_OFFSET;
    for (const [hash, { packed, rows, checksum }] of fresh) {
      this.addresses.set(hash, [name, offset, packed.length, rows, checksum]);
      offset += packed.length;
    }
    this.last = { width, bands, hashes };
    this.zip.add(
      `frames/${name}.json`,
      JSON.stringify({ width, bands: hashes.map((hash) => this.addresses.get(hash)) }),
    );
  }

  /** Comparing is several times cheaper than hashing, and most of a frame is as it was. */
  private unchangedHash(width: number, index: number, pixels: Uint8Array): string | undefined {
    const before = this.last?.width === width ? this.last.bands[index] : undefined;
    return before && Buffer.compare(before, pixels) === 0 ? this.last?.hashes[index] : undefined;
  }
}
