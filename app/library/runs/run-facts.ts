import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StepResult } from '../../player/events.ts';
import { openTrace } from '../../trace/trace.ts';
import { halted } from '../../trace/wording.ts';
import { isRows } from '../../values/table.ts';
import type { Output } from '../../values/table.ts';

const MAX_CACHED = 20_000;

/** The little of a trace that lists and searches need. A trace holds no secret, so neither does this. */
export interface RunFacts {
  readonly params: readonly string[];
  readonly outputs: readonly string[];
  readonly durationMs: number;
  /** It was told to start or to end in the middle of its flow. */
  readonly startsLate: boolean;
  readonly endsEarly: boolean;
  /** The steps that halted or needed a fallback. */
  readonly troubles: readonly StepResult[];
}

const cache = new Map<string, RunFacts>();

export const textsOf = (outputs: Readonly<Record<string, Output>>): string[] =>
  Object.values(outputs).flatMap((output) => (isRows(output) ? output.flatMap((row) => Object.values(row)) : output));

function read(file: string): RunFacts {
  const { header, params, result, steps, elapsedMs } = openTrace(file).model;
  const results = steps.flatMap((step) => step.result ?? []);
  const facts = {
    params: Object.values(params),
    outputs: textsOf(result?.outputs ?? {}),
    durationMs: elapsedMs,
    startsLate: header.earlier?.firstRun !== undefined,
    endsEarly: header.to !== undefined,
    troubles: results.filter((step) => step.degraded || (halted(step) && step.status !== 'stopped')),
  };
  if (cache.size >= MAX_CACHED) cache.clear();
  if (result) cache.set(file, facts);
  return facts;
}

/** Undefined for a trace that is gone or damaged. Its run is still listed. */
export async function factsOf(trace: string | undefined): Promise<RunFacts | undefined> {
  if (trace === undefined || cache.has(trace)) return cache.get(trace ?? '');
  // Opening a trace blocks, and a search may open thousands.
  return nextTurn(trace)
    .then(read)
    .catch(() => undefined);
}
