import { useState } from 'react';
import { plainWords } from '../../../app/flow/display.ts';
import { forEveryRow, rowShownIn, stepsFromTo } from '../../../app/flow/edit/every-row.ts';
import { listOf } from '../../../app/flow/edit/paths.ts';
import type { Flow, Step } from '../../../app/flow/model.ts';
import { plainText } from '../../../app/flow/template.ts';
import { allSteps } from '../../../app/flow/walk.ts';
import { isRows } from '../../../app/values/table.ts';
import type { Table } from '../../../app/values/table.ts';
import { ask } from '../../shell/ipc.ts';
import { Dialog, openDialog } from '../../ui/feedback/dialog.tsx';
import { SelectField } from '../../ui/controls/fields.tsx';
import { Busy, Notice } from '../../ui/feedback/notice.tsx';
import { useLoaded } from '../../ui/hooks/use-loaded.ts';
import { edit } from '../document.ts';
import { surfaceAt, windowOf } from '../live-pane.tsx';
import { conditionOf, RowFilters } from './row-filters.tsx';
import type { RowFilter } from './row-filters.tsx';
import type { LatestRun } from '../run-button.tsx';
import { StepRange } from './step-range.tsx';

const TITLE = 'Do this for every row';
const pairs = <T extends string>(texts: readonly T[]) => texts.map((text) => [text, text] as const);

interface Source {
  readonly name: string;
  readonly column: string;
  readonly path: string;
}

/** The table that was last remembered before a step. */
function sourceBefore(flow: Flow, step: Step): Source | undefined {
  const steps = allSteps(flow);
  const before = steps.slice(
    0,
    steps.findIndex(({ path }) => path === step.path),
  );
  return before
    .flatMap((other) =>
      other.kind === 'act' && other.action.kind === 'remember-table' ? [{ ...other.action, path: other.path }] : [],
    )
    .at(-1);
}

/** As the last run read it, or else as the window shows it now. */
async function sampleOf(flow: Flow, { name, column, path }: Source, latest: LatestRun): Promise<Table | undefined> {
  const rows = latest?.outputs[name];
  if (rows && isRows(rows) && rows[0]) return { columns: Object.keys(rows[0]), rows };
  const window = await windowOf(surfaceAt(flow, path));
  const sight = window && (await ask('live.look', { windowId: window.id, raise: true })).sight;
  return sight && ask('live.tableWith', { sightId: sight.id, heading: plainText(column) ?? column });
}

function Choices({
  flow,
  step,
  name,
  table,
}: {
  readonly flow: Flow;
  readonly step: Step;
  readonly name: string;
  readonly table: Table;
}) {
  const { columns, rows } = table;
  const isUnique = (column: string) => new Set(rows.map((row) => row[column]).filter(Boolean)).size === rows.length;
  const [key, setKey] = useState(columns.find(isUnique) ?? columns[0] ?? '');
  const [last, setLast] = useState(
    () => allSteps(flow).findLast(({ path }) => listOf(path) === listOf(step.path))?.path ?? step.path,
  );
  const [filters, setFilters] = useState<readonly RowFilter[]>([]);
  const shownOn = rowShownIn(flow, stepsFromTo(flow, step.path, last), table);
  const apply = () =>
    shownOn &&
    edit((text) =>
      forEveryRow(text, step.path, last, { table: name, shownOn, key, filters: filters.map(conditionOf) }),
    );

  return (
    <Dialog
      title={TITLE}
      description={plainWords(step.intent)}
      submit={{ label: 'Apply', disabled: !shownOn || !isUnique(key), run: apply }}
    >
      <StepRange first={step} last={last} onChange={setLast} />
      <SelectField label="Tell the rows apart by" options={pairs(columns)} value={key} onChange={setKey} />
      {!isUnique(key) && (
        <Notice tone="warn">
          Some rows have the same {key}, or none. Choose a column that is different in every row.
        </Notice>
      )}
      <RowFilters columns={columns} filters={filters} onChange={setFilters} />
      {shownOn ? (
        <p className="muted">
          You showed it on the row of <b>{shownOn[key]}</b>. Wherever the steps use that row's values, they will use
          each row's own.
        </p>
      ) : (
        <Notice tone="warn">These steps name no row of the table. Record them on one of its rows first.</Notice>
      )}
    </Dialog>
  );
}

function EveryRowDialog({
  flow,
  step,
  latest,
}: {
  readonly flow: Flow;
  readonly step: Step;
  readonly latest: LatestRun;
}) {
  const source = sourceBefore(flow, step);
  const { value: table, loading } = useLoaded(step.path, async () => source && sampleOf(flow, source, latest));
  if (source && table) return <Choices flow={flow} step={step} name={source.name} table={table} />;
  const hint = source
    ? 'Open the window at that table, or run the flow up to it, so that its columns are known.'
    : 'First add a step that reads the table: select the step before this one, open Live, and click the table.';
  return (
    <Dialog title={TITLE} description={plainWords(step.intent)}>
      {loading ? <Busy>Looking at the table…</Busy> : <p>{hint}</p>}
    </Dialog>
  );
}

export const askForEveryRow = (flow: Flow, step: Step, latest: LatestRun) =>
  openDialog(<EveryRowDialog flow={flow} step={step} latest={latest} />);
