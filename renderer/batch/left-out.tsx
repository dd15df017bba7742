import type { Reading } from '../../app/library/sheet/reading.ts';
import { counted } from '../../app/flow/words.ts';
import { Button } from '../ui/controls/button.tsx';
import { CheckField } from '../ui/controls/fields.tsx';
import type { Table } from './source.ts';

const WHY = { hidden: 'is hidden or filtered out', total: 'is a total', header: 'is part of the header' };

interface LeftOutProps {
  readonly leftOut: Table['leftOut'];
  readonly reading: Reading;
  readonly onChange: (change: Reading) => void;
}

/** The rows that will not be run, each with a way to run it after all. */
export function LeftOut({ leftOut: { count, hidden, first }, reading, onChange }: LeftOutProps) {
  const { hiddenRows = false, keepRows = [] } = reading;
  if (count === 0 && !hiddenRows && keepRows.length === 0) return null;
  return (
    <section className="stack tight" aria-label="Rows left out">
      <h2>{count > 0 ? `${counted(count, 'row')} left out` : 'No row left out'}</h2>
      <ul className="batch-left-out">
        {first.map(({ line, why, cells }) => (
          <li key={line} className="row">
            <div className="grow small">
              Sheet row {line} {WHY[why]}
              <div className="muted clip" title={cells.join(' · ')}>
                {cells.filter(Boolean).join(' · ')}
              </div>
            </div>
            <Button
              aria-label={`Include sheet row ${line}`}
              onClick={() => onChange({ keepRows: [...keepRows, line] })}
            >
              Include
            </Button>
          </li>
        ))}
        {count > first.length && <li className="muted small">and {count - first.length} more</li>}
      </ul>
      {(hidden > 0 || hiddenRows) && (
        <CheckField
          label="Include hidden and filtered rows"
          value={hiddenRows}
          onChange={(include) => onChange({ hiddenRows: include || undefined })}
        />
      )}
      {keepRows.map((line) => (
        <CheckField
          key={line}
          label={`Include sheet row ${line}`}
          value
          onChange={() => onChange({ keepRows: keepRows.filter((kept) => kept !== line) })}
        />
      ))}
    </section>
  );
}
