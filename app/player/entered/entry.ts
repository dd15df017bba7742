import type { FrameBox } from '../../desktop/geometry.ts';
import type { Place } from '../../locate/place.ts';
import type { Snapshot } from '../window/snapshot.ts';

export type EnteredValue =
  | {
      readonly kind: 'text';
      readonly text: string;
      /** The reading that was accepted for it, which may hold a unit or a misread letter. */
      readonly shown: string;
      /** What stood there before. */
      readonly old?: string;
    }
  | { readonly kind: 'toggle'; readonly checked: boolean }
  /** A row that a click selected. Its place is the text that named it, in the look before the click. */
  | { readonly kind: 'row'; readonly text: string };

export type EntryPlace = Pick<Place, 'box' | 'label' | 'anchor' | 'node'>;

/** What a step put into the program. */
export interface NewEntry {
  /** How the step names it, such as `the "Amount" field`. */
  readonly name: string;
  readonly value: EnteredValue;
  /** A snapshot that shows the value, and where it stands in that look. */
  readonly snapshot: Snapshot;
  readonly place: EntryPlace;
  /** Present when it was typed, and so has the focus. */
  readonly typing?: Typing;
}

/** A row that its list selected as a field was left. */
export interface StrayRow {
  readonly text: string;
  readonly list: FrameBox;
}

export interface Typing {
  readonly before: Snapshot;
  /** A field of one line, which Tab leaves. `text` is drawn in no box, so its extent is a guess. */
  readonly into: 'field' | 'other field' | 'text';
}

/** A press of the flow's own, which may rightly change what was entered before it. */
export interface Press {
  readonly before?: Snapshot;
  /** It turns to another tab or picks a suggestion, so any change is its doing. */
  readonly replaces: boolean;
}

export interface Entry extends NewEntry {
  /** The handle of the window that was driven. */
  readonly window: string;
  /** Text beside it in the first snapshot. While that is in view, so is the entry. */
  readonly landmark?: { readonly text: string; readonly box: FrameBox };
  /** The tree gave this value when it was entered, and so is asked from then on. */
  readonly inTree: boolean;
  value: EnteredValue;
  hasFocus: boolean;
  /** The last look in which it was in view, and its box there. */
  seen: { readonly snapshot: Snapshot; readonly box: FrameBox };
  /** It was seen to hold after it lost the focus. */
  heldWhenLeft: boolean;
  /** Only a part of it was in view when it was last read. */
  isPartial: boolean;
  pressed?: Press;
  /** What it shows, when that is not what was entered. */
  changedTo?: { readonly text: string; readonly sure: boolean };
}
