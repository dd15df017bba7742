import { RepriseError } from '../desktop/errors.ts';
import type { WindowInfo } from '../desktop/windows.ts';

/** The window that the analyst picked, which may have closed since. */
export function pickedWindow(windows: readonly WindowInfo[], windowId: string): WindowInfo {
  const window = windows.find(({ id }) => id === windowId);
  if (!window)
    throw new RepriseError('WINDOW_NOT_FOUND', 'That window has been closed. Open it again, or pick another.');
  return window;
}
