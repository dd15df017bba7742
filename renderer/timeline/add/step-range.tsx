import type { Step } from '../../app/flow/model.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { SelectField } from '../ui/fields.tsx';
import { useOpenFlow } from './document.ts';
import { indexOf, listOf } from './paths.ts';

interface StepRangeProps {
  readonly first: Step;
  readonly last: string;
  readonly onChange: (last: string) => void;
}

/** Chooses how far a run of steps goes. */
export function StepRange({ first, last, onChange }: StepRangeProps) {
  const flow = useOpenFlow(({ shown }) => shown);
  const ends = (flow ? allSteps(flow) : []).flatMap(({ path, intent }, index) =>
    listOf(path) === listOf(first.path) && indexOf(path) >= indexOf(first.path)
      ? [[path, path === first.path ? 'Only this step' : `Up to ${index + 1}. ${intent}`] as const]
      : [],
  );
  return <SelectField label="Steps" options={ends} value={last} onChange={onChange} />;
}
