import { readFileSync } from 'node:fs';
import { installedFile } from '../installation.ts';

/** The exports of kernels.wat. */
interface Kernels {
  readonly memory: WebAssembly.Memory;
  rgba(at: number, bytes: number): void;
  grey(from: number, to: number, count: number): void;
  steps(own: number, a: number, b: number, count: number, least: number, first: number, to: number): number;
  halve(a: number, b: number, c: number, d: number, to: number, count: number): void;
  edges(up: number, row: number, down: number, to: number, count: number): void;
  slide(joining: number, leaving: number, sums: number, squares: number, count: number): void;
  normalise(
    scores: number,
    count: number,
    sums: number,
    squares: number,
    span: number,
    share: number,
    meanWeight: number,
    deviation: number,
    minVariance: number,
  ): void;
  products(
    pixels: number,
    stride: number,
    weights: number,
    width: number,
    height: number,
    to: number,
    count: number,
  ): void;
}

const PAGE = 65_536;
/** Room for a kernel to run past either end of a block. */
const GAP = 64;

let loaded: { kernels: Kernels; bytes: Uint8Array } | undefined;

function load() {
  const module = new WebAssembly.Module(readFileSync(installedFile('dist', 'kernels.wasm')));
  const kernels = new WebAssembly.Instance(module).exports as unknown as Kernels;
  return { kernels, bytes: new Uint8Array(kernels.memory.buffer) };
}

/** Lays out blocks of these sizes in the kernels' memory. They last until the next call. */
export function workspace<const Sizes extends readonly number[]>(...sizes: Sizes) {
  loaded ??= load();
  let end = GAP;
  const starts = sizes.map((size) => {
    const start = end;
    end += Math.ceil(size / GAP + 1) * GAP;
    return start;
  });
  const { kernels } = loaded;
  if (end > loaded.bytes.length) {
    kernels.memory.grow(Math.ceil((end - loaded.bytes.length) / PAGE));
    loaded.bytes = new Uint8Array(kernels.memory.buffer);
  }
  return { kernels, bytes: loaded.bytes, starts: starts as { [Index in keyof Sizes]: number } };
}
