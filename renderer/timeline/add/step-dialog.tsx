import { useState } from 'react';
import type { Place } from '../../../app/flow/edit/step-nodes.ts';
import { parseSentence } from '../../../app/flow/sentences/parse.ts';
import { openDialog } from '../../ui/feedback/dialog.tsx';
import { SelectField } from '../../ui/controls/fields.tsx';
import { Notice } from '../../ui/feedback/notice.tsx';
import { Sentence } from '../../ui/sentence.tsx';
import { Segments } from '../../ui/controls/tabs.tsx';
import { ValueField } from '../value-field.tsx';
import { AddDialog } from './places.tsx';
import { STEP_KINDS } from './step-kinds.ts';

type Group = keyof typeof STEP_KINDS;
const GROUPS = (Object.keys(STEP_KINDS) as Group[]).map((group) => [group, group] as const);

function StepDialog({ usual }: { readonly usual?: Place }) {
  const [group, setGroup] = useState<Group>('Mouse');
  const [chosen, setChosen] = useState('');
  const [typed, setTyped] = useState<Readonly<Record<string, string>>>({});
  const kinds = STEP_KINDS[group];
  const kind = kinds.find(({ label }) => label === chosen) ?? kinds[0]!;
  const answers = kind.blanks.map(({ label }) => typed[label]?.trim() ?? '');
  const step = kind.blanks.every(({ isOptional }, at) => isOptional || answers[at]) ? kind.make(...answers) : undefined;
  const parsed = typeof step === 'string' ? parseSentence(step) : undefined;

  return (
    <AddDialog
      title="Add a step"
      description="Choose what it does, and fill in the rest."
      step={parsed?.ok === false ? undefined : step}
      usual={usual}
    >
      <Segments label="Kind of step" options={GROUPS} value={group} onChange={setGroup} />
      <SelectField
        label="What it does"
        options={kinds.map(({ label }) => [label, label])}
        value={kind.label}
        onChange={setChosen}
      />
      {kind.blanks.map(({ label, hint }) => (
        <ValueField
          key={label}
          label={label}
          hint={hint}
          value={typed[label] ?? ''}
          onChange={(text) => setTyped({ ...typed, [label]: text })}
        />
      ))}
      {typeof step === 'string' && (
        <Notice tone={parsed?.ok ? 'plain' : 'warn'}>
          {parsed?.ok === false ? parsed.message : <Sentence text={step} />}
        </Notice>
      )}
    </AddDialog>
  );
}

export const askForStep = (usual?: Place) => openDialog(<StepDialog usual={usual} />);
