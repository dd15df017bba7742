import { Slider } from 'radix-ui';
import { plainWords } from '../../app/flow/display.ts';
import type { TraceModel } from '../../app/trace/model.ts';
import { frameAddress, frameOf, halted } from './moments.ts';

const MAX_TILES = 9;

interface FilmstripProps {
  readonly runId: string;
  readonly model: TraceModel;
  readonly index: number;
  readonly onSelect: (index: number) => void;
}

/** Pictures sampled evenly from the run, which double as the track of its scrubber. */
export function Filmstrip({ runId, model, index, onSelect }: FilmstripProps) {
  const { steps } = model;
  if (steps.length < 2) return null;
  const tiles = Math.min(MAX_TILES, steps.length);
  const sampled = Array.from({ length: tiles }, (_, tile) => Math.round((tile * (steps.length - 1)) / (tiles - 1)));
  const nearest = Math.round((index * (tiles - 1)) / (steps.length - 1));

  return (
    <div className="filmstrip" style={{ gridTemplateColumns: `repeat(${tiles}, minmax(0, 92px))` }}>
      {sampled.map((at, tile) => {
        const frame = frameOf(model, at, 'after');
        return (
          <div
            key={tile}
            className={`film-tile ${halted(steps[at]?.result) ? 'film-halted' : ''}`}
            data-current={tile === nearest}
            onClick={() => onSelect(at)}
          >
            {frame && <img src={frameAddress(runId, frame)} alt="" decoding="async" draggable={false} />}
          </div>
        );
      })}
      <Slider.Root
        className="scrubber"
        style={{ marginInline: `calc(${50 / tiles}% - 7px)` }}
        max={steps.length - 1}
        value={[index]}
        onValueChange={([at = 0]) => onSelect(at)}
      >
        <Slider.Track className="scrubber-track">
          <Slider.Range className="scrubber-range" />
        </Slider.Track>
        <Slider.Thumb
          className="scrubber-thumb"
          aria-label="Step"
          aria-valuetext={plainWords(steps[index]?.intent ?? '')}
        />
      </Slider.Root>
    </div>
  );
}
