import type { Desktop } from '../desktop/desktop.ts';
import type { TextReader } from './text/reading.ts';

/** What an entry point starts once and hands to the player, the recorder and the rest. */
export interface Engine {
  readonly desktop: Desktop;
  readonly reader: TextReader;
  /** Holds off sleep and the screen saver for the run in progress. */
  keepAwake?(isOn: boolean): Promise<void>;
}
