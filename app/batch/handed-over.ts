import { counted } from '../flow/words.ts';
import { sheetError } from '../library/sheet/grid.ts';
import { formatTime } from '../trace/wording.ts';
import type { Batch } from './batch.ts';
import type { Mapping } from './columns.ts';
import { hashOf, RowDigests } from './ledger/digests.ts';
import { saveSignature } from './ledger/same-flow.ts';

const rowDigestsOf = ({ sheet, mapping }: Batch) => new RowDigests(sheet.rows, sheet.columns, mapping);

/** Undefined if one of the columns has gone. */
function hashesOf(digests: RowDigests, headers: Mapping, rows: readonly number[]): string[] | undefined {
  const columns = Object.entries(headers).map(([name, header]) => digests.digests(name, header));
  if (columns.includes(undefined)) return undefined;
  return rows.map((row) => hashOf(columns.map((column) => column?.[row - 1])).slice(0, 16));
}

/** Journals that its rows go to a hub, so that this machine does not post them too. The caller holds the batch. */
export async function noteHandedOver(batch: Batch): Promise<void> {
  const { home, loaded, ledger, sheet, mapping: headers } = batch;
  await saveSignature(home, loaded);
  const every = sheet.rows.map((_, index) => index + 1);
  const rows = hashesOf(rowDigestsOf(batch), headers, every) ?? [];
  await ledger.write({ type: 'handed', at: new Date().toISOString(), headers, rows });
}

/** Only the hub knows what became of such rows. */
export function refuseHandedOver(batch: Batch, due: readonly number[]): void {
  const digests = rowDigestsOf(batch);
  for (const { at, headers, rows } of [batch.ledger, ...batch.others].flatMap(({ handedOver }) => handedOver)) {
    const given = new Set(rows);
    const found = (hashesOf(digests, headers, due) ?? []).flatMap((hash, index) =>
      given.has(hash) ? [due[index]] : [],
    );
    if (found.length > 0)
      throw sheetError(
        batch.sheet,
        `${counted(found.length, 'row')} of it went to the team on ${formatTime(new Date(at))}, beginning with row ${found[0]}, so nothing has been typed. Give the file to the team again: it posts only what is missing. To post them here on purpose, run every row again (--again).`,
      );
  }
}
