import { Eye, MonitorX, Radio, RefreshCw } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import type { FramePoint } from '../../app/desktop/geometry.ts';
import type { Picture } from '../../app/flow/model.ts';
import type { TablePreview } from '../../app/screen/tables/preview.ts';
import { ask } from '../shell/ipc.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { SearchField } from '../ui/controls/fields.tsx';
import { Busy, Empty } from '../ui/feedback/notice.tsx';
import { Badge } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { candidateMarks, elementMark, lineAt, middleOf, textMark } from './marks.tsx';
import type { Mark } from './marks.tsx';
import { ReadySteps } from './ready-steps.tsx';
import type { ReadyStep, ReadyStepsProps } from './ready-steps.tsx';
import { PictureViewer } from './picture-viewer.tsx';
import { pngAddress } from './step-picture.tsx';
import { TablePanel } from './table-panel.tsx';
import { useLive } from './use-live.ts';
import './live-view.css';

interface LiveViewProps {
  readonly windowId: string;
  /** A step whose candidates are outlined. */
  readonly sought?: { readonly sentence: string; readonly picture?: Picture };
  readonly onStep: (step: ReadyStep) => unknown;
  readonly onTarget?: ReadyStepsProps['onTarget'];
  /** Shown beside the picture until something is picked. */
  readonly children?: ReactNode;
}

interface Pick {
  readonly sightId: number;
  readonly point: FramePoint;
  readonly text?: string;
}

const MAX_MATCHES_LISTED = 30;

/** A window as Reprise reads it now. */
export function LiveView({ windowId, sought, onStep, onTarget, children }: LiveViewProps) {
  const { sight, live, error, peek } = useLive(windowId);
  const [search, setSearch] = useState('');
  const [boxes, setBoxes] = useState(true);
  const [pick, setPick] = useState<Pick>();
  const pointed = useLoaded(JSON.stringify(pick ?? ''), async () => pick && ask('live.point', pick));
  const { value: tableHere } = useLoaded(JSON.stringify(pick ?? ''), async () => pick && ask('live.tableAt', pick));
  const [table, setTable] = useState<TablePreview>();
  const { value: located } = useLoaded(
    `${sight?.id} ${sought?.sentence}`,
    async () => sight && sought && ask('live.seek', { sightId: sight.id, ...sought }),
  );

  const wanted = search.trim().toLowerCase();
  const matches = useMemo(
    () => (wanted && sight ? sight.lines.filter(({ text }) => text.toLowerCase().includes(wanted)) : []),
    [sight, wanted],
  );
  const marks = useMemo(
    (): Mark[] => [
      ...(table?.boxes ?? []).map((box, at): Mark => ({
        box,
        kind: 'chosen',
        note: `The column ${table?.columns[at]}`,
      })),
      ...(boxes && sight && !table ? sight.elements : []).map(elementMark),
      ...matches.map((line) => textMark(line, 'match')),
      ...(boxes && sight && !table ? sight.lines : [])
        .filter((line) => !matches.includes(line))
        .map((line) => textMark(line)),
      ...(pointed.value
        ? [{ box: pointed.value.box, kind: 'chosen', note: 'What you picked' } as const]
        : located
          ? candidateMarks(located)
          : []),
    ],
    [sight, boxes, matches, pointed.value, located, table],
  );

  if (error || (live === false && !sight)) {
    return (
      <Empty icon={MonitorX} title="The window cannot be seen" actions={<Button onClick={peek}>Try again</Button>}>
        {error ?? 'Another window stays on top of it. Move that one away.'}
      </Empty>
    );
  }
  if (!sight) return <Busy>Reading the window…</Busy>;

  const choose = (point: FramePoint) => setPick({ sightId: sight.id, point, text: lineAt(sight.lines, point)?.text });
  const take = async (step: ReadyStep) => {
    await onStep(step);
    setPick(undefined);
    setTable(undefined);
  };
  const hint =
    located && (located.status === 'found' ? 'The selected step would act on the green box.' : located.reason);

  return (
    <div className="pane live">
      <div className="toolbar">
        <SearchField
          label="Find text in the window"
          value={search}
          onChange={(text) => (setSearch(text), setPick(undefined))}
        />
        <IconButton icon={Eye} label="Show text and controls" aria-pressed={boxes} onClick={() => setBoxes(!boxes)} />
        <span className="grow" />
        {live ? (
          <Badge tone="good" icon={Radio}>
            Live
          </Badge>
        ) : (
          <>
            <span className="muted small clip">Covered, so this is a still</span>
            <Button icon={RefreshCw} onClick={peek}>
              Look again
            </Button>
          </>
        )}
      </div>
      <div className="live-body">
        <PictureViewer
          label="The window, live"
          source={pngAddress(sight.png)}
          size={sight}
          marks={marks}
          onPick={choose}
          hint={hint ?? 'Point at a box to see what Reprise reads. Click it to make a step.'}
        />
        {(table || pick || wanted || children) && (
          <div className="live-side stack">
            {table ? (
              <TablePanel
                table={table}
                pager={pick && !tableHere ? pointed.value : undefined}
                onStep={take}
                onClose={() => (setTable(undefined), setPick(undefined))}
              />
            ) : pick ? (
              <ReadySteps
                key={JSON.stringify(pick)}
                {...pointed}
                text={pick.text}
                onStep={take}
                onTarget={onTarget}
                onTable={tableHere && (() => (setTable(tableHere), setPick(undefined)))}
                onClose={() => setPick(undefined)}
              />
            ) : wanted ? (
              <>
                <h2 role="status">{matches.length === 1 ? '1 match' : `${matches.length || 'No'} matches`}</h2>
                {matches.length === 0 && <p className="muted">Try fewer letters, or scroll the window to the text.</p>}
                <div className="row wrap">
                  {matches.slice(0, MAX_MATCHES_LISTED).map(({ text, box }, index) => (
                    <Button key={index} onClick={() => choose(middleOf(box))}>
                      <span className="clip">{text}</span>
                    </Button>
                  ))}
                </div>
              </>
            ) : (
              children
            )}
          </div>
        )}
      </div>
    </div>
  );
}
