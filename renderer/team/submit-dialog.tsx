import { Users } from 'lucide-react';
import { useState } from 'react';
import { counted } from '../../app/flow/words.ts';
import { useFixedValues } from '../batch/fixed-values.tsx';
import type { Input } from '../batch/matching.tsx';
import type { BatchId, Choices, Table } from '../batch/source.ts';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Dialog } from '../ui/feedback/dialog.tsx';
import { CheckField } from '../ui/controls/fields.tsx';
import { Busy, Notice } from '../ui/feedback/notice.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

interface SubmitProps extends Pick<Choices, 'fixed'> {
  readonly id: BatchId;
  readonly table: Table;
  readonly inputs: readonly Input[];
}

export function SubmitDialog({ id, table, inputs, fixed }: SubmitProps) {
  const { values, secrets, isAgreed, fields } = useFixedValues(inputs, table, fixed);
  const { value: checked, error } = useLoaded('check', () => ask('team.submit', { ...id, values, mode: 'check' }));
  const [isAgain, setAgain] = useState(false);
  const earlier = checked?.earlier ?? 0;
  const due = table.total - (isAgain ? 0 : earlier);

  async function submit() {
    await ask('team.submit', { ...id, values, mode: isAgain ? 'again' : earlier > 0 ? 'resume' : 'new' });
    go({ screen: 'team' });
  }

  return (
    <Dialog
      title="Give this batch to the team"
      description="The flow as it is now, and the columns that it uses, go to the hub. Each row is posted once, by the first desktop that is free."
      submit={{
        label: checked ? `Give ${counted(due, 'row')}` : 'Give',
        icon: Users,
        disabled: !checked || due === 0 || !isAgreed,
        run: submit,
      }}
    >
      {error && <Notice tone="bad">{error.replace(`${id.source.data}: `, 'In this file, ')}</Notice>}
      {!checked && !error && <Busy>Asking the hub which rows it has…</Busy>}
      {checked && earlier > 0 && (
        <>
          <Notice
            tone="warn"
            title={`The team already has ${earlier.toLocaleString('en')} of ${counted(table.total, 'row')}`}
          >
            {checked.examples.slice(0, 3).join('\n')}
          </Notice>
          <CheckField label="Post those a second time" value={isAgain} onChange={setAgain} />
        </>
      )}
      {fields}
      {secrets.length > 0 && (
        <Notice tone="info">Each desktop uses its own secret for: {secrets.map(({ name }) => name).join(', ')}.</Notice>
      )}
    </Dialog>
  );
}
