import { History } from '../../library/runs/history.ts';
import type { RunSummary } from '../../library/runs/history.ts';
import type { FlowEntry } from '../../library/flows/listing.ts';
import { factsOf, textsOf } from '../../library/runs/run-facts.ts';
import { foldedWord } from '../../values/text.ts';
import { digestOf } from '../ledger/digests.ts';
import type { RowStatus } from '../row-outcome.ts';
import { pastBatches } from './past-batches.ts';
import type { PastBatch, PastRow } from './past-batches.ts';

export interface RunQuery {
  /** Words of a flow's name, a file's name, a reason or a value. All must be there. */
  readonly text?: string;
  readonly status?: string;
  /** ISO times. `until` is not included. */
  readonly since?: string;
  readonly until?: string;
  /** Lists the rows of this batch. */
  readonly batch?: string;
  readonly limit: number;
}

export interface FoundRun {
  readonly kind: 'run' | 'batch' | 'row';
  readonly flowId: string;
  readonly name: string;
  readonly startedAt: string;
  readonly status: RowStatus | RunSummary['status'];
  readonly reason?: string;
  readonly durationMs?: number;
  readonly row?: number;
  readonly batch?: Pick<PastBatch, 'id' | 'file' | 'source' | 'summary'>;
  readonly trace?: string;
  /** What it typed and remembered. Those that the search matched come first. */
  readonly values: readonly string[];
}

interface Candidate extends Omit<FoundRun, 'values'>, Partial<Pick<PastRow, 'digests' | 'outputs'>> {
  readonly statuses: readonly string[];
}

const MAX_VALUES_SHOWN = 6;

type ListedFlow = Pick<FlowEntry, 'id' | 'name' | 'file'>;

async function candidatesOf(home: string, { id, name, file }: ListedFlow, query: RunQuery): Promise<Candidate[]> {
  const history = History.of(home, file);
  const own = { flowId: id, name };
  const batches = await pastBatches(history);
  const rows = batches
    .filter((batch) => (query.batch === undefined ? query.text?.trim() : batch.id === query.batch))
    .flatMap(({ rows, startedAt, status, ...batch }) =>
      rows.map((row): Candidate => ({ ...own, ...row, kind: 'row', batch, statuses: [row.status] })),
    );
  if (query.batch !== undefined) return rows;
  const runs = await history.list(Infinity);
  return [
    ...runs.map((run): Candidate => ({ ...run, ...own, kind: 'run', statuses: [run.status] })),
    ...batches.map(({ rows, startedAt, status, ...batch }): Candidate => {
      const statuses = [status, ...new Set(rows.map((row) => row.status))];
      return { ...own, kind: 'batch', startedAt, status, batch, statuses };
    }),
    ...rows,
  ];
}

/** A journal keeps only digests, so a row whose trace is gone is found by a whole value alone. */
function matcherOf(text: string): (candidate: Candidate, values: readonly string[]) => boolean {
  const words = text
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => ({ word: foldedWord(word), digest: digestOf(word) }));
  const whole = digestOf(text.trim());
  return ({ kind, name, batch, reason, digests = {} }, values) => {
    const [known, about] = [Object.values(digests), foldedWord([name, batch?.file].join('\n'))];
    const own = foldedWord([reason, ...values].join('\n'));
    const isOwn = ({ word, digest }: (typeof words)[number]) => own.includes(word) || known.includes(digest);
    // A batch stands for its rows, unless the search says something of one.
    if (kind === 'row' && words.length > 0 && !words.some(isOwn)) return known.includes(whole);
    return words.every((each) => about.includes(each.word) || isOwn(each)) || known.includes(whole);
  };
}

/** The runs, batches and rows that fit, newest first. A batch's own rows are in the file's order. */
export async function searchRuns(
  home: string,
  flows: readonly ListedFlow[],
  query: RunQuery,
): Promise<{ runs: FoundRun[]; hasMore: boolean }> {
  const { text = '', status, since = '', until, limit } = query;
  const all = await Promise.all(flows.map((flow) => candidatesOf(home, flow, query)));
  const candidates = all
    .flat()
    .filter(({ startedAt }) => startedAt >= since && (until === undefined || startedAt < until))
    .filter(({ statuses }) => status === undefined || statuses.includes(status));
  if (query.batch === undefined) candidates.sort((a, b) => b.startedAt.localeCompare(a.startedAt));

  const matches = matcherOf(text);
  const isSought = (value: string) =>
    text.split(/\s+/).some((word) => word && foldedWord(value).includes(foldedWord(word)));
  const runs: FoundRun[] = [];
  for (const candidate of candidates) {
    const facts = await factsOf(candidate.trace);
    const values = [
      ...new Set([...(facts?.params ?? []), ...(facts?.outputs ?? textsOf(candidate.outputs ?? {}))]),
    ].filter(Boolean);
    if (!matches(candidate, values)) continue;
    if (runs.length === limit) return { runs, hasMore: true };
    const { kind, flowId, name, startedAt, reason, row, batch } = candidate;
    runs.push({
      ...{ kind, flowId, name, startedAt, reason, row, batch },
      status: candidate.status,
      durationMs: candidate.durationMs ?? facts?.durationMs,
      trace: kind === 'row' && !facts ? undefined : candidate.trace,
      values: values.sort((a, b) => Number(isSought(b)) - Number(isSought(a))).slice(0, MAX_VALUES_SHOWN),
    });
  }
  return { runs, hasMore: false };
}
