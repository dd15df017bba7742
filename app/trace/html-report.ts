import { plainWords } from '../flow/display.ts';
import { numberAt } from '../flow/numbers.ts';
import type { StepResult } from '../player/events.ts';
import { outputText } from '../values/table.ts';
import { markup } from './markup.ts';
import type { Markup } from './markup.ts';
import { outcomeOf } from './model.ts';
import type { StepEvents, TraceFrame, TraceStep } from './model.ts';
import { figure, outline, page, ring, tableOf } from './page.ts';
import type { Trace } from './trace.ts';
import { tracedFlow } from './traced-flow.ts';
import type { TracedFlow } from './traced-flow.ts';
import { formatDuration, halted, remarkOn, verdictOf } from './wording.ts';

/** Past this, only the step that ended the run is shown with its pictures. */
const LONGEST_LOG_LINE = 20_000;
const MAX_PICTURE_BYTES = 30 * 2 ** 20;
const MOMENTS = { before: 'Before', action: 'When acting', after: 'After' };

function marksOn(frame: TraceFrame, { decisions, inputs }: StepEvents): Markup[] {
  const located = decisions.findLast((decision) => decision.frame?.name === frame.name)?.located;
  if (!located) return [];
  const lost = located.candidates.flatMap(({ box, lost }, index) =>
    lost === undefined ? [] : [outline(box, 'lost'), markup`<text x="${box.x}" y="${box.y - 5}">${index + 1}</text>`],
  );
  const points = inputs.flatMap(({ point }) => (point ? [ring(point)] : []));
  return [...lost, ...(located.status === 'found' ? [outline(located.box), ...points] : [])];
}

function evidenceOf({ decisions, inputs, log }: StepEvents): Markup {
  const decision = decisions.at(-1);
  const candidates = decision?.located.candidates.map(({ text, source, score, lost }, index) => [
    String(index + 1),
    text,
    source,
    score.toFixed(2),
    lost ?? 'Chosen',
  ]);
  const lines = [...log, ...inputs.map(({ at, description }) => ({ at, message: description }))].sort(
    (a, b) => a.at - b.at,
  );
  return markup`${decision && markup`<p>Sought: ${decision.sought}</p>`}
${tableOf(['', 'Candidate', 'Seen as', 'Score', 'Outcome'], candidates ?? [])}
${tableOf(
  ['Time', 'Log'],
  lines.map(({ at, message }) => [formatDuration(at), message.slice(0, LONGEST_LOG_LINE)]),
)}`;
}

class Report {
  private pictureBytes = 0;
  private readonly recorded: TracedFlow;

  constructor(
    private readonly trace: Trace,
    /** The place in the run of the last step that halted, from 1. */
    private readonly haltedAt: number,
  ) {
    this.recorded = tracedFlow(trace);
  }

  numberOf({ path }: StepResult): number | undefined {
    return numberAt(this.recorded.numbers, path)?.number;
  }

  async step(result: StepResult, place: number, played: TraceStep | undefined): Promise<Markup> {
    const isOpen = halted(result);
    const remarks = [
      remarkOn(result),
      played?.commit && `commit ${played.commit}`,
      played && formatDuration(result.durationMs),
    ];
    const hasRoom = place === this.haltedAt || this.pictureBytes < MAX_PICTURE_BYTES;
    const picture = isOpen && hasRoom ? this.recorded.pictures[result.path] : undefined;
    const number = this.numberOf(result);
    this.pictureBytes += picture?.png.length ?? 0;
    return markup`<details class="step" id="step-${place}"${isOpen && ' open'}>
<summary><span class="status ${result.status}">${result.status}</span> ${number && `${number}. `}${plainWords(result.intent)} <span class="quiet">${remarks.filter(Boolean).join(' · ')}</span></summary>
${result.reason && markup`<p>${result.reason} ${result.advice}</p>`}
${picture && figure(Buffer.from(picture.png, 'base64'), 'The target as it was recorded', [outline(picture.box)], 'As recorded')}
${played && [hasRoom && (await this.figures(played, isOpen)), evidenceOf(played)]}
</details>`;
  }

  async figures(happenings: StepEvents, inFull: boolean): Promise<Markup[]> {
    const last = happenings.frames.at(-1);
    const searched = happenings.decisions.at(-1)?.frame ?? last;
    const figures: Markup[] = [];
    for (const frame of inFull && last?.name !== searched?.name ? [searched, last] : [searched]) {
      const png = frame && (await this.trace.frame(frame.name));
      if (!frame || !png) continue;
      this.pictureBytes += png.length;
      figures.push(figure(png, 'The window', marksOn(frame, happenings), MOMENTS[frame.moment]));
    }
    return figures;
  }
}

/** The run as one page, opened on the step that halted. */
export async function htmlReport(trace: Trace): Promise<string> {
  const { header, params, outside } = trace.model;
  const result = outcomeOf(trace.model);
  const haltedAt = result.steps.findLastIndex(halted) + 1;
  const report = new Report(trace, haltedAt);
  // A step in a loop has a playing for each pass. The earliest comes last here.
  const unshown = new Map<string, TraceStep[]>(trace.model.steps.map(({ path }) => [path, []]));
  for (const played of trace.model.steps.toReversed()) unshown.get(played.path)?.push(played);
  const steps: Markup[] = [];
  for (const [index, step] of result.steps.entries()) {
    const played = step.status === 'pending' ? undefined : unshown.get(step.path)?.pop();
    steps.push(await report.step(step, index + 1, played));
  }
  const outputs = Object.entries(result.outputs).map(([name, value]) => [name, outputText(value)]);
  return page(
    `${header.flowName}: ${result.status}`,
    markup`<h1>${header.flowName}</h1>
<p class="quiet">Started ${header.startedAt.replace('T', ' ').slice(0, 19)} UTC · Reprise ${header.release}</p>
<p><span class="status ${result.status}">${verdictOf(result)}</span> ${result.reason} ${haltedAt > 0 && markup`<a href="#step-${haltedAt}">See step ${report.numberOf(result.steps[haltedAt - 1]!)}</a>`}</p>
${tableOf(['Parameter', 'Value'], Object.entries(params))}
${tableOf(['Remembered', 'Value'], outputs)}
<h2>Steps</h2>
${steps}
${outside.log.length + outside.frames.length > 0 && markup`<h2>Between the steps</h2>${await report.figures(outside, true)}${evidenceOf(outside)}`}`,
  );
}
