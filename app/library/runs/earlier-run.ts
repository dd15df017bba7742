import { dirname, join } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import type { Flow } from '../../flow/model.ts';
import { readFlow } from '../../flow/read.ts';
import { flowCalledBy } from '../../flow/traits/table.ts';
import { ITEM_NOTE } from '../../player/blocks/for-each.ts';
import type { CommitEntry, Earlier } from '../../player/options.ts';
import { HIDDEN, REDACTED } from '../../player/secrets/privacy.ts';
import { truePath } from '../../trace/files.ts';
import { outcomeOf, sentCommits } from '../../trace/model.ts';
import { HIDDEN_SECRET } from '../../trace/secrets.ts';
import { openTrace } from '../../trace/trace.ts';
import type { Trace } from '../../trace/trace.ts';
import { allSteps } from '../../flow/walk.ts';
import { isoDay } from '../../values/date.ts';
import { linked } from '../flows/called-flows.ts';
import { History } from './history.ts';
import { SealedValues } from './sealed-values.ts';
import type { KeptValues } from './sealed-values.ts';
import { isWithin, loopsAround, pathsNow, stepAfter } from '../flows/step-places.ts';
import { namesOf } from '../../flow/names.ts';
import { lastOutputs } from './values.ts';
import type { Values } from './values.ts';

export interface EarlierRun extends Earlier {
  /** The run's parameters, as far as they can be recovered. */
  readonly values: Values;
  readonly lost: readonly string[];
  readonly secrets: readonly string[];
}

const isOwnId = (id: string) => /^[\w-]+$/.test(id);
const hidesSecret = (value: string) => value.includes(HIDDEN) || value.includes(HIDDEN_SECRET);
const isRedacted = (value: string) => value.includes(REDACTED);
const isHidden = (value: string) => hidesSecret(value) || isRedacted(value);
const withoutHidden = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => !isHidden(value)));

/** The traced values, with those that are redacted there taken from what was kept. */
function restored<T extends string | readonly string[]>(
  traced: Readonly<Record<string, T>>,
  kept: Readonly<Record<string, T>> = {},
): { values: Record<string, T>; redacted: string[] } {
  const textsOf = (value: T): readonly string[] => (typeof value === 'string' ? [value] : value);
  const values: Record<string, T> = {};
  const redacted: string[] = [];
  for (const [name, shown] of Object.entries(traced)) {
    const value = textsOf(shown).some(isRedacted) ? kept[name] : shown;
    if (value === undefined || textsOf(value).some(isHidden)) continue;
    values[name] = value;
    redacted.push(...textsOf(value).filter((text, index) => text !== textsOf(shown)[index]));
  }
  return { values, redacted };
}

/** Renaming a flow moves its runs, so the folder of a trace in the library is surer than the name in it. */
function historyOf(home: string, { file, model: { header } }: Trace): History | undefined {
  if (truePath(dirname(dirname(file))) === truePath(join(home, 'runs'))) return new History(dirname(file));
  return header.flowFile === undefined ? undefined : History.of(home, header.flowFile);
}

/** Gives the paths in `flow` of a step in the trace's own flow, which may have been edited since. */
function pathMover(trace: Trace, flow: Flow): (path: string) => string[] {
  const { flow: then } = readFlow(trace.flowText());
  const [before, now] = [then ? allSteps(then) : [], allSteps(flow)];
  return (path) => pathsNow(path, before, now);
}

/** Where a commit of a called flow stands in that flow now, by its sentence. */
function pathsInCalled(flow: Flow, call: string, [path = '', ...deeper]: readonly string[], intent: string): string[] {
  const step = allSteps(flow).find((other) => other.path === call);
  const called = step && flow.flows?.[flowCalledBy(step) ?? '']?.flow;
  if (!called) return [[path, ...deeper].join('/')];
  if (deeper.length > 0) return pathsInCalled(called, path, deeper, intent).map((inner) => `${path}/${inner}`);
  const same = allSteps(called).flatMap((other) => (other.intent === intent ? other.path : []));
  return same.length === 0 || same.includes(path) ? [path] : same;
}

/** These commits under the keys that they have in `flow`. One that was rejected stored nothing, and is left out. */
export function commitsNow(trace: Trace, flow: Flow, journal: readonly CommitEntry[]): CommitEntry[] {
  const move = pathMover(trace, flow);
  return sentCommits(journal)
    .filter(({ state }) => state !== 'rejected')
    .flatMap((commit) => {
      const [whole = '', ...passes] = commit.key.split('#');
      const [path = '', ...inner] = whole.split('/');
      const paths = move(path).flatMap((moved) =>
        inner.length > 0 ? pathsInCalled(flow, moved, inner, commit.intent).map((rest) => `${moved}/${rest}`) : moved,
      );
      return paths.map((moved) => ({ ...commit, key: [moved, ...passes].join('#') }));
    });
}

async function sentBy(trace: Trace, flow: Flow, history: History | undefined): Promise<string[]> {
  const { header, journal } = trace.model;
  // The journal is flushed and the trace is not, so after a power cut it may know more.
  const flushed = history && isOwnId(header.id) ? await history.commitsOf(header.id) : [];
  const heldBack = (header.earlier?.sent ?? []).map((key): CommitEntry => ({ key, intent: '', state: 'confirmed' }));
  return [heldBack, [...journal, ...flushed]].flatMap((sent) => commitsNow(trace, flow, sent)).map(({ key }) => key);
}

