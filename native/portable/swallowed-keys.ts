import type { HookEvent } from '../../app/desktop/hooks.ts';
import type { Chord } from '../../app/desktop/input.ts';
import { matchesChord } from '../../app/desktop/stop-key.ts';

/** Decides which events a hook keeps from the programs: a chord's key, from its press to its release. */
export class SwallowedKeys {
  #chords: readonly Chord[] = [];
  #down?: string;

  takes(event: HookEvent | undefined): boolean {
    if (event?.kind !== 'key-down' && event?.kind !== 'key-up') return false;
    if (this.#chords.some((chord) => matchesChord(event, chord))) this.#down = event.key;
    const isTaken = event.key === this.#down;
    if (event.key === this.#down && event.kind === 'key-up') this.#down = undefined;
    return isTaken;
  }

  replace(chords: readonly Chord[]): void {
    this.#chords = chords;
    if (chords.length === 0) this.#down = undefined;
  }
}
