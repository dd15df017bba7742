import { RepriseError } from '../../desktop/errors.ts';
import type { Batch, BatchSource } from '../batch.ts';
import { findColumn } from '../columns.ts';

const FLAGS = { locale: '--locale', decimal: '--decimal', dateFormat: '--date-format' } as const;

const refusal = (problem: string) => new RepriseError('INVALID_ARGS', `The earlier rows ${problem}`);

/** A flag that is forgotten on resume must not post the rest of the rows another way. */
export function refuseForgotten(batch: Batch, source: BatchSource, given: readonly string[]): void {
  const { lastSitting, mapping, choices, sheet } = batch;
  if (!lastSitting) return;
  for (const { name, secret } of batch.loaded.flow.params) {
    if (secret || given.includes(name) || Object.hasOwn(choices, name)) continue;
    if (lastSitting.supplied.includes(name) && (!Object.hasOwn(mapping, name) || lastSitting.fixed?.includes(name)))
      throw refusal(
        `were given a value for "${name}", and now there is none. Give it again, as one value or as a column (--var, --column).`,
      );
    const column = lastSitting.choices[name] && findColumn(sheet, lastSitting.choices[name]);
    if (column && column !== mapping[name])
      throw refusal(`took "${name}" from the column "${column}". Say which column to use now (--column).`);
  }
  if (sheet.delimiter) return;
  for (const [option, flag] of Object.entries(FLAGS) as [keyof typeof FLAGS, string][]) {
    const before = lastSitting.reading?.[option];
    if (before !== undefined && source[option] === undefined)
      throw refusal(`were read with ${flag} ${before}. Give it again, or another value for it.`);
  }
}
