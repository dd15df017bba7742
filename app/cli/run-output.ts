import type { TeamRow } from '../batch/team/protocol.ts';
import type { RunResult, StepResult } from '../player/events.ts';
import { formatDuration, halted, remarkOn, verdictOf } from '../trace/wording.ts';
import { outputText } from '../values/table.ts';

/** The public shape of a run. Every key is always there, with null for what does not apply. */
export function runJson(result: RunResult, trace: string | undefined) {
  return {
    status: result.status,
    reason: result.reason ?? null,
    durationMs: result.durationMs,
    modelCalls: 0,
    trace: trace ?? null,
    outputs: result.outputs,
    steps: result.steps.map(({ intent, status, durationMs, reason, source, degraded }) => ({
      intent,
      status,
      durationMs,
      reason: reason ?? null,
      source: source ?? null,
      degraded,
    })),
  };
}

/** A run that could not start. */
export const notStarted = (reason?: string): RunResult => ({
  status: 'error',
  reason,
  durationMs: 0,
  outputs: {},
  steps: [],
});

export function stepText(step: StepResult): string {
  const ran = step.status !== 'pending' && step.status !== 'skipped';
  const remarks = [ran && formatDuration(step.durationMs), remarkOn(step)].filter(Boolean).join(', ');
  const details = [step.reason, halted(step) && step.advice].filter(Boolean).map((line) => `${' '.repeat(11)}${line}`);
  return [`${step.status.padEnd(10)} ${step.intent}${remarks && `  (${remarks})`}`, ...details].join('\n');
}

export function closingText(result: RunResult, trace: string | undefined): string {
  const unsaid = result.steps.every(({ reason }) => reason !== result.reason) && result.reason;
  const outputs = Object.entries(result.outputs).map(([name, value]) => `${name} = ${outputText(value)}`);
  return [verdictOf(result), unsaid, ...outputs, trace && `Trace: ${trace}`].filter(Boolean).join('\n');
}

export function rowText({ row, status, reason, outputs }: Omit<TeamRow, 'cells'>): string {
  const remembered = Object.entries(outputs).map(([name, value]) => `${name} = ${outputText(value)}`);
  return [`${status.padEnd(10)} row ${row}`, ...remembered, reason].filter(Boolean).join('  ');
}
