import { writeWhole } from '../../trace/files.ts';
import { resultsBytes } from '../results/results-file.ts';
import { resultsTable } from '../results/results-table.ts';
import type { HubClient } from './client.ts';
import { ROWS_PER_PAGE } from './protocol.ts';
import type { Answers, TeamRow, TeamStatus } from './protocol.ts';

/** Every row of a batch, in the file's order. */
export async function fetchRows(hub: HubClient, batch: string): Promise<Answers['rows']> {
  for (const rows: TeamRow[] = []; ;) {
    const page = await hub.call('rows', { batch, after: rows.length });
    rows.push(...page.rows);
    if (page.rows.length < ROWS_PER_PAGE) return { batch: page.batch, rows };
  }
}

export function statusOf({ batch: { state }, rows }: Answers['rows']): TeamStatus {
  const has = (...wanted: TeamStatus[]) => rows.some(({ status }) => wanted.includes(status));
  if (has('running') || (has('pending') && state !== 'paused' && state !== 'cancelled')) return 'running';
  if (has('uncertain')) return 'uncertain';
  if (has('pending', 'stopped')) return 'stopped';
  return has('failed', 'blocked', 'error') ? 'failed' : 'passed';
}

export async function saveTeamResults({ batch: { headers }, rows }: Answers['rows'], file: string): Promise<void> {
  // The key's column may be a parameter's too.
  const isFirst = (_: string, place: number) => headers.indexOf(headers[place] ?? '') === place;
  const lines = rows.map((row) => ({ ...row, cells: row.cells.filter(isFirst) }));
  await writeWhole(file, await resultsBytes(resultsTable(headers.filter(isFirst), lines), file));
}
