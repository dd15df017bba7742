import { RepriseError } from '../../desktop/errors.ts';
import { notResponding } from '../halt.ts';
import type { Call } from '../run/run.ts';

/** Stopping the run does not wait for a program's answer. */
export function abortable<T>({ progress: { signal } }: Call, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export const isSilence = (error: unknown): boolean =>
  error instanceof RepriseError && ['SYSTEM', 'WORKER_DIED'].includes(error.code);

/** Asks a program until it answers or the step's time is up. Silence is never taken for "not there". */
export async function patiently<T>(call: Call, window: string, ask: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await abortable(call, ask());
    } catch (error) {
      if (!isSilence(error)) throw error;
      if (call.progress.remainingMs === 0) throw notResponding(window);
      call.progress.log(`Waiting for ${window} to respond`);
      await call.progress.pause(50);
    }
  }
}
