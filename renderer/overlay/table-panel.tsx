import { MousePointerClick, X } from 'lucide-react';
import { useState } from 'react';
import type { Pointed } from '../../app/assist/pointing.ts';
import { printAction, printTarget } from '../../app/flow/sentences/print.ts';
import { literal, nameFromLabel, reference } from '../../app/flow/template.ts';
import type { TablePreview } from '../../app/screen/tables/preview.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { CheckField, TextField } from '../ui/controls/fields.tsx';
import { Sentence } from '../ui/sentence.tsx';
import type { ReadyStep } from './ready-steps.tsx';
import './table-panel.css';

const ROWS_SHOWN = 3;

interface TablePanelProps {
  readonly table: TablePreview;
  /** What was pointed at since the table was. */
  readonly pager?: Pointed;
  readonly onStep: (step: ReadyStep) => unknown;
  readonly onClose: () => void;
}

/** A table that was pointed at in the live view, as it will be read. */
export function TablePanel({ table: { columns, rows, heading }, pager, onStep, onClose }: TablePanelProps) {
  const [typed, setTyped] = useState(`${heading} list`);
  const [saves, setSaves] = useState(false);
  const name = nameFromLabel(typed);
  const file = `${literal(typed.trim() || name)} \${today as YYYY-MM-DD}.xlsx`;
  const add = () =>
    onStep({
      sentence: printAction({ kind: 'remember-table', column: literal(heading), name, pager: pager?.target }),
      picture: pager?.target.kind === 'pictured' ? pager.picture : undefined,
      then: saves ? printAction({ kind: 'save', table: reference(`captured.${name}`), file }) : undefined,
    });

  return (
    <>
      <div className="row">
        <h3 className="grow">The whole table</h3>
        <IconButton icon={X} label="Pick something else" onClick={onClose} />
      </div>
      <div className="table-preview small" tabIndex={0} role="group" aria-label="Its first rows">
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, ROWS_SHOWN).map((row, index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td key={column}>{row[column]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="row small muted">
        <MousePointerClick size={16} aria-hidden />
        <span className="grow">
          {pager ? (
            <Sentence text={`Its pages are turned with ${printTarget(pager.target)}.`} />
          ) : (
            'If it has pages, click its Next button in the picture.'
          )}
        </span>
      </p>
      <TextField label="Call it" value={typed} onChange={setTyped} />
      <CheckField
        label="Save it as a workbook"
        hint="In your Documents, with the day in its name."
        value={saves}
        onChange={setSaves}
      />
      <div className="row">
        <Button look="primary" onClick={add}>
          Remember the table
        </Button>
      </div>
    </>
  );
}
