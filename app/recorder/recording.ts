import type { Chord } from '../desktop/input.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import type { Flow } from '../flow/model.ts';
import type { SafePicture } from '../screen/pictures/without-data.ts';
import type { Fix } from './compile/flags.ts';

export interface Flag {
  readonly path: string;
  readonly message: string;
  readonly fix:
    | Exclude<Fix, { kind: 'retarget' }>
    | { readonly kind: 'reword'; readonly label: string; readonly sentence: string; readonly keepsPicture?: boolean };
}

/** Why some of what the analyst did has no step. */
export interface Dropped {
  readonly reason: string;
  readonly times: number;
}

/** The flow so far. It holds no secret, so it can be saved at any moment. */
export interface Draft {
  readonly flow: Flow;
  /** What the analyst should look at, such as a target that is ambiguous in its own frame. */
  readonly flags: readonly Flag[];
  /** Other ways to write a step that is right as it is. */
  readonly offers: readonly Flag[];
  readonly dropped: readonly Dropped[];
  /** By the path of their steps. */
  readonly safePictures: ReadonlyMap<string, SafePicture>;
}

export interface FinishedDraft extends Draft {
  /** How long the task took by hand, without breaks. */
  readonly durationMs: number;
}

export interface RecordOptions {
  readonly name: string;
  readonly window: WindowInfo;
  /** What the flow's `window` will say. Defaults to the steady part of the window's title. */
  readonly title?: string;
  readonly stopKey: Chord;
  /** Leaves the accessibility tree unread. */
  readonly pixelsOnly?: boolean;
  /** Asked once for each other window that the analyst goes to. Without it, none is followed. */
  readonly include?: (window: WindowInfo) => Promise<boolean>;
  /** Called whenever the steps change. */
  readonly onDraft: (draft: Draft) => void;
}

export interface Recording {
  pause(): void;
  resume(): void;
  stop(): void;
  /** Resolves after `stop`, the stop key or the window's closing, once every action is compiled. */
  readonly finished: Promise<FinishedDraft>;
}
