import { Option } from 'commander';
import type { Command } from 'commander';
import type { SheetOptions } from '../library/sheet/read-sheet.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { OutputOptions } from './output.ts';
import { addSheetFlags, countingNumber, repeated, rowNumbers } from './flags.ts';

const BATCH_HEADING = 'With --data:';

export interface RunFlags extends OutputOptions, Omit<SheetOptions, 'wanted'> {
  readonly var?: readonly string[];
  readonly trace?: string;
  readonly junit?: string;
  readonly pixelsOnly?: boolean;
  readonly parentSuite?: boolean;
  readonly data?: string;
  readonly results?: string;
  readonly resume?: boolean;
  readonly again?: boolean;
  readonly key?: string;
  readonly column?: readonly string[];
  readonly row?: readonly number[];
  readonly rehearse?: boolean;
  readonly step?: boolean;
  readonly posted?: readonly number[];
  readonly notPosted?: readonly number[];
  readonly retryFailed?: boolean;
  readonly maxFailures?: number;
}

export function addRunFlags(command: Command): Command {
  command
    .option('--var <name=value>', 'a value for a parameter; may be repeated', repeated)
    .addOption(new Option('--trace <file>', 'write the trace here instead of in the library').conflicts('data'))
    .option('--junit <file>', 'write a JUnit report')
    .option('--pixels-only', 'do not use the accessibility tree')
    .option('--rehearse', 'stop where the first commit would be sent')
    .option('--parent-suite', 'use the values and commands of a suite.yaml in a folder above')
    .option('--no-parent-suite', 'run without them')
    .option('--data <file>', 'run once for each row of this spreadsheet')
    .optionsGroup(BATCH_HEADING)
    .option('--results <file>', 'the .xlsx or .csv file for the results')
    .option('--resume', 'post only the rows that were not posted before')
    .addOption(
      new Option('--again', 'post every row, or each --row, even if it was posted before').conflicts([
        'resume',
        'retryFailed',
        'posted',
        'notPosted',
      ]),
    )
    .option('--key <column>', 'the column that tells rows apart')
    .option('--column <name=header>', 'take a parameter from this column; may be repeated', repeated)
    .option('--row <rows>', 'run only these data rows, such as 1 or 3,7', rowNumbers)
    .option('--step', 'wait for Enter before each step')
    .option('--posted <rows>', 'these uncertain rows went through', rowNumbers)
    .option('--not-posted <rows>', 'these uncertain rows did not go through: run them again', rowNumbers)
    .option('--retry-failed', 'resume, and also run the rows that halted without posting')
    .option('--max-failures <count>', 'stop after this many failures in a row (default: 5)', countingNumber);
  return addSheetFlags(command);
}

export function refuseBatchFlags(command: Command): void {
  const stray = command.options.find(
    (option) =>
      option.helpGroupHeading === BATCH_HEADING && command.getOptionValue(option.attributeName()) !== undefined,
  );
  if (stray)
    throw new RepriseError('INVALID_ARGS', `${stray.long} belongs to a batch. Name its spreadsheet with --data.`);
}

export function pairsOf(flag: string, pairs: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair, index) => {
      const split = pair.indexOf('=');
      // The pair is not quoted back: it may be a password.
      if (split < 1)
        throw new RepriseError(
          'INVALID_ARGS',
          `${flag} takes NAME=VALUE, and number ${index + 1} has no name before an "=".`,
        );
      return [pair.slice(0, split), pair.slice(split + 1)];
    }),
  );
}
