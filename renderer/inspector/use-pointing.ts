import { useState } from 'react';
import type { FramePoint } from '../../app/desktop/geometry.ts';
import type { TraceFrame, TraceLine } from '../../app/trace/model.ts';
import { lineAt } from '../overlay/marks.tsx';
import { ask } from '../shell/ipc.ts';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

/** What the analyst points at in a saved frame, named and then sought there as a run would seek it. */
export function usePointing(runId: string, frame: TraceFrame | undefined, lines: readonly TraceLine[]) {
  const [picked, setPicked] = useState<{ name: string; point: FramePoint }>();
  const current = picked?.name === frame?.name ? picked : undefined;
  const { value, error, loading } = useLoaded(
    JSON.stringify(current ?? ''),
    async () => current && ask('runs.point', { runId, ...current }),
  );
  return {
    value,
    error,
    lines,
    asked: current !== undefined,
    loading: current !== undefined && loading,
    line: current && lineAt(lines, current.point),
    pick: (point: FramePoint) => frame && setPicked({ name: frame.name, point }),
  };
}

export type Pointing = ReturnType<typeof usePointing>;
