import { basename } from 'node:path';
import type { Step } from '../../flow/model.ts';
import type { TraceStep } from '../../trace/model.ts';
import { openTrace } from '../../trace/trace.ts';
import type { Trace } from '../../trace/trace.ts';
import type { History } from './history.ts';

const MAX_OPENED = 30;

export interface PassedStep {
  readonly trace: Trace;
  readonly step: TraceStep;
}

/** Finds how a step looked in the newest run, or row of a batch, that passed. */
export class PassedRuns {
  private readonly opened = new Map<string, Trace | undefined>();

  private constructor(private readonly files: readonly string[]) {}

  /** With `before`, a run's id, only earlier runs count. */
  static async of(history: History, before?: string): Promise<PassedRuns> {
    const runs = (await history.list()).filter(({ status }) => status === 'passed');
    const rows = (await history.batchTraces()).map((trace) => ({ trace, id: basename(trace, '.trace.zip') }));
    const earlier = [...runs, ...rows].filter(({ id }) => before === undefined || id < before);
    const newest = earlier.sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, MAX_OPENED);
    return new PassedRuns(newest.map(({ trace }) => trace));
  }

  /** The step may have moved since, so its sentence decides. Its path only tells equal sentences apart. */
  find({ path, intent }: Pick<Step, 'path' | 'intent'>): PassedStep | undefined {
    for (const file of this.files) {
      const trace = this.open(file);
      if (trace?.model.result?.status !== 'passed') continue;
      const alike = trace.model.steps.filter((step) => step.intent === intent && step.result?.status === 'passed');
      const isOneStep = new Set(alike.map((step) => step.path)).size === 1;
      const step = alike.find((other) => isOneStep || other.path === path);
      if (step && step.frames.length > 0) return { trace, step };
    }
    return undefined;
  }

  private open(file: string): Trace | undefined {
    if (this.opened.has(file)) return this.opened.get(file);
    try {
      this.opened.set(file, openTrace(file));
    } catch {
      // A damaged run has nothing to show, and the next one may.
      this.opened.set(file, undefined);
    }
    return this.opened.get(file);
  }
}
