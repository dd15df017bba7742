import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { readPdf } from './pdf-text.ts';

function saved(content) {
  const file = join(scratchFolder(), 'invoice.pdf');
  writeFileSync(file, content);
  return file;
}

const pdfOf = (text) => `%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R
  /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >> endobj
4 0 obj << /Length ${text.length} >> stream
${text}
endstream endobj
trailer << /Root 1 0 R >>`;

it('gives the texts of a page in reading order, whatever order they are drawn in', async () => {
  const drawn = 'BT /F 12 Tf 300 700 Td (004711) Tj -250 0 Td (Invoice no.) Tj 0 40 Td (Alder Dairy) Tj ET';
  const [page] = await readPdf(saved(pdfOf(drawn)));
  expect(page.map(({ text }) => text)).toEqual(['Alder Dairy', 'Invoice no.', '004711']);
});

it('names a file that is no PDF', async () => {
  await expect(readPdf(saved('<html>Please sign in</html>'))).rejects.toThrow(/invoice\.pdf: it is not a PDF/);
});
