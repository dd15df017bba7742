import type { Bitmap } from '../desktop/frame.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import type { TextLine } from './text/reading.ts';

/** Something drawn that may take input. */
export interface Control {
  /** A `box` is any outlined, filled or underlined area: a field and a button look alike until a label says which. */
  readonly kind: 'box' | 'dropdown' | 'spinner' | 'checkbox' | 'radio';
  readonly box: FrameBox;
  /** A dropdown's or spinner's arrows. */
  readonly arrows?: FrameBox;
  /** Only its bottom line is drawn. */
  readonly underlined?: boolean;
  /** It shares its borders with others across and down, as in a grid. */
  readonly cell?: boolean;
}

export interface TerminalField extends Control {
  /** An underline, underscores or a fill show its extent. One without them may only show a value, and take none. */
  readonly isMarked: boolean;
  readonly label?: TextLine;
}

/** A character grid, as in a 3270 or 5250 emulator or in xterm. */
export interface Terminal {
  readonly area: FrameBox;
  readonly cellWidth: number;
  /** Its cell. Absent while it blinks, or where several cells look like it. */
  readonly cursor?: FrameBox;
  readonly fields: readonly TerminalField[];
  /** The checkboxes and radio buttons that hold a mark. */
  readonly checked: readonly FrameBox[];
}

/** What one picture shows. */
export interface Scene {
  readonly bitmap: Bitmap;
  readonly lines: readonly TextLine[];
  readonly terminal?: Terminal;
  /** Found on first use. */
  controls(): readonly Control[];
  /** A part read as a picture of its own, so that what surrounds it cannot hide its text. */
  alone?(region: FrameBox): Promise<readonly TextLine[]>;
  /** The same picture, or a part of it, read at a larger size. */
  closer(zoom: 2 | 3, region?: FrameBox): Promise<readonly TextLine[]>;
}
