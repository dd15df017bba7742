import { centreOf, contains, intersection } from '../../../app/desktop/geometry.ts';
import type { FrameBox } from '../../../app/desktop/geometry.ts';
import type { TextLine } from '../../../app/sight/text/reading.ts';
import { inOneScript } from '../../../app/values/scripts.ts';
import type { Picture } from './pictures.ts';

export interface Found {
  text: string;
  box: FrameBox;
}

export type Read = (file: string) => Promise<Found[]>;

export interface Cell {
  picture: Picture;
  wanted: string;
  got: string;
  box: FrameBox;
  lines: Found[];
}

/** A cell's reading is whatever has its middle in the cell, from left to right. With `joined`, it is also right where it stands whole in a longer line, since a peer may join a row's cells. */
export async function readCells(pictures: Picture[], read: Read, joined = false): Promise<Cell[]> {
  const cells: Cell[] = [];
  let found: Found[] = [];
  for (const [at, picture] of pictures.entries()) {
    if (picture.file !== pictures[at - 1]?.file) found = await read(picture.file);
    for (const { text, box } of picture.cells) {
      const lines = found.filter((line) => contains(box, centreOf(line.box))).sort((a, b) => a.box.x - b.box.x);
      const crossing = found.filter(
        (line) => joined && intersection(box, { ...line.box, y: centreOf(line.box).y, height: 1 }),
      );
      const within = crossing.some((line) => ` ${line.text} `.includes(` ${text} `));
      cells.push({ picture, wanted: text, got: within ? text : lines.map((line) => line.text).join(' '), box, lines });
    }
  }
  return cells;
}

export const isExact = ({ wanted, got }: Cell) => wanted === got;
export const share = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

export function exactShares(cells: Cell[]): Record<string, string> {
  const of = (some: Cell[]) => share(some.filter(isExact).length, some.length);
  const programs = [...new Set(cells.map(({ picture }) => picture.program))];
  return {
    all: of(cells),
    ...Object.fromEntries(programs.map((name) => [name, of(cells.filter(({ picture }) => picture.program === name))])),
  };
}

export const isSure = ({ lines }: Cell) => lines.length > 0 && lines.every((line) => (line as TextLine).sure);

/** No pixels show which script a letter such as A is in, so that alone is counted apart. */
export function byProgram(cells: Cell[]) {
  const programs = [...new Set(cells.map(({ picture }) => picture.program))];
  const rowOf = (some: Cell[]) => {
    const wrong = some.filter(({ wanted, got }) => inOneScript(wanted) !== inOneScript(got));
    return {
      cells: some.length,
      exact: share(some.filter(isExact).length, some.length),
      'but for script': share(some.length - wrong.length, some.length),
      sure: share(some.filter(isSure).length, some.length),
      'wrong and sure': wrong.filter(isSure).length,
      unread: some.filter(({ got }) => got === '').length,
    };
  };
  return Object.fromEntries(
    programs.map((name) => [name, rowOf(cells.filter(({ picture }) => picture.program === name))]),
  );
}

export function sureness(cells: Cell[]) {
  const plain = cells.filter(({ wanted }) => !/[Il]/.test(wanted));
  return {
    identifiers: cells.length,
    misread: cells.filter((cell) => !isExact(cell)).length,
    'misread and sure': cells.filter((cell) => !isExact(cell) && isSure(cell)).length,
    'without I or l': plain.length,
    'of those, sure': share(plain.filter(isSure).length, plain.length),
  };
}
