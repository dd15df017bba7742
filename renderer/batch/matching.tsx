import { FileSpreadsheet } from 'lucide-react';
import { labelFor } from '../../app/flow/display.ts';
import { counted } from '../../app/flow/words.ts';
import type { Answer } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { SelectField, TextField } from '../ui/controls/fields.tsx';
import { LeftOut } from './left-out.tsx';
import { ReadingOptions } from './reading-options.tsx';
import { choose, chooseData } from './source.ts';
import type { BatchView, Choices, Table } from './source.ts';

export type Input = Answer<'run.prepare'>['inputs'][number];

interface MatchingProps {
  readonly flowId: string;
  readonly choices: Choices;
  readonly view: BatchView;
  readonly inputs: readonly Input[];
  readonly locked: boolean;
}

interface SourceProps extends Pick<MatchingProps, 'flowId' | 'choices'> {
  readonly table: Table;
  readonly input: Input;
}

/** No header is a space, since headers are trimmed. */
const UNANSWERED = ' ';

/** Where one parameter's values come from. One that no column fits is a question, until a person answers it. */
function Source({ flowId, choices: { source, fixed }, table, input: { name, secret, value } }: SourceProps) {
  const column = table.mapping[name];
  const isAsked = !secret && column === undefined && fixed[name] === undefined;
  const answer = (chosen: string) =>
    choose(flowId, {
      source: { ...source, columns: { ...source.columns, [name]: chosen } },
      fixed: chosen === '' && !secret ? { [name]: value, ...fixed } : fixed,
    });
  return (
    <div className="stack tight">
      <SelectField
        label={labelFor(name)}
        hint={
          isAsked && <span className="toned tone-warn">No column clearly has this. Choose where it comes from.</span>
        }
        value={isAsked ? UNANSWERED : (column ?? '')}
        options={[
          ...(isAsked ? [[UNANSWERED, 'Choose…'] as const] : []),
          ...table.columns.map((header) => [header, `Column "${header}"`] as const),
          ['', secret ? 'My secret' : 'The same for every row'],
        ]}
        onChange={answer}
      />
      {!secret && column === undefined && !isAsked && (
        <input
          className="input"
          aria-label={`${labelFor(name)} for every row`}
          value={fixed[name]}
          onChange={({ target }) => choose(flowId, { source, fixed: { ...fixed, [name]: target.value } })}
        />
      )}
    </div>
  );
}

/** The file, and which of its columns each parameter takes. */
export function Matching({ flowId, choices, view: { name, sheets, table }, inputs, locked }: MatchingProps) {
  const { source, fixed } = choices;
  const setSource = (change: Partial<Choices['source']>) => choose(flowId, { fixed, source: { ...source, ...change } });
  const columns = table?.columns.map((column) => [column, column] as const) ?? [];
  // Choices of columns belong to the headers that they were made among.
  const reread = (change: Partial<Choices['source']>) => setSource({ ...change, columns: undefined, key: undefined });

  return (
    <fieldset className="batch-side scroll padded stack" disabled={locked} aria-label="The spreadsheet and its columns">
      <div className="row">
        <FileSpreadsheet className="muted" />
        <div className="grow">
          <h2 className="clip" title={source.data}>
            {name}
          </h2>
          {table && <div className="muted small">{counted(table.total, 'row')}</div>}
        </div>
        <Button onClick={() => chooseData(flowId)}>Change…</Button>
      </div>
      {sheets.length > 1 && (
        <SelectField
          label="Sheet"
          value={table?.sheet ?? source.sheet ?? ''}
          options={sheets.map((sheet) => [sheet, sheet] as const)}
          onChange={(sheet) => reread({ sheet, keepRows: undefined })}
        />
      )}
      {table?.notes.map((note) => (
        <p key={note} className="muted small">
          {note}
        </p>
      ))}
      {table && inputs.length > 0 && <h2>Where the values come from</h2>}
      {table && inputs.map((input) => <Source key={input.name} {...{ flowId, choices, table, input }} />)}
      {table && <LeftOut leftOut={table.leftOut} reading={source} onChange={setSource} />}
      <ReadingOptions
        reading={source}
        readAs={table?.readAs}
        isWorkbook={table ? table.sheet !== undefined : sheets.length > 0}
        onChange={(change) => ('encoding' in change ? reread(change) : setSource(change))}
      />
      <details open={!table || undefined}>
        <summary>More about this file</summary>
        <div className="stack">
          {table && (
            <SelectField
              label="Key column"
              hint="A column that differs in every row, such as an order number. A value that appears twice is then refused."
              value={table.key ?? ''}
              options={[['', 'None: tell rows apart by all their cells'], ...columns]}
              onChange={(key) => setSource({ key })}
            />
          )}
          <TextField
            label="Row of the headers"
            placeholder="Found by itself"
            inputMode="numeric"
            value={String(source.headerRow ?? '')}
            onChange={(text) => reread({ headerRow: Number(text.replace(/\D/g, '').slice(0, 6)) || undefined })}
          />
        </div>
      </details>
    </fieldset>
  );
}
