import { useEffect, useState } from 'react';
import type { WindowReading } from '../../app/main/live.ts';
import { useActivity } from '../activity/store.ts';
import { ask } from '../shell/ipc.ts';
import { messageOf } from '../ui/feedback/toasts.tsx';

const SOONEST_MS = 300;
const LATEST_MS = 1200;

interface Live {
  readonly sight?: WindowReading;
  /** False while the window is covered, when `sight` is the last look at it. */
  readonly live?: boolean;
  readonly error?: string;
}

/** Follows a window, more slowly the longer it stays still, and not at all during a recording or a run. */
export function useLive(windowId: string): Live & { readonly peek: () => void } {
  const [state, setState] = useState<Live>({});
  const [peeks, setPeeks] = useState(0);
  const busy = useActivity(({ activity }) => activity !== undefined);

  useEffect(() => {
    if (busy) return;
    let wanted = true;
    let timer: number | undefined;
    async function follow(known: number | undefined, raise: boolean, pause: number) {
      try {
        const { live, sight } = await ask('live.look', { windowId, known, raise });
        if (!wanted) return;
        setState((last) => (sight || live !== last.live ? { live, sight: sight ?? last.sight } : last));
        const next = sight ? SOONEST_MS : Math.min(LATEST_MS, pause * 1.4);
        timer = window.setTimeout(() => void follow(sight?.id ?? known, false, next), next);
      } catch (error) {
        if (wanted) setState({ error: messageOf(error) });
      }
    }
    void follow(undefined, true, SOONEST_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [windowId, busy, peeks]);

  return { ...state, peek: () => setPeeks(peeks + 1) };
}
