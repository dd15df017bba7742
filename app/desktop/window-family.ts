import { RepriseError } from './errors.ts';
import { grow, intersection, union } from './geometry.ts';
import type { ScreenBox } from './geometry.ts';
import type { WindowInfo } from './windows.ts';

const MAX_TITLES_LISTED = 8;

export function describeWindow({ title, process }: WindowInfo): string {
  if (title) return `"${title}"`;
  return process ? `an untitled window of ${process}` : 'an untitled window';
}

const listed = (windows: readonly WindowInfo[]) => windows.slice(0, MAX_TITLES_LISTED).map(describeWindow).join(', ');

/** The one window whose title holds this text. A dialog does not compete with the window that owns it. */
export function findWindow(windows: readonly WindowInfo[], title: string): WindowInfo {
  const titled = windows.filter((window) => window.kind !== 'popup' && window.title !== '');
  const wanted = title.toLowerCase();
  const matching = titled.filter((window) => window.title.toLowerCase().includes(wanted));
  const owners = matching.filter((window) => !matching.some((other) => other.id === window.ownerId));
  const [only, ...others] = owners;
  if (!only) {
    const open = titled.length > 0 ? `Open now: ${listed(titled)}.` : 'No window is open.';
    throw new RepriseError('WINDOW_NOT_FOUND', `No window has "${title}" in its title. ${open}`);
  }
  if (others.length > 0) {
    throw new RepriseError(
      'WINDOW_AMBIGUOUS',
      `${owners.length} windows have "${title}" in their title: ${listed(owners)}. Close the others, or give more of the title.`,
    );
  }
  return only;
}

/** How far from its window, or from its parent menu, a menu may open. */
const MENU_GAP = 8;

/** For a window that has no owner. A remote client's is the root's only if it opened at the root, while that was in front. */
function isOfSameProgram(window: WindowInfo, root: WindowInfo, windows: readonly WindowInfo[]): boolean {
  if (window.kind === 'main' || window.pid === 0 || window.pid !== root.pid) return false;
  if (!root.remote) return true;
  const own = windows.filter(({ pid, minimized }) => pid === root.pid && !minimized);
  if ((own.find(({ kind }) => kind === 'main') ?? root).id !== root.id) return false;
  const reached = new Set([window]);
  const touch = (a: WindowInfo, b: WindowInfo) => intersection(grow(a.box, MENU_GAP), b.box) !== undefined;
  for (const member of reached)
    for (const other of own) if (other.kind !== 'main' && touch(member, other)) reached.add(other);
  return [...reached].some((member) => touch(member, root));
}

/** Whether the window is the root itself, or one of its own popups and dialogs. */
export function belongsTo(window: WindowInfo, root: WindowInfo, windows: readonly WindowInfo[]): boolean {
  const seen = new Set<string>();
  let current: WindowInfo | undefined = window;
  while (current && !seen.has(current.id)) {
    if (current.id === root.id || current.ownerId === root.id) return true;
    seen.add(current.id);
    const ownerId: string | undefined = current.ownerId;
    const owner: WindowInfo | undefined = windows.find((other) => other.id === ownerId);
    if (!owner) return isOfSameProgram(current, root, windows);
    current = owner;
  }
  return false;
}

/** The root with its visible popups and dialogs, topmost first. */
export function familyOf(root: WindowInfo, windows: readonly WindowInfo[]): WindowInfo[] {
  return windows.filter((window) => window.id === root.id || (!window.minimized && belongsTo(window, root, windows)));
}

/** The area to capture so that menus and dialogs that reach past the window are seen. */
export function areaOfFamily(root: WindowInfo, family: readonly WindowInfo[]): ScreenBox {
  return family.reduce((area, window) => union(area, window.box), root.box);
}
