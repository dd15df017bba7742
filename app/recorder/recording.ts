import type { Chord } from '../desktop/input.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import type { Flow } from '../flow/model.ts';

export interface Flag {
  readonly path: string;
  readonly message: string;
  /** The analyst is to say whether the step is a commit. */
  readonly asksCommit?: boolean;
}

/** The flow so far. It holds no secret, so it can be saved at any moment. */
export interface Draft {
  readonly flow: Flow;
  /** What the analyst should look at, such as a target that is ambiguous in its own frame. */
  readonly flags: readonly Flag[];
}

export interface RecordOptions {
  readonly name: string;
  readonly window: WindowInfo;
  /** What the flow's `window` will say. Defaults to the window's title. */
  readonly title?: string;
  readonly stopKey: Chord;
  /** Leaves the accessibility tree unread. */
  readonly pixelsOnly?: boolean;
  /** Called whenever the steps change. */
  readonly onDraft: (draft: Draft) => void;
}

export interface Recording {
  pause(): void;
  resume(): void;
  stop(): void;
  /** Resolves after `stop`, the stop key or the window's closing, once every action is compiled. */
  readonly finished: Promise<Draft>;
}
