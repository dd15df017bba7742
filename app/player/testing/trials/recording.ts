import { DEFAULT_STOP_KEY } from '../../../desktop/stop-key.ts';
import { printFlow } from '../../../flow/print.ts';
import { startRecording } from '../../../recorder/record.ts';
import type { Engines } from '../../../sight/text/recognition/line-reader.ts';
import { withFakeClock } from '../desktop/clock.ts';
import { Person } from '../desktop/person.ts';
import { Random } from '../desktop/random.ts';
import { createWorld } from './world.ts';
import type { Plan } from './world.ts';

const recordings = new Map<string, Promise<string>>();

/** The flow that the real recorder writes for a faultless demonstration. It is made once for each program and wording. */
export function recordedFlow(plan: Plan, engines: Engines): Promise<string> {
  const key = `${plan.start.name} ${plan.words.title}`;
  const record = () =>
    withFakeClock(async (clock) => {
      const shown = { ...plan, faults: [], random: new Random(plan.words.title), isDemonstration: true };
      const world = createWorld(shown, clock, engines);
      const engine = world.engine();
      const options = { name: 'Task', window: world.window.info, stopKey: DEFAULT_STOP_KEY, pixelsOnly: true };
      const recording = await startRecording(engine, { ...options, onDraft: () => {} });
      await clock.sleep(500);
      await world.task.demonstrate?.(new Person(engine.desktop.input, clock));
      recording.stop();
      return printFlow((await recording.finished).flow);
    });
  if (!recordings.has(key)) recordings.set(key, record());
  return recordings.get(key)!;
}
