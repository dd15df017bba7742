import { Eraser, PaintBucket, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { PointerEvent } from 'react';
import type { FrameBox, FramePoint } from '../../app/desktop/geometry.ts';
import { plainWords } from '../../app/flow/display.ts';
import { placed } from '../overlay/marks.tsx';
import { pngAddress, pngSize } from '../overlay/step-picture.tsx';
import { IconButton } from '../ui/controls/button.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';

interface PictureReviewProps {
  readonly label: string;
  readonly png: string;
  readonly warning?: string;
  readonly boxes: readonly FrameBox[];
  readonly dropped: boolean;
  readonly onBoxes: (boxes: FrameBox[]) => void;
  readonly onDrop: (dropped: boolean) => void;
}

const between = (a: FramePoint, b: FramePoint): FrameBox => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

/** One picture that is about to leave, whole, with what will be blacked out of it. */
export function PictureReview({ label, png, warning, boxes, dropped, onBoxes, onDrop }: PictureReviewProps) {
  const size = pngSize(png);
  const [drag, setDrag] = useState<{ from: FramePoint; to: FramePoint }>();
  const drawn = drag && between(drag.from, drag.to);

  function pointOf(event: PointerEvent): FramePoint {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const along = (share: number, length: number) => Math.round(Math.max(0, Math.min(1, share)) * length);
    return {
      x: along((event.clientX - left) / width, size.width),
      y: along((event.clientY - top) / height, size.height),
    };
  }

  function begin(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ from: pointOf(event), to: pointOf(event) });
  }

  function end() {
    if (drawn && drawn.width > 1 && drawn.height > 1) onBoxes([...boxes, drawn]);
    setDrag(undefined);
  }

  return (
    <li className="card">
      <div className="review-frame">
        {dropped ? (
          <p className="muted">Left out. The step keeps its words.</p>
        ) : (
          <div
            className="review-picture"
            onPointerDown={begin}
            onPointerMove={(event) => drag && setDrag({ ...drag, to: pointOf(event) })}
            onPointerUp={end}
          >
            <img src={pngAddress(png)} alt={`The picture for: ${plainWords(label)}`} draggable={false} />
            {[...boxes, ...(drawn ? [drawn] : [])].map((box, index) => (
              <span key={index} style={placed(box, size)} />
            ))}
          </div>
        )}
      </div>
      {warning && !dropped && <Notice tone="warn">{warning}</Notice>}
      <div className="row review-foot">
        <span className="grow clip small">
          <Sentence text={label} />
        </span>
        {boxes.length > 0 && (
          <IconButton icon={Eraser} label="Remove the black" disabled={dropped} onClick={() => onBoxes([])} />
        )}
        <IconButton
          icon={PaintBucket}
          label="Black out all of it"
          disabled={dropped}
          onClick={() => onBoxes([{ x: 0, y: 0, ...size }])}
        />
        <IconButton
          icon={Trash2}
          label="Leave this picture out"
          aria-pressed={dropped}
          onClick={() => onDrop(!dropped)}
        />
      </div>
    </li>
  );
}
