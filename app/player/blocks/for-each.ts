import { createHash } from 'node:crypto';
import type { BlockStep, EachValue } from '../../flow/model.ts';
import { lastCommitsIn } from '../../flow/commits/last-commits.ts';
import { referencesOf } from '../../flow/references.ts';
import { didYouMean } from '../../flow/suggest.ts';
import { referencesIn } from '../../flow/template.ts';
import { allSteps, listsIn } from '../../flow/walk.ts';
import { counted } from '../../flow/words.ts';
import type { Step } from '../../flow/model.ts';
import { columnNamed } from '../../values/table.ts';
import type { Table } from '../../values/table.ts';
import { glyphKey } from '../../values/text.ts';
import { filesIn } from '../files/folders.ts';
import { filesOf, pathOf } from '../files/paths.ts';
import { blocked } from '../halt.ts';
import type { Call, Run } from '../run/run.ts';
import { asStep } from '../run/step-call.ts';
import { Pager } from '../tables/pager.ts';

type Loop = Extract<BlockStep, { kind: 'foreach' }>;

interface Item {
  readonly value: EachValue;
  /** What its commits are journalled under. A hash, since a journal holds no values. */
  readonly id: string;
  /** The cell that a row is found again by. */
  readonly key?: string;
}

/** Finds the loop's path in the name of the local that says which item a pass was about. */
export const ITEM_NOTE = /(?<=^__item )\S+/;

/** In letters, so that it is never taken for a pass's number. */
const idOf = (identity: unknown): string =>
  [...createHash('sha256').update(JSON.stringify(identity)).digest().subarray(0, 14)]
    .map((byte) => String.fromCharCode(97 + (byte % 26)))
    .join('');

/** A list may hold one value twice on purpose. */
function itemsOfValues(values: readonly EachValue[]): Item[] {
  const seen = new Map<string, number>();
  return values.map((value) => {
    const written = JSON.stringify(value);
    seen.set(written, (seen.get(written) ?? 0) + 1);
    return { value, id: idOf([value, seen.get(written)]) };
  });
}

/** The columns that these steps name. An inner loop has its own `${each}`. */
const columnsUsedIn = (steps: readonly Step[]): string[] =>
  steps
    .filter(({ disabled }) => !disabled)
    .flatMap((step) => [
      ...referencesOf(step).flatMap((part) => (part.kind === 'each' ? (part.key ?? []) : [])),
      ...(step.kind === 'foreach' ? [] : listsIn(step).flatMap(columnsUsedIn)),
    ]);

function itemsOfTable({ columns, rows }: Table, wanted: string, steps: readonly Step[]): Item[] {
  const missing = [wanted, ...columnsUsedIn(steps)].find((name) => columnNamed(columns, name) === undefined);
  if (missing !== undefined)
    throw blocked(
      'value',
      `The table has no "${missing}" column.${didYouMean(missing, columns) || ` It has ${columns.join(', ')}.`}`,
    );
  const column = columnNamed(columns, wanted) ?? wanted;
  const places = new Map<string, number>();
  const advice = 'Tell the rows apart by a column that is different in every row.';
  return rows.map((value, index) => {
    const key = value[column] ?? '';
    // Keys that are drawn alike cannot be told apart on the screen either.
    const drawn = glyphKey(key);
    const twin = places.get(drawn);
    if (drawn === '') throw blocked('value', `Row ${index + 1} has no "${column}", so nothing was done.`, advice);
    if (twin)
      throw blocked(
        'ambiguous',
        `Rows ${twin} and ${index + 1} both have the "${column}" ${key}, so nothing was done.`,
        advice,
      );
    places.set(drawn, index + 1);
    return { value, key, id: idOf(drawn) };
  });
}

