import type { FrameBox, FramePoint, Size } from '../../app/desktop/geometry.ts';
import type { Candidate, Located } from '../../app/locate/place.ts';
import type { Summary } from '../../app/screen/summary.ts';
import { percent } from '../../app/values/text.ts';
import './marks.css';

/** A box drawn over a picture of a window. */
export interface Mark {
  readonly box: FrameBox;
  readonly kind: 'text' | 'element' | 'match' | 'chosen' | 'lost' | 'differs' | 'expected';
  /** Shown while the pointer is on it. */
  readonly note: string;
  /** Drawn at its corner. */
  readonly tag?: string;
  /** Drawn small on its top edge. */
  readonly role?: string;
}

interface Reading {
  readonly text: string;
  readonly box: FrameBox;
  readonly confidence: number;
}

export const textMark = ({ text, box, confidence }: Reading, kind: Mark['kind'] = 'text'): Mark => ({
  box: { x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4 },
  kind,
  note: `Reads "${text}", ${percent(confidence)} sure`,
});

const STATE_WORDS = {
  checked: 'checked',
  mixed: 'partly checked',
  selected: 'selected',
  focused: 'focused',
  expanded: 'open',
  busy: 'busy',
} as const;

/** Rows and cells are too many to carry a tag each. */
const UNTAGGED: readonly Summary['role'][] = [
  'row',
  'cell',
  'header',
  'list-item',
  'tree-node',
  'menu-item',
  'icon',
  'scroll-area',
];

export function elementMark({ role, box, label, value, state, truncated }: Summary): Mark {
  const noun = role.replace('-', ' ');
  const facts = [
    label ? `The "${label}" ${noun}` : `An unnamed ${noun}`,
    value && `showing "${value}"`,
    truncated && 'with more out of view',
    !state.enabled && 'greyed out',
    ...Object.entries(STATE_WORDS).map(([name, words]) => state[name as keyof typeof STATE_WORDS] && words),
  ];
  return {
    box,
    kind: 'element',
    note: facts.filter(Boolean).join(', '),
    role: label && !UNTAGGED.includes(role) ? noun : undefined,
  };
}

export const middleOf = ({ x, y, width, height }: FrameBox): FramePoint => ({
  x: Math.floor(x + width / 2),
  y: Math.floor(y + height / 2),
});

export function smallestAt(marks: readonly Mark[], { x, y }: FramePoint): Mark | undefined {
  const area = ({ box }: Mark) => box.width * box.height;
  return marks
    .filter(({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)
    .sort((a, b) => area(a) - area(b))[0];
}

/** In percentages, so that a mark keeps its place at any zoom. */
export function placed(box: FrameBox, size: Size) {
  const across = (pixels: number) => `${(100 * pixels) / size.width}%`;
  const down = (pixels: number) => `${(100 * pixels) / size.height}%`;
  return { left: across(box.x), top: down(box.y), width: across(box.width), height: down(box.height) };
}

interface MarkLayerProps {
  readonly size: Size;
  readonly marks: readonly Mark[];
  readonly hovered?: Mark;
  readonly point?: FramePoint;
}

export function MarkLayer({ size, marks, hovered, point }: MarkLayerProps) {
  return (
    <div aria-hidden>
      {marks.map((mark, index) => (
        <div
          key={index}
          className={`mark mark-${mark.kind} ${mark === hovered ? 'mark-hovered' : ''}`}
          style={placed(mark.box, size)}
          data-note={mark.note}
        >
          {mark.tag && <span className="mark-tag">{mark.tag}</span>}
          {mark.role && <span className="mark-role">{mark.role}</span>}
        </div>
      ))}
      {point && <div className="mark-point" style={placed({ ...point, width: 0, height: 0 }, size)} />}
    </div>
  );
}

/** Words and picture may each have weighed the same spot. It is shown once, and as the winner if it won. */
export function distinctCandidates({ candidates }: Located): Candidate[] {
  const winnersFirst = candidates.toSorted((a, b) => Number(a.lost !== undefined) - Number(b.lost !== undefined));
  const spots = winnersFirst.map(({ box }) => [box.x, box.y, box.width, box.height].join());
  return winnersFirst.filter((_, index) => spots.indexOf(spots[index] ?? '') === index);
}

/** Every candidate of a search, numbered as the list beside the picture numbers them. */
export function candidateMarks(located: Located): Mark[] {
  const lost = distinctCandidates(located).flatMap(({ box, text, lost }, index): Mark[] =>
    lost === undefined && located.status === 'found'
      ? []
      : [{ box, kind: 'lost', tag: String(index + 1), note: `"${text}": ${lost ?? 'one of several that fit'}` }],
  );
  return located.status === 'found'
    ? [...lost, { box: located.box, kind: 'chosen', note: 'This one was chosen' }]
    : lost;
}

export function lineAt<Line extends Reading>(lines: readonly Line[], point: FramePoint): Line | undefined {
  return lines.find((line) => smallestAt([textMark(line)], point));
}
