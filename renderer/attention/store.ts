import { create } from 'zustand';
import { useActivity } from '../activity/store.ts';
import { ask, onPush } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { useRoute } from '../shell/navigation.ts';
import { messageOf } from '../ui/feedback/toasts.tsx';

export type Item = Answer<'attention.list'>[number];

export const useAttention = create<{ items?: readonly Item[]; error?: string }>(() => ({}));

let latest = 0;

/** Not during a run, whose commit in flight would be listed as uncertain. */
export function refreshAttention(): void {
  if (useActivity.getState().activity) return;
  const round = ++latest;
  ask('attention.list').then(
    (items) => round === latest && useAttention.setState({ items, error: undefined }),
    (error: unknown) => round === latest && useAttention.setState({ error: messageOf(error) }),
  );
}

export function followAttention(): void {
  onPush('schedules.changed', refreshAttention);
  onPush('team.changed', refreshAttention);
  useActivity.subscribe(refreshAttention);
  useRoute.subscribe(refreshAttention);
  window.addEventListener('focus', refreshAttention);
  refreshAttention();
}
