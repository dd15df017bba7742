import sharp from 'sharp';
import { centreOf, contains } from '../../../desktop/geometry.ts';
import { cutPicture } from '../../../screen/pictures/cut.ts';
import { readScene } from '../../../sight/read-scene.ts';
import { openReader } from '../../../workers/reading.ts';
import { locateWithPicture } from '../locate-with-picture.ts';

const SIZE = { width: 520, height: 280 };
const THEMES = {
  light: { page: '#f4f5f7', face: '#ffffff', rule: '#8d96a6', ink: '#1b2230' },
  dark: { page: '#21262f', face: '#14171c', rule: '#737e90', ink: '#e8ebf0' },
};
const LENS = 'M2 8a6 6 0 1 0 12 0a6 6 0 1 0-12 0M12.5 12.5l4 4';
const ICONS = {
  zoomIn: `${LENS}M5 8h6M8 5v6`,
  zoomOut: `${LENS}M5 8h6`,
  flag: 'M4 16V2.5h10.5L12 6.2l2.5 3.8H4',
  bin: 'M2 4h14M7 4V2h4v2M4 4l1 12h8l1-12',
  clock: 'M2 9a7 7 0 1 0 14 0a7 7 0 1 0-14 0M9 5v4l3 2',
  tick: 'M2 10l4 4L16 4',
};

/** Something on a drawn page. `name` lets a test ask where it is. */
const thing = (name, box, paint) => ({ name, box, paint });
const frame = ({ x, y, width, height }, theme, fill = theme.face) =>
  `<rect x="${x + 0.5}" y="${y + 0.5}" width="${width - 1}" height="${height - 1}" rx="3" fill="${fill}" stroke="${theme.rule}"/>`;
const words = (x, y, value, theme, more = '') =>
  `<text x="${x}" y="${y + 19}" font-family="${theme.font}" font-size="14" fill="${theme.ink}" ${more}>${value}</text>`;

export const text = (x, y, value) =>
  thing(value, { x, y, width: 8 * value.length, height: 28 }, (theme) => words(x, y, value, theme));
export const shape = (name, box, markup) => thing(name, box, () => markup);

export function icon(x, y, kind, { name = kind, opacity = 1, colour = undefined } = {}) {
  const box = { x, y, width: 30, height: 28 };
  const stroke = (theme) => `fill="none" stroke="${colour ?? theme.ink}" stroke-width="1.6" opacity="${opacity}"`;
  return thing(
    name,
    box,
    (theme) =>
      `${frame(box, theme)}<path transform="translate(${x + 6} ${y + 5})" d="${ICONS[kind]}" ${stroke(theme)}/>`,
  );
}

export function button(x, y, caption, name = caption) {
  const box = { x, y, width: 80, height: 28 };
  return thing(
    name,
    box,
    (theme) => frame(box, theme, theme.page) + words(x + 40, y, caption, theme, 'text-anchor="middle"'),
  );
}

export function field(x, y, name, value = '', width = 180) {
  const box = { x, y, width, height: 28 };
  return thing(name, box, (theme) => frame(box, theme) + words(x + 8, y, value, theme));
}

/** Rows 40 pixels apart. */
export const rows = (items, row) => items.flatMap((item, index) => row(item, 30 + 40 * index));

export async function draw(things, { scale = 1, theme = 'light', font = 'Liberation Sans', jpeg = 0 } = {}) {
  const colours = { ...THEMES[theme], font };
  const [width, height] = [SIZE.width, SIZE.height].map((length) => Math.round(length * scale));
  const body = things.map(({ paint }) => paint(colours)).join('');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${colours.page}"/><g transform="scale(${scale})">${body}</g></svg>`;
  const file = jpeg ? await sharp(Buffer.from(svg)).jpeg({ quality: jpeg }).toBuffer() : Buffer.from(svg);
  const scaled = (box) =>
    Object.fromEntries(Object.entries(box).map(([key, length]) => [key, Math.round(length * scale)]));
  return {
    bitmap: { width, height, data: new Uint8Array(await sharp(file).ensureAlpha().raw().toBuffer()) },
    boxes: Object.fromEntries(things.map(({ name, box }) => [name, scaled(box)])),
  };
}

export async function pictureOf(name, things, style = {}) {
  const { bitmap, boxes } = await draw(things, style);
  return cutPicture(bitmap, { aim: centreOf(boxes[name]), box: boxes[name] });
}

let reader;

/** Seeks a target on a page that is really drawn and read. `outcome` is the name of what it would click, or why not. */
export async function seek(
  target,
  picture,
  things,
  { scaleHint = {}, misread = (lines) => lines, window = undefined, tree = undefined, overlays = [], ...style } = {},
) {
  const { bitmap, boxes } = await draw(things, style);
  const read = async (...args) => misread(await (await (reader ??= openReader())).read(...args));
  const view = {
    scene: await readScene(bitmap, { read }),
    origin: { x: 0, y: 0 },
    captionHeight: 0,
    window,
    overlays,
    tree: tree?.(boxes),
  };
  const located = await locateWithPicture({ target, purpose: 'act', picture, scaleHint }, view);
  const hit = located.status === 'found' && Object.keys(boxes).findLast((name) => contains(boxes[name], located.point));
  return {
    ...located,
    outcome:
      located.status !== 'found' ? located.status : located.disabled ? `disabled ${hit}` : (hit ?? 'a blank spot'),
  };
}

export const pictured = (noun, ...containing) => ({
  kind: 'pictured',
  noun,
  ...(containing.length > 0 && { within: { kind: 'row', containing } }),
});
export const labelled = (label, more = {}) => ({ kind: 'label', label, ...more });
