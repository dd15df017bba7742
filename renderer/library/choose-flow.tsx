import { useState } from 'react';
import { ask } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { SelectField } from '../ui/controls/fields.tsx';

interface ChoiceProps {
  readonly title: string;
  readonly question: string;
  readonly flows: Answer<'library.list'>;
  readonly next: (flowId: string) => unknown;
}

function WhichFlowDialog({ title, question, flows, next }: ChoiceProps) {
  const [flowId, setFlowId] = useState(flows[0]?.id ?? '');
  return (
    <Dialog title={title} description={question} submit={{ label: 'Next', run: () => next(flowId) }}>
      <SelectField label="Flow" options={flows.map(({ id, name }) => [id, name])} value={flowId} onChange={setFlowId} />
    </Dialog>
  );
}

/** Asks only if the library has more than one. */
export async function chooseFlow(title: string, question: string, next: ChoiceProps['next']): Promise<void> {
  const flows = (await ask('library.list')).filter(({ problem }) => !problem);
  const [first, second] = flows;
  if (!first) throw new Error('There is no flow yet. Record one first.');
  if (second) openDialog(<WhichFlowDialog {...{ title, question, flows, next }} />);
  else await next(first.id);
}
