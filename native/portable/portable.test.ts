import sharp from 'sharp';
import { expect, test } from 'vitest';
import { openImages } from './images.ts';
import { displayServerOf } from './display-server.ts';

const images = openImages();
const square = (background, channels = 3) => sharp({ create: { width: 2, height: 2, channels, background } });

test.each([
  ['transparent', () => square('#0000', 4).png(), [255, 255, 255, 255]],
  ['grey', () => square('#808080').toColourspace('b-w').png(), [128, 128, 128, 255]],
  ['palette', () => square('#f00').png({ palette: true }), [255, 0, 0, 255]],
  ['16-bit', () => square('#f00').toColourspace('rgb16').png(), [255, 0, 0, 255]],
])('a %s picture is decoded to opaque RGBA', async (_, make, pixel) => {
  const { data } = await images.decode(await make().toBuffer());
  expect([...data]).toEqual([pixel, pixel, pixel, pixel].flat());
});

test('a drawing is not rendered', async () => {
  const drawing = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  await expect(images.decode(drawing)).rejects.toThrow(/not a PNG/);
});

test.each(['png', 'jpeg', 'webp', 'gif', 'tiff'])('a %s is read', async (format) => {
  const { data } = await images.decode(await square('#fff').toFormat(format).toBuffer());
  expect([...data]).toEqual(Array(16).fill(255));
});

test('an empty, cut or foreign file is refused as bad input', async () => {
  const png = await square('#f00').png().toBuffer();
  for (const file of [new Uint8Array(), png.subarray(0, 50), Buffer.from('name: not a picture')]) {
    await expect(images.decode(file)).rejects.toMatchObject({ code: 'INVALID_ARGS' });
  }
});

test('a thumbnail shrinks to fit and never grows', async () => {
  const bitmap = { width: 40, height: 20, data: new Uint8Array(40 * 20 * 4).fill(255) };
  const within = async (side) =>
    images.decode(await images.encode(bitmap, { format: 'jpeg', within: { width: side, height: side } }));
  expect(await within(10)).toMatchObject({ width: 10, height: 5 });
  expect(await within(100)).toMatchObject({ width: 40, height: 20 });
});

test.each([
  [{}, 'none'],
  [{ DISPLAY: ':0' }, 'x11'],
  [{ DISPLAY: ':0', WAYLAND_DISPLAY: 'wayland-0' }, 'wayland'],
  [{ DISPLAY: ':9', WAYLAND_DISPLAY: 'wayland-0', XDG_SESSION_TYPE: 'x11' }, 'x11'],
])('Linux with %j is the session %s', (env, session) => {
  expect(displayServerOf('linux', env)).toBe(session);
});
