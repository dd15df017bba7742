import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import sharp from 'sharp';
import type { FrameBox } from '../../../app/desktop/geometry.ts';
import { startDesktop } from '../../support/desktop.ts';
import { until } from '../../support/until.ts';
import { dialogPage, formPage, gridPage, identifierPage } from './pages.ts';
import { HEADINGS, identifier, records, seeded } from './records.ts';
import type { Random } from './records.ts';
import { CACHE, familiesOf, fontSettings } from './supplies.ts';

export interface Picture {
  name: string;
  kind: 'grid' | 'identifiers' | 'window';
  program: string;
  file: string;
  /** The answer key, from the program's own model. */
  cells: { text: string; box: FrameBox }[];
}

const ROWS = 20;

/** Pictures of real programs are drawn once for each seed, and kept. */
export async function kept(
  name: string,
  seed: number,
  draw: (folder: string, random: Random) => Promise<Picture[]>,
): Promise<Picture[]> {
  const folder = join(CACHE, `${name}-${seed}`);
  const index = join(folder, 'index.json');
  if (!existsSync(index)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(index, JSON.stringify(await draw(folder, seeded(seed))));
  }
  return JSON.parse(readFileSync(index, 'utf8'));
}

export const picturesFor = (seed: number, familiar: boolean): Promise<Picture[]> =>
  kept(familiar ? 'familiar' : 'unseen', seed, async (folder, random) => [
    ...(await inChromium(folder, random, familiesOf(familiar), seed)),
    ...(await inToolkits(folder, random, familiesOf(familiar), seed)),
  ]);

/** Saves a page's picture, and gives its cells. */
type Draw = (file: string, html: string, width: number, height: number) => Promise<Picture['cells']>;

export async function withChromium(subpixel: boolean, use: (draw: Draw) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({
    executablePath: '/usr/bin/chromium',
    env: { ...process.env, FONTCONFIG_FILE: fontSettings(subpixel) },
    args: [subpixel ? '--enable-lcd-text' : '--disable-lcd-text'],
  });
  const page = await browser.newPage();
  await use(async (file, html, width, height) => {
    await page.setViewportSize({ width, height });
    await page.setContent(html);
    await page.screenshot({ path: file });
    return page.$$eval('td', (all) =>
      all.map((cell) => ({ text: cell.textContent, box: cell.getBoundingClientRect().toJSON() })),
    );
  }).finally(() => browser.close());
}

async function inChromium(folder, random, families, seed): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const subpixel of [false, true]) {
    await withChromium(subpixel, async (save) => {
      const draw = async (name, kind, html, width, height) => {
        const file = join(folder, `${name}.png`);
        pictures.push({ name, kind, program: 'Chromium', file, cells: await save(file, html, width, height) });
      };
      for (const [at, font] of families.entries()) {
        const turn = at + seed + (subpixel ? 7 : 0);
        const size = 12 + (turn % 3);
        await draw(`grid ${font} ${size}`, 'grid', gridPage(records(random, ROWS), font, size, turn), 1024, 720);
        const identifiers = Array.from({ length: 21 }, () => Array.from({ length: 8 }, () => identifier(random)));
        await draw(
          `identifiers ${font} ${size}`,
          'identifiers',
          identifierPage(identifiers, font, size, turn),
          1024,
          720,
        );
      }
      if (!subpixel) {
        const [rows, font] = [records(random, 16), families[0]];
        const crowd = (height, across) => Array.from({ length: height }, () => records(random, across).flat());
        await draw('dialog', 'window', dialogPage(font), 420, 150);
        await draw('form', 'window', formPage(rows, font, '12'), 1280, 887);
        await draw('changed form', 'window', formPage(rows, font, '128'), 1280, 887);
        await draw('usual', 'window', gridPage(crowd(20, 1), font, 13, 0), 3840, 2160);
        await draw('tenfold', 'window', gridPage(crowd(50, 4), font, 13, 0), 3840, 2160);
      }
    });
  }
  return pictures;
}

async function inToolkits(folder, random, families, seed): Promise<Picture[]> {
  const pictures: Picture[] = [];
  const desktop = await startDesktop({ width: 1100, height: 800 });
  try {
    for (const [at, program] of ['GTK', 'GTK', 'Qt', 'Qt', 'Tk', 'Tk'].entries()) {
      const job = {
        font: families[(at + seed) % families.length],
        size: 12 + (at % 3),
        dark: at % 2 === 1,
        headings: HEADINGS,
        rows: records(random, ROWS),
      };
      const [name, jobFile] = [`${program} ${job.font} ${job.size}`, join(desktop.folder, 'job.json')];
      writeFileSync(jobFile, JSON.stringify(job));
      const script = join(import.meta.dirname, 'programs', `${program.toLowerCase()}.py`);
      const running = desktop.start('/usr/bin/python3', [script, jobFile], { FONTCONFIG_FILE: fontSettings(job.dark) });
      const boxes = JSON.parse(
        await until(`${program} to show its grid`, () => /^.+\n/.exec(running.output.stdout)?.[0]),
      );
      const file = join(folder, `${name}.png`);
      await desktop.screenshot(file);
      await running.stop();
      const cells = job.rows.flat().map((text, cell) => {
        const [x, y, width, height] = boxes[cell];
        return { text, box: { x, y, width, height } };
      });
      pictures.push({ name, kind: 'grid', program, file, cells });
    }
  } finally {
    await desktop.close();
  }
  return pictures;
}

export async function asJpeg(picture: Picture): Promise<Picture> {
  const file = picture.file.replace(/png$/, 'jpg');
  if (!existsSync(file)) await sharp(picture.file).jpeg({ quality: 40 }).toFile(file);
  return { ...picture, file };
}

export async function bitmapOf(file: string) {
  const { data, info } = await sharp(file).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}
