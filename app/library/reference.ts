import type { FrameBox } from '../desktop/geometry.ts';
import type { Picture } from '../flow/model.ts';
import type { Engine } from '../sight/engine.ts';
import { look } from '../sight/look.ts';
import { differenceOf } from '../trace/difference.ts';
import type { Difference } from '../trace/difference.ts';
import type { TraceFrame, TraceStep } from '../trace/model.ts';
import type { Trace } from '../trace/trace.ts';
import { tracedFlow } from '../trace/traced-flow.ts';
import { halted } from '../trace/wording.ts';
import type { PassedRuns } from './passed-runs.ts';

/** What a run's picture is put beside, and how the two differ. */
export type Reference = Difference &
  (
    | { readonly kind: 'recorded'; readonly picture: Picture }
    | { readonly kind: 'passed'; readonly trace: string; readonly frame: TraceFrame; readonly target?: FrameBox }
    /** The same run, before the step at `path` acted. */
    | { readonly kind: 'before'; readonly trace: string; readonly frame: TraceFrame; readonly path: string }
  );

export interface Compared {
  readonly trace: Trace;
  /** The step's place in the run. */
  readonly index: number;
  readonly frame: TraceFrame;
}

const ABOUT_THE_TARGET = ['missing', 'ambiguous', 'disabled', 'unclear'];

const linesIn = async (trace: Trace, { reading }: TraceFrame) => (reading ? trace.reading(reading) : []);
const hasHalted = ({ result }: TraceStep) => !result || halted(result);

/** The recorded picture shows only the target, so what went wrong elsewhere is compared with a whole window. */
export async function referenceFor(
  { trace, index, frame }: Compared,
  engine: Engine,
  runs?: PassedRuns,
): Promise<Reference | undefined> {
  const { steps, params } = trace.model;
  const step = steps[index];
  if (!step) return undefined;
  const lines = await linesIn(trace, frame);
  const hasActed = hasHalted(step) && step.inputs.length > 0;
  const isAboutTarget = !hasHalted(step) || (!hasActed && ABOUT_THE_TARGET.includes(step.result?.cause ?? ''));
  const picture = tracedFlow(trace).pictures[step.path];

  async function recorded(own: Picture): Promise<Reference> {
    const bitmap = await engine.desktop.images.decode(Buffer.from(own.png, 'base64'));
    const cut = { ...own.origin, width: bitmap.width, height: bitmap.height };
    const earlier = { lines: (await look(bitmap, engine.reader)).lines, cut };
    return { kind: 'recorded', picture: own, ...differenceOf(earlier, lines, Object.values(params)) };
  }
  if (picture && isAboutTarget) return recorded(picture);

  const passed = runs?.find(step);
  if (passed) {
    const found = passed.step.decisions.find(({ located }) => located.status === 'found');
    const then = (hasActed ? undefined : found?.frame) ?? passed.step.frames.at(hasActed || !found ? -1 : 0)!;
    const values = Object.values(passed.trace.model.params).concat(Object.values(params));
    const target = found?.located.status === 'found' && found.frame === then ? found.located.box : undefined;
    const difference = differenceOf({ lines: await linesIn(passed.trace, then) }, lines, values);
    return { kind: 'passed', trace: passed.trace.file, frame: then, target, ...difference };
  }

  const acted = steps.findLast(({ inputs, frames }, at) => at <= index && inputs.length > 0 && frames.length > 0);
  const before = acted?.frames[0];
  if (!acted || !before || before.name === frame.name || (isAboutTarget && hasHalted(step)))
    return picture && recorded(picture);
  const difference = differenceOf({ lines: await linesIn(trace, before) }, lines, Object.values(params));
  return { kind: 'before', trace: trace.file, frame: before, path: acted.path, ...difference };
}