/** The pass that the run had reached in each loop around `from`. In a workflow, the visits to each phase. */
function passesAt(trace: Trace, flow: Flow, from: string): Record<string, number> {
  const { header, steps, memory, result } = trace.model;
  if (result?.status === 'passed' && header.to === undefined) return {};
  const move = pathMover(trace, flow);
  const played = steps.filter((step) => step.result?.status !== 'skipped');
  const last = played.findLast(({ path }) => !path.startsWith('verify'))?.path.split('/')[0];
  const isInPlace = (outer: string) => last === undefined || move(last).some((path) => isWithin(path, outer));
  if (flow.workflow) return isInPlace(from.split('.').slice(0, 2).join('.')) ? memory.passes : {};

  const reached = new Map(
    Object.entries(memory.passes).flatMap(([path, pass]) => move(path).map((moved) => [moved, pass] as const)),
  );
  const cameRound = result?.status === 'passed' && move(header.to ?? '').some((to) => stepAfter(flow, to) === from);
  const loops = loopsAround(flow, from.split('/')[0] ?? '').filter(({ path }) => isInPlace(path));
  const repeated = () => new Set(played.map(({ path }) => path)).size < played.length;
  if (loops.some(({ path }) => !reached.has(path)) && repeated())
    throw new RepriseError(
      'NOT_ALLOWED',
      'This run does not say how far its repeated steps had got, so it cannot be continued. Finish it by hand.',
    );
  return Object.fromEntries(
    loops.map(({ path }) => [path, (reached.get(path) ?? 1) + (cameRound && path === from ? 1 : 0)]),
  );
}

function valuesOf(trace: Trace, flow: Flow, kept: KeptValues): Pick<EarlierRun, 'values' | 'lost' | 'secrets'> {
  const { params } = trace.model;
  const names = namesOf(flow);
  const declared = (name: string) => flow.params.find((param) => param.name === name);
  const secrets = names.filter((name) => kept.secrets.includes(name) || hidesSecret(params[name] ?? ''));
  const values = Object.fromEntries(
    Object.entries({ ...kept.values, ...withoutHidden(params) }).filter(
      ([name]) => names.includes(name) && !secrets.includes(name) && !declared(name)?.secret,
    ),
  );
  const unknown = flow.params.filter(({ name, secret }) => !secret && !Object.hasOwn(values, name));
  return { values, secrets, lost: [...new Set([...unknown.map(({ name }) => name), ...secrets])] };
}

/** A loop notes which item each pass was about under its own path, which an edit may have changed. */
const movedNotes = (locals: Values, move: (path: string) => string[]): Values =>
  Object.fromEntries(
    Object.entries(locals).map(([name, value]) => [name.replace(ITEM_NOTE, (path) => move(path)[0] ?? path), value]),
  );

/** A batch keeps the values that no column holds beside its journal, one folder above its traces. */
export const batchValues = (ledgerFolder: string): SealedValues => new SealedValues(join(ledgerFolder, 'given.values'));

const firstRunOf = ({ model: { header } }: Trace) =>
  [header.earlier?.firstRun, header.id].find((id) => id !== undefined && isOwnId(id));

async function keptBy(home: string, trace: Trace): Promise<KeptValues> {
  const firstRun = firstRunOf(trace);
  const isRow = trace.model.header.batchRow !== undefined;
  const store = isRow
    ? batchValues(dirname(dirname(trace.file)))
    : firstRun && historyOf(home, trace)?.valuesOf(firstRun);
  return store ? store.read() : { values: {}, secrets: [] };
}

export const paramsOfRun = async (home: string, trace: Trace, flow: Flow) =>
  valuesOf(trace, flow, await keptBy(home, trace));

/**
 * What `runFlow` needs, with the same `from`, to go on where this run halted. `flow` may have been edited since.
 * A row of a batch also needs its cells and its commits, which the batch has, as it has the row's `results`.
 */
export async function earlierRun(
  home: string,
  trace: Trace,
  written: Flow,
  from = '',
  results: Values = {},
): Promise<EarlierRun> {
  const { header, memory, params } = trace.model;
  const { flow } =
    header.flowFile === undefined
      ? { flow: written }
      : await linked({ flow: written, file: header.flowFile, text: '', findings: [] }, home);
  const isRow = header.batchRow !== undefined;
  const history = isRow ? undefined : historyOf(home, trace);
  const firstRun = firstRunOf(trace);
  // Another continuation of the same run may have sent more since.
  const later = (await history?.list())?.filter((run) => run.id > header.id && run.firstRun === firstRun) ?? [];
  const traces = [trace, ...later.map((run) => openTrace(run.trace))];
  const sent = await Promise.all(traces.map((part) => sentBy(part, flow, history)));
  const kept = await keptBy(home, trace);
  const gathered = { ...memory.remembered, ...lastOutputs(outcomeOf(trace.model)) };
  const outputs = restored(gathered, { ...results, ...kept.memory?.remembered });
  const locals = restored(memory.locals, kept.memory?.local);
  const lists = restored<readonly string[]>(memory.lists, kept.memory?.listed);
  return {
    firstRun,
    outputs: outputs.values,
    // A table with hidden cells is read again. Its commits go by their keys, so none is repeated.
    tables: Object.fromEntries(
      Object.entries(memory.tables).filter(([, { rows }]) => !rows.some((row) => Object.values(row).some(isHidden))),
    ),
    today: header.earlier?.today ?? isoDay(new Date(header.startedAt)),
    locals: movedNotes(locals.values, pathMover(trace, flow)),
    lists: lists.values,
    redacted: [outputs, locals, lists, restored(params, kept.values)].flatMap(({ redacted }) => redacted),
    passes: passesAt(trace, flow, from),
    sent: [...new Set(sent.flat())],
    shown: withoutHidden(params),
    ...valuesOf(trace, flow, kept),
  };
}
