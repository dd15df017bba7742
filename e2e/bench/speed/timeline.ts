import { Progress } from '../../../app/player/run/progress.ts';

export const COSTS = ['looking', 'program', 'timers', 'input'] as const;

/** Notes what a run spends its time on, by wrapping the engine's ports and the player's pauses. */
export function timeline(engine) {
  let spans = [];
  let changes = [];
  let pixels;
  function noting(kind: string, object, method: string) {
    const inner = object[method];
    object[method] = async function (...args) {
      const span = { kind, method, from: performance.now(), to: Infinity };
      spans.push(span);
      const value = await inner.apply(this, args).finally(() => (span.to = performance.now()));
      if (method === 'capture' && value.data !== pixels) changes.push(span.to);
      if (method === 'capture') pixels = value.data;
      return value;
    };
  }
  const { input, screen } = engine.desktop;
  for (const method of ['move', 'button', 'wheel', 'press', 'type']) noting('input', input, method);
  noting('looking', screen, 'capture');
  noting('looking', engine.reader, 'read');
  noting('waiting', screen, 'nextChange');
  noting('waiting', Progress.prototype, 'pause');

  return {
    reset: () => void ([spans, changes] = [[], []]),
    firstInput: () => spans.find(({ kind }) => kind === 'input').from,
    /**
     * A wait is for the program if the screen changed after it began and before the next input. Otherwise it was one
     * of our own timers. Whatever is neither a wait nor input is looking: capture, reading and finding.
     */
    costsBetween(from: number, to: number) {
      const inputs = spans.filter(({ kind }) => kind === 'input');
      const costs = { looking: 0, program: 0, timers: 0, input: 0 };
      for (let at = from; at < to; at++) {
        const open = spans.filter((span) => span.from <= at && at < span.to).map(({ kind }) => kind);
        const nextInput = inputs.find((span) => span.from > at)?.from ?? Infinity;
        if (open.includes('input')) costs.input++;
        else if (open.includes('looking') || !open.includes('waiting')) costs.looking++;
        else costs[changes.some((change) => change > at && change < nextInput) ? 'program' : 'timers']++;
      }
      return costs;
    },
  };
}
