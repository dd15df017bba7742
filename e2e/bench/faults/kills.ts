import { isRunning } from '../../support/usage.ts';
import { onDesktop } from '../../support/desktop.ts';
import { appDoor, commandDoor } from './doors.ts';
import { putTask, randoms, Tally, Trials } from './trials.ts';
import type { Fault, Plan } from './trials.ts';

const WORKERS = ['capture', 'OCR', 'input', 'hooks', 'tree'];

const kill = (pid: number | undefined) => pid !== undefined && isRunning(pid) && process.kill(pid, 'SIGKILL');
const killItself: Fault = async ({ pid }) => kill(pid);
const killProgram: Fault = async (_, form) => kill(form.pid);
const killWorker =
  (name: string): Fault =>
  async (run) =>
    kill(await run.worker(name));

/** Each victim with its share of 100 kills. Only that one process is killed, never its group. */
const VICTIMS = new Map<typeof appDoor, [string, Fault, number][]>([
  [
    commandDoor,
    [
      ['the command', killItself, 15],
      ['the program', killProgram, 15],
      ...WORKERS.map((name) => [`the command's ${name} worker`, killWorker(name), 8] as [string, Fault, number]),
    ],
  ],
  [
    appDoor,
    [
      ['the app', killItself, 15],
      ...WORKERS.map((name) => [`the app's ${name} worker`, killWorker(name), 3] as [string, Fault, number]),
    ],
  ],
]);

export async function kills({ trials, seed }: Plan, only: string): Promise<void> {
  const [tally, random] = [new Tally(), randoms(seed)];
  for (const [openDoor, victims] of VICTIMS) {
    await onDesktop(async (desktop) => {
      await putTask(desktop);
      const door = openDoor(desktop);
      const runs = new Trials(desktop, door, tally, random);
      try {
        for (const [name, fault, share] of victims.filter(([name]) => name.includes(only)))
          for (let count = 0; count < (share * trials) / 100; count++) await runs.run(name, fault);
      } finally {
        await door.close();
      }
    });
  }
  tally.print();
}
