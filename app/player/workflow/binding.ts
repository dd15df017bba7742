import type { NodeHandle } from '../../desktop/tree.ts';
import type { WindowInfo } from '../../desktop/windows.ts';

/** What an anchor has been resolved to. */
export interface Binding {
  window?: WindowInfo;
  /** Tells the anchor's element from a twin that came later. */
  handle?: NodeHandle;
  browserPid?: number;
  tab?: { readonly id: string; readonly isOurs: boolean };
}
