import { stringify } from 'yaml';
import type { Bitmap } from '../../../desktop/frame.ts';
import type { RunEvent } from '../../events.ts';
import { withFakeClock } from '../desktop/clock.ts';
import { Random } from '../desktop/random.ts';
import { loadEngines } from '../desktop/reader.ts';
import { loadThemes } from '../desktop/theme.ts';
import { WORDINGS } from '../programs/wordings.ts';
import { playAndContinue, playBatch, playOnce } from './methods.ts';
import { recordedFlow } from './recording.ts';
import { scenarioOf } from './scenarios.ts';
import { score } from './score.ts';
import type { Score } from './score.ts';
import { createWorld } from './world.ts';
import type { World } from './world.ts';

const METHODS = { written: playOnce, recorded: playOnce, batch: playBatch, continued: playAndContinue };
/** Longer than any answer takes, so that the record is final when it is scored. */
const AFTERWARDS_MS = 60_000;

export interface Trial extends Score {
  readonly seed: number;
  readonly scenario: string;
}

/** For looking into one seed. */
export interface Observer {
  line(text: string): void;
  picture?(name: string, bitmap: Bitmap): void;
}

function writtenFlow({ task: { steps, reset, isWorkflow, defaults = {} }, words }: World): string {
  const params = Object.entries(defaults).map(([name, value]) => ({ name, default: value }));
  const anchors = { main: { type: 'Root', selector: `[name='${words.title}']` } };
  const body = isWorkflow
    ? { anchors, phases: [{ name: 'task', mount: ['main'], steps }] }
    : { window: words.title, steps, reset };
  return stringify({ name: 'Task', params, ...body }, { lineWidth: 0 });
}

function describe(event: RunEvent): string | undefined {
  if (event.type === 'step-started') return event.intent;
  if (event.type === 'log') return `  ${event.message}`;
  if (event.type === 'input') return `  ${event.description}`;
  if (event.type === 'commit') return `  Commit: ${event.state}`;
  return event.type === 'run-ended' ? `${event.result.status} ${event.result.reason ?? ''}` : undefined;
}

async function scoreOf(seed: number, observer?: Observer): Promise<Score> {
  const [themes, engines] = await Promise.all([loadThemes(), loadEngines()]);
  const { start, faults, method } = scenarioOf(seed);
  const random = new Random(seed);
  const words = random.pick(WORDINGS);
  // Recording is slow, so a recorded program has one look for each wording.
  const theme = method === 'recorded' ? themes[WORDINGS.indexOf(words) % themes.length]! : random.pick(themes);
  const plan = { start, faults, theme, words, random };
  const recorded = method === 'recorded' ? await recordedFlow(plan, engines) : undefined;

  return withFakeClock(async (clock) => {
    const began = Date.now();
    const world = createWorld(plan, clock, engines);
    const { desktop, task } = world;
    const flow = recorded ?? writtenFlow(world);
    const log = (text: string, at = Date.now()) => observer?.line(`${String(at - began).padStart(6)} ${text}`);
    observer?.line(`${flow.replace(/^pictures:.*/ms, '')}values: ${JSON.stringify(task.rows ?? [])}`);
    desktop.onLog = (line, at) => log(`    The program: ${line}`, at);
    const listener = (event: RunEvent) => {
      if (event.type === 'frame') observer?.picture?.(`${Date.now() - began}-${event.moment}`, event.frame);
      const text = describe(event);
      if (text) log(text);
    };
    const { claims, isExcused } = await METHODS[method]({ world, clock, flow, listener });
    observer?.picture?.('end', desktop.picture(world.window.info.box));
    desktop.catchUp(Date.now() + AFTERWARDS_MS);
    return score({ ...task, wasDoable: () => task.wasDoable() && !isExcused }, claims);
  });
}

/** The seed alone decides the task, its faults, the wording, the snapshot and every delay. One trial runs at a time. */
export async function runTrial(seed: number, observer?: Observer): Promise<Trial> {
  const scored = await scoreOf(seed, observer).catch((error: Error): Score => ({
    verdict: 'threw',
    why: error.stack ?? error.message,
  }));
  return { seed, scenario: scenarioOf(seed).name, ...scored };
}
