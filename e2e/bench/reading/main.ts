import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { openReader } from '../../../app/workers/reading.ts';
import { installPackages } from '../../../resources/scripts/system-packages.js';
import { byProgram, exactShares, isExact, isSure, readCells, sureness } from './accuracy.ts';
import type { Cell, Read } from './accuracy.ts';
import { crowdedPictures } from './crowded.ts';
import { scriptPictures, themePictures } from './looks.ts';
import { gutenye, TESSERACT_PACKAGES, tesseractEnlarged } from './peers.ts';
import type { Timed } from './peers.ts';
import { asJpeg, bitmapOf, kept, picturesFor } from './pictures.ts';
import type { Picture } from './pictures.ts';
import { speed } from './speed.ts';

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: 'grids,identifiers,crowded,themes,scripts,speed' },
    seed: { type: 'string', default: '1' },
    familiar: { type: 'boolean' },
    'no-peers': { type: 'boolean' },
    errors: { type: 'boolean' },
  },
});
const withPeers = !options['no-peers'];
if (withPeers) installPackages(TESSERACT_PACKAGES);
const seed = Number(options.seed);
const pictures = () => picturesFor(seed, Boolean(options.familiar));

const inTurn = pLimit(1);
const ours: Read = async (file) => (await openReader()).read(await bitmapOf(file));

async function plainAndJpeg(kind: Picture['kind']) {
  const plain = (await pictures()).filter((picture) => picture.kind === kind);
  return Object.entries({ plain, 'JPEG 40': await Promise.all(plain.map(asJpeg)) });
}

/** A peer's readings are kept beside the pictures: they take minutes, and do not change. */
async function scoreOfPeer(name: string, grids: Picture[], readAll: (files: string[]) => Promise<Timed[]> | Timed[]) {
  const saved = `${grids[0].file}.${name}.json`;
  if (!existsSync(saved)) writeFileSync(saved, JSON.stringify(await readAll(grids.map(({ file }) => file))));
  const read = JSON.parse(readFileSync(saved, 'utf8'));
  return exactShares(await readCells(grids, async () => read.shift().lines, true));
}

function listErrors(cells: Cell[]) {
  for (const cell of options.errors ? cells.filter((each) => !isExact(each)) : []) {
    const place = `${cell.picture.name} at ${Math.round(cell.box.x)},${Math.round(cell.box.y)}`;
    console.log(
      `${cell.wanted} -> ${cell.lines.map(({ text }) => text).join(' ¦ ')}${isSure(cell) ? ' (sure)' : ''}   ${place}`,
    );
  }
}

if (options.only.includes('grids')) {
  const rows = {};
  for (const [quality, grids] of await plainAndJpeg('grid')) {
    const cells = await readCells(grids, ours);
    listErrors(cells);
    rows[`Reprise, ${quality}`] = { cells: cells.length, ...exactShares(cells) };
    if (!withPeers) continue;
    rows[`Tesseract, ${quality}`] = await scoreOfPeer('tesseract-enlarged', grids, (files) =>
      Promise.all(files.map((file) => inTurn(tesseractEnlarged, file))),
    );
    rows[`gutenye, ${quality}`] = await scoreOfPeer('gutenye', grids, gutenye);
  }
  console.log('Cells exactly right');
  console.table(rows);
}

if (options.only.includes('identifiers')) {
  const rows = {};
  for (const [quality, sheets] of await plainAndJpeg('identifiers')) {
    const cells = await readCells(sheets, ours);
    listErrors(cells);
    rows[quality] = sureness(cells);
  }
  console.table(rows);
}

for (const [name, draw] of Object.entries({
  crowded: crowdedPictures,
  themes: themePictures,
  scripts: scriptPictures,
})) {
  if (!options.only.includes(name)) continue;
  const cells = await readCells(await kept(name, seed, draw), ours);
  listErrors(cells);
  console.table(byProgram(cells));
}

if (options.only.includes('speed')) await speed(await pictures(), withPeers);
