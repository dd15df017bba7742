import type { EachSource, EachValue } from '../model.ts';
import { counted } from '../words.ts';
import type { YamlNode } from '../yaml/node.ts';
import type { Fields, YamlReader } from '../yaml/reader.ts';

export const LOOP_KEYS = ['values', 'rows', 'key', 'files', 'steps'] as const;

/** What a `foreach` goes through. */
export function readEachSource(fields: Fields<(typeof LOOP_KEYS)[number]>, reader: YamlReader): EachSource | undefined {
  const [given, ...others] = (['values', 'rows', 'files'] as const).filter((key) => fields.get(key));
  if (!given || others.length > 0) return reader.error(fields, '"foreach" needs one of "values", "rows" and "files".');
  const keyNode = fields.get('key');
  if (given === 'rows') {
    const [rows, key] = [reader.words(fields.get('rows'), '"rows"'), reader.words(keyNode, '"key"')];
    if (!keyNode) reader.error(fields, '"rows" needs a "key": the column that tells one row from another.');
    return rows && key ? { rows, key } : undefined;
  }
  if (keyNode) return reader.error(keyNode, 'Only "rows" takes a "key".');
  if (given === 'files') {
    const files = reader.words(fields.get('files'), '"files"');
    return files === undefined ? undefined : { files };
  }
  const readValue = (item: YamlNode) => reader.value(item, 'A value');
  return {
    values: reader.list<EachValue>(fields.get('values'), '"values"', (item) =>
      item.kind === 'map' ? reader.named(item, 'A value', readValue) : readValue(item),
    ),
  };
}

export function describeLoop(source: EachSource): string {
  if ('rows' in source) return `For each row of ${source.rows}, by "${source.key}"`;
  return 'files' in source
    ? `For each file in ${source.files}`
    : `For each of ${counted(source.values.length, 'value')}`;
}
