import { ask, usePush } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

export type TeamView = Answer<'team.view'>;

export function useTeam() {
  const loaded = useLoaded('team', () => ask('team.view'));
  usePush('team.changed', loaded.reload);
  return loaded;
}
