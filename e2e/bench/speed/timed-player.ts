// A process that plays flows on request, as `reprise run --pixels-only` does, and says where the time went.
import { loadFlowFile } from '../../../app/library/flows/flow-file.ts';
import { runFlow } from '../../../app/library/runs/run-flow.ts';
import { startEngine } from '../../../app/workers/engine.ts';
import { timeline } from './timeline.ts';

const engine = startEngine();
const times = timeline(engine);
await engine.warmUp({ pixelsOnly: true });

process.on('message', async (file: string) => {
  times.reset();
  const events = [];
  const listener = (event) => events.push({ ...event, now: performance.now() });
  const { result } = await runFlow(engine, await loadFlowFile(file), { pixelsOnly: true, listener });
  if (result.status !== 'passed') return process.send({ status: result.status, reason: result.reason });
  const [began, ended] = [times.firstInput(), events.at(-1).now];
  const steps = events
    .filter(({ type }) => type === 'step-ended')
    .map(({ result: { intent, durationMs }, now }) => ({
      intent,
      ...times.costsBetween(Math.max(began, now - durationMs), now),
    }));
  process.send({ status: result.status, ms: ended - began, steps, costs: times.costsBetween(began, ended) });
});
process.on('disconnect', () => void engine.close());
process.send('ready');
