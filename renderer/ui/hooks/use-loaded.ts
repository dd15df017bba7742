import { useEffect, useState } from 'react';
import { messageOf } from '../feedback/toasts.tsx';

interface Loaded<Value> {
  readonly value?: Value;
  readonly error?: string;
  readonly loading: boolean;
  readonly reload: () => void;
}

/** Loads again whenever `key` changes, and drops a late answer. A reload keeps the old value in view meanwhile. */
export function useLoaded<Value>(key: string, load: () => Promise<Value>): Loaded<Value> {
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ key: string; round: number; value?: Value; error?: string }>();

  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setAnswer({ key, round, value }),
      (error: unknown) => wanted && setAnswer({ key, round, error: messageOf(error) }),
    );
    return () => void (wanted = false);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for all that `load` uses
  }, [key, round]);

  const current = answer?.key === key ? answer : undefined;
  return {
    value: current?.value,
    error: current?.error,
    loading: current?.round !== round,
    reload: () => setRound((last) => last + 1),
  };
}
