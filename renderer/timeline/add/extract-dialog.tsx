import { useState } from 'react';
import { extractFlow } from '../../../app/flow/edit/extract-flow.ts';
import type { Step } from '../../../app/flow/model.ts';
import { ask } from '../../shell/ipc.ts';
import { Dialog, openDialog } from '../../ui/feedback/dialog.tsx';
import { TextField } from '../../ui/controls/fields.tsx';
import { edit, useOpenFlow } from '../document.ts';
import { lastPartOf } from '../edits.ts';
import { StepRange } from './step-range.tsx';

function ExtractDialog({ step }: { readonly step: Step }) {
  const [name, setName] = useState('');
  const [last, setLast] = useState(() => lastPartOf(step.path));

  async function extract() {
    const split = (text: string, called: string) => extractFlow(text, step.path, last, called);
    const { id } = await ask('library.create', {
      name: name.trim(),
      text: split(useOpenFlow.getState().text, name.trim()).extracted,
    });
    // The library gives another name where this one is taken.
    edit((text) => split(text, id).rest);
  }

  return (
    <Dialog
      title="Make these steps a flow"
      description="They move to a new flow in your library, which this one and others can run."
      submit={{ label: 'Make a flow', disabled: !name.trim(), run: extract }}
    >
      <TextField label="Name" placeholder="Sign in" value={name} onChange={setName} />
      <StepRange first={step} last={last} onChange={setLast} />
    </Dialog>
  );
}

export const askToExtract = (step: Step) => openDialog(<ExtractDialog step={step} />);
