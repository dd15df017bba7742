import { useState } from 'react';
import type { ReactNode } from 'react';
import type { Place } from '../../../app/flow/edit/step-nodes.ts';
import type { NewStep } from '../../../app/flow/edit/steps.ts';
import type { Flow } from '../../../app/flow/model.ts';
import { numberSteps } from '../../../app/flow/numbers.ts';
import { allSteps } from '../../../app/flow/walk.ts';
import { Dialog } from '../../ui/feedback/dialog.tsx';
import { SelectField } from '../../ui/controls/fields.tsx';
import { useOpenFlow } from '../document.ts';
import { addStep, usualPlace } from '../edits.ts';

export const SECTION_TITLES = {
  setup: 'Once, at the start',
  steps: 'The task',
  verify: 'To look the record up',
  reset: 'To get back to the starting screen',
};

function placesIn(flow: Flow, usual: Place): [Place, string][] {
  const numbers = numberSteps(flow);
  const inBlocks = allSteps(flow).flatMap((step): [Place, string][] => {
    if (!('steps' in step)) return [];
    const block =
      step.kind === 'in' ? `the window "${flow.surfaces[step.surface]?.title}"` : `step ${numbers[step.path]?.number}`;
    const inside: [Place, string] = [{ endOf: `${step.path}.steps` }, `Inside ${block}`];
    return step.kind === 'when' ? [inside, [{ endOf: `${step.path}.else` }, `Otherwise, in ${block}`]] : [inside];
  });
  const after = 'after' in usual ? numbers[usual.after]?.number : undefined;
  const [first] = flow.steps;
  return [
    ...('after' in usual
      ? [[usual, after ? `After step ${after}` : 'After the selected steps'] satisfies [Place, string]]
      : []),
    ...(first ? [[{ before: first.path }, 'At the start of the task'] satisfies [Place, string]] : []),
    [{ endOf: 'steps' }, 'At the end of the task'],
    ...(['setup', 'verify', 'reset'] as const).map((section): [Place, string] => [
      { endOf: section },
      SECTION_TITLES[section],
    ]),
    ...inBlocks,
  ];
}

interface PlaceFieldProps {
  readonly place: Place;
  /** Also offered, where it is beside a step. */
  readonly usual: Place;
  readonly onChange: (place: Place) => void;
}

export function PlaceField({ place, usual, onChange }: PlaceFieldProps) {
  const flow = useOpenFlow(({ shown }) => shown);
  const options = (flow ? placesIn(flow, usual) : []).map(([each, words]) => [JSON.stringify(each), words] as const);
  return (
    <SelectField
      label="Where"
      options={options}
      value={JSON.stringify(place)}
      onChange={(json) => onChange(JSON.parse(json) as Place)}
    />
  );
}

interface AddDialogProps {
  readonly title: string;
  readonly description: string;
  /** Undefined while it is incomplete. */
  readonly step: NewStep | undefined;
  readonly usual?: Place;
  readonly children: ReactNode;
}

/** The frame of every dialog that makes one step. */
export function AddDialog({ step, usual = usualPlace(), children, ...words }: AddDialogProps) {
  const [place, setPlace] = useState(usual);
  return (
    <Dialog {...words} submit={{ label: 'Add', disabled: !step, run: () => step && addStep(step, undefined, place) }}>
      {children}
      <PlaceField place={place} usual={usual} onChange={setPlace} />
    </Dialog>
  );
}
