import type { HookEvent } from '../../desktop/hooks.ts';
import type { Chord } from '../../desktop/input.ts';
import { matchesChord } from '../../desktop/stop-key.ts';
import type { Gestures } from './gestures.ts';
import type { WatchedWindows } from './watched-windows.ts';

/** Passes what the hooks hear to the gestures, except during a pause and after the end. */
export class Listener {
  lastInputAt = 0;
  stoppedAt = Infinity;

  constructor(
    private readonly gestures: Gestures,
    private readonly windows: WatchedWindows,
    private readonly stopKey: Chord,
  ) {}

  get isStopped(): boolean {
    return this.stoppedAt < Infinity || this.windows.isGone;
  }

  stop(at = Date.now()): void {
    this.stoppedAt = Math.min(this.stoppedAt, at);
  }

  hear(event: HookEvent): void {
    if (matchesChord(event, this.stopKey)) return this.stop(event.at);
    // Events arrive late, so some from before the end come after it.
    if (this.windows.isPaused || event.at > this.stoppedAt) return;
    const previous = this.gestures.list.at(-1);
    this.gestures.hear(event);
    this.windows.noteInput('point' in event ? event.point : undefined);
    if (event.kind === 'move') return;
    this.lastInputAt = Date.now();
    const goesOnTyping =
      event.kind === 'key-down' && event.text !== '' && previous?.kind === 'key' && previous.text !== '';
    if (event.kind !== 'key-up' && !goesOnTyping) this.windows.keep(event.at);
  }
}
