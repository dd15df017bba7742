import { join } from 'node:path';
import { loadFlowText } from '../library/flows/flow-file.ts';
import { safeStopFile } from '../library/home.ts';
import { runFlow } from '../library/runs/run-flow.ts';
import { Halt } from '../player/halt.ts';
import type { Call } from '../player/run/run.ts';
import { StopSwitch } from '../player/input/stop-switch.ts';
import type { Context, Result } from './tool.ts';

/** Runs that have no file of their own share this one's history. */
export const adHocFile = (home: string): string => join(home, 'mcp', 'actions.flow.yaml');

/** For what needs no display, such as a file or a command. `SAFE_STOP` refuses it, and ends it. */
export async function unlessStopped<T>(context: Context, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const { engine, home, signal } = context;
  const stop = new StopSwitch(engine.desktop, { safeStopFile: safeStopFile(home), signal });
  try {
    stop.check();
    return await work(stop.signal);
  } finally {
    await stop.close();
  }
}

/**
 * Does the work as the one step of a run, which gives it the desktop lock, the gate, the stop key and a trace. To the
 * player it is a step in plain words, whose meaning comes from outside.
 */
export async function asRun(context: Context, intent: string, work: (call: Call) => Promise<Result | void>) {
  const { engine, home, signal } = context;
  const loaded = loadFlowText(
    `name: MCP\nwindow: any\nsteps:\n  - manual: ${JSON.stringify(intent)}\n`,
    adHocFile(home),
  );
  const flow = { ...loaded.flow, surface: undefined, steps: [{ kind: 'freeform' as const, path: 'steps.0', intent }] };
  let answer: Result | void = undefined;
  const { result, trace } = await runFlow(
    engine,
    { ...loaded, flow },
    {
      home,
      signal,
      author: async (_, run) => void (await run.attend(async (call) => void (answer = await work(call)))),
    },
  );
  if (result.status !== 'passed') throw new Halt(result.status, result.cause ?? 'system', result.reason ?? '');
  return { status: result.status, trace: trace.file, ...(answer as Result | undefined) };
}

/** Changes the desktop without a key or a click. */
export const asEffect = (context: Context, intent: string, cause: (call: Call) => Promise<Result | void>) =>
  asRun(context, intent, (call) => call.gate.effect(() => cause(call)));
