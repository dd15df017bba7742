import { runBatch } from '../batch/run-batch.ts';
import type { BatchRequest, BatchResult } from '../batch/run-batch.ts';
import type { RowResult } from '../batch/row-outcome.ts';
import { RepriseError } from '../desktop/errors.ts';
import { capitalised } from '../flow/words.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import type { RunResult } from '../player/events.ts';
import type { Engine } from '../sight/engine.ts';
import { EXIT, exitCodeOfStatus, note, print, printLine } from './output.ts';
import { showProgress } from './progress-bar.ts';
import { pairsOf } from './run-flags.ts';
import type { RunFlags } from './run-flags.ts';
import { rowText } from './run-output.ts';
import { steppingAttendant } from './terminal-attendant.ts';

function adviceOn({ row, trace }: RowResult): string {
  const picture = trace ? ` Its last picture: reprise report "${trace}" --out row-${row}.html` : '';
  return `Row ${row} waits for you. Look in the program, then resume with --posted ${row} or --not-posted ${row}.${picture}`;
}

function closingText({ status, isSkipped, reason, trace, rows, results }: BatchResult): string {
  if (isSkipped) return reason ?? '';
  const counts = [...new Set(rows.map((row) => row.status))].map(
    (kind) => `${rows.filter((row) => row.status === kind).length} ${kind}`,
  );
  return [
    `${capitalised(status)}: ${counts.join(', ') || 'the file has no rows'}.`,
    reason,
    trace && `Trace: ${trace}`,
    results && `Results: ${results}`,
    rows.some((row) => row.status === 'pending') && 'Go on with --resume.',
  ]
    .filter(Boolean)
    .join('\n');
}

function requestOf(flags: RunFlags, data: string, signal: AbortSignal): BatchRequest {
  const hasPerson = !flags.json && process.stdin.isTTY && process.stderr.isTTY;
  if (flags.step && !hasPerson)
    throw new RepriseError(
      'INVALID_ARGS',
      '--step waits for you before each step, so it needs a terminal and no --json.',
    );
  const decisions = [
    ...(flags.posted ?? []).map((row) => ({ row, posted: true })),
    ...(flags.notPosted ?? []).map((row) => ({ row, posted: false })),
  ];
  const resumes = flags.resume || flags.retryFailed || decisions.length > 0;
  return {
    ...flags,
    data,
    signal,
    decisions,
    mode: flags.again ? 'again' : resumes ? 'resume' : 'new',
    values: pairsOf('--var', flags.var),
    columns: pairsOf('--column', flags.column),
    only: flags.row,
    attendant: flags.step ? steppingAttendant : undefined,
    waitWhileLocked: hasPerson,
    onNote: note,
    onProgress: flags.step ? undefined : showProgress,
    onRow(result) {
      showProgress(undefined);
      if (!flags.json) printLine(rowText(result));
    },
  };
}

/** Gives the batch as one run with a step for each row, which is how JUnit shows it. */
export async function runData(
  engine: Engine,
  file: string,
  data: string,
  flags: RunFlags,
  signal: AbortSignal,
): Promise<RunResult> {
  const start = performance.now();
  const batch = await runBatch(engine, await loadFlowFile(file), requestOf(flags, data, signal)).finally(() =>
    showProgress(undefined),
  );
  const { status, reason, results, warnings } = batch;
  const durationMs = Math.round(performance.now() - start);
  process.exitCode =
    exitCodeOfStatus(status) || (results || flags.rehearse || batch.isSkipped ? EXIT.passed : EXIT.failed);
  const rows = batch.rows.map(({ row, status, outputs, reason, trace }) => ({
    row,
    status,
    outputs,
    reason: reason ?? null,
    trace: trace ?? null,
  }));
  print(flags, { status, reason: reason ?? null, durationMs, results: results ?? null, warnings, rows }, () =>
    closingText(batch),
  );
  [...warnings, ...batch.rows.filter((row) => row.status === 'uncertain').map(adviceOn)].forEach(note);
  const steps = batch.rows.map(({ row, status, reason }) => ({
    path: `rows.${row}`,
    intent: `Row ${row}`,
    status,
    reason,
    durationMs: 0,
    degraded: false,
  }));
  return { status, reason, durationMs, outputs: {}, steps };
}
