import { useState } from 'react';
import { parseSentence, WAIT_TIMEOUT_MS } from '../../../app/flow/sentences/parse.ts';
import { openDialog } from '../../ui/feedback/dialog.tsx';
import { NumberField, TextField } from '../../ui/controls/fields.tsx';
import { ConditionField } from '../condition-field.tsx';
import { hasBlank, SentenceField } from '../sentence-field.tsx';
import { AddDialog } from './places.tsx';

function SentenceDialog() {
  const [sentence, setSentence] = useState('');
  const isWhole = parseSentence(sentence).ok && !hasBlank(sentence);
  return (
    <AddDialog
      title="Write a step"
      description="Choose a beginning, or just type."
      step={isWhole ? sentence.trim() : undefined}
    >
      <SentenceField value={sentence} wrong onChange={setSentence} />
    </AddDialog>
  );
}

function CheckDialog() {
  const [check, setCheck] = useState<string>();
  return (
    <AddDialog
      title="Add a check"
      description="The run fails if this does not come true within a few seconds."
      step={check}
    >
      <ConditionField label="Check that" onChange={setCheck} />
    </AddDialog>
  );
}

function WaitDialog() {
  const [condition, setCondition] = useState<string>();
  const [seconds, setSeconds] = useState<number>();
  const step = condition && `Wait until ${condition}${seconds ? ` within ${seconds}s` : ''}`;
  return (
    <AddDialog title="Add a wait" description="The run goes on as soon as this is so." step={step}>
      <ConditionField label="Wait until" waits onChange={setCondition} />
      <NumberField
        label="At most this many seconds"
        usual={WAIT_TIMEOUT_MS / 1000}
        value={seconds}
        onChange={setSeconds}
      />
    </AddDialog>
  );
}

function ManualDialog() {
  const [words, setWords] = useState('');
  return (
    <AddDialog
      title="Add a step for a person"
      description="The run waits there until you press Done."
      step={words.trim() ? { manual: words.trim() } : undefined}
    >
      <TextField
        label="What to do"
        placeholder="Type the sign-in code from your phone"
        value={words}
        onChange={setWords}
      />
    </AddDialog>
  );
}

export const askForSentence = () => openDialog(<SentenceDialog />);
export const askForCheck = () => openDialog(<CheckDialog />);
export const askForWait = () => openDialog(<WaitDialog />);
export const askForManualStep = () => openDialog(<ManualDialog />);
