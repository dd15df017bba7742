import { RepriseError } from '../../desktop/errors.ts';
import type { Flow } from '../../flow/model.ts';
import { templatesOf, textsIn } from '../../flow/references.ts';
import { namesIn } from '../../flow/template.ts';
import type { EarlierRun } from './earlier-run.ts';
import type { RunOptions } from './play-traced.ts';
import { stepsBetween } from '../flows/step-places.ts';
import { namesOf } from '../../flow/names.ts';
import { givenByHand } from './values.ts';
import type { Values } from './values.ts';

type Request = Pick<RunOptions, 'values' | 'environment' | 'from' | 'to'>;

/** The names that the steps from `from` to `to` refer to. A workflow wants all its parameters before it starts. */
export function namesNeeded(flow: Flow, { from, to }: Pick<Request, 'from' | 'to'>): string[] {
  if (flow.workflow ?? flow.flows) return namesOf(flow);
  const templates = [...stepsBetween(flow, from, to).flatMap(templatesOf), ...textsIn(flow.handlers)];
  return templates.flatMap(namesIn);
}

/** The earlier run's values beneath those given now. It throws if one that is still needed is neither. */
export function continuing(flow: Flow, earlier: EarlierRun, request: Request): { values: Values; earlier: EarlierRun } {
  const given = givenByHand(flow, request);
  const lost = earlier.lost.filter((name) => !given.includes(name));
  const missing = namesNeeded(flow, request).find((name) => lost.includes(name));
  if (missing !== undefined) {
    const why = earlier.secrets.includes(missing) ? 'is a secret, so it was not kept' : 'is no longer known';
    throw new RepriseError(
      'INVALID_ARGS',
      `The value that this run had for "${missing}" ${why}. Give it again (--var ${missing}=VALUE).`,
    );
  }
  return { values: { ...earlier.values, ...request.values }, earlier: { ...earlier, lost } };
}
