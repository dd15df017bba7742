import { plainWords } from '../../../app/flow/display.ts';
import { indexOf, listOf } from '../../../app/flow/edit/paths.ts';
import type { Step } from '../../../app/flow/model.ts';
import { numberSteps } from '../../../app/flow/numbers.ts';
import { allSteps } from '../../../app/flow/walk.ts';
import { SelectField } from '../../ui/controls/fields.tsx';
import { useOpenFlow } from '../document.ts';
import { lastPartOf } from '../edits.ts';

interface StepRangeProps {
  readonly first: Step;
  readonly last: string;
  readonly onChange: (last: string) => void;
}

/** Chooses how far a run of steps goes. */
export function StepRange({ first, last, onChange }: StepRangeProps) {
  const flow = useOpenFlow(({ shown }) => shown);
  const numbers = flow ? numberSteps(flow) : {};
  const following = (flow ? allSteps(flow) : []).filter(
    ({ path }) => listOf(path) === listOf(first.path) && indexOf(path) >= indexOf(first.path),
  );
  const ends = following
    .filter(({ path }) => path === first.path || !numbers[path]?.isPart)
    .map(({ path, intent }) => {
      const words =
        path === first.path ? 'Only this step' : `Up to ${numbers[path]?.number ?? ''}. ${plainWords(intent)}`;
      return [lastPartOf(path), words] as const;
    });
  return <SelectField label="Steps" options={ends} value={last} onChange={onChange} />;
}
