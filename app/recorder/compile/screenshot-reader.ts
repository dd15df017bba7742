import { gapsBetween } from '../../desktop/foreign-areas.ts';
import { blackOut, crop, toFrameBox, toScreenBox } from '../../desktop/frame.ts';
import type { Frame } from '../../desktop/frame.ts';
import { centreOf, contains, distance, encloses, grow, intersection, sameBox } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { View } from '../../screen/view.ts';
import { realChanges } from '../../sight/pixels/change.ts';
import { readScene } from '../../sight/read-scene.ts';
import type { TextLine, TextReader } from '../../sight/text/reading.ts';
import { frameOf } from '../capture/screencast.ts';
import type { Screenshot } from '../capture/screencast.ts';

export interface Seen extends View {
  readonly shot: Screenshot;
}

/** A line, and where it stands on the screen, since frames of one window differ in origin. */
export interface ScreenLine {
  readonly line: TextLine;
  readonly box: ScreenBox;
}

const MAX_REMEMBERED_BYTES = 48 * 2 ** 20;
const MIN_REMEMBERED = 3;

/** Remembers the last few results, fewer for a larger window. */
function lately<T>(make: (shot: Screenshot) => T, known = new Map<Screenshot, T>()): (shot: Screenshot) => T {
  return (shot) => {
    const value = known.get(shot) ?? make(shot);
    known.delete(shot);
    known.set(shot, value);
    const most = Math.max(MIN_REMEMBERED, MAX_REMEMBERED_BYTES / (shot.area.width * shot.area.height * 8));
    for (const oldest of known.keys()) if (known.size > most) known.delete(oldest);
    return value;
  };
}

export const linesOf = (seen: Seen): ScreenLine[] =>
  seen.scene.lines.map((line) => ({ line, box: toScreenBox(seen, line.box) }));

export function windowsOpened(before: Screenshot, after: Screenshot): WindowInfo[] {
  return after.family.filter(({ id }) => !before.family.some((known) => known.id === id));
}

export const sameWindows = (a: Pick<Screenshot, 'family'>, b: Pick<Screenshot, 'family'>): boolean =>
  a.family.length === b.family.length &&
  a.family.every(({ id, box }, index) => id === b.family[index]?.id && sameBox(box, b.family[index].box));

/** Reads screenshots. */
export class ScreenshotReader {
  /** Other programs' windows are blacked out, so that they reach no picture. */
  readonly frame = lately((shot): Frame => {
    const frame = frameOf(shot);
    const foreign = [...shot.covering, ...gapsBetween(shot.family)];
    return blackOut(
      frame,
      foreign.map((box) => toFrameBox(frame, box)),
    );
  });

  private readonly readings = new Map<Screenshot, Promise<Seen>>();
  private readonly read = lately(async (shot): Promise<Seen> => {
    const frame = this.frame(shot);
    const { root, family } = shot;
    const above = family.slice(
      0,
      family.findIndex(({ id }) => id === root.id),
    );
    return {
      shot,
      scene: await readScene(frame, this.textReader),
      origin: frame.origin,
      window: toFrameBox(frame, root.box),
      captionHeight: root.captionHeight,
      overlays: above.map(({ box }) => toFrameBox(frame, box)),
    };
  }, this.readings);

  constructor(
    private readonly textReader: TextReader,
    /** Resolves when heavy work would not make the screen sampler miss anything. */
    readonly turn: () => Promise<void>,
  ) {}

  async see(shot: Screenshot): Promise<Seen> {
    await this.turn();
    return this.read(shot).catch((error: unknown) => {
      this.readings.delete(shot);
      throw error;
    });
  }

  /** Where the two differ, a caret and title bars aside. */
  changes(before: Screenshot, after: Screenshot, within?: ScreenBox): ScreenBox[] {
    const shared = intersection(before.area, after.area);
    if (before === after || !shared) return [];
    const part = (shot: Screenshot) =>
      sameBox(shot.area, shared) ? this.frame(shot) : crop(this.frame(shot), toFrameBox(this.frame(shot), shared));
    const captions = after.family.map(({ box, captionHeight }) => ({ ...box, height: captionHeight }));
    const ignored = [...before.covering, ...after.covering, ...captions];
    return realChanges(part(before), part(after), within && toFrameBox({ origin: shared }, within))
      .map((box) => toScreenBox({ origin: shared }, box))
      .filter((box) => !ignored.some((other) => encloses(grow(other, 1), box)));
  }

  /** Whether more than a caret differs. */
  differ(before: Screenshot, after: Screenshot): boolean {
    return !sameWindows(before, after) || this.changes(before, after).length > 0;
  }

  /** The lines that were not there before, or not with these words. */
  async appeared(before: Screenshot, after: Screenshot): Promise<ScreenLine[]> {
    const changes = [...this.changes(before, after), ...windowsOpened(before, after).map(({ box }) => box)];
    if (changes.length === 0) return [];
    const old = linesOf(await this.see(before));
    const stood = ({ line, box }: ScreenLine) =>
      old.some((other) => other.line.text === line.text && distance(centreOf(other.box), centreOf(box)) < box.height);
    return linesOf(await this.see(after)).filter(
      (shown) =>
        changes.some((change) => intersection(change, grow(shown.box, 1))) &&
        !before.covering.some((box) => contains(box, centreOf(shown.box))) &&
        !stood(shown),
    );
  }
}
