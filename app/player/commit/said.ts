import type { FrameBox } from '../../desktop/geometry.ts';

/** Text that the program showed after a commit. */
export interface Said {
  readonly text: string;
  readonly box: FrameBox;
  readonly isRed: boolean;
  /** It stands in a dialog that the commit opened. */
  readonly inDialog: boolean;
}

/** Words that are the flow's, and so do not tell how the commit went. */
export interface OwnWords {
  readonly typed: readonly string[];
  /** The step's sentence. */
  readonly step: string;
  /** The texts that its check awaits, a line each. */
  readonly expected: string;
}
