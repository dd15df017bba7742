import { setTimeout as delay } from 'node:timers/promises';

/** Probes until it gives a value, and gives the last one when the time is up. A step waits through its `Progress` instead. */
export async function waitFor<T>(
  probe: () => T | Promise<T>,
  timeoutMs: number,
  { pollMs = 50, signal }: { readonly pollMs?: number; readonly signal?: AbortSignal } = {},
): Promise<T> {
  for (const deadline = performance.now() + timeoutMs; ; await delay(pollMs)) {
    signal?.throwIfAborted();
    const value = await probe();
    if (value || performance.now() > deadline) return value;
  }
}
