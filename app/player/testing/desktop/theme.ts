import { loadFont } from './font.ts';
import type { Font } from './font.ts';

const LIGHT = {
  window: 0xf0f0f0,
  text: 0x1a1a1a,
  input: 0xffffff,
  button: 0xdedede,
  border: 0x8a8a8a,
  rule: 0xcfcfcf,
  accent: 0x2563c9,
  onAccent: 0xffffff,
  error: 0xc01818,
  track: 0xe2e2e2,
  thumb: 0x9a9a9a,
};
const WARM = { ...LIGHT, window: 0xe9e5da, button: 0xd5d0c2, border: 0x6f6a5e, accent: 0x1f6b52 };
const DARK = {
  window: 0x303236,
  text: 0xececec,
  input: 0x1c1d20,
  button: 0x4b4e55,
  border: 0x80848c,
  rule: 0x484a50,
  accent: 0x3b74d1,
  onAccent: 0xffffff,
  error: 0xff6b6b,
  track: 0x2a2b2f,
  thumb: 0x7a7e86,
};

export interface Theme extends Readonly<typeof LIGHT> {
  readonly font: Font;
  /** Whether a grid has lines between its cells. */
  readonly ruled: boolean;
  readonly caretBlinks: boolean;
}

let loading: Promise<Theme[]> | undefined;

export function loadThemes(): Promise<Theme[]> {
  return (loading ??= Promise.all([
    loadFont('Liberation Sans', 14),
    loadFont('DejaVu Sans', 13),
    loadFont('Nimbus Sans', 14),
  ]).then(([liberation, dejaVu, nimbus]) => [
    { ...LIGHT, font: liberation, ruled: true, caretBlinks: true },
    { ...LIGHT, font: dejaVu, ruled: false, caretBlinks: false },
    { ...DARK, font: dejaVu, ruled: true, caretBlinks: true },
    { ...WARM, font: nimbus, ruled: true, caretBlinks: false },
  ]));
}
