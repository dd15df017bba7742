import { useState } from 'react';
import { labelFor } from '../../../app/flow/display.ts';
import { readFlow } from '../../../app/flow/read.ts';
import type { DataAction } from '../../../app/flow/sentence-model.ts';
import { printAction } from '../../../app/flow/sentences/print.ts';
import { ask } from '../../shell/ipc.ts';
import { openDialog } from '../../ui/feedback/dialog.tsx';
import { SelectField } from '../../ui/controls/fields.tsx';
import { useLoaded } from '../../ui/hooks/use-loaded.ts';
import { useOpenFlow } from '../document.ts';
import { ValueField } from '../value-field.tsx';
import { AddDialog } from './places.tsx';

export type Call = Extract<DataAction, { kind: 'run-flow' }>;

interface CallInputsProps {
  /** The called flow's id in the library. */
  readonly calledId: string;
  readonly call: Call;
  readonly onChange: (call: Call) => void;
}

/** A field for each value that the called flow asks for. */
export function CallInputs({ calledId, call, onChange }: CallInputsProps) {
  const own = useOpenFlow(({ shown }) => shown?.params);
  const { value: params = [] } = useLoaded(
    calledId,
    async () => readFlow((await ask('library.read', calledId)).text).partial?.params,
  );
  const give = (name: string) => (value: string) =>
    onChange({
      ...call,
      inputs: Object.fromEntries(Object.entries({ ...call.inputs, [name]: value }).filter(([, text]) => text)),
    });
  const unlessGiven = (name: string, usual?: string) =>
    own?.some((param) => param.name === name) ? `This flow's ${labelFor(name)}` : (usual ?? 'It needs a value');
  return params
    .filter(({ secret }) => !secret)
    .map(({ name, default: usual }) => (
      <ValueField
        key={name}
        label={labelFor(name)}
        placeholder={unlessGiven(name, usual)}
        value={call.inputs[name] ?? ''}
        onChange={give(name)}
      />
    ));
}

function CallDialog({ flowIds }: { readonly flowIds: readonly string[] }) {
  const [call, setCall] = useState<Call>({ kind: 'run-flow', flow: flowIds[0] ?? '', inputs: {} });
  return (
    <AddDialog
      title="Run another flow"
      description="Its steps are played here, and what it remembers can be used afterwards."
      step={printAction(call)}
    >
      <SelectField
        label="Flow"
        options={flowIds.map((id) => [id, id])}
        value={call.flow}
        onChange={(flow) => setCall({ ...call, flow, inputs: {} })}
      />
      <CallInputs calledId={call.flow} call={call} onChange={setCall} />
    </AddDialog>
  );
}

export async function askForCall(): Promise<void> {
  const others = (await ask('library.list')).filter(
    ({ id, problem }) => !problem && id !== useOpenFlow.getState().flowId,
  );
  if (others.length === 0)
    throw new Error('There is no other flow yet. Record one, or choose "Make these steps a flow" in a step\'s menu.');
  openDialog(<CallDialog flowIds={others.map(({ id }) => id)} />);
}
