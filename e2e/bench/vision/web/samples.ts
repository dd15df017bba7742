import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import type { Page } from '@playwright/test';
import type { Bitmap } from '../../../../app/desktop/frame.ts';
import { areaOf, boundsOf, intersection } from '../../../../app/desktop/geometry.ts';
import type { FrameBox } from '../../../../app/desktop/geometry.ts';
import { questionsFrom } from '../answer-key.ts';
import { dice } from '../dice.ts';
import { inkIn } from '../ink.ts';
import { underLayers, withRows } from '../layout.ts';
import { bitmapOf, CACHE, rolesBut } from '../sample.ts';
import type { Element, Look, Order, Question, Sample } from '../sample.ts';
import { businessPage } from './business-page.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { each, NATIVE_PARTS, when } from './kit.ts';
import type { Kit, Parts } from './kit.ts';
import { FONTS, pageMarkup } from './plain-markup.ts';
import { STYLE_SHEETS } from './style-sheets.ts';

const FOLDER = join(CACHE, 'web');
const KITS = [...STYLE_SHEETS, ...FRAMEWORKS];
const LIBRARIES = [
  '@mdi/font@7.4.47',
  '@mui/material@5.18.0',
  '7.css@0.21.1',
  '98.css@0.1.21',
  'bootstrap@5.3.9',
  'bulma@1.0.4',
  'carbon-components@10.59.2',
  'element-plus@2.14.9',
  'fomantic-ui-css@2.9.4',
  'materialize-css@1.0.0',
  'react@18.3.1',
  'react-dom@18.3.1',
  'vue@3.5.48',
  'vuetify@3.13.8',
];
const WRITTEN = ['erp', 'admin', 'classic'];
const DARKENED = '<style>html{filter:invert(0.92) hue-rotate(180deg)}.bar{filter:invert(1) hue-rotate(180deg)}</style>';
const STILL =
  '*,::before,::after{transition:none!important;animation:none!important;caret-color:transparent!important}';

interface Drawing {
  name: string;
  program: string;
  look: Look;
  scale: number;
  markup: string;
  /** Absent for our own plain pages. */
  parts?: Parts;
}

async function installLibraries() {
  if (KITS.flatMap(({ files }) => files).every((file) => existsSync(join(FOLDER, 'node_modules', file)))) return;
  await mkdir(FOLDER, { recursive: true });
  const options = ['--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund', '--legacy-peer-deps'];
  execFileSync('npm', ['install', ...options, ...LIBRARIES], { stdio: 'inherit' });
}

function lookFor(turn: number, canBeDark: boolean): Pick<Drawing, 'look' | 'scale'> {
  const look = (['plain', 'scaled', canBeDark ? 'dark' : 'plain', 'plain', 'scaled'] as const)[turn % 5];
  return { look, scale: look === 'scaled' ? [1.25, 1.5, 1.25, 2][turn % 4] : 1 };
}

function kitDrawing(kit: Kit, seed: number): Drawing {
  const turn = seed + KITS.indexOf(kit) * 7919;
  const random = dice(turn);
  const { look, scale } = lookFor(turn, Boolean(kit.dark));
  const body = businessPage(kit, random, turn);
  const files = each(kit.files, (file) =>
    file.endsWith('.css')
      ? `<link rel="stylesheet" href="node_modules/${file}">`
      : `<script src="node_modules/${file}"></script>`,
  );
  const font = when(random.chance(0.5), `body *:not(i){font-family:"${random.pick(FONTS)}"!important}`);
  const markup = `<!doctype html><html ${when(look === 'dark', kit.dark)}><meta charset="utf-8">${files}
    <style>${STILL}${font}html{overflow:hidden}</style><body style="margin:0">${kit.page?.(body, look === 'dark') ?? body}`;
  return { name: `${kit.name}-${seed}`, program: kit.name, look, scale, markup, parts: kit.parts };
}

