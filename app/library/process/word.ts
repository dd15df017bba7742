import {
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  ShadingType,
  Tab,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TabStopType,
  TextRun,
  WidthType,
} from 'docx';
import type { IParagraphOptions, IRunOptions } from 'docx';
import { withoutControls } from '../../trace/markup.ts';
import type { MarkedPicture } from './marked-pictures.ts';
import { COMMIT_NOTE, factsOf, pictureDescription } from './model.ts';
import type { Block, Process, StepBlock, Words } from './model.ts';

/** Word measures in twentieths of a point, letters in half points, and pictures in pixels at 96 an inch. */
const MARGIN = 1134;
const TEXT_WIDTH = 9600;
const INDENT = 510;
const TWIPS_PER_PIXEL = 15;
const MAX_DEPTH = 6;
const MAX_PICTURE_HEIGHT = 370;
/** A screen's text is a little larger than a page's. */
const PICTURE_SCALE = 0.8;

const COLOURS = { accent: '3F3BB8', tint: 'EEEEFD', warm: 'FDF2DC', doubt: 'A15C07', quiet: '586074', line: 'CFD3DD' };
const LINE = { style: BorderStyle.SINGLE, size: 4, color: COLOURS.line };
const NO_LINE = { style: BorderStyle.NONE };
const LOOKS = { text: {}, label: { bold: true }, value: { bold: true, italics: true, color: COLOURS.accent } };

const shaded = (fill: string) => ({ type: ShadingType.CLEAR, fill });
const clean = (text: string) => withoutControls(text).replace(/\s+/g, ' ');
const run = (text: string, look: IRunOptions = {}) => new TextRun({ text: clean(text), ...look });
const runsOf = (words: Words, look: IRunOptions = {}) =>
  words.map(({ kind, text }) => run(text, { ...look, ...LOOKS[kind] }));

function tableOf(widths: readonly number[], rows: readonly TextRun[][][], hasHead: boolean): Table {
  const columnWidths = widths.map((percent) => (TEXT_WIDTH * percent) / 100);
  const rowOf = (cells: TextRun[][], isHead: boolean) =>
    new TableRow({
      ...(isHead && { tableHeader: true }),
      cantSplit: true,
      children: cells.map(
        (children, column) =>
          new TableCell({
            width: { size: columnWidths[column] ?? 0, type: WidthType.DXA },
            shading: isHead ? shaded(COLOURS.tint) : undefined,
            children: [new Paragraph({ children, keepNext: isHead, spacing: { after: 0 } })],
          }),
      ),
    });
  return new Table({
    columnWidths,
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    layout: TableLayoutType.FIXED,
    margins: { top: 50, bottom: 50, left: 100, right: 100 },
    borders: {
      top: NO_LINE,
      bottom: LINE,
      left: NO_LINE,
      right: NO_LINE,
      insideHorizontal: LINE,
      insideVertical: NO_LINE,
    },
    rows: rows.map((cells, index) => rowOf(cells, hasHead && index === 0)),
  });
}

function imageOf({ png, width, height }: MarkedPicture, step: StepBlock, room: number): ImageRun {
  const scale = Math.min(PICTURE_SCALE, room / TWIPS_PER_PIXEL / width, MAX_PICTURE_HEIGHT / height);
  const name = `Step ${step.number}`;
  return new ImageRun({
    type: 'png',
    data: png,
    transformation: { width: width * scale, height: height * scale },
    outline: { type: 'solidFill', solidFillType: 'rgb', value: COLOURS.line },
    altText: { name, title: name, description: pictureDescription(step) },
  });
}

/** A step stays on one page with its remarks and its picture. Its number is text, so that it stays the app's. */
function paragraphsOf(step: StepBlock): Paragraph[] {
  const { number, depth, words, remarks, commits, picture } = step;
  const left = INDENT * (1 + Math.min(depth, MAX_DEPTH));
  const lead = new TextRun({ bold: true, children: [number === undefined ? '•' : `${number}.`, new Tab()] });
  const commitNote = {
    children: [run(COMMIT_NOTE, { bold: true })],
    shading: shaded(COLOURS.warm),
    border: { left: { ...LINE, size: 18, color: COLOURS.doubt, space: 4 } },
  };
  const parts: IParagraphOptions[] = [
    { children: [lead, ...runsOf(words)], indent: { left, hanging: INDENT }, spacing: { before: 260, after: 60 } },
    ...(commits ? [commitNote] : []),
    ...remarks.map((remark) => ({ children: runsOf(remark, { color: COLOURS.quiet }) })),
    ...(picture ? [{ children: [imageOf(picture, step, TEXT_WIDTH - left)] }] : []),
  ];
  return parts.map(
    (part, index) => new Paragraph({ indent: { left }, keepLines: true, keepNext: index < parts.length - 1, ...part }),
  );
}

function contentOf(block: Block): (Paragraph | Table)[] {
  switch (block.kind) {
    case 'step':
      return paragraphsOf(block);
    case 'heading': {
      const heading = block.level === 1 ? HeadingLevel.HEADING_1 : HeadingLevel.HEADING_2;
      return [
        new Paragraph({ heading, children: [run(block.text)], keepNext: true, pageBreakBefore: block.startsPage }),
      ];
    }
    case 'window': {
      const children = runsOf(block.words, { bold: true });
      return [new Paragraph({ children, keepNext: true, shading: shaded(COLOURS.tint), spacing: { before: 240 } })];
    }
    case 'text':
      return [new Paragraph({ children: runsOf(block.words) })];
    case 'list':
      return block.items.map(
        (item) => new Paragraph({ children: runsOf(item), bullet: { level: 0 }, keepLines: true }),
      );
    case 'table': {
      const heads = block.heads.map((head) => [run(head, { bold: true })]);
      return [tableOf(block.widths, [heads, ...block.rows.map((row) => row.map((cell) => runsOf(cell)))], true)];
    }
  }
}

export function processWord(process: Process): Promise<Uint8Array> {
  const { title, purpose, author, blocks } = process;
  const small = { size: 17, color: COLOURS.quiet };
  const foot = new Paragraph({
    tabStops: [{ type: TabStopType.RIGHT, position: TEXT_WIDTH }],
    children: [
      run(title, small),
      new TextRun({ ...small, children: [new Tab(), 'Page ', PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES] }),
    ],
  });
  const facts = factsOf(process).map(([name, value]) => [[run(name, { bold: true })], [run(value)]]);
  const children = [
    new Paragraph({ heading: HeadingLevel.TITLE, children: [run(title)] }),
    ...purpose
      .split(/\n+/)
      .map((line) => new Paragraph({ children: [run(line, { size: 24 })], spacing: { after: 160 } })),
    tableOf([14, 86], facts, false),
    ...blocks.flatMap(contentOf),
  ];
  const headingStyle = (size: number, color: string) => ({
    run: { size, color, bold: true },
    paragraph: { spacing: { before: 300, after: 100 } },
  });
  return Packer.toBuffer(
    new Document({
      title: clean(title),
      description: clean(purpose),
      creator: clean(author),
      lastModifiedBy: clean(author),
      styles: {
        default: {
          document: { run: { font: 'Calibri', size: 21 }, paragraph: { spacing: { after: 80 } } },
          title: { run: { size: 48, bold: true }, paragraph: { spacing: { after: 120 } } },
          heading1: headingStyle(28, COLOURS.accent),
          heading2: headingStyle(24, '000000'),
        },
      },
      sections: [
        {
          properties: { page: { margin: { top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN } } },
          footers: { default: new Footer({ children: [foot] }) },
          children,
        },
      ],
    }),
  );
}
