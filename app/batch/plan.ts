import { basename } from 'node:path';
import { groupBy } from '../values/groups.ts';
import type { RepriseError } from '../desktop/errors.ts';
import { counted } from '../flow/words.ts';
import { dateOfRun } from '../library/runs/history.ts';
import { sentCommits } from '../trace/model.ts';
import { formatTime } from '../trace/wording.ts';
import { refuseChanged } from './ledger/changed-rows.ts';
import type { Mapping } from './columns.ts';
import { KEY, RowDigests } from './ledger/digests.ts';
import type { Attempt, Ledger } from './ledger/ledger.ts';
import { byText, everyWay, foundIn, pair } from './ledger/recognise.ts';
import type { Paired } from './ledger/recognise.ts';
import { listRows, MAX_ROWS_LISTED } from './row-list.ts';
import { sheetError } from '../library/sheet/grid.ts';
import type { Sheet } from '../library/sheet/read-sheet.ts';
import { rowOutcomeOf } from './row-outcome.ts';

/**
 * `new` is refused if a row was posted before, `resume` leaves such rows alone, and `again` posts them.
 * `auto` is `new` where that would not be refused, and otherwise `resume`.
 */
export type BatchMode = 'new' | 'resume' | 'again' | 'auto';

export interface Planning {
  readonly sheet: Sheet;
  readonly mapping: Mapping;
  readonly key?: string;
  readonly ledger: Ledger;
  /** The flow's other journals. */
  readonly others: readonly Ledger[];
  /** Only named rows are to be run, so what became of the others does not matter. */
  readonly isPartial: boolean;
}

export interface Plan {
  readonly paired: Paired;
  /** Whether it goes on with the journal's current batch. */
  readonly continues: boolean;
  /** The traces of the postings that it repeats on purpose. */
  readonly again?: string[];
  /** The batch that it takes over: that of the same file before it was moved or copied. */
  readonly predecessor?: Ledger;
}

const isPosted = (attempt: Attempt | undefined) => rowOutcomeOf(attempt).posted;

/** "on 5 Jan 2027, 14:03 from orders.csv" */
export function whenPosted({ trace, layout }: Attempt, nameOf = (file: string) => file): string {
  return `on ${formatTime(dateOfRun(trace))} from ${nameOf(layout.data)}`;
}

/** Every row that the flow has posted, or may have, the latest first. A row repeated on purpose counts once. */
export function postingsIn(ledgers: readonly Ledger[]): Attempt[] {
  const posted = ledgers.flatMap(({ everyAttempt }) => everyAttempt).filter(isPosted);
  const repeated = new Set(posted.map(({ repeats }) => repeats));
  return posted.filter(({ trace }) => !repeated.has(trace)).sort((a, b) => (a.trace < b.trace ? 1 : -1));
}

function alreadyPosted(sheet: Sheet, paired: Paired): RepriseError {
  const posted = [...paired.entries()].filter(([, attempt]) => isPosted(attempt));
  const lines = posted.slice(0, MAX_ROWS_LISTED).map(([index, attempt]) => {
    const verb = rowOutcomeOf(attempt).status === 'uncertain' ? 'may have been' : 'was';
    return `Row ${index + 1} ${verb} posted ${attempt && whenPosted(attempt)}.`;
  });
  const count = `${posted.length.toLocaleString('en')} of its ${counted(sheet.rows.length, 'row')}`;
  return sheetError(
    sheet,
    [
      `this flow has already posted ${count}, so nothing has been typed.`,
      ...listRows(lines, posted.length),
      'Use --resume to post only the others, or --again to post every row on purpose.',
    ].join('\n'),
  );
}

function hasKeyOf(attempts: readonly Attempt[], rows: RowDigests, key: string | undefined): boolean {
  const keys = new Set(rows.digests(KEY, key));
  return attempts.some(({ values }) => keys.has(values[KEY] ?? ''));
}

/** The latest other batch of which every posted row is in this file. */
function predecessorOf(postings: readonly Attempt[], paired: Paired, own: Ledger): Ledger | undefined {
  const found = new Set(paired);
  const current = postings.filter((attempt) => attempt.ledger.attempts.get(attempt.id) === attempt);
  const batches = [...groupBy(current, ({ ledger }) => ledger)];
  return batches.find(([ledger, posted]) => ledger !== own && posted.every((attempt) => found.has(attempt)))?.[0];
}

/** The posted rows that this file lacks, of batches that had its name in another folder and some of its rows in their places. */
function lostFromNamesakes(others: readonly Attempt[], paired: Paired, sheet: Sheet): Attempt[] {
  const namesakes = others.filter(({ layout }) => basename(layout.data) === basename(sheet.file));
  const same = new Set(namesakes.filter((attempt) => paired[attempt.row - 1] === attempt).map(({ ledger }) => ledger));
  const found = new Set(paired);
  return namesakes.filter((attempt) => same.has(attempt.ledger) && !found.has(attempt));
}

/** Works out where each row stands, and refuses whatever could post one twice. */
export function planBatch(mode: BatchMode, { sheet, mapping, key, ledger, others, isPartial }: Planning): Plan {
  const rows = new RowDigests(sheet.rows, sheet.columns, mapping);
  const paired: Paired = sheet.rows.map(() => undefined);
  const postings = postingsIn([ledger, ...others]);
  if (mode === 'again') return { paired, continues: false, again: foundIn(postings, rows).map(({ trace }) => trace) };

  const own = new Set(ledger.attempts.values());
  const again = new Set(ledger.batch?.again);
  const lost = pair(
    postings.filter((attempt) => own.has(attempt)),
    everyWay(rows),
    paired,
  );
  const hasBegun = own.size > 0 || again.size > 0 || sentCommits(ledger.setup.commits).length > 0;
  // A row that halted and has been corrected in any way is due again, so only its exact text counts.
  const halted = [...own].filter((attempt) => !isPosted(attempt) && attempt.repeats === undefined);
  const isKnown = () =>
    paired.some(Boolean) || pair(halted, [byText(rows)], []).length < halted.length || hasKeyOf(lost, rows, key);
  // A new export often takes the place of the last one.
  const isReplaced = ledger.isFinished && mode !== 'resume' && !isKnown();
  const continues = hasBegun && !isReplaced;
  const elsewhere = postings.filter((attempt) => !own.has(attempt) && !(continues && again.has(attempt.trace)));
  pair(elsewhere, everyWay(rows), paired);

  if (mode === 'new' && paired.some(Boolean)) throw alreadyPosted(sheet, paired);
  if (mode === 'new' && continues)
    throw sheetError(
      sheet,
      'it has been run with this flow before. Use --resume to go on with that batch, or --again to start afresh.',
    );
  if (continues) pair(halted, [byText(rows)], paired);
  const moved = lostFromNamesakes(
    elsewhere.filter((attempt) => attempt.ledger !== ledger),
    paired,
    sheet,
  );
  const missing = continues ? [...lost, ...moved] : moved;
  const hidden = new RowDigests(sheet.leftOut, sheet.columns, mapping);
  const due = [...paired.keys()].filter((index) => !paired[index]);
  if (!isPartial) refuseChanged(sheet, rows, pair(missing, everyWay(hidden), []), due, key);
  return { paired, continues, predecessor: continues ? undefined : predecessorOf(postings, paired, ledger) };
}
