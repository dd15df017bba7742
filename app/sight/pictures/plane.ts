import { areaOf } from '../../desktop/geometry.ts';
import type { Size } from '../../desktop/geometry.ts';
import { workspace } from '../../desktop/kernels/workspace.ts';
import { oncePer } from '../../desktop/once.ts';
import type { Grey } from '../pixels/grey.ts';

/** Below this standard deviation a patch would match any blank patch of any program. */
const MIN_DEVIATION = 8;

type RowFilter = (
  kernels: ReturnType<typeof workspace>['kernels'],
  rowAt: (y: number) => number,
  y: number,
  to: number,
) => void;

/** Runs a kernel for each row of the result, over a copy of the plane whose border pixels are repeated outward. */
function filtered(plane: Grey, size: Size, filterRow: RowFilter): Grey {
  const stride = plane.width + 2;
  const {
    kernels,
    bytes,
    starts: [from, to],
  } = workspace(stride * plane.height, areaOf(size));
  for (let y = 0; y < plane.height; y++) {
    const start = from + y * stride;
    bytes.set(plane.data.subarray(y * plane.width, (y + 1) * plane.width), start + 1);
    bytes[start] = bytes[start + 1]!;
    bytes[start + stride - 1] = bytes[start + stride - 2]!;
  }
  const rowAt = (y: number) => from + stride * Math.max(0, Math.min(plane.height - 1, y));
  for (let y = 0; y < size.height; y++) filterRow(kernels, rowAt, y, to + y * size.width);
  return { width: size.width, height: size.height, data: bytes.slice(to, to + areaOf(size)) };
}

export const halfOf = oncePer((plane: Grey): Grey => {
  const size = { width: plane.width >> 1, height: plane.height >> 1 };
  return filtered(plane, size, (kernels, rowAt, y, to) =>
    kernels.halve(rowAt(2 * y - 1), rowAt(2 * y), rowAt(2 * y + 1), rowAt(2 * y + 2), to, size.width),
  );
});

/** The strength of the gradient, with no threshold. It outlasts a change of colours. */
export const edgesOf = oncePer((plane: Grey): Grey =>
  filtered(plane, plane, (kernels, rowAt, y, to) =>
    kernels.edges(rowAt(y - 1), rowAt(y), rowAt(y + 1), to, plane.width),
  ),
);

export function spreadOf({ data }: Grey): { mean: number; deviation: number } {
  let [sum, squares] = [0, 0];
  for (let index = 0; index < data.length; index++) {
    sum += data[index]!;
    squares += data[index]! * data[index]!;
  }
  const mean = sum / (data.length || 1);
  return { mean, deviation: Math.sqrt(Math.max(0, squares / (data.length || 1) - mean * mean)) };
}

export const isFeatureless = (plane: Grey): boolean => spreadOf(plane).deviation < MIN_DEVIATION;

/** The lightest level less the darkest. */
export function rangeOf({ data }: Grey): number {
  let [least, most] = [255, 0];
  for (let index = 0; index < data.length; index++) {
    least = Math.min(least, data[index]!);
    most = Math.max(most, data[index]!);
  }
  return Math.max(0, most - least);
}
