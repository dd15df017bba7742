import { centreOf, intersection } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { shareIn } from '../desktop/spans.ts';
import type { Noun } from '../flow/sentence-model.ts';
import type { Element } from '../screen/element.ts';
import type { View } from '../screen/view.ts';
import type { Candidate, Place, Refusal } from './place.ts';

/** One thing that a target may mean. */
export interface Spot extends Omit<Place, 'status' | 'candidates' | 'notes'> {
  readonly text: string;
  readonly score: number;
}

type Seen = Pick<Candidate, 'box' | 'text'> & Partial<Pick<Candidate, 'source' | 'score'>>;

/** Says why a place is out of bounds, or nothing when it is allowed. */
export type Limit = (box: FrameBox) => string | undefined;

const MAX_CANDIDATES = 12;

export const spotAt = (box: FrameBox, text: string, more: Partial<Spot> = {}): Spot => ({
  box,
  point: centreOf(box),
  text,
  source: 'text',
  score: 1,
  degraded: false,
  ...more,
});

/** A dropdown that is asked for as one is aimed at where it opens. */
export function spotOf(element: Element, text: string, noun?: Noun, more: Partial<Spot> = {}): Spot {
  const { box, point, opensAt, node, state } = element;
  const inTree = node && { source: 'tree' as const, node };
  return spotAt(box, text, {
    point: (noun === 'dropdown' && opensAt) || point,
    disabled: !state.enabled,
    ...inTree,
    ...more,
  });
}

export const quoted = (texts: readonly string[]): string => texts.map((text) => `"${text}"`).join(' and ');

/** One search for one target, and the evidence that it gathers on the way. */
export class Search {
  /** Texts that may be the one wanted, and could not be read well enough to tell. */
  readonly doubts: Seen[] = [];
  private readonly losers: Candidate[] = [];
  private readonly notes: string[] = [];

  constructor(
    readonly view: View,
    readonly quick = false,
  ) {}

  note(text: string): void {
    if (!this.notes.includes(text)) this.notes.push(text);
  }

  lose({ box, text, source = 'text', score = 0.5 }: Seen, lost: string): void {
    const known = this.losers.some((other) => other.text === text && shareIn(other.box, box) > 0.8);
    if (!known) this.losers.push({ box, text, source, score: Math.min(score, 0.95), lost });
  }

  /** Those that nothing speaks against. */
  keep<T extends Seen>(items: readonly T[], objection: (item: T) => string | undefined): T[] {
    return items.filter((item) => {
      const why = objection(item);
      if (why !== undefined) this.lose(item, why);
      return why === undefined;
    });
  }

  /** Those that pass, or all of them when none does. */
  prefer<T extends Seen>(items: readonly T[], passes: (item: T) => boolean, otherwise: string): T[] {
    return items.some(passes) ? this.keep(items, (item) => (passes(item) ? undefined : otherwise)) : [...items];
  }

  found({ text, score, ...spot }: Spot): Place {
    const losers = this.nearest().filter(({ box }) => !intersection(box, spot.box));
    const candidates = [{ box: spot.box, text, source: spot.source, score }, ...losers];
    return { status: 'found', ...spot, candidates, notes: [...this.notes] };
  }

  refuse(status: Refusal['status'], reason: string): Refusal {
    return { status, reason, candidates: this.nearest(), notes: [...this.notes] };
  }

  private nearest(): Candidate[] {
    return this.losers.toSorted((a, b) => b.score - a.score).slice(0, MAX_CANDIDATES);
  }
}

export const isRefusal = (result: object): result is Refusal =>
  'status' in result && (result.status === 'missing' || result.status === 'ambiguous');
