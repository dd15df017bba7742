import { create } from 'zustand';
import type { Activity } from '../../app/main/activity/activities.ts';
import { ask, onPush } from '../shell/ipc.ts';

export const useActivity = create<{ activity?: Activity }>(() => ({}));

onPush('activity', (activity) => useActivity.setState({ activity }));
void ask('activity.current').then((activity) => useActivity.setState({ activity }));

const HOLDS = {
  paused: 'Paused',
  touched: 'Paused: you took over',
  stepping: 'Next step is ready',
  manual: 'Your turn',
};

export function headline({ kind, phase, hold, progress, countdown }: Activity): string {
  if (countdown !== undefined) return countdown > 0 ? `A run starts in ${countdown} s` : 'It starts when you let go';
  if (phase !== 'active') return phase === 'starting' ? 'Getting ready…' : 'Finishing…';
  return hold ? HOLDS[hold.why] : kind === 'recording' ? 'Recording' : (progress ?? 'Running');
}
