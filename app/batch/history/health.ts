import { median } from '../../desktop/spans.ts';
import { Demonstration } from '../../library/flows/demonstration.ts';
import { History } from '../../library/runs/history.ts';
import { factsOf } from '../../library/runs/run-facts.ts';
import type { StepResult } from '../../player/events.ts';
import { halted } from '../../trace/wording.ts';
import { groupBy } from '../../values/groups.ts';
import { pastBatches } from './past-batches.ts';

const MAX_TRACES_READ = 200;

export interface StepTrouble extends Pick<StepResult, 'path' | 'intent' | 'reason'> {
  readonly halts: number;
  readonly fallbacks: number;
}

/** How a flow is doing, over the runs that are kept and all rows of its batches. */
export interface Health {
  readonly since?: string;
  readonly passed: number;
  readonly halted: number;
  readonly uncertain: number;
  /** The median of the latest whole runs that passed. */
  readonly typicalMs?: number;
  readonly byHandMs?: number;
  /** Against doing each passed run by hand, less the time that the halted ones took. */
  readonly savedMs?: number;
  /** In the latest runs, worst first. */
  readonly troubles: readonly StepTrouble[];
}

function troublesAmong(steps: readonly StepResult[]): StepTrouble[] {
  // An edit moves paths, so a step is known by its sentence.
  const troubles = [...groupBy(steps, ({ intent }) => intent)].map(([intent, all]) => {
    const halts = all.filter(halted);
    const { path, reason } = halts[0] ?? all[0]!;
    return { path, intent, reason, halts: halts.length, fallbacks: all.length - halts.length };
  });
  return troubles.sort((a, b) => b.halts - a.halts || b.fallbacks - a.fallbacks);
}

export async function healthOf(home: string, flowFile: string): Promise<Health> {
  const history = History.of(home, flowFile);
  const rows = (await pastBatches(history)).flatMap((batch) => batch.rows);
  const ended = [...(await history.list(Infinity)), ...rows]
    .filter(({ status }) => !['running', 'pending', 'stopped'].includes(status))
    .sort((a, b) => b.startedAt.localeCompare(a.startedAt));
  const read = [];
  for (const { status, trace } of ended.filter((run) => run.trace).slice(0, MAX_TRACES_READ)) {
    const facts = await factsOf(trace);
    if (facts) read.push({ ...facts, isPassed: status === 'passed' });
  }

  const count = (status: string) => ended.filter((run) => run.status === status).length;
  const passed = count('passed') - read.filter(({ isPassed, endsEarly }) => isPassed && endsEarly).length;
  const whole = read.filter(({ isPassed, startsLate, endsEarly }) => isPassed && !startsLate && !endsEarly);
  const typicalMs = median(whole.map(({ durationMs }) => durationMs));
  const byHandMs = await new Demonstration(home, flowFile).byHandMs();
  const lostMs = read.reduce((sum, { isPassed, durationMs }) => sum + (isPassed ? 0 : durationMs), 0);
  return {
    since: ended.at(-1)?.startedAt,
    passed,
    halted: ended.length - count('passed') - count('uncertain'),
    uncertain: count('uncertain'),
    typicalMs,
    byHandMs,
    savedMs: byHandMs === undefined || typicalMs === undefined ? undefined : passed * (byHandMs - typicalMs) - lostMs,
    troubles: troublesAmong(read.flatMap(({ troubles }) => troubles)),
  };
}
