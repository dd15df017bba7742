import { useState } from 'react';
import { wrapSteps } from '../../app/flow/edit/steps.ts';
import type { Step } from '../../app/flow/model.ts';
import { parseSentence } from '../../app/flow/sentences/parse.ts';
import { Dialog, openDialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { ConditionField } from './condition-field.tsx';
import { edit } from './document.ts';
import { addStep } from './edits.ts';
import { hasBlank, SentenceField } from './sentence-field.tsx';
import { StepRange } from './step-range.tsx';

const AFTER = 'It goes after the selected step.';
const USUAL_MOST_PASSES = '10';

function SentenceDialog() {
  const [sentence, setSentence] = useState('');
  return (
    <Dialog
      title="Add a step"
      description={`Choose a beginning, or just type. ${AFTER}`}
      submit={{
        label: 'Add',
        disabled: !parseSentence(sentence).ok || hasBlank(sentence),
        run: () => addStep(sentence.trim()),
      }}
    >
      <SentenceField value={sentence} wrong onChange={setSentence} />
    </Dialog>
  );
}

function CheckDialog() {
  const [check, setCheck] = useState<string>();
  return (
    <Dialog
      title="Add a check"
      description={`The run waits for it, and fails if it never holds. ${AFTER}`}
      submit={{ label: 'Add', disabled: !check, run: () => check && addStep(check) }}
    >
      <ConditionField label="Check that" onChange={setCheck} />
    </Dialog>
  );
}

function ManualDialog() {
  const [words, setWords] = useState('');
  return (
    <Dialog
      title="Add a step for a person"
      description={`The run waits there until you press Done. ${AFTER}`}
      submit={{ label: 'Add', disabled: !words.trim(), run: () => addStep({ manual: words.trim() }) }}
    >
      <TextField
        label="What to do"
        placeholder="Type the sign-in code from your phone"
        value={words}
        onChange={setWords}
      />
    </Dialog>
  );
}

function BlockDialog({ kind, step }: { readonly kind: 'when' | 'repeat'; readonly step: Step }) {
  const [condition, setCondition] = useState<string>();
  const [last, setLast] = useState(step.path);
  const [most, setMost] = useState(USUAL_MOST_PASSES);
  const max = Number(most);
  const wrap = () =>
    condition &&
    edit((text) => wrapSteps(text, step.path, last, kind === 'when' ? { when: condition } : { until: condition, max }));

  return (
    <Dialog
      title={kind === 'when' ? 'Do it only when…' : 'Repeat it until…'}
      description={step.intent}
      submit={{ label: 'Apply', disabled: !condition || !(Number.isInteger(max) && max > 0), run: wrap }}
    >
      <ConditionField label={kind === 'when' ? 'When' : 'Until'} onChange={setCondition} />
      <StepRange first={step} last={last} onChange={setLast} />
      {kind === 'repeat' && (
        <TextField
          label="At most this many times"
          hint="The run fails if that is not enough."
          type="number"
          min={1}
          value={most}
          onChange={setMost}
        />
      )}
    </Dialog>
  );
}

export const askForSentence = () => openDialog(<SentenceDialog />);
export const askForCheck = () => openDialog(<CheckDialog />);
export const askForManualStep = () => openDialog(<ManualDialog />);
export const askForBlock = (kind: 'when' | 'repeat', step: Step) => openDialog(<BlockDialog kind={kind} step={step} />);
