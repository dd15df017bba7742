import { fork } from 'node:child_process';
import type { FromWorker, ToWorker } from './protocol.ts';

export interface WorkerLaunch {
  readonly file: string;
  readonly name: string;
  readonly env: NodeJS.ProcessEnv;
  readonly onMessage: (message: FromWorker) => void;
  /** What the process writes on stderr. */
  readonly onOutput: (text: string) => void;
  /** `how` completes the sentence "The worker ...". */
  readonly onExit: (how: string) => void;
}

export interface WorkerProcess {
  readonly pid: number | undefined;
  send(message: ToWorker): void;
  kill(): void;
}

export type Launcher = (launch: WorkerLaunch) => WorkerProcess;

/** Left to itself, V8 enlarges each worker's young heap to 32 MB over some minutes, and dead frames wait longer to be freed. */
export const SMALL_YOUNG_HEAP = '--max-semi-space-size=4';

export const childLauncher: Launcher = ({ file, name, env, onMessage, onOutput, onExit }) => {
  // Detached, a worker gets no Ctrl+C from the terminal, and has time to release the keys when its parent is killed.
  const child = fork(file, [name], {
    env,
    execArgv: [SMALL_YOUNG_HEAP],
    detached: true,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  child.on('message', (message) => onMessage(message as FromWorker));
  child.stderr?.setEncoding('utf8').on('data', onOutput);
  child.on('error', (error) => onExit(`could not be started (${error.message})`));
  child.on('exit', (code, signal) => onExit(signal ? `was ended by ${signal}` : `ended with exit code ${code}`));
  return {
    pid: child.pid,
    // A failed send means that the process has gone, which its exit reports.
    send: (message) => void child.send(message, () => {}),
    kill: () => void child.kill('SIGKILL'),
  };
};
