import { groupBy } from '../../values/groups.ts';
import { KEY } from './digests.ts';

/** One value of a posted row, beside the digests that the file now has in that column. */
export interface ComparableValue {
  readonly name: string;
  readonly digest: string;
  readonly column: readonly string[];
}

/**
 * Gives a search for the row, among the indexes `unknown`, that a posted row may have been edited into: one with its
 * key, or with half of its values. It answers `any` when nothing is left to tell by.
 */
export function editFinder(unknown: readonly number[]) {
  const indexes = new Map<readonly string[], Map<string | undefined, number[]>>();
  function rowsWith({ column, digest }: ComparableValue): number[] {
    const index = indexes.get(column) ?? groupBy(unknown, (at) => column[at]);
    indexes.set(column, index);
    return index.get(digest) ?? [];
  }

  return (
    posted: readonly ComparableValue[],
    key = posted.find(({ name }) => name === KEY),
  ): number | 'any' | undefined => {
    const [sameKey] = key ? rowsWith(key) : [];
    if (sameKey !== undefined) return sameKey;
    if (posted.length < 2) return 'any';
    const needed = Math.ceil(posted.length / 2);
    const isAlike = (index: number) => posted.filter(({ column, digest }) => column[index] === digest).length >= needed;
    // A row that shares so many values shares one of the rarest.
    const rarest = posted.map(rowsWith).sort((a, b) => a.length - b.length);
    for (const rows of rarest.slice(0, posted.length - needed + 1)) {
      const index = rows.find(isAlike);
      if (index !== undefined) return index;
    }
    return undefined;
  };
}
