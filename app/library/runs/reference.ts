import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import type { Picture } from '../../flow/model.ts';
import { meaningOf } from '../../flow/sentences/parse.ts';
import type { Engine } from '../../sight/engine.ts';
import { readScene } from '../../sight/read-scene.ts';
import { differenceOf } from '../../trace/difference.ts';
import type { Difference } from '../../trace/difference.ts';
import type { TraceFrame, TraceStep } from '../../trace/model.ts';
import type { Trace } from '../../trace/trace.ts';
import { tracedFlow } from '../../trace/traced-flow.ts';
import { halted } from '../../trace/wording.ts';
import type { Demonstration } from '../flows/demonstration.ts';
import type { PassedRuns } from './passed-runs.ts';

/** What a run's picture is put beside, and how the two differ. */
export type Reference = Difference &
  (
    | { readonly kind: 'recorded'; readonly png: string; readonly target: FrameBox }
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

/** What the library has kept of the run's flow. */
export interface RunArchive {
  readonly runs: PassedRuns;
  readonly demonstration: Demonstration;
}

const ABOUT_THE_TARGET = ['missing', 'ambiguous', 'disabled', 'unclear'];

const linesIn = async (trace: Trace, { reading }: TraceFrame) => (reading ? trace.reading(reading) : []);
const hasHalted = ({ result }: TraceStep) => !result || halted(result);

function namesRow({ intent }: TraceStep): boolean {
  const meaning = meaningOf(intent);
  const target = meaning?.kind === 'act' && 'target' in meaning.action ? meaning.action.target : undefined;
  return target !== undefined && 'within' in target && target.within !== undefined;
}

/** The recorded window keeps no data, so a row, and what went wrong away from the target, are compared with a run. */
export async function referenceFor(
  { trace, index, frame }: Compared,
  engine: Engine,
  past?: RunArchive,
): Promise<Reference | undefined> {
  const { steps, params } = trace.model;
  const step = steps[index];
  if (!step) return undefined;
  const lines = await linesIn(trace, frame);
  const hasActed = hasHalted(step) && step.inputs.length > 0;
  const isAboutTarget = !hasHalted(step) || (!hasActed && ABOUT_THE_TARGET.includes(step.result?.cause ?? ''));
  const isInRow = namesRow(step);
  const picture = tracedFlow(trace).pictures[step.path];

  async function differenceFrom(png: Uint8Array, corner: FramePoint): Promise<Difference> {
    const bitmap = await engine.desktop.images.decode(png);
    const cut = { ...corner, width: bitmap.width, height: bitmap.height };
    return differenceOf({ lines: (await readScene(bitmap, engine.reader)).lines, cut }, lines, Object.values(params));
  }

  async function recorded(own: Picture): Promise<Reference> {
    const { png, box, origin } = own;
    const near = await differenceFrom(Buffer.from(png, 'base64'), origin);
    const window = isInRow ? undefined : await past?.demonstration.safePictureAround(own);
    if (!window) return { kind: 'recorded', png, target: box, ...near };
    const { target } = window;
    const whole = await differenceFrom(window.png, { x: origin.x + box.x - target.x, y: origin.y + box.y - target.y });
    // The window's data is hidden, so only the step's own picture can tell that a text is new.
    return { kind: 'recorded', png: Buffer.from(window.png).toString('base64'), target, ...whole, added: near.added };
  }
  if (picture && isAboutTarget && !isInRow) return recorded(picture);

  const passed = past?.runs.find(step);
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
  if (!acted || !before || before.name === frame.name || (isAboutTarget && (picture || hasHalted(step))))
    return picture && recorded(picture);
  const difference = differenceOf({ lines: await linesIn(trace, before) }, lines, Object.values(params));
  return { kind: 'before', trace: trace.file, frame: before, path: acted.path, ...difference };
}
