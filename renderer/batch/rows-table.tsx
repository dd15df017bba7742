import { ChevronLeft, ChevronRight, CircleDashed, Images } from 'lucide-react';
import { outputText } from '../../app/values/table.ts';
import { go } from '../shell/navigation.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { Badge, StatusBadge, statuses } from '../ui/feedback/status.tsx';
import type { Row, Table } from './source.ts';
import { showRows } from './store.ts';
import type { Filter } from './store.ts';

interface RowsTableProps {
  readonly table: Table;
  /** False when the rows could not be matched with the journal, so their status is not known. */
  readonly isPlanned: boolean;
  readonly filter: Filter;
  /** The row that is being played. */
  readonly current?: number;
  readonly onDecide: (row: Row) => void;
}

const ORDER = ['pending', 'passed', 'uncertain', 'failed', 'blocked', 'error', 'stopped'] as const;

function RowBadge({ status, isCurrent }: { readonly status: Row['status']; readonly isCurrent: boolean }) {
  if (isCurrent) return <StatusBadge status="running" />;
  return status === 'pending' ? <Badge icon={CircleDashed}>To do</Badge> : <StatusBadge status={status} />;
}

const outcomeOf = ({ outputs, reason }: Row) =>
  [...Object.entries(outputs).map(([name, value]) => `${name}: ${outputText(value)}`), reason]
    .filter(Boolean)
    .join(' · ');

export function RowsTable({ table, isPlanned, filter, current, onDecide }: RowsTableProps) {
  const { columns, mapping, counts, total, rows, page, pages } = table;
  const hasOutcomes = table.hasBegun || table.postedElsewhere > 0;
  const used = columns.map((column) => Object.values(mapping).includes(column));
  const chip = (status: Filter['status'], label: string, count: number) => (
    <button
      key={label}
      type="button"
      className="batch-chip"
      aria-pressed={filter.status === status}
      onClick={() => showRows({ status, page: 0 })}
    >
      {label} <span className="figure">{count.toLocaleString()}</span>
    </button>
  );

  return (
    <>
      <div className="toolbar">
        <div className="row wrap grow" role="group" aria-label="Show rows">
          {chip(undefined, 'All', total)}
          {ORDER.filter((status) => isPlanned && (counts[status] ?? status === filter.status)).map((status) =>
            chip(status, status === 'pending' ? 'To do' : statuses[status].word, counts[status] ?? 0),
          )}
        </div>
        {pages > 1 && (
          <>
            <span className="muted small figure">
              Page {page + 1} of {pages.toLocaleString()}
            </span>
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              disabled={page === 0}
              onClick={() => showRows({ ...filter, page: page - 1 })}
            />
            <IconButton
              icon={ChevronRight}
              label="Next page"
              disabled={page === pages - 1}
              onClick={() => showRows({ ...filter, page: page + 1 })}
            />
          </>
        )}
      </div>
      <div className="scroll" tabIndex={0} role="region" aria-label="Rows">
        <table className="batch-rows">
          <thead>
            <tr>
              <th scope="col">Row</th>
              <th scope="col">Status</th>
              {hasOutcomes && <th scope="col">Outcome</th>}
              {columns.map((column, index) => (
                <th key={column} scope="col" className={used[index] ? undefined : 'muted'}>
                  {column} {!used[index] && <span className="small">(not used)</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.row}>
                <th scope="row" className="muted figure">
                  {row.row}
                </th>
                <td>{isPlanned && <RowBadge status={row.status} isCurrent={row.row === current} />}</td>
                {hasOutcomes && (
                  <td className="batch-outcome">
                    <div className="row">
                      {row.runId && (
                        <IconButton
                          icon={Images}
                          label={`See the run of row ${row.row}`}
                          onClick={() => go({ screen: 'run', runId: row.runId ?? '' })}
                        />
                      )}
                      <span className="grow small">{row.row !== current && outcomeOf(row)}</span>
                      {row.status === 'uncertain' && current === undefined && (
                        <Button onClick={() => onDecide(row)}>Decide…</Button>
                      )}
                    </div>
                  </td>
                )}
                {row.cells.map((cell, index) => (
                  <td
                    key={index}
                    className={`clip ${used[index] ? '' : 'muted'}`}
                    title={cell.length > 30 ? cell : undefined}
                  >
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <p className="muted padded">
            {total === 0
              ? 'The file has headers and no rows. Add some, save it, and come back.'
              : 'No row has this status.'}
          </p>
        )}
      </div>
    </>
  );
}
