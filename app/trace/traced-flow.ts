import type { Picture } from '../flow/model.ts';
import { numberSteps } from '../flow/numbers.ts';
import type { StepNumbers } from '../flow/numbers.ts';
import { readFlow } from '../flow/read.ts';
import { allSteps, pictureOf } from '../flow/walk.ts';
import type { Trace } from './trace.ts';

/** What a viewer needs of the flow as it was when it ran, by the paths of its steps. */
export interface TracedFlow {
  readonly numbers: StepNumbers;
  readonly pictures: Readonly<Record<string, Picture | undefined>>;
}

const known = new WeakMap<Trace, TracedFlow>();

function read(trace: Trace): TracedFlow {
  // Hiding a secret may have left an error in the text.
  const flow = readFlow(trace.flowText()).partial;
  if (!flow) return { numbers: {}, pictures: {} };
  const pictured = allSteps(flow).map((step) => [step.path, pictureOf(step, flow)] as const);
  return { numbers: numberSteps(flow), pictures: Object.fromEntries(pictured) };
}

export function tracedFlow(trace: Trace): TracedFlow {
  const flow = known.get(trace) ?? read(trace);
  known.set(trace, flow);
  return flow;
}
