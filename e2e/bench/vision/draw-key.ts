import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import type { FrameBox } from '../../../app/desktop/geometry.ts';
import { ROLES } from './sample.ts';
import type { Sample } from './sample.ts';

const escaped = (text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const outline = ({ x, y, width, height }: FrameBox, style: string) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="none" ${style}/>`;

/** Saves the picture with its key drawn over it: a colour for each role, and in red what each question asks. */
export async function drawKey(folder: string, { name, look, png, elements, questions }: Sample) {
  const { width, height } = await sharp(png).metadata();
  const boxes = elements.map(({ role, box, covered }) => {
    const colour = role === 'text' ? '#999' : `hsl(${(ROLES.indexOf(role) * 137) % 360},100%,45%)`;
    return outline(box, `stroke="${colour}" stroke-width="1.5" stroke-dasharray="${covered ? 3 : 0}"`);
  });
  const notes = questions
    .filter(({ kind }) => kind === 'drawn')
    .map(({ step, right: [box], text, checked }) => {
      const note = `${/"(.*?)"/.exec(step)[1].slice(0, 16)}${(text ?? checked) === undefined ? '' : `=${text ?? checked}`}`;
      return `<text x="${box.x + 2}" y="${box.y + 4}" font-size="11" font-family="sans-serif" fill="#f02">${escaped(note)}</text>`;
    });
  const key = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${[...boxes, ...notes].join('')}</svg>`;
  await mkdir(folder, { recursive: true });
  await sharp(png)
    .composite([{ input: Buffer.from(key) }])
    .toFile(join(folder, `${name}-${look}.png`));
}
