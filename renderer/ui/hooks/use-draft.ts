import { useState } from 'react';

/**
 * What is typed into a field whose value is stored tidied, or only when it is valid. The typed text shows until the
 * stored value changes for another reason.
 */
export function useDraft(
  stored: string,
  store: (typed: string) => void,
): { value: string; onChange: (typed: string) => void } {
  const [draft, setDraft] = useState<{ typed: string; over: string }>();
  const isCurrent = draft !== undefined && (stored === draft.over || stored === draft.typed.trim());
  if (draft && (!isCurrent || stored !== draft.over)) setDraft(isCurrent ? { ...draft, over: stored } : undefined);
  return {
    value: isCurrent ? draft.typed : stored,
    onChange(typed) {
      setDraft({ typed, over: stored });
      store(typed);
    },
  };
}
