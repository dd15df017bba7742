import { messageOf } from '../desktop/errors.ts';
import type { HookEvent, HooksPort } from '../desktop/hooks.ts';
import type { Chord } from '../desktop/input.ts';
import { matchesChord } from '../desktop/stop-key.ts';
import type { Supervisor } from './supervisor.ts';
import { waitFor } from './wait-for.ts';

const RETRY_MS = 1_000;
const RELEASE_TIMEOUT_MS = 3_000;
const RELEASE_POLL_MS = 20;

/** Shares one worker among the listeners, and brings it back while any of them remains. */
export function remoteHooks(worker: Supervisor): HooksPort {
  const hearing = worker.remote('hearing', 'start', 'stop');
  const listeners = new Set<{ readonly hear: (event: HookEvent) => void; readonly swallowed?: Chord }>();
  let reviving = false;
  /** A swallowed key that is still down. */
  let held: string | undefined;

  const chords = () => [...listeners].flatMap(({ swallowed }) => swallowed ?? []);

  function tell(event: HookEvent): void {
    const chord = chords().find((other) => matchesChord(event, other));
    if (chord) held = chord.key;
    else if (event.kind === 'gap' || (event.kind === 'key-up' && event.key === held)) held = undefined;
    [...listeners].forEach(({ hear }) => hear(event));
  }

  /** A key that is held repeats, and the repeats would reach the program. */
  async function released(): Promise<void> {
    await waitFor(() => held === undefined, RELEASE_TIMEOUT_MS, { pollMs: RELEASE_POLL_MS });
    held = undefined;
  }

  function revive(): void {
    reviving = listeners.size > 0;
    if (!reviving) return;
    hearing.start(chords()).then(
      () => (reviving = false),
      () => setTimeout(revive, RETRY_MS).unref(),
    );
  }

  worker.onEvent = tell;
  worker.onDeath = (error) => {
    if (reviving) return;
    revive();
    tell({ kind: 'gap', at: Date.now(), reason: messageOf(error) });
  };

  return {
    async listen(hear, swallowed) {
      const listener = { hear, swallowed };
      listeners.add(listener);
      try {
        await hearing.start(chords());
      } catch (error) {
        listeners.delete(listener);
        throw error;
      }
      return async () => {
        if (swallowed && held !== undefined) await released();
        if (!listeners.has(listener)) return;
        // Stopping delivers the events that are still on their way, so the listener stays until then.
        const last = listeners.size === 1;
        if (last) await hearing.stop().catch(() => {});
        listeners.delete(listener);
        if (!last && swallowed) await hearing.start(chords()).catch(() => {});
      };
    },
  };
}
