import type { Frame } from '../../desktop/frame.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { View } from '../../screen/view.ts';

/** The window's pixels at one moment, not yet read. */
export interface Capture {
  readonly frame: Frame;
  readonly root: WindowInfo;
  /** The root with its popups and dialogs, topmost first. */
  readonly family: readonly WindowInfo[];
  /** The one of them that keys go to. */
  readonly focus: WindowInfo;
  /** Other programs' windows that stay on top of it. They are blacked out, so they are never read as part of it. */
  readonly covering: readonly WindowInfo[];
  /** Windows with no owner that the same program opened during the run, and that the flow does not name. */
  readonly unnamedWindows: readonly WindowInfo[];
}

/** A capture with its text read. */
export interface Snapshot extends Capture, View {}
