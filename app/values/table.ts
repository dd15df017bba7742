export type Row = Readonly<Record<string, string>>;

/** Cells as they were shown. `columns` keeps their order, also where there is no row. */
export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
}

/** What a run gives back under one name: a text, the texts that a workflow gathered, or a table's rows. */
export type Output = string | readonly string[] | readonly Row[];

const comparable = (name: string) => name.toLowerCase().replace(/[^\p{L}\d]+/gu, '');

/** The column that a flow means. `due_date` will do for "Due date", unless two columns are that alike. */
export function columnNamed(columns: readonly string[], wanted: string): string | undefined {
  if (columns.includes(wanted)) return wanted;
  const [only, ...others] = columns.filter((column) => comparable(column) === comparable(wanted));
  return others.length === 0 ? only : undefined;
}

const mapRow = (row: Row, change: (text: string) => string): Row =>
  Object.fromEntries(Object.entries(row).map(([column, cell]) => [change(column), change(cell)]));

export const mapTable = ({ columns, rows }: Table, change: (text: string) => string): Table => ({
  columns: columns.map(change),
  rows: rows.map((row) => mapRow(row, change)),
});

export const isRows = (output: Output): output is readonly Row[] =>
  typeof output !== 'string' && typeof output[0] !== 'string';

export function mapOutput(output: Output, change: (text: string) => string): Output {
  if (typeof output === 'string') return change(output);
  return isRows(output) ? output.map((row) => mapRow(row, change)) : output.map(change);
}

/** For one line or one cell, where a table stands as its size. */
export function outputText(output: Output, separator = ', '): string {
  if (isRows(output)) return output.length === 1 ? '1 row' : `${output.length} rows`;
  return [output].flat().join(separator);
}
