import type { Command } from '../../app/main/shell/menu.ts';
import { isDialogOpen } from '../ui/feedback/dialog.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { usePush } from './ipc.ts';

/** Gives menu commands and their shortcuts a meaning for as long as the component is shown. An open dialog holds them back. */
export function useCommands(handlers: Partial<Record<Command, () => unknown>>): void {
  usePush('command', (command) => {
    const handler = handlers[command];
    if (handler && !isDialogOpen()) attempt(handler);
  });
}
