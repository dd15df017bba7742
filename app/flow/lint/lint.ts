import { isCommitLabel } from '../commits/button-words.ts';
import { checksOf, isCommit, saysItCommits, standingsOf } from '../commits/commits.ts';
import { canVerify } from '../commits/last-commits.ts';
import { syntaxErrorsIn, ValueLinter } from './lint-values.ts';
import type { Loop } from './lint-values.ts';
import type { ActStep, Finding, Flow, Step } from '../model.ts';
import { writtenPasswordsOf } from '../secrets/passwords.ts';
import { conditionsOf, isOffScreen, messageIn, templatesOf, textsIn } from '../references.ts';
import { isWait } from '../sentence-model.ts';
import { didYouMean, excerpt } from '../suggest.ts';
import { ANY_TEXT } from '../template.ts';
import { labelOf } from '../traits/inputs.ts';
import { flowCalledBy, inputOf, traitsOf } from '../traits/table.ts';
import { allSteps, listsIn } from '../walk.ts';
import { MAX_FINDINGS } from '../yaml/reader.ts';

/** What encloses a step. */
interface Around {
  readonly hasWindow: boolean;
  readonly loop?: Loop;
}

const START = { line: 1, column: 1 };

class Linter {
  readonly findings: Finding[] = [];
  private readonly values: ValueLinter;
  private readonly counts = { error: 0, warning: 0 };
  private saidNoWindow = false;

  constructor(private readonly flow: Flow) {
    this.values = new ValueLinter(flow);
  }

  steps(steps: readonly Step[], around: Around): void {
    let previous: Step | undefined;
    steps.forEach((step, index) => {
      if (step.disabled || this.counts.error >= MAX_FINDINGS) return;
      this.window(step, around);
      for (const [severity, message] of this.values.problemsOf(step, around.loop, this.counts.warning < MAX_FINDINGS))
        this.report(severity, step, message);
      this.changingParts(step);
      this.waits(step);
      if (step.kind === 'act') {
        this.pictures(step);
        this.options(step);
        if (step.path.startsWith('verify')) this.lookUp(step, previous);
        else this.checks(step, checksOf(steps, index).length > 0, previous);
      }
      const loop = step.kind === 'foreach' ? step : around.loop;
      for (const list of listsIn(step)) this.steps(list, { loop, hasWindow: around.hasWindow || step.kind === 'in' });
      previous = step;
    });
  }

  private report(severity: Finding['severity'], step: Step, message: string): void {
    if (++this.counts[severity] <= MAX_FINDINGS) this.findings.push({ ...(step.position ?? START), severity, message });
  }

  private window(step: Step, { hasWindow }: Around): void {
    const apps = Object.keys(this.flow.surfaces);
    if (step.kind === 'in' && !apps.includes(step.surface)) {
      this.report('error', step, `"apps" has no "${excerpt(step.surface)}".${didYouMean(step.surface, apps)}`);
    }
    const needsNone = isOffScreen(step) || (step.kind === 'act' && traitsOf(step.action).aim === 'anchors');
    if (hasWindow || needsNone || this.saidNoWindow) return;
    this.saidNoWindow = true;
    const remedy =
      apps.length > 0 ? `Put it in a block such as "in: ${apps[0]}".` : 'Add "window:" with part of its title.';
    this.report('error', step, `The flow does not say which window this step is for. ${remedy}`);
  }

  private changingParts(step: Step): void {
    const marked = (texts: readonly string[]) => texts.filter((text) => text.includes(ANY_TEXT));
    const messages = marked(conditionsOf(step).flatMap((condition) => messageIn(condition) ?? []));
    if (marked(templatesOf(step)).length > messages.length)
      this.report('error', step, '${*} stands for any text, so it works only after "page shows" or "does not show".');
    if (messages.some((text) => !/[\p{L}\d]/u.test(text.replaceAll(ANY_TEXT, ''))))
      this.report('error', step, '${*} alone matches anything. Add the words of the message that stay the same.');
  }

  private waits(step: Step): void {
    const askedOnce = step.kind === 'act' ? [step.precondition] : step.kind === 'assert' ? [] : conditionsOf(step);
    if (askedOnce.some((condition) => condition && isWait(condition)))
      this.report(
        'error',
        step,
        'This waits for the answer to an action. Make it the check of that step, or a "Wait until" step.',
      );
  }

