import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import writeXlsx from 'write-excel-file/node';
import { BatchPreview } from '../../../app/batch/preview.ts';
import { loadFlowText } from '../../../app/library/flows/flow-file.ts';
import { ORDER_FLOW, ordersOf } from '../../batch/orders.ts';
import { timed } from '../storage/timed.ts';

const HEADS = ['Customer', 'Quantity', 'Reference', 'Due', 'Amount'];

async function write(file: string, count: number) {
  const rows = ordersOf(count).map(({ customer, quantity, reference }, index) => [
    customer,
    Number(quantity),
    reference,
    new Date(2026, 0, index % 365),
    (index % 9973) / 4,
  ]);
  if (file.endsWith('.csv'))
    return writeFileSync(
      file,
      [HEADS, ...rows]
        .map((row) => row.map((cell) => (cell instanceof Date ? cell.toISOString().slice(0, 10) : cell)).join(';'))
        .join('\r\n'),
    );
  const formats = [undefined, undefined, undefined, 'dd.mm.yyyy', '#,##0.00'];
  await writeXlsx([
    HEADS,
    ...rows.map((row) => row.map((value, column) => ({ value, format: formats[column] }))),
  ]).toFile(file);
}

/** What the batch screen does when a file is dropped: all of it is read and checked. */
export async function preview() {
  const home = mkdtempSync(join(tmpdir(), 'reprise-bench-'));
  const loaded = loadFlowText(ORDER_FLOW, join(home, 'orders.flow.yaml'));
  const results = {};
  for (const count of [100_000, 210_000]) {
    for (const data of ['csv', 'xlsx'].map((ending) => join(home, `${count}.${ending}`))) {
      await write(data, count);
      const { value, ...times } = await timed(() => new BatchPreview(home).view(loaded, { data }, undefined, 0));
      results[data.slice(home.length + 1)] = {
        ...times,
        outcome: value.table ? `${value.table.total} rows` : 'refused',
      };
    }
  }
  console.table(results);
  rmSync(home, { recursive: true });
}
