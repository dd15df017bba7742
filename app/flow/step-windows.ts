import { isCommit, mayOnlyHelp } from './commits/commits.ts';
import type { ActStep, Flow, Step } from './model.ts';
import { inputOf } from './traits/table.ts';
import { listsIn, pictureOf, taskOf } from './walk.ts';

const UNTITLED = 'Untitled';

export interface StepWindow {
  readonly title: string;
  readonly isDialog: boolean;
}

function closesDialog(flow: Flow, step: ActStep): boolean {
  const { presses, dismisses } = inputOf(step.action);
  return dismisses === true || (presses === true && (isCommit(flow, step) || mayOnlyHelp(step)));
}

/**
 * Where each step is done, by its path, for headings. A step's picture says whether it is in a dialog. One that has
 * none stays in the dialog that was opened last, until a press that ends dialogs. No run relies on this.
 */
export function windowsOfSteps(flow: Flow): ReadonlyMap<string, StepWindow> {
  const windows = new Map<string, StepWindow>();

  function visit(steps: readonly Step[], title: string | undefined, dialogs: string[]): void {
    let lastClosed: string | undefined;
    for (const step of steps) {
      const picture = pictureOf(step, flow);
      if (picture && !picture.inDialog) lastClosed = dialogs.splice(0).at(-1) ?? lastClosed;
      if (picture?.inDialog && dialogs.length === 0) dialogs.push(lastClosed ?? UNTITLED);
      const here = dialogs.at(-1) ?? title;
      if (here !== undefined) windows.set(step.path, { title: here, isDialog: dialogs.length > 0 });

      if (step.kind === 'in') visit(step.steps, flow.surfaces[step.surface]?.title, []);
      else for (const list of listsIn(step)) visit(list, title, [...dialogs]);
      if (step.kind !== 'act' || step.disabled) continue;
      if (step.opens !== undefined) dialogs.push(step.opens || UNTITLED);
      else if (closesDialog(flow, step)) lastClosed = dialogs.pop() ?? lastClosed;
    }
  }

  for (const steps of [flow.setup, taskOf(flow), flow.verify ?? [], flow.reset]) visit(steps, flow.surface?.title, []);
  return windows;
}
