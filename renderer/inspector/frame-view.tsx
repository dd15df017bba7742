import { ImageOff, ScanText } from 'lucide-react';
import type { ReactNode } from 'react';
import { sentenceInWords } from '../../app/flow/traits/conditions.ts';
import type { TraceFrame, TraceLine } from '../../app/trace/model.ts';
import { candidateMarks, textMark } from '../overlay/marks.tsx';
import type { Mark } from '../overlay/marks.tsx';
import { PictureViewer } from '../overlay/picture-viewer.tsx';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { Empty } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Segments } from '../ui/controls/tabs.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { useRemembered } from '../ui/hooks/use-remembered.ts';
import { differenceMarks, earlierPicture, focusOf } from './comparison.ts';
import { decisionOf, frameAddress } from './moments.ts';
import type { Moment } from './moments.ts';
import type { Run } from './run-screen.tsx';
import type { Pointing } from './use-pointing.ts';

export type Viewing = Moment | 'compare';

const viewings = [
  ['compare', 'Side by side'],
  ['before', 'Before'],
  ['action', 'Action'],
  ['after', 'After'],
] as const;

const KEYS_HINT = '+ and − zoom, the arrows pan, Page Up and Page Down change the step.';

interface FrameViewProps {
  readonly run: Run;
  readonly index: number;
  readonly frame?: TraceFrame;
  readonly lines: readonly TraceLine[];
  readonly viewing: Viewing;
  readonly onView: (viewing: Viewing) => void;
  /** Set while the analyst is asked to point at something. */
  readonly pointing?: Pointing;
  readonly showsDetails: boolean;
  /** At the end of the toolbar. */
  readonly children: ReactNode;
}

export function FrameView(props: FrameViewProps) {
  const { run, index, frame, lines, viewing, onView, pointing, showsDetails, children } = props;
  const { runId, model, numbers } = run;
  const [layer, setLayer] = useRemembered<'on' | 'off'>('text-layer', 'off');
  const step = model.steps[index];
  const compared = viewing === 'compare' ? frame?.name : undefined;
  const { value: reference, loading } = useLoaded(`${runId} ${index} ${compared}`, async () =>
    compared === undefined ? undefined : ask('runs.reference', { runId, index, name: compared }),
  );

  const decision = step && decisionOf(step);
  const isOfSearch = viewing === 'action' || (viewing !== 'before' && frame?.name === decision?.frame?.name);
  const located = isOfSearch ? decision?.located : undefined;
  const picked = pointing?.value?.box ?? pointing?.line?.box;
  // What was weighed and lost would hide the screen, and explains something only where several places fit.
  const matters = ({ kind }: Mark) =>
    kind !== 'lost' || showsDetails || !['found', 'missing'].includes(located?.status ?? '');
  const explaining = [
    ...(reference ? differenceMarks(reference, located) : []),
    ...(located ? candidateMarks(located).filter(matters) : []),
  ];
  const marks: Mark[] = [
    ...(layer === 'on' || pointing ? lines.map((line) => textMark(line)) : []),
    ...(picked ? [{ box: picked, kind: 'chosen', note: 'What you picked' } as const] : pointing ? [] : explaining),
  ];
  const hasDifference = reference && reference.gone.length + reference.added.length > 0;
  const lacksReference = compared !== undefined && !loading && !reference;
  const lead = hasDifference
    ? 'Yellow marks what differs. '
    : lacksReference
      ? 'There is no earlier picture to compare with. '
      : '';

  return (
    <>
      <div className="toolbar">
        <Segments label="Moment" options={viewings} value={viewing} onChange={onView} />
        <span className="grow clip compared-step" aria-hidden>
          <Sentence text={sentenceInWords(step?.intent ?? '')} values={model.params} />
        </span>
        <Button
          icon={ScanText}
          look="quiet"
          aria-pressed={layer === 'on'}
          onClick={() => setLayer(layer === 'on' ? 'off' : 'on')}
        >
          Text boxes
        </Button>
        {children}
      </div>
      {frame ? (
        <PictureViewer
          takesFocus
          label="In this run"
          source={frameAddress(runId, frame)}
          size={frame}
          marks={marks}
          point={located && !pointing ? step?.inputs.find(({ point }) => point)?.point : undefined}
          beside={reference && earlierPicture(reference, located, numbers)}
          focus={pointing ? [] : focusOf(reference ? located : decision?.located, reference, step?.result?.reason)}
          viewKey={`${index} ${viewing === 'compare'} ${pointing !== undefined}`}
          hint={pointing ? 'Click it in the picture.' : lead + KEYS_HINT}
          onPick={pointing?.pick}
        />
      ) : (
        <Empty icon={ImageOff} title="No picture here">
          Reprise had not looked at the window yet. The log, under Details, says what it was waiting for.
        </Empty>
      )}
    </>
  );
}
