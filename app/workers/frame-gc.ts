import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isBitmap } from './bitmap-wire.ts';

const COLLECT_AFTER_BYTES = 12 * 2 ** 20;
/** So that the frames of a 4K screen do not cost a collection each. */
const COLLECT_AFTER_FRAMES = 4;
/** Frames that lived longer are freed only by a full collection. */
const FULL_EVERY = 8;

type Collect = (options?: { type: 'minor' }) => void;

const seen = new WeakSet<Uint8Array>();
let [bytes, frames, collections] = [0, 0, 0];
let collect: Collect | undefined;

function takeOver(): Collect {
  // Frames count towards the heap's limit, which would otherwise be reached between two minor collections.
  setFlagsFromString('--heap-growing-percent=300');
  setFlagsFromString('--expose-gc');
  return runInNewContext('globalThis.gc ?? (() => {})') as Collect;
}

/**
 * Left to itself, V8 marks the whole heap every few frames, which takes 15 ms each time. Most frames die young, so a
 * minor collection frees them sooner and in a tenth of that time. This is told of every argument and result of a call.
 */
export function countFrame(value: unknown): void {
  if (!isBitmap(value) || seen.has(value.data)) return;
  seen.add(value.data);
  [bytes, frames] = [bytes + value.data.length, frames + 1];
  if (bytes < COLLECT_AFTER_BYTES || frames < COLLECT_AFTER_FRAMES) return;
  [bytes, frames] = [0, 0];
  const gc = (collect ??= takeOver());
  setImmediate(() => (++collections % FULL_EVERY === 0 ? gc() : gc({ type: 'minor' })));
}
