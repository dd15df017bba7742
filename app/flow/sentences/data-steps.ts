import { defined } from '../lint/defined.ts';
import type { DataAction, SentenceAction } from '../sentence-model.ts';
import { CAPTURE_NAME, nameFromLabel, PARAM_NAME } from '../template.ts';
import { quote, SentenceError } from './cursor.ts';
import type { Cursor } from './cursor.ts';
import { readTarget } from './targets.ts';

type Read = (cursor: Cursor) => SentenceAction | undefined;

export function checkedName(name: string): string {
  if (CAPTURE_NAME.test(name)) return name;
  throw new SentenceError(
    `A remembered name is made of small letters, digits and "_". Did you mean "${nameFromLabel(name)}"?`,
  );
}

const after = (cursor: Cursor, words: string) =>
  cursor.attempt(() => (cursor.take(words) && cursor.quoted()) || undefined);

function readName(cursor: Cursor, words = 'as'): string | undefined {
  const name = cursor.take(`${words} ([^\\s,."]+),?`)?.[1];
  return name === undefined ? undefined : checkedName(name);
}

const readTable: Read = (cursor) => {
  const column = after(cursor, 'with(?: the| an?)?');
  const name = column && cursor.take('column') ? readName(cursor) : undefined;
  const pages = cursor.take('paging with') !== undefined;
  const pager = pages ? readTarget(cursor) : undefined;
  return column && name && pages === !!pager ? defined({ kind: 'remember-table', column, name, pager }) : undefined;
};

const readPdfValue: Read = (cursor) => {
  const [label, file] = [after(cursor, 'the'), after(cursor, '(?:in|from) the PDF')];
  const name = file && readName(cursor);
  return label && file && name ? { kind: 'remember-pdf', label, file, name } : undefined;
};

const readValue: Read = (cursor) => {
  const [value, name] = cursor.textBefore(/\sas\s/gi, (tail) => tail.take('as (\\w+)')?.[1]) ?? [];
  return value && name ? { kind: 'remember-value', value, name: checkedName(name) } : undefined;
};

const readSave: Read = (cursor) => {
  const table = cursor.take('"?(\\$\\{[^{}]+\\})"?')?.[1];
  const file = after(cursor, 'to|as');
  const overwrite = cursor.take('(?:, )?(?:replacing|overwriting) it') ? true : undefined;
  return table && file ? defined({ kind: 'save', table, file, overwrite }) : undefined;
};

const readDownload: Read = (cursor) => {
  const folder = after(cursor, 'in|to');
  const name = readName(cursor, '(?:and remember (?:it|its name) )?as');
  return name === undefined ? undefined : defined({ kind: 'download', folder, name });
};

const readFileChange =
  (kind: 'move-file' | 'rename-file'): Read =>
  (cursor) => {
    const [file, to] = [cursor.quoted(), after(cursor, 'to')];
    return file && to ? { kind, file, to } : undefined;
  };

const readCall: Read = (cursor) => {
  const flow = cursor.quoted();
  const inputs: [name: string, value: string][] = [];
  while (cursor.take(inputs.length === 0 ? 'with' : 'and')) {
    const value = cursor.quoted() ?? cursor.take('(\\$\\{[^{}]+\\})')?.[1];
    const name = cursor.take('as (\\w+)')?.[1];
    if (value === undefined || !name || !PARAM_NAME.test(name)) return undefined;
    if (inputs.some(([other]) => other === name)) throw new SentenceError(`"${name}" is given twice.`);
    inputs.push([name, value]);
  }
  return flow ? { kind: 'run-flow', flow, inputs: Object.fromEntries(inputs) } : undefined;
};

/** The steps about tables, values, files and other flows, by the words that they begin with. */
export const DATA_VERBS: readonly (readonly [string, Read])[] = [
  ['remember the table', readTable],
  ['remember', readPdfValue],
  ['remember the value', readValue],
  ['save', readSave],
  ['wait for (?:a|the) download(?: to finish)?', readDownload],
  ['move the file', readFileChange('move-file')],
  ['rename the file', readFileChange('rename-file')],
  ['run the flow', readCall],
];

export function printDataAction(action: DataAction): string {
  switch (action.kind) {
    case 'remember-value':
      return `Remember the value ${quote(action.value)} as ${action.name}`;
    case 'remember-pdf':
      return `Remember the ${quote(action.label)} in the PDF ${quote(action.file)} as ${action.name}`;
    case 'download':
      return `Wait for a download${action.folder ? ` in ${quote(action.folder)}` : ''} and remember it as ${action.name}`;
    case 'save':
      return `Save ${action.table} to ${quote(action.file)}${action.overwrite ? ', replacing it' : ''}`;
    case 'move-file':
      return `Move the file ${quote(action.file)} to ${quote(action.to)}`;
    case 'rename-file':
      return `Rename the file ${quote(action.file)} to ${quote(action.to)}`;
    case 'run-flow': {
      const inputs = Object.entries(action.inputs).map(
        ([name, value]) => `${/^\$\{[^{}]+\}$/.test(value) ? value : quote(value)} as ${name}`,
      );
      return `Run the flow ${quote(action.flow)}${inputs.length > 0 ? ` with ${inputs.join(' and ')}` : ''}`;
    }
  }
}
