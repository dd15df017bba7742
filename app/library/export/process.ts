import { RepriseError } from '../../desktop/errors.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox, Size } from '../../desktop/geometry.ts';
import type { ImagesPort } from '../../desktop/images.ts';
import type { Flow, Picture } from '../../flow/model.ts';
import type { OutlineStep } from '../flow-outline.ts';
import { summarize } from '../flow-summary.ts';

const MARK = [225, 29, 72, 255];
const MARK_WIDTH = 3;
/** A 500-step recording has about 10 MB of pictures, and 100 million pixels. */
const MOST_PICTURE_MEGABYTES = 50;
const MOST_PIXELS = 500_000_000;

export interface ProcessStep extends Pick<OutlineStep, 'number' | 'depth' | 'text' | 'remarks'> {
  /** With its target outlined. */
  readonly picture?: Size & { readonly png: Uint8Array };
}

/** A flow as instructions for a person. The page and the Word file are both made from this. */
export interface Process {
  readonly title: string;
  readonly introduction: readonly string[];
  readonly inputs: readonly (readonly [name: string, example: string, description: string])[];
  readonly sections: readonly { readonly title: string; readonly steps: readonly ProcessStep[] }[];
}

export const INPUT_HEADS = ['Name', 'Example', 'Notes'];

function outlined(bitmap: Bitmap, target: FrameBox): Bitmap {
  const data = new Uint8Array(bitmap.data);
  const outer = intersection(boundsOf(bitmap), grow(target, MARK_WIDTH + 1)) ?? boundsOf(bitmap);
  for (let y = 0; y < outer.height; y++) {
    for (let x = 0; x < outer.width; x++) {
      const inset = Math.min(x, y, outer.width - 1 - x, outer.height - 1 - y);
      if (inset < MARK_WIDTH) data.set(MARK, (Math.floor(outer.y + y) * bitmap.width + Math.floor(outer.x + x)) * 4);
    }
  }
  return { ...bitmap, data };
}

/** Outlines each picture's target, until the document would grow past its limits. */
function markerOf(images: ImagesPort): (picture: Picture) => Promise<ProcessStep['picture']> {
  let [bytes, pixels] = [0, 0];
  return async ({ png, box }) => {
    const bitmap = outlined(await images.decode(Buffer.from(png, 'base64')), box);
    const { width, height } = bitmap;
    const marked = await images.encode(bitmap, { format: 'png' });
    bytes += marked.length;
    pixels += width * height;
    if (bytes <= MOST_PICTURE_MEGABYTES * 2 ** 20 && pixels <= MOST_PIXELS) return { width, height, png: marked };
    throw new RepriseError(
      'INVALID_ARGS',
      `The document's pictures would pass the limit of ${MOST_PICTURE_MEGABYTES} MB or ${MOST_PIXELS / 1e6} million pixels. Drop some, or split the flow.`,
    );
  };
}

/** `hooks` are the commands of the flow's suite, in words. */
export async function processOf(flow: Flow, images: ImagesPort, hooks: readonly string[]): Promise<Process> {
  const mark = markerOf(images);
  const { windows, params, secrets, variables, warnings, sections: outline } = summarize(flow);
  const sections: Process['sections'][number][] = [];
  for (const { title, steps } of outline) {
    const listed: ProcessStep[] = [];
    for (const { commits, remarks, picture: name, ...step } of steps) {
      const picture = name === undefined ? undefined : flow.pictures[name];
      listed.push({
        ...step,
        remarks: [...(commits ? ['This changes the business system. Do it only once.'] : []), ...remarks],
        picture: picture && (await mark(picture)),
      });
    }
    sections.push({ title, steps: listed });
  }
  return {
    title: flow.name,
    introduction: [
      flow.description,
      windows.length > 0 && `Done in: ${windows.join(', ')}`,
      ...warnings.map(({ text }) => text),
      ...hooks,
    ].filter((line) => typeof line === 'string'),
    inputs: [
      ...params.map((param) => [`\${${param.name}}`, param.default ?? '', param.description ?? ''] as const),
      ...secrets.map((name) => [`\${${name}}`, '', 'A secret. It is not kept in this document.'] as const),
      ...variables.map(
        (name) => [`{env.${name}}`, '', 'Read from the environment. It is not kept in this document.'] as const,
      ),
    ],
    sections,
  };
}
