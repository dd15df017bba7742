import type { Bitmap } from '../../../desktop/frame.ts';

const [WIDTH, HEIGHT, CELL, ROW] = [400, 132, 100, 22];
/** Digits three dots wide and five high, a bit for each dot. */
const DIGITS = [0x7b6f, 0x2c97, 0x73e7, 0x73cf, 0x5bc9, 0x79cf, 0x79ef, 0x7249, 0x7bef, 0x7bcf];

/** A small grid of numbers. Reading it at start-up has the reader's loops compiled before the first real window. */
export function warmUpPicture(): Bitmap {
  const data = new Uint8Array(WIDTH * HEIGHT * 4).fill(255);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const [across, down] = [(x % CELL) - 6, (y % ROW) - 6];
      const digit = DIGITS[(Math.floor(across / 8) * 3 + Math.floor(y / ROW) + Math.floor(x / CELL)) % 10] ?? 0;
      const dot = across >= 0 && across < 48 && across % 8 < 6 && down >= 0 && down < 10;
      const inked = dot && (digit >> (14 - (down >> 1) * 3 - ((across % 8) >> 1))) & 1;
      const at = (y * WIDTH + x) * 4;
      data.fill(inked ? 30 : x % CELL === 1 || y % ROW === 1 ? 170 : 255, at, at + 3);
    }
  }
  return { width: WIDTH, height: HEIGHT, data };
}
