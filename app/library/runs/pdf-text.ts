import { messageOf, RepriseError } from '../../desktop/errors.ts';
import type { PdfText } from '../../player/options.ts';
import { readLimited } from '../../trace/files.ts';
import { hasDigit } from '../../values/text.ts';

export const MAX_PDF_MEGABYTES = 100;
export const MAX_PDF_PAGES = 500;

/** Two figures in a tight table stand as close as words, under two headings. */
function areTwoCells(left: PdfText, right: PdfText, earlier: readonly PdfText[]): boolean {
  const above = earlier.filter(({ y }) => y < left.y - left.size / 2 && y > left.y - 2.5 * left.size);
  const isOver = ({ x, width }: PdfText, cell: PdfText) => x < cell.x + cell.width && x + width > cell.x;
  const isHeaded = (cell: PdfText, other: PdfText) => above.some((text) => isOver(text, cell) && !isOver(text, other));
  return hasDigit(left.text) && hasDigit(right.text) && isHeaded(left, right) && isHeaded(right, left);
}

/** A PDF may place each word or letter by itself. Those that stand within a space of each other are one text. */
function joinedUp(pieces: readonly PdfText[]): PdfText[] {
  const texts: PdfText[] = [];
  for (const piece of pieces.toSorted((a, b) => (Math.abs(a.y - b.y) < a.size / 3 ? a.x - b.x : a.y - b.y))) {
    const last = texts.at(-1);
    const gap = last && Math.abs(last.y - piece.y) < last.size / 3 ? piece.x - last.x - last.width : Infinity;
    if (!last || Math.abs(gap) > last.size * 0.7 || (gap > last.size * 0.12 && areTwoCells(last, piece, texts)))
      texts.push(piece);
    else {
      const text = last.text + (gap > last.size * 0.12 ? ' ' : '') + piece.text;
      texts[texts.length - 1] = { ...last, text, width: piece.x + piece.width - last.x };
    }
  }
  return texts;
}

/** The texts of each page. unpdf stays at 1.7, since later ones need Node 22. */
export async function readPdf(file: string): Promise<PdfText[][]> {
  const [bytes, { getDocumentProxy }] = await Promise.all([readLimited(file, MAX_PDF_MEGABYTES), import('unpdf')]);
  const refusal = (why: string) => new RepriseError('INVALID_ARGS', `Cannot read ${file}: ${why}`);
  const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: unknown) => {
    throw refusal(
      /password/i.test(messageOf(error)) ? 'it is protected by a password.' : 'it is not a PDF, or is damaged.',
    );
  });
  try {
    if (document.numPages > MAX_PDF_PAGES) throw refusal(`it has more than the limit of ${MAX_PDF_PAGES} pages.`);
    const pages: PdfText[][] = [];
    for (let number = 1; number <= document.numPages; number++) {
      const page = await document.getPage(number);
      const view = page.getViewport({ scale: 1 });
      const pieces = (await page.getTextContent()).items.flatMap((item): PdfText[] => {
        if (!('str' in item) || item.str.trim() === '') return [];
        const [, , , , left = 0, base = 0] = item.transform as number[];
        const [x = 0, y = 0] = view.convertToViewportPoint(left, base) as number[];
        return [{ text: item.str.trim(), x, y, width: item.width, size: item.height, font: item.fontName }];
      });
      pages.push(joinedUp(pieces));
    }
    return pages;
  } finally {
    await document.loadingTask.destroy();
  }
}