  private options(step: ActStep): void {
    const { action, verify } = step;
    if (verify && !(canVerify(this.flow) && isCommit(this.flow, step)))
      this.report(
        'error',
        step,
        'Only a commit can have its record looked up, and the flow needs steps that look it up and end in a check.',
      );
    if (action.kind === 'remember-table' && action.pager && isCommitLabel(labelOf(action.pager)))
      this.report('error', step, `"${labelOf(action.pager)}" reads like a commit, so it is not pressed to turn pages.`);
    if (step.fallback?.kind === 'run-flow') this.report('error', step, 'A fallback cannot run a flow.');
    if (
      flowCalledBy(step) &&
      (step.commit ?? step.expect ?? step.retry ?? step.fallback ?? step.onFailure ?? step.onSuccess)
    )
      this.report(
        'error',
        step,
        'A step that runs a flow takes no commit mark, check, retry or fallback. Its steps have their own.',
      );
  }

  /** These steps follow a commit whose fate is not known, perhaps on the very form that sent it. */
  private lookUp(step: ActStep, previous: Step | undefined): void {
    const { isEnter, label, runsOutside } = inputOf(step.action);
    const searches = previous?.kind === 'act' && previous.action.kind === 'fill';
    const mayStore = step.commit ?? (isEnter ? !searches : isCommitLabel(label) && saysItCommits(step));
    if (mayStore || runsOutside || flowCalledBy(step))
      this.report(
        'error',
        step,
        'Looking the record up must change nothing, and this step might. If it does not, mark it as no commit.',
      );
  }

  private pictures(step: ActStep): void {
    const { pictures } = this.flow;
    const { action } = step;
    for (const name of [step.picture, step.ontoPicture]) {
      if (name === undefined || Object.hasOwn(pictures, name)) continue;
      this.report('error', step, `"pictures" has no "${excerpt(name)}".${didYouMean(name, Object.keys(pictures))}`);
    }
    const target = 'target' in action ? action.target : 'pager' in action ? action.pager : undefined;
    const lacksPicture = target?.kind === 'pictured' && step.picture === undefined;
    if (lacksPicture || (action.kind === 'drag' && action.onto.kind === 'pictured' && step.ontoPicture === undefined)) {
      this.report(
        'error',
        step,
        'This target has no words, so the step needs a picture. Record it again, or name the target.',
      );
    }
  }

  private checks(step: ActStep, isChecked: boolean, previous: Step | undefined): void {
    if (isChecked) return;
    if (saysItCommits(step, previous)) {
      const remedy = 'Give it a check, or mark it as no commit if it changes nothing.';
      this.report('warning', step, `This commit has no check, so it passes as soon as it is sent. ${remedy}`);
    } else if (step.action.kind === 'drag' && step.picture === undefined) {
      this.report('warning', step, 'Nothing checks that this drag arrived. Give it a check.');
    }
  }
}

/** What is wrong between the parts of a sentence flow that each read well. */
export function lintFlow(flow: Flow): Finding[] {
  const linter = new Linter(flow);
  for (const steps of [flow.setup, flow.steps, flow.verify ?? [], flow.reset])
    linter.steps(steps, { hasWindow: flow.surface !== undefined });
  if (flow.steps.length === 0)
    linter.findings.push({ ...START, severity: 'warning', message: 'The flow has no steps yet.' });
  if (flow.verify?.length && !canVerify(flow))
    linter.findings.push({
      ...(flow.verify[0]?.position ?? START),
      severity: 'warning',
      message: 'The steps that look the record up have no check. End them with one that names the record.',
    });
  const errors = textsIn([flow.handlers, flow.exports, flow.surface, flow.surfaces]).flatMap(syntaxErrorsIn);
  if (flow.handlers.some(({ actions }) => actions.some(({ kind }) => kind === 'run-flow')))
    errors.push("A popup's answer cannot run a flow.");
  return [...linter.findings, ...errors.map((message): Finding => ({ ...START, severity: 'error', message }))];
}

/** For either spelling: the steps that count as commits although nothing says that they are. */
export function lintCautiousCommits(flow: Flow): Finding[] {
  const standings = standingsOf(flow);
  return allSteps(flow)
    .filter(({ path }) => standings.get(path) === 'cautious')
    .slice(0, MAX_FINDINGS)
    .map(({ position, intent }) => ({
      ...(position ?? START),
      severity: 'warning',
      message: `${excerpt(intent)} counts as a commit, since nothing says whether it stores anything. Mark it as a commit if it does, and as no commit if not.`,
    }));
}

/** For either spelling. */
export function lintPasswords(flow: Flow): Finding[] {
  return writtenPasswordsOf(flow)
    .slice(0, MAX_FINDINGS)
    .map(({ label, step }) => ({
      ...(step?.position ?? START),
      severity: 'warning',
      message: `What goes into "${excerpt(label)}" is written in this file, where anyone can read it. Make it a secret.`,
    }));
}
