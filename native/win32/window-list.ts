import type { ScreenBox } from '../../app/desktop/geometry.ts';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import { WIN32 } from './abi/constants.ts';
import { callback, dwmapi, hungWindowFromGhost, user32 } from './abi/functions.ts';
import { offsetOf, pack, sizeOf, unpack } from './abi/types.ts';
import { boxOfRect } from './desktop-metrics.ts';
import { isRemoteClient, ownerOf, programOf } from './processes.ts';

const LONGEST_TEXT = 1_024;
/** A menu, a combo box's list and a tooltip. */
const POPUP_CLASSES = ['#32768', 'ComboLBox', 'tooltips_class32'];
const SHADOW_CLASSES = ['SysShadow', 'MSO_BORDEREFFECT_WINDOW_CLASS'];
/** The desktop and the taskbars. They look like popups, but are no part of any Explorer window. */
const SHELL_CLASSES = ['Progman', 'WorkerW', 'Shell_TrayWnd', 'Shell_SecondaryTrayWnd'];

/** What Windows shows in place of a window whose program has read no message for some seconds. */
const GHOST_CLASS = 'Ghost';

const text = Buffer.alloc(2 * LONGEST_TEXT);
const titleOf = (window: number) => text.toString('utf16le', 0, 2 * user32.GetWindowTextW(window, text, LONGEST_TEXT));
const classOf = (window: number) => text.toString('utf16le', 0, 2 * user32.GetClassNameW(window, text, LONGEST_TEXT));

/** With the invisible resize border. */
export function outerBoxOf(window: number): ScreenBox {
  const rect = pack('RECT');
  user32.GetWindowRect(window, rect);
  return boxOfRect(rect);
}

export function drawnBoxOf(window: number): ScreenBox {
  const rect = pack('RECT');
  const known = dwmapi.DwmGetWindowAttribute(window, WIN32.DWMWA_EXTENDED_FRAME_BOUNDS, rect, rect.length) === 0;
  return known ? boxOfRect(rect) : outerBoxOf(window);
}

/** A cloaked window counts as visible, but is suspended or on another virtual desktop. */
function isShown(window: number): boolean {
  if (!user32.IsWindowVisible(window)) return false;
  const cloaked = Buffer.alloc(4);
  dwmapi.DwmGetWindowAttribute(window, WIN32.DWMWA_CLOAKED, cloaked, cloaked.length);
  const { width, height } = outerBoxOf(window);
  return cloaked.readUInt32LE() === 0 && width > 1 && height > 1;
}

/** A menu bar is not part of it, and a program that draws its own title bar has none. */
function captionHeightOf(window: number, box: ScreenBox): number {
  const [bar, client] = [pack('TITLEBARINFO', { cbSize: sizeOf('TITLEBARINFO') }), pack('POINT')];
  if (!user32.GetTitleBarInfo(window, bar) || !user32.ClientToScreen(window, client)) return 0;
  const title = boxOfRect(bar.subarray(offsetOf('TITLEBARINFO', 'rcTitleBar')));
  return Math.max(0, Math.min(title.y + title.height, unpack<{ y: number }>('POINT', client).y) - box.y);
}

/** By their frames. A minimised Store app's own window leaves the frame. */
const storeApps = new Map<number, number>();

/** Every Store app's frame belongs to one host process, and only the window inside it to the app. */
function pidOf(window: number, className: string): number {
  if (className !== 'ApplicationFrameWindow') return ownerOf(window).pid;
  const content = user32.FindWindowExW(window, 0, 'Windows.UI.Core.CoreWindow', null);
  if (content) storeApps.set(window, ownerOf(content).pid);
  return storeApps.get(window) ?? ownerOf(window).pid;
}

/** A ghost is described as the window that it stands for. */
export function describe(shown: number, programs = new Map<number, string>()): WindowInfo | undefined {
  if (!shown || !isShown(shown)) return undefined;
  const window = classOf(shown) === GHOST_CLASS ? hungWindowFromGhost()?.(shown) : shown;
  if (!window) return undefined;
  const className = classOf(window);
  if (SHADOW_CLASSES.includes(className)) return undefined;
  const pid = pidOf(window, className);
  if (!programs.has(pid)) programs.set(pid, programOf(pid));

  const [title, box, owner] = [titleOf(window), drawnBoxOf(shown), user32.GetWindow(window, WIN32.GW_OWNER)];
  const hasCaption = (user32.GetWindowLongW(window, WIN32.GWL_STYLE) & WIN32.WS_CAPTION) === WIN32.WS_CAPTION;
  const isTool =
    (user32.GetWindowLongW(window, WIN32.GWL_EXSTYLE) & (WIN32.WS_EX_TOOLWINDOW | WIN32.WS_EX_NOACTIVATE)) !== 0;
  // Some frameworks give their main window a hidden owner.
  const owned = owner !== 0 && isShown(owner);
  const isPopup =
    POPUP_CLASSES.includes(className) ||
    (!hasCaption && !SHELL_CLASSES.includes(className) && (isTool || (owned && title === '')));
  return {
    id: String(window),
    title,
    process: programs.get(pid) ?? '',
    pid,
    box,
    captionHeight: hasCaption ? captionHeightOf(window, box) : 0,
    kind: isPopup ? 'popup' : owned || className === '#32770' ? 'dialog' : 'main',
    ...(owned && { ownerId: String(owner) }),
    minimized: user32.IsIconic(shown) !== 0,
    ...((shown !== window || user32.IsHungAppWindow(window) !== 0) && { hung: true }),
    ...(isRemoteClient(programs.get(pid) ?? '') && { remote: true }),
  };
}

let enumerated: number[] = [];
const collect = callback('WNDENUMPROC', (window: number) => enumerated.push(window));

/** Topmost first. */
export function listWindows(): WindowInfo[] {
  enumerated = [];
  user32.EnumWindows(collect, 0);
  const programs = new Map<number, string>();
  const all = enumerated.flatMap((window) => describe(window, programs) ?? []);
  // A hung window may be listed under its ghost.
  return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
}
