import { Play } from 'lucide-react';
import { useState } from 'react';
import { labelFor } from '../../app/flow/display.ts';
import { counted } from '../../app/flow/words.ts';
import { Dialog } from '../ui/feedback/dialog.tsx';
import { CheckField, TextField } from '../ui/controls/fields.tsx';
import { useFixedValues } from './fixed-values.tsx';
import type { Input } from './matching.tsx';
import type { Table } from './source.ts';

export type How = 'resume' | 'retry' | 'again' | 'step' | 'rehearse';
type Values = Readonly<Record<string, string>>;

export interface Start {
  readonly how: How;
  readonly row?: number;
  readonly values: Values;
  readonly secrets: Values;
}

interface StartProps {
  readonly how: How;
  readonly table: Table;
  readonly inputs: readonly Input[];
  readonly fixed: Values;
  readonly stopKey: string;
  readonly onStart: (start: Start) => void;
}

function wordsFor(
  how: How,
  { due, total, retriable, hasBegun, postedElsewhere }: Table,
): readonly [title: string, explanation: string] {
  switch (how) {
    case 'resume':
      return [
        `Run ${counted(due, 'row')}`,
        hasBegun || postedElsewhere > 0 ? 'Rows that were already posted are left alone.' : 'Each row is posted once.',
      ];
    case 'retry':
      return [
        `Try ${counted(retriable, 'halted row')} again`,
        'Rows that went through, or may have, are left alone. Rows still to do are run too.',
      ];
    case 'again':
      return [`Post ${counted(total, 'row')} again`, 'Rows that were posted before are posted a second time.'];
    case 'step':
      return [
        'Try one row step by step',
        'Reprise waits for you before each step. The row is really posted, and is then left alone.',
      ];
    case 'rehearse':
      return ['Rehearse one row', 'Reprise fills in the row and stops before its first commit, so nothing is posted.'];
  }
}

export function StartDialog({ how, table, inputs, fixed, stopKey, onStart }: StartProps) {
  const [title, explanation] = wordsFor(how, table);
  const isOneRow = how === 'step' || how === 'rehearse';
  const [row, setRow] = useState(String(table.next ?? 1));
  const [secrets, setSecrets] = useState<Values>({});
  const [isSure, setSure] = useState(how !== 'again');
  const { values, secrets: unmatched, isAgreed, fields } = useFixedValues(inputs, table, fixed);
  const asked = unmatched.filter(({ optional }) => !optional);

  function submit() {
    const missing = asked.find(({ name }) => !secrets[name]);
    if (missing) throw new Error(`Type "${labelFor(missing.name)}" first.`);
    if (isOneRow && !(/^\d+$/.test(row) && Number(row) >= 1 && Number(row) <= table.total))
      throw new Error(`Give a row from 1 to ${table.total}.`);
    onStart({ how, row: isOneRow ? Number(row) : undefined, values, secrets });
  }

  return (
    <Dialog
      title={title}
      description={`${explanation} Reprise takes the mouse and keyboard. Touching either pauses it, and ${stopKey} stops it.`}
      submit={{ label: 'Start', icon: Play, disabled: !isSure || !isAgreed, run: submit }}
    >
      {isOneRow && <TextField label="Row" inputMode="numeric" value={row} onChange={setRow} />}
      {fields}
      {asked.map(({ name }) => (
        <TextField
          key={name}
          label={labelFor(name)}
          type="password"
          value={secrets[name] ?? ''}
          onChange={(value) => setSecrets({ ...secrets, [name]: value })}
        />
      ))}
      {how === 'again' && (
        <CheckField label="Post every row, even those that were posted before" value={isSure} onChange={setSure} />
      )}
    </Dialog>
  );
}
