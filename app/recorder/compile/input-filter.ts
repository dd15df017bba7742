import { contains } from '../../desktop/geometry.ts';
import type { ScreenPoint } from '../../desktop/geometry.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { Screencast, Screenshot } from '../capture/screencast.ts';
import type { Gesture, Keystroke } from '../capture/gestures.ts';

/** A click moves the focus sooner than the screencast shows it. */
const FOCUS_LAG_MS = 300;

/** The recorded window, or the popup or dialog of it, that shows at this point. */
export function windowAt({ family, root, covering }: Screenshot, point: ScreenPoint): WindowInfo | undefined {
  const window = family.find(({ box }) => contains(box, point));
  return window?.id === root.id && covering.some((box) => contains(box, point)) ? undefined : window;
}

export const inCaption = ({ box, captionHeight }: WindowInfo, point: ScreenPoint): boolean =>
  point.y < box.y + captionHeight;

const hasFocus = ({ family, focus }: Screenshot) => family.some(({ id }) => id === focus?.id);

/** Tells input to the recorded window from input to any other, which is never compiled. */
export class InputFilter {
  private lastClick?: { readonly at: number; readonly isOurs: boolean };

  constructor(private readonly screencast: Screencast) {}

  /** Gestures must come in order, each once the screencast has gone past it. */
  admits(gesture: Gesture): boolean {
    if (gesture.kind === 'break') return true;
    // A window that has closed leaves its last screenshot behind.
    if (gesture.at > this.screencast.endedAt) return false;
    if (gesture.kind === 'key') return this.hears(gesture);
    const [before, after] = [this.screencast.before(gesture.at), this.screencast.after(gesture.at)];
    const opened = after && windowAt(after, gesture.point);
    const window = windowAt(before, gesture.point) ?? (opened?.id === before.root.id ? undefined : opened);
    if (gesture.kind !== 'wheel') this.lastClick = { at: gesture.at, isOurs: window !== undefined };
    // Moving or raising the window is no part of the task.
    return window !== undefined && !(window.id === before.root.id && inCaption(window, gesture.point));
  }

  private hears({ at, text }: Keystroke): boolean {
    const before = this.screencast.before(at);
    const after = this.screencast.after(at) ?? before;
    // A window that was noticed late has no picture of where the focus was until then.
    if (before.at > at) return this.lastClick?.isOurs === true;
    if (this.lastClick && at - this.lastClick.at < FOCUS_LAG_MS) return this.lastClick.isOurs;
    // While a dialog opens or closes, for a moment no window has the focus.
    const isOurs = (shot: Screenshot) =>
      hasFocus(shot) || (!shot.focus && this.lastClick?.isOurs !== false && !shot.root.minimized);
    return text === '' ? isOurs(before) : isOurs(after) && (hasFocus(after) || isOurs(before));
  }
}
