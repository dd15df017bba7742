import { bottomOf, grow, intersection, rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { boxBetween, holdsCentre, inLines, unionOf } from '../../desktop/spans.ts';
import type { Scene } from '../../sight/scene.ts';
import type { Word } from '../../sight/text/reading.ts';
import { looseKey } from '../../values/text.ts';
import { layerOf } from '../layers.ts';
import { isWorded, phraseOf, phrasesOf, unitOf } from '../text/phrases.ts';
import type { Phrase } from '../text/phrases.ts';
import { isTitle } from '../title-bar.ts';
import type { View } from '../view.ts';
import { columnUnder, headingFit, headsRow, stretchesOf } from './columns.ts';
import { phrasesOfRow, rowAround } from './rows.ts';

export interface Column {
  /** Its heading, without a sort arrow. */
  readonly name: string;
  readonly heading: FrameBox;
  readonly left: number;
  readonly right: number;
}

/** Where a table's columns are. */
export interface Layout {
  /** The line of headings, as wide as the table. */
  readonly header: FrameBox;
  readonly columns: readonly Column[];
}

/** In text heights: a heading has two lines at most, and a row begins within this of the line above it. */
const MAX_HEADER_HEIGHT = 5;
export const MAX_ROW_GAP = 5;

/** A sort arrow is read as a sign, or as a doubtful letter. */
const wordsOfHeading = ({ words, sure }: Phrase) =>
  words.filter(
    (word, at) =>
      (at > 0 && at < words.length - 1) ||
      (isWorded(word) ? word.text.length > 1 || (word.sure ?? sure) : /^[#%\p{Sc}()]+$/u.test(word.text)),
  );

/** In text heights: wider than a space. */
const MIN_GUTTER = 0.5;

/** Numbers set to the right and text set to the left stand as close as words. The rows show the gutter between them. */
function partedAtGutters(scene: Scene, words: readonly Word[], lines: readonly FrameBox[]): Word[][] {
  const rows = lines
    .slice(0, Math.ceil(lines.length * 0.7))
    .map((line) => phrasesOfRow(scene, line).flatMap((phrase) => phrase.words));
  const runs: Word[][] = [];
  for (const [at, word] of words.entries()) {
    const [end, start] = [rightOf(words[at - 1]?.box ?? word.box), word.box.x];
    const middle = (end + start) / 2;
    const isGutter = () =>
      rows.some((row) => row.some(({ box }) => Math.abs(box.x - start) <= 2)) &&
      rows.every((row) => row.every(({ box }) => box.x > middle || rightOf(box) < middle));
    if (at === 0 || (start - end >= MIN_GUTTER * unitOf(scene) && isGutter())) runs.push([]);
    runs.at(-1)!.push(word);
  }
  return runs;
}

function headingsIn(scene: Scene, header: FrameBox, lines: readonly FrameBox[]): { name: string; box: FrameBox }[] {
  const parts = phrasesOf(scene)
    .filter(({ box }) => holdsCentre(header, box))
    .flatMap((phrase) => partedAtGutters(scene, wordsOfHeading(phrase), lines))
    .map((words) => phraseOf(words, true));
  const counts = new Map<string, number>();
  return stretchesOf(parts.map(({ box }) => box)).map((box) => {
    const own = parts.filter((part) => holdsCentre(box, part.box));
    const name = own
      .map(({ text }) => text)
      .join(' ')
      .replace(/[\s▲▼↑↓⇅^]+$/u, '');
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { name: count === 1 ? name : `${name} ${count}`, box };
  });
}

/** The lines that follow one another below a line of headings. */
function linesUnder(scene: Scene, header: FrameBox): FrameBox[] {
  const area = boxBetween(header.x, bottomOf(header), rightOf(header), scene.bitmap.height);
  const lines = inLines(phrasesOfRow(scene, area)).map((line) => unionOf(line.map(({ box }) => box)));
  const end = lines.findIndex((line, at) => line.y - bottomOf(lines[at - 1] ?? header) > MAX_ROW_GAP * unitOf(scene));
  return (end < 0 ? lines : lines.slice(0, end)).map((line) =>
    grow({ ...line, x: header.x, width: header.width }, 0, 2),
  );
}

/** The table that a text is a heading of. `fit` is 0 where no row stands under it. */
export function layoutAt(scene: Scene, text: FrameBox): (Layout & { readonly fit: number }) | undefined {
  const row = rowAround(scene, text);
  const header =
    row.height < MAX_HEADER_HEIGHT * unitOf(scene) ? row : grow({ ...text, x: row.x, width: row.width }, 0, 3);
  const lines = linesUnder(scene, header);
  const headings = headingsIn(scene, header, lines);
  if (headings.length < 2) return undefined;
  // The first line may hold filters, and the last ones a total or a pager.
  const samples = [Math.ceil(lines.length * 0.7) - 1, 1, 0].flatMap((at) => lines[at] ?? []);
  const sample = samples.find((line) => headsRow(scene, text, line) && headingFit(scene, text, line) > 0.3);
  const under = sample ?? { ...header, y: bottomOf(header) };
  const columns = headings.map(({ name, box }, at) => {
    const [left, right] = columnUnder(scene, box, under);
    const [before, after] = [headings[at - 1]?.box, headings[at + 1]?.box];
    return {
      name,
      heading: box,
      left: before && left < rightOf(before) ? (rightOf(before) + box.x) / 2 : Math.min(left, box.x),
      right: after && right > after.x ? (rightOf(box) + after.x) / 2 : Math.max(right, rightOf(box)),
    };
  });
  return { header, columns, fit: sample ? headingFit(scene, text, sample) : 0 };
}

/** The tables on the topmost layer that have this heading. One with no rows counts only where no other has it. */
export function layoutsWith(view: View, heading: string): Layout[] {
  const { scene } = view;
  const key = looseKey(heading);
  const isPart = ({ text, box }: Phrase) => {
    const own = looseKey(text);
    return (key.startsWith(own) || own.includes(key)) && !isTitle(view, box);
  };
  const layouts = phrasesOf(scene)
    .filter((phrase) => isWorded(phrase) && isPart(phrase))
    .flatMap(({ box }) => {
      const layout = layoutAt(scene, box);
      const isNamed = layout?.columns.some(
        (column) => looseKey(column.name) === key && intersection(column.heading, box),
      );
      return layout && isNamed ? [layout] : [];
    });
  const top = Math.min(...layouts.map(({ header }) => layerOf(view, header)));
  const shown = layouts.filter(({ header }) => layerOf(view, header) === top);
  const filled = shown.filter(({ fit }) => fit > 0);
  // Cells such as "Invoice" in a column of types would head the rows below them.
  const isInside = (layout: Layout) =>
    filled.some(
      ({ header }) =>
        linesUnder(scene, header).some((line) => holdsCentre(line, layout.header)) &&
        header !== layout.header &&
        isData(layout),
    );
  return (filled.length > 0 ? filled : shown).filter((layout) => !isInside(layout));
}

const isData = ({ columns }: Layout) => columns.some(({ name }) => /\d/.test(name));

/** The same layout in a later picture: where its headings are now, or undefined if they are out of view or laid out anew. */
export function layoutNow(scene: Scene, layout: Layout): Layout | undefined {
  const fits = ({ name, heading }: Column, { text, box }: Word, drop: number) =>
    Math.abs(box.x - heading.x) <= 2 &&
    Math.abs(box.y - heading.y - drop) <= 4 &&
    looseKey(name).startsWith(looseKey(text).slice(0, 3));
  const words = phrasesOf(scene).flatMap((phrase) => phrase.words);
  const drops = layout.columns
    .slice(0, 2)
    .flatMap((column) =>
      words
        .filter((word) => fits(column, word, word.box.y - column.heading.y))
        .map(({ box }) => box.y - column.heading.y),
    );
  const misses = (drop: number) =>
    layout.columns.filter((column) => !words.some((word) => fits(column, word, drop))).length;
  const drop = drops.find((each) => misses(each) <= (layout.columns.length > 3 ? 1 : 0));
  if (drop === undefined) return undefined;
  const moved = (box: FrameBox) => ({ ...box, y: box.y + drop });
  return {
    header: moved(layout.header),
    columns: layout.columns.map((column) => ({ ...column, heading: moved(column.heading) })),
  };
}
