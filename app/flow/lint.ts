import { checksOf, saysItCommits, standingsOf } from './commits.ts';
import type { ActStep, EachValue, Finding, Flow, Step } from './model.ts';
import { writtenPasswordsOf } from './passwords.ts';
import { conditionsOf, messageIn, referencesOf, templatesOf, textsIn } from './references.ts';
import { isWait } from './sentence-model.ts';
import { didYouMean, excerpt, nearest } from './suggest.ts';
import { ANY_TEXT } from './template.ts';
import { allSteps } from './walk.ts';
import { workflowSteps } from './workflow/model.ts';
import { MOST_FINDINGS } from './yaml/reader.ts';

/** What encloses a step. */
interface Around {
  readonly hasWindow: boolean;
  readonly values?: readonly EachValue[];
}

const START = { line: 1, column: 1 };

function capturesNeeded(step: Step): string[] {
  const condition =
    step.kind === 'assert' ? step.check.condition : step.kind === 'act' ? step.expect?.condition : undefined;
  const named = referencesOf(step).flatMap((part) => (part.kind === 'captured' ? [part.name] : []));
  return condition?.kind === 'shows-sum' ? [...named, condition.capture] : named;
}

function capturesMade(step: Step): string[] {
  if (step.kind !== 'act') return [];
  if (step.action.kind === 'workflow') return textsIn(step.action.action);
  return step.action.kind === 'remember' || step.action.kind === 'remember-count' ? [step.action.name] : [];
}

class Linter {
  readonly findings: Finding[] = [];
  private readonly captures: ReadonlySet<string>;
  private readonly params: ReadonlySet<string>;
  private readonly counts = { error: 0, warning: 0 };
  private saidNoWindow = false;

  constructor(private readonly flow: Flow) {
    this.captures = new Set(allSteps(flow).flatMap(capturesMade));
    this.params = new Set(flow.params.map(({ name }) => name));
  }

  steps(steps: readonly Step[], around: Around): void {
    let previous: Step | undefined;
    steps.forEach((step, index) => {
      if (step.disabled || this.counts.error >= MOST_FINDINGS) return;
      this.window(step, around);
      this.references(step, around);
      this.changingParts(step);
      this.waits(step);
      if (step.kind === 'act') {
        this.pictures(step);
        this.checks(step, checksOf(steps, index).length > 0, previous);
      }
      if (step.kind === 'foreach') this.steps(step.steps, { ...around, values: step.values });
      else if ('steps' in step)
        this.steps(step.steps, { ...around, hasWindow: around.hasWindow || step.kind === 'in' });
      previous = step;
    });
  }

  private report(severity: Finding['severity'], step: Step, message: string): void {
    if (++this.counts[severity] <= MOST_FINDINGS)
      this.findings.push({ ...(step.position ?? START), severity, message });
  }

  private window(step: Step, { hasWindow }: Around): void {
    const apps = Object.keys(this.flow.surfaces);
    if (step.kind === 'in' && !apps.includes(step.surface)) {
      this.report('error', step, `"apps" has no "${excerpt(step.surface)}".${didYouMean(step.surface, apps)}`);
    }
    const needsNone =
      ['in', 'foreach', 'manual'].includes(step.kind) || (step.kind === 'act' && step.action.kind === 'workflow');
    if (hasWindow || needsNone || this.saidNoWindow) return;
    this.saidNoWindow = true;
    const remedy =
      apps.length > 0 ? `Put it in a block such as "in: ${apps[0]}".` : 'Add "window:" with part of its title.';
    this.report('error', step, `The flow does not say which window this step is for. ${remedy}`);
  }

  private references(step: Step, { values }: Around): void {
    for (const name of capturesNeeded(step)) {
      if (!this.captures.has(name))
        this.report('error', step, `No step remembers "${name}".${didYouMean(name, this.captures)}`);
    }
    for (const part of referencesOf(step)) {
      const near =
        part.kind === 'name' &&
        this.counts.warning < MOST_FINDINGS &&
        !this.params.has(part.name) &&
        nearest(part.name, this.params);
      if (near)
        this.report(
          'warning',
          step,
          `"${part.name}" is no parameter, so it is sought among the secrets. Did you mean "${near}"?`,
        );
      if (part.kind === 'each') this.each(step, part.key, values);
    }
    for (const template of templatesOf(step)) {
      if (template.includes('${date:'))
        this.report('error', step, '${date:…} is not supported. Give the date as a parameter.');
    }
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
      this.report('error', step, 'This waits for the answer to an action, so it belongs in "expect" or "Wait until".');
  }

  private each(step: Step, key: string | undefined, values: Around['values']): void {
    const fits = (value: EachValue) =>
      typeof value === 'string' ? key === undefined : key !== undefined && Object.hasOwn(value, key);
    if (!values) this.report('error', step, '${each} has a value only inside a "foreach" block.');
    else if (!values.every(fits)) {
      const problem = key === undefined ? 'has keys, so name one: ${each.key}' : `has no key "${key}"`;
      this.report('error', step, `A value of the "foreach" block ${problem}.`);
    }
  }

  private pictures(step: ActStep): void {
    const { pictures } = this.flow;
    const { action } = step;
    for (const name of [step.picture, step.ontoPicture]) {
      if (name === undefined || Object.hasOwn(pictures, name)) continue;
      this.report('error', step, `"pictures" has no "${excerpt(name)}".${didYouMean(name, Object.keys(pictures))}`);
    }
    const lacksPicture = 'target' in action && action.target.kind === 'pictured' && step.picture === undefined;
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
      const remedy = 'Give it a check ("expect"), or unmark it ("commit: false") if it changes nothing.';
      this.report('warning', step, `This commit has no check, so it passes as soon as it is sent. ${remedy}`);
    } else if (step.action.kind === 'drag' && step.picture === undefined) {
      this.report('warning', step, 'Nothing checks that this drag arrived. Add "expect" or an "assert" step after it.');
    }
  }
}

/** What is wrong between the parts of a sentence flow that each read well. */
export function lintFlow(flow: Flow): Finding[] {
  const linter = new Linter(flow);
  for (const steps of [flow.setup, flow.steps, flow.reset])
    linter.steps(steps, { hasWindow: flow.surface !== undefined });
  if (flow.steps.length === 0)
    linter.findings.push({ ...START, severity: 'warning', message: 'The flow has no steps yet.' });
  return linter.findings;
}

/** For either spelling: the steps that count as commits although nothing says that they are. */
export function lintCautiousCommits(flow: Flow): Finding[] {
  const standings = standingsOf(flow);
  return [...allSteps(flow), ...workflowSteps(flow)]
    .filter(({ path }) => standings.get(path) === 'cautious')
    .slice(0, MOST_FINDINGS)
    .map(({ position, intent }) => ({
      ...(position ?? START),
      severity: 'warning',
      message: `${excerpt(intent)} counts as a commit, since nothing says whether it stores anything. Mark it "commit: true" if it does, and "commit: false" if not.`,
    }));
}

/** For either spelling. */
export function lintPasswords(flow: Flow): Finding[] {
  return writtenPasswordsOf(flow)
    .slice(0, MOST_FINDINGS)
    .map(({ label, step }) => ({
      ...(step?.position ?? START),
      severity: 'warning',
      message: `What goes into "${excerpt(label)}" stands in this file, where anyone can read it. Make it a parameter with "secret: true" and no default.`,
    }));
}
