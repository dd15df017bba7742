import type { Flow } from '../flow/model.ts';
import { nearest } from '../flow/suggest.ts';
import { namesOf } from '../flow/names.ts';
import { refuseUnknownNames } from '../library/runs/values.ts';
import { sheetError } from '../library/sheet/grid.ts';
import { fitOf, plainName } from '../library/sheet/names.ts';
import type { Sheet } from '../library/sheet/read-sheet.ts';

/** The column that each parameter takes its value from. */
export type Mapping = Readonly<Record<string, string>>;

/** A choice that overrules the match by name. An empty text means no column. */
export type MappingChoices = Readonly<Record<string, string>>;

type Param = Flow['params'][number];

const SOUNDS_SECRET = /(^|[^a-z])(pass(word|wort|code|phrase)|pwd|pin|secret|kennwort|api.?key|token)($|[^a-z])/i;

const SAMPLE_ROWS = 50;

/** Those with this name, whatever its case, spaces and punctuation. One that is spelt the same stands alone. */
function columnsNamed(sheet: Sheet, name: string): string[] {
  const same = sheet.columns.filter((column) => column.toLowerCase() === name.trim().toLowerCase());
  return same.length > 0 ? same : sheet.columns.filter((column) => plainName(column) === plainName(name));
}

export function findColumn(sheet: Sheet, name: string): string | undefined {
  const [first, second] = columnsNamed(sheet, name);
  if (second === undefined) return first;
  throw sheetError(sheet, `both "${first}" and "${second}" could be the column for "${name}". Rename one of them.`, {
    line: sheet.headerLine,
  });
}

function noColumn(sheet: Sheet, name: string, hint = ''): Error {
  return sheetError(sheet, `there is no column "${name}".${hint} The columns are: ${sheet.columns.join(', ')}.`, {
    line: sheet.headerLine,
  });
}

export function requireColumn(sheet: Sheet, name: string): string {
  const column = findColumn(sheet, name);
  if (column === undefined) throw noColumn(sheet, name);
  return column;
}

/** Where `customer` was shown with "Acme", a column "Customer No." of numbers is not for it. */
function holdsOtherKind(sheet: Sheet, column: string, example: string | undefined): boolean {
  const index = sheet.columns.indexOf(column);
  const values = sheet.rows.slice(0, SAMPLE_ROWS).flatMap(({ cells }) => cells[index] || []);
  if (!example || example.includes('${') || values.length === 0) return false;
  return values.every((value) => /\d/.test(value) !== /\d/.test(example));
}

/** The one column that a person would take for a parameter, though it has another name. */
function columnMeant(sheet: Sheet, spare: readonly string[], param: Param): string | undefined {
  const related = spare.filter((column) => fitOf(param.name, column));
  const [column, ...rivals] = related.filter((other) => fitOf(param.name, other) !== 'related');
  if (column === undefined || rivals.length > 0) return undefined;
  const fit = fitOf(param.name, column);
  // Beside "Amount net", "Amount (EUR)" is only one of the amounts.
  if (fit === 'unit' && related.length > 1) return undefined;
  return fit !== 'same' && holdsOtherKind(sheet, column, param.default) ? undefined : column;
}

/** Matches columns to parameters by name, or else as a person would where just one fits and fits no other. */
export function matchColumns(flow: Flow, sheet: Sheet, choices: MappingChoices = {}): Mapping {
  refuseUnknownNames(flow, Object.keys(choices));
  const mapping = new Map<string, string>();
  for (const name of namesOf(flow)) {
    const chosen = Object.hasOwn(choices, name) ? choices[name] : undefined;
    const [column, rival] = chosen === undefined ? columnsNamed(sheet, name) : [chosen && requireColumn(sheet, chosen)];
    if (column !== undefined && rival === undefined) mapping.set(name, column);
  }
  const spare = sheet.columns.filter((column) => ![...mapping.values()].includes(column));
  const open = flow.params.filter(({ name, secret }) => !secret && !mapping.has(name));
  for (const param of open) {
    const column = columnMeant(sheet, spare, param);
    const fitsToo = ({ name }: Param) => (fitOf(name, column ?? '') ?? 'related') !== 'related';
    if (column !== undefined && !open.some((other) => other !== param && fitsToo(other)))
      mapping.set(param.name, column);
  }
  return Object.fromEntries(
    namesOf(flow).flatMap((name) => (mapping.get(name) ? [[name, mapping.get(name)]] : [])),
  ) as Mapping;
}

/** The columns that may be meant for a parameter that has none. */
function columnsNear(name: string, spare: readonly string[]): string[] {
  const related = spare.filter((column) => fitOf(name, column) ?? plainName(column) === plainName(name));
  return related.length > 0 ? related : [nearest(name, spare) ?? []].flat();
}

function unmatched(sheet: Sheet, { name, default: fallback }: Param, near: readonly string[]): Error {
  const question = near.length > 0 ? ` Is ${near.map((column) => `"${column}"`).join(' or ')} meant?` : '';
  const byDefault = fallback === undefined ? '' : `, or the flow's default (--column ${name}=)`;
  return noColumn(
    sheet,
    name,
    `${question} Choose its column (--column "${name}=${near[0] ?? 'HEADER'}"), or give every row one value (--var ${name}=VALUE)${byDefault}.`,
  );
}

/**
 * A recording gives every parameter a default, which is the demonstration's value and no row's. So it stands in
 * only where a person chose it. Gives a remark for each such, and for each column that was matched by its meaning.
 */
export function checkColumns(
  flow: Flow,
  sheet: Sheet,
  mapping: Mapping,
  given: readonly string[],
  choices: MappingChoices = {},
): string[] {
  const spare = sheet.columns.filter((column) => !Object.values(mapping).includes(column));
  const isOpen = (name: string) => !Object.hasOwn(mapping, name) && !given.includes(name);
  const unfilled = flow.params.filter(({ name, secret }) => !secret && isOpen(name));
  for (const param of unfilled) {
    const near = columnsNear(param.name, spare);
    // An empty default is no demonstration's: its author made the value optional.
    const isChosen = Object.hasOwn(choices, param.name) || (param.default === '' && near.length === 0);
    if (param.default === undefined || !isChosen) throw unmatched(sheet, param, near);
  }
  // A secret with two columns of its name would otherwise come from the environment.
  for (const name of namesOf(flow)) if (isOpen(name) && !Object.hasOwn(choices, name)) findColumn(sheet, name);
  const [firstName] = namesOf(flow);
  if (Object.keys(mapping).length === 0 && firstName !== undefined) {
    throw noColumn(
      sheet,
      unfilled[0]?.name ?? firstName,
      ' No column matches a parameter, so every row would do the same.',
    );
  }
  const byMeaning = Object.entries(mapping).filter(
    ([name, column]) => !Object.hasOwn(choices, name) && !given.includes(name) && plainName(name) !== plainName(column),
  );
  return [
    ...byMeaning.map(([name, column]) => `"${name}" is taken from the column "${column}".`),
    ...unfilled.map((param) => `"${param.name}" has no column, so every row uses its default, "${param.default}".`),
  ];
}

/** Those known before a run. A column that turns out to go into a masked field joins them then. */
export function secretColumns(flow: Flow, sheet: Sheet, mapping: Mapping): string[] {
  const declared = flow.params.filter(({ secret }) => secret).map(({ name }) => mapping[name]);
  return sheet.columns.filter((column) => declared.includes(column) || SOUNDS_SECRET.test(column));
}
