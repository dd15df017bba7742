import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isBitmap } from './bitmap-wire.ts';

const COLLECT_AFTER_BYTES = 12 * 2 ** 20;
/** So that the frames of a 4K screen do not cost a collection each. */
const COLLECT_AFTER_FRAMES = 4;
/** Frames that lived longer are freed only by a full collection. */
const FULL_EVERY = 12;

type Collect = (options?: { type: 'minor' }) => void;

const seen = new WeakSet<Uint8Array>();
let [bytes, frames, collections] = [0, 0, 0];
let collect: Collect | undefined;

/**
 * V8 lets 64 MB of dead frames pile up and then marks the whole heap, which takes 15 ms. Most frames die young, so a
 * minor collection frees them sooner and in a tenth of that time. This is told of every argument and result of a call.
 */
export function countFrame(value: unknown): void {
  if (!isBitmap(value) || seen.has(value.data)) return;
  seen.add(value.data);
  [bytes, frames] = [bytes + value.data.length, frames + 1];
  if (bytes < COLLECT_AFTER_BYTES || frames < COLLECT_AFTER_FRAMES) return;
  [bytes, frames] = [0, 0];
  if (!collect) setFlagsFromString('--expose-gc');
  const gc = (collect ??= runInNewContext('globalThis.gc ?? (() => {})') as Collect);
  setImmediate(() => (++collections % FULL_EVERY === 0 ? gc() : gc({ type: 'minor' })));
}
