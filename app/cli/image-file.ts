import { RepriseError } from '../desktop/errors.ts';
import type { Bitmap } from '../desktop/frame.ts';
import type { ImagesPort } from '../desktop/images.ts';
import { readLimited } from '../trace/files.ts';

const MAX_MEGABYTES = 100;

export async function loadImage(file: string, images: ImagesPort): Promise<Bitmap> {
  const bytes = await readLimited(file, MAX_MEGABYTES);
  return images.decode(bytes).catch((error: unknown) => {
    throw error instanceof RepriseError ? new RepriseError(error.code, `${file}: ${error.message}`) : error;
  });
}
