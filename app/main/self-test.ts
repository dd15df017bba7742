import { writeWhole } from '../trace/files.ts';
import { checkMachine } from '../workers/doctor/checks.ts';
import { PRACTICE_TITLE } from '../workers/doctor/practice.ts';
import { selfTest } from '../workers/doctor/self-test.ts';
import { call, nothing } from './ipc/call.ts';
import { orderDeskCommand } from './practice.ts';
import { saveAs } from './save-as.ts';
import type { Services } from './services.ts';
import { stopKeyOf } from './settings.ts';

export function selfTestCalls({ engine, library: { home }, activities, window }: Services) {
  let lastReport = '';

  async function run() {
    const stopKey = (await stopKeyOf(home)).words;
    const plan = {
      kind: 'running',
      stopKey,
      isTarget: ({ title }: { title: string }) => title === PRACTICE_TITLE,
    } as const;
    const result = await activities.during(plan, (session) => {
      let number = 0;
      session.update({ phase: 'active', progress: 'Self-test' });
      // It cannot go on after a pause, as its steps are timed.
      session.steered = { pause: () => void activities.stop(), resume() {} };
      return selfTest(engine, {
        home,
        signal: session.signal,
        starter: (switches) => Promise.resolve(orderDeskCommand(switches)),
        onFinding: ({ message, status }) =>
          session.update({
            steps: [
              {
                number: ++number,
                intent: message,
                status: status === 'failed' ? status : status === 'ok' ? 'passed' : 'skipped',
              },
            ],
          }),
      });
    });
    lastReport = result.report;
    return result;
  }

  return {
    'machine.check': call(nothing, () => checkMachine(engine)),
    'machine.selfTest': call(nothing, run),
    'machine.saveReport': call(nothing, () =>
      saveAs(window, 'Reprise self-test', 'text', (file) => writeWhole(file, lastReport)),
    ),
  };
}
