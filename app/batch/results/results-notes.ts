import { groupBy } from '../../values/groups.ts';
import { valueKey } from '../../values/compare.ts';
import type { Batch } from '../batch.ts';
import { freeHead, unescaped } from './results-table.ts';
import type { ResultsTable } from './results-table.ts';
import { columnLetters, isBlank } from '../../library/sheet/grid.ts';
import { plainName } from '../../library/sheet/names.ts';
import { readGrid } from '../../library/sheet/read-sheet.ts';

const NOTE = 'note';

type Cells = readonly string[];

const placeIn = (heads: Cells, head: string) => heads.findIndex((other) => plainName(other) === plainName(head));

/** For each row of the table, the earlier row with its values. A corrected row has the one that stood in its place. */
function earlierRows({ heads, body, inputs }: ResultsTable, header: Cells, rows: readonly Cells[]) {
  const shared = heads.slice(0, inputs).filter((head) => placeIn(header, head) >= 0);
  const keyIn = (names: Cells) => {
    const places = shared.map((head) => placeIn(names, head));
    return (cells: Cells) => JSON.stringify(places.map((place) => valueKey(unescaped(cells[place] ?? ''))));
  };
  const [keyNow, equal] = [keyIn(heads), groupBy(rows.toReversed(), keyIn(header))];
  const found = body.map((cells) => equal.get(keyNow(cells))?.pop());
  const left = new Set([...equal.values()].flat());
  return found.map((cells, index) => cells ?? (rows[index] && left.has(rows[index]) ? rows[index] : []));
}

/**
 * The table with what a person has typed into the results file: their own columns, and what they added to a reason.
 * `reasons` are those that Reprise may have written there.
 */
export async function withNotes(
  batch: Batch,
  table: ResultsTable,
  file: string,
  reasons: ReadonlySet<string>,
): Promise<ResultsTable> {
  const { heads, body, inputs } = table;
  const grid = await readGrid(file, { wanted: heads }).catch(() => undefined);
  const lines = grid?.rows.map(({ cells }) => cells) ?? [];
  const at = lines.findIndex((cells) => placeIn(cells, heads[inputs] ?? '') >= 0);
  const header = lines[at];
  if (!header) return table;
  const rows = lines.slice(at + 1);
  const reasonAt = placeIn(header, heads[inputs + 1] ?? '');
  const isAsWritten = (cells: Cells) => cells.length <= header.length && reasons.has(unescaped(cells[reasonAt] ?? ''));
  if (header.every((head) => heads.includes(head)) && rows.every(isAsWritten)) return table;
  const earlier = earlierRows(table, header, rows);
  const cellsAt = (place: number) => earlier.map((cells) => unescaped(cells[place] ?? ''));

  const notes = new Map<string, string[]>();
  const width = rows.reduce((most, { length }) => Math.max(most, length), header.length);
  for (let place = 0; place < width; place++) {
    const head = header[place]?.trim() || `Column ${columnLetters(place)}`;
    if (placeIn(heads, head) >= 0 || placeIn(batch.secretColumns, head) >= 0) continue;
    // An earlier release copied the columns that the flow does not use.
    const inData = placeIn(batch.sheet.columns, head);
    const isCopy = (cell: string, index: number) => cell === batch.sheet.rows[index]?.cells[inData];
    notes.set(
      head,
      cellsAt(place).map((cell, index) => (isCopy(cell, index) ? '' : cell)),
    );
  }
  const noteHead = [...notes.keys()].find((head) => plainName(head) === NOTE) ?? freeHead(NOTE, heads);
  const added = cellsAt(reasonAt).map((cell, index) => {
    const own = body[index]?.[inputs + 1] ?? '';
    return reasons.has(cell) ? '' : cell.replace(own, '').trim();
  });
  notes.set(
    noteHead,
    added.map((text, index) => [notes.get(noteHead)?.[index], text].filter(Boolean).join('\n')),
  );

  const kept = [...notes].filter(([, cells]) => !cells.every(isBlank));
  return {
    inputs,
    heads: [...heads, ...kept.map(([head]) => head)],
    body: body.map((cells, index) => [...cells, ...kept.map(([, column]) => column[index] ?? '')]),
  };
}
