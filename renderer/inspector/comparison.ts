import type { FrameBox } from '../../app/desktop/geometry.ts';
import { numberAt } from '../../app/flow/numbers.ts';
import type { StepNumbers } from '../../app/flow/numbers.ts';
import { distinctCandidates, textMark } from '../overlay/marks.tsx';
import type { Mark } from '../overlay/marks.tsx';
import type { ViewerPicture } from '../overlay/picture-viewer.tsx';
import { pngAddress, pngSize } from '../overlay/step-picture.tsx';
import type { Answer } from '../shell/ipc.ts';
import { frameAddress } from './moments.ts';
import type { Decision } from './moments.ts';

export type Reference = NonNullable<Answer<'runs.reference'>>;
type Located = Decision['located'];

const targetIn = (reference: Reference) => (reference.kind === 'before' ? undefined : reference.target);

/** The two pictures line up on the target where it was found, and else on the texts that they share. */
function offsetOf(reference: Reference, located: Located | undefined) {
  const target = targetIn(reference);
  return target && located?.status === 'found'
    ? { x: located.box.x - target.x, y: located.box.y - target.y }
    : reference.offset;
}

const differing = (lines: Reference['gone'], words: string): Mark[] =>
  lines.map((line) => ({ ...textMark({ ...line, confidence: 1 }, 'differs'), note: `"${line.text}" ${words}` }));

/** The left side: how it was. */
export function earlierPicture(reference: Reference, located: Located | undefined, numbers: StepNumbers) {
  const target = targetIn(reference);
  const marks = [
    ...differing(reference.gone, 'is not there in this run'),
    ...(target ? [{ box: target, kind: 'chosen', note: 'The target, as it was' } as const] : []),
  ];
  const picture: Omit<ViewerPicture, 'marks'> =
    reference.kind === 'recorded'
      ? {
          label: 'When it was recorded',
          source: pngAddress(reference.png),
          size: pngSize(reference.png),
        }
      : {
          label:
            reference.kind === 'passed'
              ? 'When it last worked'
              : `Before step ${numberAt(numbers, reference.path)?.number ?? ''}`,
          source: frameAddress(reference.trace, reference.frame),
          size: reference.frame,
        };
  return { ...picture, marks, offset: offsetOf(reference, located) };
}

const moved = (box: FrameBox, { offset }: Reference): FrameBox => ({
  ...box,
  x: box.x + offset.x,
  y: box.y + offset.y,
});

/** What the right side adds to the search's own marks. */
export function differenceMarks(reference: Reference, located: Located | undefined): Mark[] {
  const target = located?.status === 'missing' ? targetIn(reference) : undefined;
  return [
    ...differing(reference.added, 'was not there before'),
    ...(target
      ? [{ box: moved(target, reference), kind: 'expected', role: 'It was here', note: 'The target was here' } as const]
      : []),
  ];
}

/** The places that explain a step, most important first. What its reason quotes matters most. */
export function focusOf(located: Located | undefined, reference: Reference | undefined, reason = ''): FrameBox[] {
  const boxes = (lines: Reference['gone']) => lines.map(({ box }) => box);
  const added = reference?.added ?? [];
  const gone = reference ? boxes(reference.gone).map((box) => moved(box, reference)) : [];
  const quoted = boxes(added.filter(({ text }) => reason.includes(text)));
  if (!located) return quoted.length > 0 ? quoted : [...boxes(added), ...gone];
  if (located.status === 'found')
    return [...quoted, located.box, ...[located.label, located.anchor].filter((box) => box !== undefined)];
  const target = reference && targetIn(reference);
  const expected = target && located.status === 'missing' ? [moved(target, reference), ...gone] : [];
  return [...expected, ...quoted, ...distinctCandidates(located).map(({ box }) => box)];
}
