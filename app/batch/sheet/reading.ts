import * as z from 'zod';

/** The choices that say how a file is read. Whatever is absent follows the file, or the user's region. */
export const readingSchema = z.object({
  /** The header's row, where it is not found by itself. */
  headerRow: z.int().min(1).optional(),
  /** A text file's. */
  encoding: z.string().optional(),
  /** The region whose numbers and dates a workbook is read in. */
  locale: z.string().optional(),
  /** Overrules the region's decimal sign. */
  decimal: z.enum(['.', ',']).optional(),
  /** Overrules the region's short date, in a spreadsheet's letters: `dd.mm.yyyy`. */
  dateFormat: z.string().optional(),
  /** Whether hidden and filtered rows are data. */
  hiddenRows: z.boolean().optional(),
  /** Rows that are data though they would be left out, as the spreadsheet numbers them. */
  keepRows: z.array(z.int().min(1)).optional(),
});

export type Reading = z.infer<typeof readingSchema>;
