import {
  AlignmentType,
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  LevelFormat,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import { withoutControls } from '../../trace/markup.ts';
import { INPUT_HEADS } from './process.ts';
import type { Process, ProcessStep } from './process.ts';

/** Word measures in twentieths of a point, and pictures in pixels at 96 an inch. */
const INDENT = 567;
const COLUMN_WIDTHS = [2400, 2800, 3800];
const LARGEST_PICTURE = { width: 520, height: 360 };
const LEVELS = 9;
const GREY = { style: BorderStyle.SINGLE, size: 4, color: 'BBBBBB' };

const run = (text: string, bold = false) => new TextRun({ text: withoutControls(text).replace(/\s+/g, ' '), bold });
const heading = (text: string) =>
  new Paragraph({
    heading: HeadingLevel.HEADING_1,
    children: [run(text)],
    keepNext: true,
    spacing: { before: 320, after: 120 },
  });

function inputTable(inputs: Process['inputs']): Table {
  const cell = (text: string, column: number, bold: boolean) =>
    new TableCell({
      width: { size: COLUMN_WIDTHS[column] ?? 0, type: WidthType.DXA },
      children: [new Paragraph({ children: [run(text, bold)] })],
    });
  return new Table({
    columnWidths: COLUMN_WIDTHS,
    margins: { top: 40, bottom: 40, left: 100, right: 100 },
    borders: { top: GREY, bottom: GREY, left: GREY, right: GREY, insideHorizontal: GREY, insideVertical: GREY },
    rows: [INPUT_HEADS, ...inputs].map(
      (row, index) =>
        new TableRow({
          tableHeader: index === 0,
          children: row.map((text, column) => cell(text, column, index === 0)),
        }),
    ),
  });
}

function imageOf({ png, width, height }: NonNullable<ProcessStep['picture']>, number: string): ImageRun {
  const scale = Math.min(1, LARGEST_PICTURE.width / width, LARGEST_PICTURE.height / height);
  return new ImageRun({
    type: 'png',
    data: png,
    transformation: { width: width * scale, height: height * scale },
    outline: { type: 'solidFill', solidFillType: 'rgb', value: GREY.color },
    altText: { name: `Step ${number}`, title: `Step ${number}`, description: `Where to act in step ${number}` },
  });
}

/** A step stays on one page with its remarks and its picture. */
function paragraphsOf({ number, depth, text, remarks, picture }: ProcessStep): Paragraph[] {
  const level = Math.min(depth, LEVELS - 1);
  const below = [...remarks.map((remark) => run(remark)), ...(picture ? [imageOf(picture, number)] : [])];
  return [
    new Paragraph({
      numbering: { reference: 'steps', level },
      children: [run(text, true)],
      keepNext: below.length > 0,
      spacing: { before: 200, after: 60 },
    }),
    ...below.map(
      (child, index) =>
        new Paragraph({
          children: [child],
          indent: { left: INDENT * (level + 1) },
          keepNext: index < below.length - 1,
          spacing: { after: 60 },
        }),
    ),
  ];
}

export function processWord({ title, introduction, inputs, sections }: Process): Promise<Uint8Array> {
  const levels = Array.from({ length: LEVELS }, (_, level) => ({
    level,
    format: LevelFormat.DECIMAL,
    text: Array.from({ length: level + 1 }, (__, outer) => `%${outer + 1}.`).join(''),
    style: { run: { bold: true }, paragraph: { indent: { left: INDENT * (level + 1), hanging: INDENT } } },
  }));
  const pageNumber = new Paragraph({
    alignment: AlignmentType.RIGHT,
    children: [new TextRun({ children: [PageNumber.CURRENT] })],
  });
  const children = [
    new Paragraph({ heading: HeadingLevel.TITLE, children: [run(title)], spacing: { after: 160 } }),
    ...introduction.map((line) => new Paragraph({ children: [run(line)], spacing: { after: 80 } })),
    ...(inputs.length > 0 ? [heading('What you need'), inputTable(inputs)] : []),
    ...sections.flatMap((section) => [heading(section.title), ...section.steps.flatMap(paragraphsOf)]),
  ];
  return Packer.toBuffer(
    new Document({
      title: withoutControls(title),
      creator: 'Reprise',
      styles: { default: { document: { run: { font: 'Calibri', size: 22 } } } },
      numbering: { config: [{ reference: 'steps', levels }] },
      sections: [{ footers: { default: new Footer({ children: [pageNumber] }) }, children }],
    }),
  );
}
