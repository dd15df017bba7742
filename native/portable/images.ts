import { createRequire } from 'node:module';
import { PNG } from 'pngjs';
import type Sharp from 'sharp';
import { messageOf, RepriseError } from '../../app/desktop/errors.ts';
import type { Bitmap } from '../../app/desktop/frame.ts';
import type { ImagesPort } from '../../app/desktop/images.ts';

/** As many as can be read: an 8K monitor has 33 million. */
const MAX_PIXELS = 50_000_000;
const MAX_CROP_PIXELS = 250_000;
/** The end of a PNG's header: 8 bits, RGB, not interlaced. */
const OPAQUE_EIGHT_BIT = '0802000000';

function loadSharp(): typeof Sharp {
  const require = createRequire(import.meta.url);
  if (process.versions.electron && process.platform === 'linux') {
    // The native build brings a GLib that clashes with Electron's. sharp has no switch for this, so its loader is answered in advance.
    const loader = require.resolve('sharp').replace(/index\.cjs$/, 'sharp.cjs');
    const exports: unknown = require('@img/sharp-wasm32/sharp.node');
    require.cache[loader] = { id: loader, filename: loader, loaded: true, exports } as NodeJS.Module;
  }
  const sharp = require('sharp') as typeof Sharp;
  sharp.cache(false);
  // A drawing such as an SVG can take hours to render.
  sharp.block({ operation: ['VipsForeignLoad'] });
  sharp.unblock({
    operation: ['Png', 'Jpeg', 'Webp', 'Nsgif', 'Tiff'].map((format) => `VipsForeignLoad${format}Buffer`),
  });
  return sharp;
}

/** A flow's own pictures are small opaque PNGs. Reading those without sharp saves a run its loading time and memory. */
function decodeCrop(file: Buffer): Bitmap | undefined {
  const isCrop =
    file.toString('latin1', 12, 16) === 'IHDR' &&
    file.toString('hex', 24, 29) === OPAQUE_EIGHT_BIT &&
    file.readUInt32BE(16) * file.readUInt32BE(20) <= MAX_CROP_PIXELS &&
    !['iCCP', 'tRNS', 'eXIf'].some((chunk) => file.includes(chunk));
  try {
    const png = isCrop ? PNG.sync.read(file) : undefined;
    return png && { width: png.width, height: png.height, data: new Uint8Array(png.data) };
  } catch {
    // sharp names the damage better.
    return undefined;
  }
}

export function openImages(): ImagesPort {
  let loaded: typeof Sharp | undefined;
  const load = () => (loaded ??= loadSharp());
  return {
    async decode(file) {
      const crop = decodeCrop(Buffer.from(file.buffer, file.byteOffset, file.byteLength));
      if (crop) return crop;
      const sharp = load();
      try {
        const { data, info } = await sharp(file, { limitInputPixels: MAX_PIXELS, autoOrient: true })
          .flatten({ background: '#ffffff' })
          .toColourspace('srgb')
          .ensureAlpha()
          .raw({ depth: 'uchar' })
          .toBuffer({ resolveWithObject: true });
        return { width: info.width, height: info.height, data: new Uint8Array(data) };
      } catch (error) {
        const cause = messageOf(error).split('\n')[0] ?? '';
        const reason = cause.includes('pixel limit')
          ? `has more than ${MAX_PIXELS / 1e6} million pixels`
          : `is damaged or is not a PNG, JPEG, WebP, GIF or TIFF (${cause})`;
        throw new RepriseError('INVALID_ARGS', `The picture ${reason}.`);
      }
    },
    async encode({ width, height, data }, { format, quality = 80, within }) {
      const image = load()(data, { raw: { width, height, channels: 4 } }).removeAlpha();
      if (within)
        image.resize(Math.ceil(within.width), Math.ceil(within.height), { fit: 'inside', withoutEnlargement: true });
      return new Uint8Array(await (format === 'png' ? image.png() : image.jpeg({ quality })).toBuffer());
    },
  };
}