async function itemsOf(call: Call, loop: Exclude<Loop, { values: unknown }>): Promise<Item[]> {
  if ('files' in loop)
    return (await filesIn(call.disk, await pathOf(call, loop.files))).map(({ name, path }) => ({
      value: { name, path, '': path },
      id: idOf(name),
    }));
  const { values, flow } = call.run;
  const table = values.table(loop.rows) ?? (await filesOf(call).readTable(await pathOf(call, loop.rows), flow.locale));
  return itemsOfTable(table, loop.key, loop.steps);
}

/** That of the step which last read the loop's table. A continued run may not have played that step. */
async function pagerOf(run: Run, loop: Loop): Promise<Pager | undefined> {
  const [table] = 'rows' in loop ? referencesIn(loop.rows) : [];
  const steps = allSteps(run.flow);
  const before = steps.slice(
    0,
    steps.findIndex(({ path }) => path === run.withoutPrefix(loop).path),
  );
  for (const step of before.toReversed()) {
    if (step.kind !== 'act' || step.action.kind !== 'remember-table') continue;
    const { name, column, pager } = step.action;
    if (table?.kind === 'captured' && table.name === name)
      return pager && new Pager(await run.values.sought(column), pager, step.picture);
  }
  return undefined;
}

/** A run of release 0.1 journalled the commits of such a loop by position. */
function wasPositional({ session }: Run, { path }: Loop, outer: string): boolean {
  const isOwn = (key: string) => key.startsWith(`${path}.`) && /^#\d/.test(key.slice(key.indexOf('#') + outer.length));
  return [...session.commits.keys()].some(isOwn);
}

/**
 * Plays the steps once for each item. A continued run goes by the items' keys, so a list that has since shrunk or been
 * sorted anew skips none and repeats none.
 */
export async function playForEach(
  run: Run,
  loop: Loop,
  outer: string,
  play: (pass: string) => Promise<void>,
): Promise<void> {
  const { session, values } = run;
  const { memory } = values;
  const isEntering = session.startAt !== undefined;
  const firstPass = memory.takePass(loop.path) ?? 1;
  let items: Item[] = [];
  if ('values' in loop) items = itemsOfValues(loop.values);
  else
    await asStep(run, loop, async (call) => {
      items = await itemsOf(call, loop);
      call.progress.log(
        `There ${items.length === 1 ? 'is' : 'are'} ${counted(items.length, 'files' in loop ? 'file' : 'row')}`,
      );
      return items.length > 0 || isEntering ? 'passed' : 'skipped';
    });
  if (wasPositional(run, loop, outer)) items = items.map((item, index) => ({ ...item, id: String(index + 1) }));

  const noteOf = (pass: number) => `__item ${loop.path} ${pass}`;
  const idAt = (pass: number) => (session.options.earlier && memory.local(noteOf(pass))) ?? items[pass - 1]?.id;
  const finished = new Set(Array.from({ length: firstPass - 1 }, (_, index) => idAt(index + 1)));
  const current = isEntering ? items.find(({ id }) => id === idAt(firstPass)) : undefined;
  if (isEntering && !current)
    throw blocked(
      'changed',
      'What the loop was working on is no longer in its list.',
      'Continue from the loop itself.',
    );
  const lastCommits = lastCommitsIn(run.flow, loop.steps.map(run.withoutPrefix)).map((path) => run.prefix + path);
  const isDone = ({ id }: Item) =>
    finished.has(id) || lastCommits.some((path) => session.hasSent(`${path}${outer}#${id}`));
  const due = [...(current ? [current] : []), ...items.filter((item) => item !== current && !isDone(item))];

  const [{ soughtRow }, { row }] = [run, session];
  const pager = await pagerOf(run, loop);
  for (const [index, { value, id, key }] of due.entries()) {
    memory.setLocal(noteOf(firstPass + index), id);
    memory.notePass(loop.path, firstPass + index);
    values.each.push(value);
    if (pager && key) run.soughtRow = { key, pager };
    session.row = key ?? row;
    await play(`${outer}#${id}`).finally(() => {
      values.each.pop();
      [run.soughtRow, session.row] = [soughtRow, row];
    });
  }
}
