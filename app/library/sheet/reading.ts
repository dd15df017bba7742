import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import { changedRegion, isLocale, regionOf, userRegion } from '../../values/region.ts';
import type { Region } from '../../values/region.ts';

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

function regionNamed(locale: string): Region {
  if (isLocale(locale)) return regionOf(locale);
  throw new RepriseError('INVALID_ARGS', `"${locale}" is not a locale. Write one such as de-DE or en-GB.`);
}

function isWholeDate(dateFormat: string): boolean {
  const parts = dateFormat.toLowerCase().match(/d+|m+|y+|[a-z"\d]/g) ?? [];
  return /^dd? m{1,4} (yy|yyyy)$/.test(parts.sort().join(' '));
}

export function regionFor({ locale, decimal, dateFormat }: Reading): Region {
  if (dateFormat !== undefined && !isWholeDate(dateFormat))
    throw new RepriseError(
      'INVALID_ARGS',
      `"${dateFormat}" is not a date format. Write one with a day, a month and a year, such as dd.mm.yyyy or m/d/yy.`,
    );
  return changedRegion(locale === undefined ? userRegion() : regionNamed(locale), { decimal, dateFormat });
}