async function* drawings({ set, seeds, firstSeed, wants }: Order): AsyncGenerator<Drawing> {
  const numbers = Array.from({ length: seeds }, (_, index) => firstSeed + index);
  const kits = KITS.filter(({ name, heldOut = false }) => heldOut === (set === 'held-out') && wants('web', name));
  if (kits.length > 0) await installLibraries();
  for (const seed of numbers) for (const kit of kits) yield kitDrawing(kit, seed);
  if (set === 'held-out' || !wants('web', 'plain-pages')) return;
  for (const [turn, page] of [...(set === 'tune' ? WRITTEN : []), ...numbers].entries()) {
    const { look, scale } = lookFor(turn, true);
    const markup =
      typeof page === 'number'
        ? pageMarkup(page, look === 'dark')
        : (await readFile(new URL(`../pages/${page}.html`, import.meta.url), 'utf8')) + when(look === 'dark', DARKENED);
    yield { name: `plain-pages-${page}`, program: 'plain-pages', look, scale, markup };
  }
}

/** Libraries draw a checkbox in many ways, so its square is the ink before its label. */
function withMark(element: Element, picture: Bitmap): Element {
  const { role, box, labelBox } = element;
  if (!labelBox || !['checkbox', 'radio', 'switch'].includes(role)) return element;
  const [x, margin] = [box.x - 4, Math.round(labelBox.height * 0.4)];
  const before = { x, y: labelBox.y - margin, width: labelBox.x - 1 - x, height: labelBox.height + 2 * margin };
  return { ...element, box: inkIn(picture, before, 10)?.all ?? before };
}

async function keyOf(page: Page, png: Buffer, { scale, parts }: Drawing) {
  const picture = await bitmapOf(png);
  const scaled = (box?: FrameBox) =>
    box &&
    (Object.fromEntries(Object.entries(box).map(([side, size]) => [side, Math.round(size * scale)])) as FrameBox);
  const written: Question[] = parts ? undefined : await page.evaluate('readSteps()');
  const read: { found: (Element & { layer: number })[]; layers: { box: FrameBox; modal: boolean }[] } =
    await page.evaluate(`readPage(${JSON.stringify({ ...NATIVE_PARTS, ...parts })})`);

  const members: Element[][] = read.layers.map(() => []);
  const inView = read.found.flatMap(({ layer, ...found }) => {
    const whole = withMark({ ...found, box: scaled(found.box), labelBox: scaled(found.labelBox) }, picture);
    const box = intersection(boundsOf(picture), whole.box);
    if (!box) return [];
    const element = {
      ...whole,
      box,
      ...(areaOf(box) < areaOf(whole.box) * 0.9 && { state: { ...whole.state, truncated: true } }),
    };
    members[layer]?.push(element);
    return [element];
  });
  const layers = read.layers.map(({ box, modal }, at) => ({ box: scaled(box), modal, members: members[at] }));
  const { elements, blocked } = underLayers(withRows(inView), layers);
  return {
    elements,
    complete: parts
      ? rolesBut('icon')
      : (['field', 'text-area', 'dropdown', 'checkbox', 'radio'] as Sample['complete']),
    questions: written?.map((one) => ({ ...one, right: one.right.map(scaled) })) ?? questionsFrom(elements, blocked),
  };
}

/** Pages drawn by Chromium, with the DOM as their answer key. */
export async function* webSamples(order: Order): AsyncGenerator<Sample> {
  const file = join(FOLDER, `page-${process.pid}.html`);
  const pages = new Map<number, Page>();
  let browser;
  try {
    for await (const drawing of drawings(order)) {
      const { name, program, look, scale, markup, parts } = drawing;
      browser ??= await chromium.launch({
        executablePath: '/usr/bin/chromium',
        args: ['--allow-file-access-from-files'],
      });
      if (!pages.has(scale)) {
        // Offline, since some libraries ask other hosts for fonts.
        const page = await browser.newPage({
          viewport: { width: 1100, height: 720 },
          deviceScaleFactor: scale,
          offline: true,
        });
        await page.addInitScript({ path: fileURLToPath(new URL('read-page.js', import.meta.url)) });
        page.on('pageerror', (error) => console.error(`${page.url()}: ${error.message}`));
        pages.set(scale, page);
      }
      const page = pages.get(scale);
      await mkdir(FOLDER, { recursive: true });
      await writeFile(file, markup);
      await page.goto(`${pathToFileURL(file)}?${name}`, { timeout: 0 });
      await page.evaluate('document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 100)))');
      const png = await page.screenshot({ fullPage: !parts, timeout: 0 });
      const key = await keyOf(page, png, drawing);
      yield { name, group: order.set, toolkit: 'web', program, look, png, origin: { x: 0, y: 0 }, ...key };
    }
  } finally {
    await browser?.close();
    await rm(file, { force: true });
  }
}
