import type { FrameBox, FramePoint } from '../desktop/geometry.ts';
import { centreOf } from '../desktop/geometry.ts';
import type { TreeNode } from '../desktop/tree.ts';
import type { Target } from '../flow/sentence-model.ts';
import type { DecodedPicture } from '../screen/pictures/parts.ts';

export type Source = 'tree' | 'picture' | 'text' | 'shape' | 'vision';

/** What a run has learned about its window, kept from one search to the next. */
export interface ScaleHint {
  /** The window's scale against the recording's. */
  scale?: number;
}

/** A row that was followed sideways until the text that names it went out of view. */
export interface HeldRow {
  /** One of its texts, which tells the layer that it lies on. The row's own box may reach past that layer. */
  readonly anchor: { readonly box: FrameBox };
  readonly box: FrameBox;
  /** What it showed then. It is no longer held once it shows anything else. */
  readonly texts: readonly string[];
}

export interface Query {
  /** With its references already filled in. */
  readonly target: Target;
  /** To read a label means to read its value: the field or text beside it, or else the matched text itself. */
  readonly purpose: 'act' | 'read';
  readonly picture?: DecodedPicture;
  readonly scaleHint?: ScaleHint;
  /** Stands in for the target's own scope. */
  readonly row?: HeldRow;
  /** Only this part of the scene is searched. */
  readonly region?: FrameBox;
  /** Skips the closer looks for a target that is not there, as a poll may. A doubtful identifier still gets its own. */
  readonly quick?: boolean;
}

export interface Candidate {
  readonly box: FrameBox;
  readonly text: string;
  readonly source: Source;
  /** From 0 to 1. */
  readonly score: number;
  /** Why it lost, in words for the analyst. Absent on the winner. */
  readonly lost?: string;
}

interface Evidence {
  readonly candidates: readonly Candidate[];
  /** How the decision was reached: scores, margins and fallbacks. */
  readonly notes: readonly string[];
}

export interface Place extends Evidence {
  readonly status: 'found';
  readonly point: FramePoint;
  /** The control: a field's input box, a checkbox's square, a cell, or else the text. */
  readonly box: FrameBox;
  /** The words that named it, when they stand apart from the control. */
  readonly label?: FrameBox;
  /** The text that chose its row, item or parent. */
  readonly anchor?: FrameBox;
  readonly source: Source;
  /** A fallback was needed. */
  readonly degraded: boolean;
  /** The label is only a part of the text here, so a better match may be out of sight or still to come. */
  readonly partial?: boolean;
  /** It is there but greyed out, so acting on it would do nothing. */
  readonly disabled?: boolean;
  readonly node?: TreeNode;
}

export interface Refusal extends Evidence {
  readonly status: 'missing' | 'ambiguous';
  /** One plain sentence. */
  readonly reason: string;
  readonly isBehindDialog?: boolean;
}

export type Located = Place | Refusal;

/** A place that is known without a search. */
export const placeOf = (box: FrameBox, source: Place['source'], point = centreOf(box)): Place => ({
  status: 'found',
  point,
  box,
  source,
  degraded: false,
  candidates: [],
  notes: [],
});
