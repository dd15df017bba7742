import { Crosshair, Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { KeyboardEvent, MouseEvent, PointerEvent, ReactNode, WheelEvent } from 'react';
import type { FrameBox, FramePoint, Size } from '../../app/desktop/geometry.ts';
import { percent } from '../../app/values/text.ts';
import { IconButton } from '../ui/controls/button.tsx';
import { MarkLayer, smallestAt } from './marks.tsx';
import type { Mark } from './marks.tsx';
import { keptInside, viewOn, wholeView } from './viewport.ts';
import type { Viewport } from './viewport.ts';
import './picture-viewer.css';

export interface ViewerPicture {
  readonly label: string;
  readonly source: string;
  readonly size: Size;
  readonly marks: readonly Mark[];
  /** Where a click went. */
  readonly point?: FramePoint;
}

interface PictureViewerProps extends ViewerPicture {
  /** Shown at its left, and moved with it. `offset` is where its corner lies in the main picture. */
  readonly beside?: ViewerPicture & { readonly offset: FramePoint };
  /** What it opens on, most important first. Without any it shows the whole picture. */
  readonly focus?: readonly FrameBox[];
  /** When this changes, it forgets how it was zoomed. */
  readonly viewKey?: string;
  readonly takesFocus?: boolean;
  /** Shown below the picture while the pointer is on no mark. */
  readonly hint?: ReactNode;
  readonly onPick?: (point: FramePoint, mark: Mark | undefined) => void;
}

const ZOOM_STEP = 1.4;
const PAN_STEP = 80;
const DRAG_STARTS_AFTER = 4;
/** Half a pane shows little of the window anyway, so it may as well enlarge the target. */
const MAX_OPENING_SCALE = { alone: 1, paired: 1.5 };

function useRoom() {
  const ref = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => setRoom({ width: element.offsetWidth, height: element.offsetHeight });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, room] as const;
}

/** A picture of a window with marks over it, which the mouse and the keyboard zoom and pan. */
export function PictureViewer({ beside, focus = [], viewKey, takesFocus, hint, onPick, ...main }: PictureViewerProps) {
  const [viewport, room] = useRoom();
  const panes = useRef<HTMLDivElement>(null);
  const dragged = useRef(0);
  const [chosen, setChosen] = useState<{ view: Viewport; key?: string }>();
  const [hovered, setHovered] = useState<Mark>();
  const { size } = main;
  const opening = viewOn(focus, size, room, MAX_OPENING_SCALE[beside ? 'paired' : 'alone']);
  const view = chosen && chosen.key === viewKey ? keptInside(chosen.view, size, room) : opening;
  const { scale } = view;

  useEffect(() => void (takesFocus && panes.current?.focus({ focusVisible: false })), [takesFocus]);

  const show = (next: Viewport) => setChosen({ view: keptInside(next, size, room), key: viewKey });
  const zoomBy = (factor: number) => () => show({ ...view, scale: scale * factor });
  const panBy = (x: number, y: number) => () => show({ scale, x: view.x + x / scale, y: view.y + y / scale });
  const showWhole = () => show(wholeView(size, room));
  const showTarget = () => setChosen(undefined);
  const keys: Readonly<Record<string, () => void>> = {
    '+': zoomBy(ZOOM_STEP),
    '=': zoomBy(ZOOM_STEP),
    '-': zoomBy(1 / ZOOM_STEP),
    '0': showWhole,
    '1': showTarget,
    ArrowLeft: panBy(-PAN_STEP, 0),
    ArrowRight: panBy(PAN_STEP, 0),
    ArrowUp: panBy(0, -PAN_STEP),
    ArrowDown: panBy(0, PAN_STEP),
  };

  function press(event: KeyboardEvent) {
    const act = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
    if (act) event.preventDefault();
    act?.();
  }

  const wheel = ({ ctrlKey, deltaX, deltaY }: WheelEvent) =>
    (ctrlKey ? zoomBy(deltaY < 0 ? ZOOM_STEP : 1 / ZOOM_STEP) : panBy(deltaX, deltaY))();

  function pointOf(event: MouseEvent): FramePoint {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    return { x: Math.floor((event.clientX - left) / scale), y: Math.floor((event.clientY - top) / scale) };
  }

  function drag({ buttons, movementX, movementY }: PointerEvent) {
    if (buttons !== 1) return;
    dragged.current += Math.abs(movementX) + Math.abs(movementY);
    if (dragged.current > DRAG_STARTS_AFTER) panBy(-movementX, -movementY)();
  }

  function pick(event: MouseEvent) {
    if (dragged.current <= DRAG_STARTS_AFTER) onPick?.(pointOf(event), smallestAt(main.marks, pointOf(event)));
  }

  function draw({ source, size: own, marks, point }: ViewerPicture, offset: FramePoint, isMain: boolean) {
    const [left, top] = [room.width / 2 + (offset.x - view.x) * scale, room.height / 2 + (offset.y - view.y) * scale];
    return (
      <div
        className={`viewer-picture ${isMain && onPick ? 'viewer-picking' : ''}`}
        style={{ left: Math.round(left), top: Math.round(top), width: own.width * scale, height: own.height * scale }}
        onPointerMove={(event) => setHovered(smallestAt(marks, pointOf(event)))}
        onPointerLeave={() => setHovered(undefined)}
        onClick={isMain ? pick : undefined}
      >
        <img src={source} alt="" draggable={false} />
        <MarkLayer size={own} marks={marks} hovered={hovered} point={point} />
      </div>
    );
  }

  return (
    <div className="pane">
      <div
        ref={panes}
        className="viewer-panes"
        tabIndex={0}
        role="group"
        aria-label="Picture: + and - zoom, and the arrow keys pan"
        onKeyDown={press}
        onWheel={wheel}
        onPointerDown={() => (dragged.current = 0)}
        onPointerMove={drag}
      >
        {beside && (
          <section className="pane" aria-label={beside.label}>
            <h2>{beside.label}</h2>
            <div className="viewer-viewport">{draw(beside, beside.offset, false)}</div>
          </section>
        )}
        <section className="pane" aria-label={main.label}>
          {beside && <h2>{main.label}</h2>}
          <div ref={viewport} className="viewer-viewport">
            {draw(main, { x: 0, y: 0 }, true)}
          </div>
        </section>
      </div>
      <div className="viewer-foot small">
        <span className={`grow clip ${hovered ? '' : 'muted'}`}>{hovered?.note ?? hint}</span>
        <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={keys['-']} />
        <span className="muted figure">{percent(scale)}</span>
        <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={keys['+']} />
        <IconButton icon={Maximize} label="Show the whole window" keys="0" onClick={showWhole} />
        {focus.length > 0 && (
          <IconButton icon={Crosshair} label="Back to the place that matters" keys="1" onClick={showTarget} />
        )}
      </div>
    </div>
  );
}
