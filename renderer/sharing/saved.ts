import { ask } from '../shell/ipc.ts';
import { tell } from '../ui/feedback/toasts.tsx';

/** `name` is absent when the save dialog was cancelled. */
export function tellSaved(name: string | undefined): void {
  if (name !== undefined) tell(`Saved "${name}".`, { label: 'Show the file', run: () => ask('sharing.reveal') });
}
