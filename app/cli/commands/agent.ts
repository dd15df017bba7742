import type { Command } from 'commander';
import { Agent } from '../../agent/agent.ts';
import type { AgentHost } from '../../agent/desk.ts';
import { readSchedules } from '../../agent/schedule.ts';
import type { TeamOptions } from '../../agent/team/worker.ts';
import { hubAddress, HubClient, HubUnavailable, storedToken } from '../../batch/team/client.ts';
import { RepriseError } from '../../desktop/errors.ts';
import type { DesktopNotice } from '../../desktop/presence.ts';
import { DEFAULT_STOP_KEY } from '../../desktop/stop-key.ts';
import { printKeyPress } from '../../flow/keys.ts';
import { counted } from '../../flow/words.ts';
import { defaultHome } from '../../library/home.ts';
import { readSettings } from '../../library/settings.ts';
import { withEngine } from '../engine.ts';
import type { RunningEngine } from '../engine.ts';
import { untilInterrupted } from '../interrupt.ts';
import { logLine, note, reportStop } from '../output.ts';
import { proxyFetch } from '../proxy-fetch.ts';
import { rowText } from '../run-output.ts';

/** With no window of its own, it tells the user through the system's notices, and the stop key is its "Not now". */
function terminalHost(engine: RunningEngine, home: string): AgentHost {
  const shown = new Set<Promise<unknown>>();
  function notify(notice: DesktopNotice): void {
    logLine(`${notice.title}. ${notice.body}`);
    // A desktop may have nothing that shows notices.
    const showing = engine.presence.notify(notice).catch(() => undefined);
    shown.add(showing);
    void showing.then(() => shown.delete(showing));
  }
  return {
    notify,
    onProblem: logLine,
    async withView({ name }, work) {
      const { stopKey = DEFAULT_STOP_KEY } = await readSettings(home);
      let isCounting = false;
      return work({
        showCountdown(seconds) {
          if (seconds !== undefined && !isCounting)
            notify({
              title: `"${name}" takes the mouse and keyboard in ${seconds} seconds`,
              body: `Not now? Press ${printKeyPress(stopKey)}.`,
            });
          isCounting = seconds !== undefined;
        },
      });
    },
    async rest() {
      await Promise.all(shown);
      await engine.rest();
    },
  };
}

/** A hub that is down is waited for. A token that it refuses would never do. */
async function joined(address: string, engine: RunningEngine): Promise<TeamOptions> {
  const hub = new HubClient(address, await storedToken(engine.desktop.secrets), proxyFetch);
  const caller = await hub.call('whoami', {}).catch((error: unknown) => {
    if (!(error instanceof HubUnavailable)) throw error;
  });
  if (caller?.role === 'author')
    throw new RepriseError(
      'NOT_ALLOWED',
      `"${caller.name}" is an author's token. A desktop needs one with the role "desktop".`,
    );
  return {
    hub,
    onStopped: () => logLine('A row was stopped, so this desktop takes no more until the agent is started again.'),
    onRow: (flow, result) => logLine(`${flow}: ${rowText({ ...result, outputs: {} })}`),
    onState({ waiting, request }) {
      const advice = request ? ` See what it does with "reprise hub allow ${request.batch} --hub ${hub.address}".` : '';
      if (waiting) logLine(waiting + advice);
    },
  };
}

export function define(command: Command): void {
  command
    .description("run this library's schedules, and rows from a hub, until it is stopped")
    .option('--hub <url>', 'also take rows from this hub')
    .action(async ({ hub }: { readonly hub?: string }) => {
      const home = defaultHome();
      const work =
        counted((await readSchedules(home)).length, 'schedule') + (hub ? ` and rows from ${hubAddress(hub)}` : '');
      await untilInterrupted((signal) =>
        withEngine(async (engine) => {
          const team = hub === undefined ? undefined : await joined(hub, engine);
          // Without a display it could only ever miss its runs.
          await engine.desktop.windows.list();
          await new Agent(engine, home, terminalHost(engine, home), signal, team).run(() =>
            note(`Running ${work} while you are signed in and the screen is unlocked. Ctrl+C ends it.`),
          );
        }),
      );
      reportStop();
    });
}
