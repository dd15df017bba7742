import type { Command } from 'commander';
import { join, resolve } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import { defaultHome } from '../../library/home.ts';
import { writeWhole } from '../../trace/files.ts';
import { checkMachine } from '../../workers/doctor/checks.ts';
import type { MachineFinding } from '../../workers/doctor/finding.ts';
import { inBrowser } from '../../workers/doctor/practice.ts';
import { selfTest } from '../../workers/doctor/self-test.ts';
import { withEngine } from '../engine.ts';
import { untilInterrupted } from '../interrupt.ts';
import { EXIT, note, print, printLine } from '../output.ts';
import type { OutputOptions } from '../output.ts';

interface DoctorFlags extends OutputOptions {
  readonly selfTest?: boolean;
  readonly report?: string;
}

const textOf = ({ check, status, message, advice }: MachineFinding) =>
  `${check.padEnd(11)}${status.padEnd(9)}${message}${advice ? `\n${' '.repeat(20)}${advice}` : ''}`;

async function check(flags: DoctorFlags): Promise<void> {
  if (flags.report) throw new RepriseError('INVALID_ARGS', '--report goes with --self-test.');
  const findings = await withEngine(checkMachine);
  if (findings.some(({ status }) => status === 'failed')) process.exitCode = EXIT.failed;
  const more = 'To record and replay on a practice window as well, add --self-test.';
  print(flags, findings, () => [...findings.map(textOf), '', more].join('\n'));
}

async function test(flags: DoctorFlags): Promise<void> {
  const home = defaultHome();
  const file = resolve(flags.report ?? join(home, 'self-test.txt'));
  note('The self-test takes about a minute. Leave the mouse and keyboard alone.');
  const onFinding = (finding: MachineFinding) => void (flags.json || printLine(textOf(finding)));
  const { status, findings, report } = await untilInterrupted((signal) =>
    withEngine((engine) => selfTest(engine, { home, starter: inBrowser, signal, onFinding })),
  );
  await writeWhole(file, report);
  if (status !== 'passed') process.exitCode = EXIT[status];
  const ending = status === 'stopped' ? 'was stopped' : status;
  print(flags, { status, findings, report: file }, () => `\nThe self-test ${ending}. Its report is in ${file}.`);
}

export function define(command: Command): void {
  command
    .description('check that this machine can record and run, and say what to do if not')
    .option('--self-test', 'record and replay on a practice window too, which takes the mouse and keyboard')
    .option('--report <file>', "where to save the self-test's report (default: self-test.txt in the library)")
    .action((flags: DoctorFlags) => (flags.selfTest ? test(flags) : check(flags)));
}
