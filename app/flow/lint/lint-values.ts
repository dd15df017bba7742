import { parseExpression } from '../expression/parse.ts';
import type { BlockStep, EachValue, Flow, Step } from '../model.ts';
import { conditionsOf, referencesOf, templatesOf } from '../references.ts';
import { didYouMean, excerpt, nearest } from '../suggest.ts';
import { FlowSyntaxError } from '../syntax-error.ts';
import { hasUnclosedBrace, splitTemplate, TODAY } from '../template.ts';
import type { Reference } from '../template.ts';
import { flowCalledBy, traitsOf } from '../traits/table.ts';
import { allActions, allSteps } from '../walk.ts';

export type Loop = Extract<BlockStep, { kind: 'foreach' }>;
export type Problem = readonly [severity: 'error' | 'warning', message: string];

export const FILE_KEYS = ['name', 'path'];
const ESCAPE_HINT = 'To type these characters themselves, write ${$}{ in place of ${.';

/** What is wrong with the `${…}` of one text, by itself. */
export function syntaxErrorsIn(template: string): string[] {
  if (template.includes('${date:'))
    return ['${date:…} is not supported. Write it like ${today + 7 days as YYYY-MM-DD}.'];
  if (hasUnclosedBrace(template)) return [`A \${ in "${excerpt(template)}" is never closed with }. ${ESCAPE_HINT}`];
  return splitTemplate(template).flatMap((part) => {
    try {
      if (part.kind === 'expression') parseExpression(part.source);
      return [];
    } catch (error) {
      if (!(error instanceof FlowSyntaxError) || part.kind !== 'expression') throw error;
      return [`In \${${excerpt(part.source)}}, at character ${error.offset + 1}: ${error.message} ${ESCAPE_HINT}`];
    }
  });
}

function eachProblem(key: string | undefined, loop: Loop | undefined): string | undefined {
  if (!loop) return '${each} has a value only inside a "foreach" block.';
  if ('rows' in loop) return key === undefined ? 'A row has several cells, so name one: ${each.Column}' : undefined;
  if ('files' in loop)
    return key === undefined || FILE_KEYS.includes(key) ? undefined : 'A file has ${each.name} and ${each.path}.';
  const fits = (value: EachValue) =>
    typeof value === 'string' ? key === undefined : key !== undefined && Object.hasOwn(value, key);
  const problem = key === undefined ? 'has keys, so name one: ${each.key}' : `has no key "${key}"`;
  return loop.values.every(fits) ? undefined : `A value of the "foreach" block ${problem}.`;
}

/** Checks that each `${…}` of a step can be read, and refers to something. */
export class ValueLinter {
  private readonly captures: ReadonlySet<string>;
  private readonly params: ReadonlySet<string>;
  /** Another flow may remember anything. */
  private readonly callsFlows: boolean;

  constructor(flow: Flow) {
    const names = allActions(flow).flatMap((action) => traitsOf(action).remembers ?? []);
    this.captures = new Set(names.filter((name) => name !== undefined));
    this.params = new Set(flow.params.map(({ name }) => name));
    this.callsFlows = allSteps(flow).some(flowCalledBy);
  }

  /** `loop` is the innermost around the step. */
  problemsOf(step: Step, loop: Loop | undefined, wantsWarnings: boolean): Problem[] {
    const sums = conditionsOf(step).flatMap((condition): Reference[] =>
      condition.kind === 'shows-sum' ? [{ kind: 'captured', name: condition.capture }] : [],
    );
    const errors = templatesOf(step).flatMap(syntaxErrorsIn);
    const warnings: string[] = [];
    for (const part of [...referencesOf(step), ...sums]) {
      if (part.kind === 'each')
        errors.push(eachProblem(part.key, step.path.startsWith('verify') ? ANY_ROW : loop) ?? '');
      else if (part.kind === 'name') warnings.push((wantsWarnings && this.nearMiss(part.name)) || '');
      else if (!this.captures.has(part.name) && !this.callsFlows)
        errors.push(`No step remembers "${part.name}".${didYouMean(part.name, this.captures)}`);
    }
    return [
      ...errors.filter(Boolean).map((message): Problem => ['error', message]),
      ...warnings.filter(Boolean).map((message): Problem => ['warning', message]),
    ];
  }

  private nearMiss(name: string): string | undefined {
    if (this.params.has(name) || name === TODAY) return undefined;
    const near = this.captures.has(name) ? `captured.${name}` : nearest(name, this.params);
    return near && `"${name}" is not a parameter, so Reprise looks for a secret of that name. Did you mean "${near}"?`;
  }
}

/** `verify` is played inside whichever loop its commit stands in. */
const ANY_ROW: Loop = { kind: 'foreach', path: '', intent: '', steps: [], values: [] };
