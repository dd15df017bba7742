import type { Flow } from '../../flow/model.ts';
import { readFlow } from '../../flow/read.ts';
import { sentCommits } from '../../trace/model.ts';
import type { Trace } from '../../trace/trace.ts';
import { paramsOfRun } from './earlier-run.ts';
import type { Values } from './values.ts';

/** What the form for a new run takes from an earlier one. */
export interface LastRun {
  readonly startedAt: string;
  /** It sent a commit that was not rejected. */
  readonly hasPosted: boolean;
  /** Never a secret. */
  readonly values: Values;
  /** The parameters whose values are no longer known, where their defaults would mix two records. */
  readonly lost: readonly string[];
}

export async function lastRun(home: string, trace: Trace, flow: Flow): Promise<LastRun> {
  const { header, journal } = trace.model;
  const { values } = await paramsOfRun(home, trace, flow);
  const then = readFlow(trace.flowText()).partial?.params ?? [];
  // A usual value that was changed or added since is the newer choice.
  const unchanged = flow.params.filter(
    (param) => !param.secret && then.some((old) => old.name === param.name && old.default === param.default),
  );
  const known = unchanged.filter(({ name }) => Object.hasOwn(values, name));
  const wasAsUsual = known.every((param) => values[param.name] === param.default);
  return {
    startedAt: header.startedAt,
    hasPosted: sentCommits(journal).some(({ state }) => state !== 'rejected') || Boolean(header.earlier?.sent.length),
    values: Object.fromEntries(known.map(({ name }) => [name, values[name] ?? ''])),
    lost: wasAsUsual ? [] : unchanged.filter((param) => !known.includes(param)).map(({ name }) => name),
  };
}
