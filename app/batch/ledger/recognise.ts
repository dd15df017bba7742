import { groupBy } from '../../values/groups.ts';
import type { RowDigests } from './digests.ts';
import type { Attempt } from './ledger.ts';

/** For each row of a file, its attempt. */
export type Paired = (Attempt | undefined)[];

/** A way to tell that an attempt was at a row: both have the same key. */
export interface Comparison {
  /** Attempts of one kind share their rows' keys. */
  kindOf(attempt: Attempt): string;
  keyOf(attempt: Attempt): string;
  rowKeys(attempt: Attempt): readonly (string | undefined)[] | undefined;
}

/** The attempt's values that the file has a column for, each with the digests of that column. */
export function comparable({ values, layout }: Attempt, rows: RowDigests) {
  return Object.entries(values).flatMap(([name, digest]) => {
    const column = rows.digests(name, layout.headers?.[name]);
    return column ? [{ name, digest, column }] : [];
  });
}

/** The exact text of every column. It tells apart rows that post the same values. */
export const byText = (rows: RowDigests, text: 'cells' | 'shown' = 'cells'): Comparison => ({
  kindOf: ({ layout }) => JSON.stringify(layout.columns),
  keyOf: ({ fingerprint }) => fingerprint,
  rowKeys: ({ layout }) => rows.fingerprints(layout.columns, text),
});

const byValues = (rows: RowDigests): Comparison => ({
  kindOf: ({ values, layout }) => JSON.stringify([Object.keys(values), layout.headers]),
  keyOf: (attempt) => comparable(attempt, rows).reduce((key, { digest }) => key + digest, ''),
  rowKeys(attempt) {
    const parts = comparable(attempt, rows);
    if (parts.length === 0) return undefined;
    return rows.rows.map((_, index) => parts.reduce((key, { column }) => key + column[index], ''));
  },
});

/** Every way to know a posted row, the surest first. Version 1 hashed cells as their formats showed them. */
export const everyWay = (rows: RowDigests): Comparison[] => [byText(rows), byText(rows, 'shown'), byValues(rows)];

/** Each set of equal attempts that the file has rows for, with the indexes of those rows. */
function* matches(attempts: readonly Attempt[], comparison: Comparison): Generator<[Attempt[], number[]]> {
  for (const kind of groupBy(attempts, (attempt) => comparison.kindOf(attempt)).values()) {
    const keys = kind[0] && comparison.rowKeys(kind[0]);
    if (!keys) continue;
    const places = groupBy(keys.keys(), (index) => keys[index]);
    for (const [key, equal] of groupBy(kind, (attempt) => comparison.keyOf(attempt))) {
      const indexes = places.get(key);
      if (indexes) yield [equal, indexes];
    }
  }
}

/** Gives equal rows of an earlier time the indexes that are free. Each keeps its place if it can. */
export function placeEqual<Row extends { readonly row: number }>(
  equal: readonly Row[],
  indexes: readonly number[],
): [Row, number][] {
  const free = new Set(indexes);
  const placed: [Row, number][] = [];
  const moved: Row[] = [];
  for (const each of equal) {
    if (free.delete(each.row - 1)) placed.push([each, each.row - 1]);
    else moved.push(each);
  }
  [...free].forEach((index, order) => moved[order] && placed.push([moved[order], index]));
  return placed;
}

/** Gives each attempt a free row, and returns those left over. */
export function pair(attempts: readonly Attempt[], comparisons: readonly Comparison[], paired: Paired): Attempt[] {
  const left = new Set(attempts);
  for (const comparison of comparisons) {
    for (const [equal, indexes] of matches([...left], comparison)) {
      const free = indexes.filter((index) => !paired[index]);
      for (const [attempt, index] of placeEqual(equal, free)) {
        paired[index] = attempt;
        left.delete(attempt);
      }
    }
  }
  return [...left];
}

/** All the attempts that were at one of these rows, however many at the same. */
export function foundIn(attempts: readonly Attempt[], rows: RowDigests): Attempt[] {
  return [...new Set(everyWay(rows).flatMap((way) => [...matches(attempts, way)].flatMap(([equal]) => equal)))];
}
