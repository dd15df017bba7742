import type { Command } from 'commander';
import { Agent } from '../../agent/agent.ts';
import type { AgentHost } from '../../agent/desk.ts';
import { readSchedules } from '../../agent/schedule.ts';
import type { DesktopNotice } from '../../desktop/presence.ts';
import { DEFAULT_STOP_KEY } from '../../desktop/stop-key.ts';
import { printKeyPress } from '../../flow/keys.ts';
import { counted } from '../../flow/words.ts';
import { defaultHome } from '../../library/home.ts';
import { readSettings } from '../../library/settings.ts';
import { withEngine } from '../engine.ts';
import type { RunningEngine } from '../engine.ts';
import { untilInterrupted } from '../interrupt.ts';
import { note, reportStop } from '../output.ts';

const log = (text: string) => note(`${new Date().toLocaleString('sv')}  ${text}`);

/** With no window of its own, it tells the user through the system's notices, and the stop key is its "Not now". */
function terminalHost(engine: RunningEngine, home: string): AgentHost {
  const shown = new Set<Promise<unknown>>();
  function notify(notice: DesktopNotice): void {
    log(`${notice.title}. ${notice.body}`);
    // A desktop may have nothing that shows notices.
    const showing = engine.presence.notify(notice).catch(() => undefined);
    shown.add(showing);
    void showing.then(() => shown.delete(showing));
  }
  return {
    notify,
    onProblem: log,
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

export function define(command: Command): void {
  command.description("run this library's schedules until it is stopped").action(async () => {
    const home = defaultHome();
    const schedules = await readSchedules(home);
    await untilInterrupted((signal) =>
      withEngine(async (engine) => {
        // Without a display it could only ever miss its runs.
        await engine.desktop.windows.list();
        await new Agent(engine, home, terminalHost(engine, home), signal).run(() =>
          note(
            `Running ${counted(schedules.length, 'schedule')} while you are signed in and the screen is unlocked. Ctrl+C ends it.`,
          ),
        );
      }),
    );
    reportStop();
  });
}
