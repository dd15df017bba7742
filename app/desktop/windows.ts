import type { ScreenBox, ScreenPoint } from './geometry.ts';

export interface WindowInfo {
  /** The OS's handle. It stays the same for the window's life. */
  readonly id: string;
  readonly title: string;
  /** The program's name, with no folder or `.exe`. Empty where unknown. */
  readonly process: string;
  /** 0 where unknown. */
  readonly pid: number;
  /** As drawn, with no invisible border. */
  readonly box: ScreenBox;
  /** How much of the top of `box` is a title bar. */
  readonly captionHeight: number;
  /** A popup is an unmanaged window: a menu, a dropdown's list or a tooltip. */
  readonly kind: 'main' | 'dialog' | 'popup';
  /** The window that this dialog or popup belongs to, where the OS can tell. */
  readonly ownerId?: string;
  readonly minimized: boolean;
  /** Its program is not reading input. What shows in its place may be a stale picture of it. */
  readonly hung?: boolean;
  /** It shows another machine's window, so `pid` is the client's, which several programs may share. */
  readonly remote?: boolean;
}

/** Why no input can reach a window, in words for the analyst. */
export interface Obstacle {
  readonly kind: 'locked' | 'elevated' | 'minimized-session' | 'capture-blocked';
  readonly message: string;
}

export interface WindowsPort {
  /** Topmost first, popups included. */
  list(): Promise<WindowInfo[]>;
  /** The window that keys go to. */
  foreground(): Promise<WindowInfo | undefined>;
  /** The window that a click here would go to. */
  at(point: ScreenPoint): Promise<WindowInfo | undefined>;
  /** Asks for the window to be restored, raised and focused. The OS may refuse, so check afterwards. */
  activate(id: string): Promise<void>;
  place(id: string, box: ScreenBox): Promise<void>;
  setState(id: string, state: 'minimized' | 'maximized' | 'restored'): Promise<void>;
  close(id: string): Promise<void>;
  obstacle(id: string): Promise<Obstacle | undefined>;
}
