import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { messageOf, RepriseError } from '../../desktop/errors.ts';
import { rm } from '../../desktop/file-changes.ts';
import { delimitedOf, workbookOf } from '../../library/sheet/write.ts';
import { refuseToOverwrite, writeWhole } from '../../trace/files.ts';
import type { Batch } from '../batch.ts';
import { withNotes } from './results-notes.ts';
import { tableOf } from './results-table.ts';
import type { ResultsTable } from './results-table.ts';
import { rowOutcomeOf } from '../row-outcome.ts';
import type { RowResult } from '../row-outcome.ts';

const isWorkbook = (file: string) => /\.xlsx$/i.test(file);
const numbered = (file: string, number: number) =>
  number === 1 ? file : join(dirname(file), `${basename(file, extname(file))} (${number})${extname(file)}`);

/** Whether nothing would be lost by writing there, other than these files. */
async function isFree(file: string, expendable: readonly string[] = []): Promise<boolean> {
  const stats = await stat(file).catch(() => undefined);
  return !stats || (stats.isFile() && (stats.size === 0 || expendable.includes(file)));
}

async function firstFree(file: string, from = 1): Promise<string> {
  for (let number = from; ; number++) if (await isFree(numbered(file, number))) return numbered(file, number);
}

/** The file asked for or, with none, the batch's last one or a new one beside the data. Only the batch's own are written over. */
export async function chooseResultsFile(batch: Batch, wanted?: string): Promise<string> {
  const { sheet, ledger, loaded } = batch;
  if (wanted === undefined) {
    const name = `${basename(sheet.file, extname(sheet.file))}.results${sheet.delimiter ? '.csv' : '.xlsx'}`;
    return (batch.hasBegun ? ledger.currentResults : undefined) ?? firstFree(resolve(dirname(sheet.file), name));
  }
  await refuseToOverwrite(wanted, [sheet.file, loaded.file]);
  return checkedResultsFile(wanted, [...ledger.resultFiles.keys()]);
}

/** Refuses another ending, and a file that exists and is not one of the batch's `own`. */
export async function checkedResultsFile(wanted: string, own: readonly string[] = []): Promise<string> {
  if (!/\.(xlsx|csv|tsv|txt)$/i.test(wanted))
    throw new RepriseError('INVALID_ARGS', `${wanted}: a results file must end in .xlsx, .csv or .tsv.`);
  if (await isFree(resolve(wanted), own)) return resolve(wanted);
  throw new RepriseError(
    'INVALID_ARGS',
    `${wanted} exists and is not this batch's results file, so it is not written over. Choose another name.`,
  );
}

/** In the format that the file's ending names. `delimiter` is that of the data. */
export async function resultsBytes(
  { heads, body }: ResultsTable,
  file: string,
  delimiter?: string,
): Promise<Uint8Array> {
  const table = [heads, ...body];
  if (isWorkbook(file)) return workbookOf(table, 'Results');
  return delimitedOf(table, /\.tsv$/i.test(file) ? '\t' : delimiter === ';' ? ';' : ',');
}

const digestOfBytes = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex').slice(0, 32);

/** The results, with the notes in the batch's last results file. `before` is how the rows stood when that was written. */
async function tableWithNotes(batch: Batch, results: readonly RowResult[], before: readonly RowResult[]) {
  const file = batch.lastResults;
  const ended = batch.ledger.everyAttempt.map(rowOutcomeOf);
  const reasons = new Set(['', ...[...results, ...before, ...ended].map(({ reason = '' }) => reason)]);
  const table = tableOf(batch, results);
  return file === undefined ? table : withNotes(batch, table, file, reasons);
}

/** Colours, comments and added rows are not carried over, so a file that a person has changed is kept beside the new one. */
async function keepIfEdited({ ledger }: Batch, file: string): Promise<string | undefined> {
  const bytes = await readFile(file).catch(() => undefined);
  if (!bytes?.length || digestOfBytes(bytes) === ledger.resultFiles.get(file)) return undefined;
  const copy = await firstFree(join(dirname(file), `${basename(file, extname(file))} (edited)${extname(file)}`));
  await writeWhole(copy, bytes);
  return copy;
}

/** If the file cannot be written, tries beside it and then in the library. The journal has every result regardless. */
export async function writeResults(
  batch: Batch,
  results: readonly RowResult[],
  before: readonly RowResult[],
  wanted: string,
): Promise<{ file?: string; warning?: string }> {
  const { ledger } = batch;
  const content = await resultsBytes(await tableWithNotes(batch, results, before), wanted, batch.sheet.delimiter);
  const journal = (file: string, digest?: string) =>
    ledger.write({ type: 'results', file, digest }).catch(() => undefined);
  let fault: string | undefined;
  for (const file of [wanted, await firstFree(wanted, 2), join(ledger.folder, basename(wanted))]) {
    let copy: string | undefined;
    try {
      if (!ledger.resultFiles.has(file)) await journal(file);
      copy = await keepIfEdited(batch, file);
      await writeWhole(file, content);
      await journal(file, digestOfBytes(content));
      const kept = copy && `The results file as it was before this run is kept as ${copy}.`;
      return { file, warning: fault ? `${fault} The results are in ${file} instead.` : kept };
    } catch (error) {
      if (copy) await rm(copy, { force: true }).catch(() => undefined);
      fault ??= messageOf(error);
    }
  }
  return {
    warning: `${fault} Nothing is lost: Reprise has kept every result. Make room, then go on with the batch to write the file.`,
  };
}

/** For a name that the person has just confirmed in a dialog, so anything but an input may be replaced. */
export async function saveResultsAs(batch: Batch, file: string): Promise<void> {
  await refuseToOverwrite(file, [batch.sheet.file, batch.loaded.file]);
  await writeWhole(
    file,
    await resultsBytes(await tableWithNotes(batch, batch.results(), []), file, batch.sheet.delimiter),
  );
}
