import { InvalidArgumentError } from 'commander';
import type { Command } from 'commander';

export const repeated = (value: string, values: readonly string[] = []): string[] => [...values, value];

export function countingNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It takes a whole number from 1.');
  return Number(text);
}

export const rowNumbers = (value: string, rows: readonly number[] = []): number[] => [
  ...rows,
  ...value.split(',').map(countingNumber),
];

function decimalSign(text: string): string {
  const sign =
    new Map([
      ['point', '.'],
      ['comma', ','],
    ]).get(text) ?? text;
  if (sign !== '.' && sign !== ',') throw new InvalidArgumentError('It takes point or comma.');
  return sign;
}

/** They arrive as the keys of `SheetOptions`. */
export function addSheetFlags(command: Command): Command {
  return command
    .option('--sheet <name>', "the workbook's sheet; by default the first with data")
    .option('--header-row <number>', 'the row that holds the headers, where it is not found', countingNumber)
    .option('--encoding <name>', "a text file's encoding, such as windows-1250")
    .option('--locale <tag>', "write a workbook's numbers and dates as this region does, such as de-DE")
    .option('--decimal <sign>', "write a workbook's numbers with a point or a comma", decimalSign)
    .option('--date-format <format>', "write a workbook's dates like this, such as dd.mm.yyyy")
    .option('--hidden-rows', 'also take hidden and filtered rows')
    .option('--keep-rows <rows>', "also take these rows that are left out, by the sheet's own numbers", rowNumbers);
}
