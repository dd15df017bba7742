import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { disk } from '../../../native/portable/disk.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { Agent, MAX_WAIT_MS } from '../agent.ts';
import { ScheduleLog } from '../log.ts';
import { saveSchedule } from '../manage.ts';
import { DEFAULT_CATCH_UP_MINUTES, readSchedules } from '../schedule.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/** An agent on a simulated clock and desktop. The caller mocks `node:timers/promises`, and whatever plays the flow. */
export function simulatedAgent(start: string, home = scratchFolder()) {
  vi.stubEnv('DISPLAY', '');
  vi.useFakeTimers({ toFake: ['Date', 'performance'], now: new Date(start) });
  onTestFinished(() => void vi.useRealTimers());
  const desk = {
    isLocked: () => false,
    isOpen: () => true,
    usedAt: 0,
    isAwake: false,
    notices: [],
    countdowns: [],
    problems: [],
    /** Stands for the person, during a countdown. */
    onCountdown: (_seconds, _notNow) => undefined,
    hear: (_event) => undefined,
  };
  vi.mocked(delay).mockImplementation(async (ms) => void vi.advanceTimersByTime(ms));
  const engine = {
    desktop: {
      windows: {
        obstacle: async () => (desk.isLocked() ? { kind: 'locked' } : undefined),
        list: async () => (desk.isOpen() ? [{ title: 'Desk', kind: 'main' }] : []),
      },
      disk,
      hooks: { listen: async (listener) => ((desk.hear = listener), async () => undefined) },
      secrets: { get: async () => 'stored' },
    },
    presence: { idleMs: async () => Date.now() - desk.usedAt, keepAwake: async (isOn) => void (desk.isAwake = isOn) },
  };
  const host = {
    notify: ({ title, body }) => desk.notices.push(`${title}. ${body}`),
    onProblem: (message) => desk.problems.push(message),
    rest: async () => undefined,
    withView(_flow, work) {
      const button = new AbortController();
      function showCountdown(seconds) {
        if (seconds === undefined) return;
        desk.countdowns.push(seconds);
        desk.onCountdown(seconds, () => button.abort());
      }
      return work({ signal: button.signal, showCountdown });
    },
  };
  const newAgent = () => new Agent(engine, home, host, new AbortController().signal);
  let agent = newAgent();

  return {
    home,
    desk,
    step: () => agent.step(),
    restart: () => void (agent = newAgent()),

    async pass(ms, pollMs = MAX_WAIT_MS) {
      for (const end = Date.now() + ms; Date.now() < end;) {
        const waitMs = await agent.step();
        vi.advanceTimersByTime(Math.max(0, Math.min(waitMs === MAX_WAIT_MS ? pollMs : waitMs, end - Date.now())));
      }
    },

    async add(
      flowText,
      { cron, zone = 'UTC', catchUpMinutes = DEFAULT_CATCH_UP_MINUTES, data, folder, name = 'post', ...more },
    ) {
      const flow = join(home, 'flows', `${name}.flow.yaml`);
      mkdirSync(join(home, 'flows'), { recursive: true });
      writeFileSync(flow, flowText);
      const trigger = folder ? { kind: 'folder', folder } : { kind: 'time', cron, zone, catchUpMinutes, data };
      return saveSchedule(home, { flow, trigger, values: {}, source: {}, workingFolder: home, ...more });
    },

    entries: async ({ id }) => (await ScheduleLog.read(home, id)).entries,
    pausedFor: async ({ id }) => (await readSchedules(home)).find((schedule) => schedule.id === id).paused,
  };
}
