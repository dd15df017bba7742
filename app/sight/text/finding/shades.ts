import { heightOf, widthOf } from './blobs.ts';
import type { Extent } from './blobs.ts';
import type { Group } from './grouping.ts';

const MIN_SPACE = 2;
/** Fainter than this beside strong ink, a word would be lost when the line's contrast is normalised. */
const FAINTER = 0.5;

interface Stretch extends Extent {
  contrast: number;
  readonly around: number[];
}

function extend(stretch: Stretch, other: Stretch): void {
  stretch.top = Math.min(stretch.top, other.top);
  stretch.right = Math.max(stretch.right, other.right);
  stretch.bottom = Math.max(stretch.bottom, other.bottom);
  stretch.contrast = Math.max(stretch.contrast, other.contrast);
  stretch.around.push(...other.around);
}

function joined(parts: readonly Stretch[], together: (a: Stretch, b: Stretch) => boolean): Stretch[] {
  const stretches: Stretch[] = [];
  for (const part of parts) {
    const last = stretches.at(-1);
    if (last && together(last, part)) extend(last, part);
    else stretches.push(part);
  }
  return stretches;
}

const backgroundOf = ({ around }: Stretch): number =>
  around.slice(-15).sort((a, b) => a - b)[Math.min(15, around.length) >> 1]!;

function alike(a: Stretch, b: Stretch): boolean {
  const [faint, strong] = [Math.min(a.contrast, b.contrast), Math.max(a.contrast, b.contrast)];
  return faint >= strong * FAINTER && Math.abs(backgroundOf(a) - backgroundOf(b)) < Math.max(30, faint * 0.4);
}

/** Parts a group where the fill changes, or strong words stand beside faint ones, as a label does beside a greyed value. */
export function splitByShade(group: Group): Extent[] {
  if (group.blobs.length === 1) return [group];
  const blobs = group.blobs
    .toSorted((a, b) => a.left - b.left)
    .map(({ left, top, right, bottom, contrast, around }) => ({
      left,
      top,
      right,
      bottom,
      contrast,
      around: [around],
    }));
  const words = joined(blobs, (a, b) => b.left - a.right < MIN_SPACE);
  // One thin letter is faint only because it falls between two pixels.
  const isWord = (stretch: Stretch): boolean => widthOf(stretch) >= 10 && heightOf(stretch) >= 6;
  return joined(words, (a, b) => !isWord(a) || !isWord(b) || alike(a, b));
}
