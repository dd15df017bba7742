import type { PresencePort } from '../../app/desktop/presence.ts';
import { promised } from './promised.ts';

/** No portable library has these, so the agent always counts down, and its notices reach only its terminal. */
export const openPresence = (): PresencePort =>
  promised<PresencePort>({ idleMs: () => 0, keepAwake: () => undefined, notify: () => undefined });
