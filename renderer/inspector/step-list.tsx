import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef } from 'react';
import type { KeyboardEvent } from 'react';
import { numberAt } from '../../app/flow/numbers.ts';
import { sentenceInWords } from '../../app/flow/traits/conditions.ts';
import { Sentence } from '../ui/sentence.tsx';
import { StatusIcon } from '../ui/feedback/status.tsx';
import { duration } from '../ui/words.ts';
import type { Run } from './run-screen.tsx';

const ROW_HEIGHT = 42;
const MOVES: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  End: Infinity,
  Home: -Infinity,
};

interface StepListProps {
  readonly run: Run;
  readonly index: number;
  readonly onSelect: (index: number) => void;
}

/** Only the rows in view are drawn. Steps that were not reached come last, and cannot be chosen. */
export function StepList({ run: { model, outcome, numbers }, index, onSelect }: StepListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const { steps } = model;
  const unreached = outcome?.steps.filter(({ status }) => status === 'pending') ?? [];
  const count = steps.length + unreached.length;
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  useEffect(() => rows.scrollToIndex(index), [rows, index]);

  function move(event: KeyboardEvent) {
    const by = MOVES[event.key];
    if (by === undefined) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(steps.length - 1, index + by)));
  }

  if (count === 0) return <p className="pane padded muted played">No step was started.</p>;
  const drawn = rows.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="scroll played"
      role="listbox"
      aria-label="Steps of the run"
      aria-activedescendant={drawn.some((row) => row.index === index) ? `played-${index}` : undefined}
      tabIndex={0}
      onKeyDown={move}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {drawn.map(({ index: at, start }) => {
          const step = steps[at];
          const result = step ? step.result : unreached[at - steps.length];
          const number = numberAt(numbers, step?.path ?? result?.path ?? '');
          return (
            <div
              key={at}
              id={`played-${at}`}
              role="option"
              aria-selected={at === index && step !== undefined}
              aria-disabled={!step}
              aria-posinset={at + 1}
              aria-setsize={count}
              style={{ top: start, height: ROW_HEIGHT }}
              onClick={() => step && onSelect(at)}
            >
              <StatusIcon status={result?.status ?? outcome?.status ?? 'running'} />
              <span className="muted small figure played-number">{!number?.isPart && number?.number}</span>
              <span className="grow played-words" title={step?.result && duration(step.result.durationMs)}>
                {step?.row && <b>{step.row}: </b>}
                <Sentence text={sentenceInWords(step?.intent ?? result?.intent ?? '')} values={model.params} />
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
