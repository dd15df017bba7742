import type { Command } from 'commander';
import { readSheet } from '../../library/sheet/read-sheet.ts';
import type { SheetOptions } from '../../library/sheet/read-sheet.ts';
import { remarksOn } from '../../library/sheet/remarks.ts';
import { withEngine } from '../engine.ts';
import { note, print, table } from '../output.ts';
import type { OutputOptions } from '../output.ts';
import { addSheetFlags } from '../flags.ts';

export function define(command: Command): void {
  addSheetFlags(command)
    .description('print a spreadsheet as a batch would read it')
    .argument('<file>')
    .action(async (file: string, options: OutputOptions & SheetOptions) => {
      // The engine knows the system's regional format.
      const sheet = await withEngine(() => readSheet(file, options), { ocr: 'auto' });
      const { columns, rows } = sheet;
      remarksOn(sheet).forEach(note);
      const records = rows.map(({ cells }) =>
        Object.fromEntries(columns.map((column, index) => [column, cells[index]])),
      );
      print(options, records, () =>
        table([['#', ...columns], ...rows.map(({ cells }, index) => [String(index + 1), ...cells])]),
      );
    });
}
