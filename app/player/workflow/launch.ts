import type { WindowInfo } from '../../desktop/windows.ts';
import { parseDuration } from '../../flow/duration.ts';
import type { Launch } from '../../flow/workflow/model.ts';
import { tokensIn } from '../../flow/workflow/tokens.ts';
import { rehearseLaunch } from '../commit/rehearsed.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Context } from './context.ts';
import { sameProcess, topLevel } from './top-level.ts';

const LAUNCH_LIMIT_MS = 15_000;

/** Starts the workflow's program, and waits for its window if the workflow asks for that. */
export async function launchProgram({ run, tokens, anchors }: Context, call: Call, launch: Launch): Promise<void> {
  const { windows, programs } = call.session.engine.desktop;
  const name = await tokens.fill(launch.app ?? launch.exe ?? '');
  const args = await Promise.all((launch.args ?? []).map((argument) => tokens.fill(argument)));
  const awaited = launch.wait_for === undefined ? undefined : run.flow.workflow?.anchors[launch.wait_for];
  const written = awaited ? awaited.process : launch.app === undefined ? launch.exe : undefined;
  const process = written && (await tokens.fill(written));
  const wait = awaited ? 'new_window' : (launch.wait ?? 'match_any');

  const used = [launch.exe ?? '', ...(launch.args ?? [])].flatMap(tokensIn);
  rehearseLaunch(
    run,
    name,
    used.flatMap((token) => (token.source === 'param' ? token.name : [])),
  );
  const older = new Set((await windows.list()).map((window) => window.id));
  call.progress.log(`Starting ${name}`);
  const pid = await call.gate.effect(() =>
    programs.launch(launch.app === undefined ? { command: name, args } : { app: name }),
  );
  const opened = (window: WindowInfo) =>
    wait === 'new_pid' && pid !== undefined
      ? window.pid === pid
      : !older.has(window.id) && (!process || window.pid === pid || sameProcess(window.process, process));
  anchors.launched = { process, insists: wait !== 'match_any', opened };
  if (wait === 'match_any') return;

  call.progress.renew(parseDuration(launch.timeout ?? '') ?? run.flow.defaults.timeoutMs ?? LAUNCH_LIMIT_MS);
  if (await call.progress.until(`a window of ${name}`, async () => topLevel(await windows.list()).some(opened))) return;
  const advice =
    wait === 'new_pid'
      ? 'If it hands its work to another process, use "wait: new_window".'
      : 'Give launch a longer timeout.';
  throw blocked('window', `${name} was started, but opened no new window.`, advice);
}
