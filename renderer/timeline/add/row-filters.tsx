import { Plus, X } from 'lucide-react';
import { RELATIONS } from '../../../app/flow/sentence-model.ts';
import type { Relation } from '../../../app/flow/sentence-model.ts';
import { printCondition } from '../../../app/flow/sentences/print.ts';
import { literal, reference, TODAY } from '../../../app/flow/template.ts';
import { Button, IconButton } from '../../ui/controls/button.tsx';
import { SelectField, TextField } from '../../ui/controls/fields.tsx';

export interface RowFilter {
  readonly column: string;
  readonly relation: Relation;
  readonly value: string;
}

export function conditionOf({ column, relation, value }: RowFilter): string {
  const right = value.trim().toLowerCase() === TODAY ? reference(TODAY) : literal(value.trim());
  return printCondition({ kind: 'relates', left: reference(`each.${column}`), relation, right });
}

interface RowFiltersProps {
  readonly columns: readonly string[];
  readonly filters: readonly RowFilter[];
  readonly onChange: (filters: readonly RowFilter[]) => void;
}

export function RowFilters({ columns, filters, onChange }: RowFiltersProps) {
  const add = () => onChange([...filters, { column: columns[0] ?? '', relation: 'is', value: '' }]);
  return (
    <>
      {filters.map((filter, at) => {
        const change = (part: Partial<RowFilter>) => onChange(filters.with(at, { ...filter, ...part }));
        return (
          <div key={at} className="field-row row-filter">
            <SelectField
              label={at === 0 ? 'Only rows whose' : 'And whose'}
              options={columns.map((column) => [column, column] as const)}
              value={filter.column}
              onChange={(column) => change({ column })}
            />
            <SelectField
              label="Test"
              options={RELATIONS.toSorted().map((relation) => [relation, relation] as const)}
              value={filter.relation}
              onChange={(relation) => change({ relation })}
            />
            <TextField label="Value, or today" value={filter.value} onChange={(value) => change({ value })} />
            <IconButton icon={X} label="Remove this test" onClick={() => onChange(filters.toSpliced(at, 1))} />
          </div>
        );
      })}
      <div className="row">
        <Button icon={Plus} onClick={add}>
          {filters.length === 0 ? 'Only some rows…' : 'Add a test'}
        </Button>
      </div>
    </>
  );
}
