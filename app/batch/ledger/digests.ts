import { createHash } from 'node:crypto';
import { valueKey } from '../../values/compare.ts';
import type { Mapping } from '../columns.ts';
import { plainName } from '../../library/sheet/names.ts';
import type { SheetRow } from '../../library/sheet/read-sheet.ts';

/** The name under which a row's key is kept among its values. No parameter can have it. */
export const KEY = '#key';

export const DIGEST_LENGTH = 16;

/** A digest of each value, by its name. */
export type Digests = Readonly<Record<string, string>>;

export const hashOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);

/** The same however a spreadsheet has reformatted the value. */
export const digestOf = (value: string): string => hashOf(valueKey(value)).slice(0, DIGEST_LENGTH);

export const digestsOf = (values: Readonly<Record<string, string>>): Digests =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, digestOf(value)]));

/** Of a row's exact text in these columns. */
export const fingerprintOf = (cells: readonly string[], places: readonly number[]): string =>
  hashOf(places.map((place) => cells[place]?.trim()));

/** A sheet's rows as a journal knows them. Nothing is hashed until it is asked for. */
export class RowDigests {
  private readonly byColumn = new Map<number, string[]>();

  constructor(
    readonly rows: readonly SheetRow[],
    private readonly columns: readonly string[],
    private readonly mapping: Mapping,
  ) {}

  /** Undefined when one of the columns has gone. */
  fingerprints(columns: readonly string[], text: 'cells' | 'shown'): (string | undefined)[] | undefined {
    const places = columns.map((column) => this.placeOf(column));
    if (places.length === 0 || places.includes(-1)) return undefined;
    return this.rows.map((row) => row[text] && fingerprintOf(row[text], places));
  }

  /** Each row's digest of the value that had this name, and came from a column with this header. */
  digests(name: string, header: string | undefined): readonly string[] | undefined {
    const column = Object.hasOwn(this.mapping, name) ? this.mapping[name] : header;
    const place = column === undefined ? -1 : this.placeOf(column);
    if (place < 0) return undefined;
    const known = this.byColumn.get(place) ?? this.rows.map(({ cells }) => digestOf(cells[place] ?? ''));
    this.byColumn.set(place, known);
    return known;
  }

  private placeOf(column: string): number {
    const exact = this.columns.indexOf(column);
    return exact >= 0 ? exact : this.columns.findIndex((other) => plainName(other) === plainName(column));
  }
}
