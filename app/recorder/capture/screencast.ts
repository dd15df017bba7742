import type { Frame } from '../../desktop/frame.ts';
import type { ScreenBox, ScreenPoint } from '../../desktop/geometry.ts';
import type { WindowInfo } from '../../desktop/windows.ts';

export interface Layout {
  readonly root: WindowInfo;
  /** The root with its popups and dialogs, topmost first. */
  readonly family: readonly WindowInfo[];
  /** The window that keys go to, whoever's it is. */
  readonly focus?: Pick<WindowInfo, 'id' | 'kind'>;
  /** Other programs' windows on top of the root. */
  readonly covering: readonly ScreenBox[];
}

/** How the windows looked from one moment to another. */
export interface Screenshot extends Layout {
  readonly at: number;
  /** The last time that they were seen to look like this. */
  until: number;
  readonly area: ScreenBox;
  /** Strips of rows. One that did not change is shared with the screenshot before, so a keystroke costs one strip. */
  readonly strips: readonly Uint8Array[];
  /** Where the pointer was when this first showed. */
  readonly pointer?: ScreenPoint;
}

const STRIP_ROWS = 16;
const MAX_BYTES = 160 * 2 ** 20;
const MAX_SHOTS = 2000;
/** Events arrive late, so the newest screenshots may yet turn out to be needed. */
const RECENT_MS = 1000;

const sameBytes = (a: Uint8Array, b: Uint8Array) => Buffer.compare(a, b) === 0;

function bytesIn(shots: readonly Screenshot[]): number {
  let bytes = 0;
  for (const strip of new Set(shots.flatMap(({ strips }) => strips))) bytes += strip.length;
  return bytes;
}

export function frameOf({ area: { x, y, width, height }, strips, at }: Screenshot): Frame {
  const data = new Uint8Array(width * height * 4);
  strips.forEach((strip, index) => data.set(strip, index * STRIP_ROWS * width * 4));
  return { width, height, data, origin: { x, y }, capturedAt: at };
}

/** What the recorded window showed, for as long as the compiler still needs it. It lives in memory only. */
export class Screencast {
  /** When the window was found to have closed. */
  endedAt = Infinity;
  private shots: Screenshot[] = [];
  private moments: number[] = [];
  private lastLayout = '';
  private lastData?: Uint8Array;
  private room: number;

  constructor(private readonly maxBytes = MAX_BYTES) {
    this.room = maxBytes;
  }

  get last(): Screenshot | undefined {
    return this.shots.at(-1);
  }

  get bytes(): number {
    return bytesIn(this.shots);
  }

  add(frame: Frame, layout: Layout, pointer?: ScreenPoint): void {
    const { last } = this;
    const area = { ...frame.origin, width: frame.width, height: frame.height };
    const described = JSON.stringify([layout, area]);
    const strips = last && frame.data === this.lastData ? last.strips : this.stripsOf(frame);
    const isSame =
      last && described === this.lastLayout && strips.every((strip, index) => strip === last.strips[index]);
    [this.lastLayout, this.lastData] = [described, frame.data];
    if (isSame) last.until = frame.capturedAt;
    else this.shots.push({ ...layout, at: frame.capturedAt, until: frame.capturedAt, area, strips, pointer });
    if (this.room < 0 || this.shots.length > MAX_SHOTS) this.thin();
  }

  /** What showed just before this moment outlasts other screenshots when memory is short. */
  keep(moment: number): void {
    this.moments.push(moment);
  }

  /** The last screenshot taken before the moment, or else the first there is. */
  before(moment: number): Screenshot {
    const shot = this.shots.findLast(({ at }) => at < moment) ?? this.shots[0];
    if (!shot) throw new Error('No picture of the window was taken.');
    return shot;
  }

  /** What the first look after the moment saw. */
  after(moment: number): Screenshot | undefined {
    return this.shots.find(({ until }) => until > moment);
  }

  /** The screenshots that first showed in this span. */
  between(from: number, to: number): Screenshot[] {
    return this.shots.filter(({ at }) => at >= from && at < to);
  }

  forgetBefore(moment: number): void {
    this.shots.splice(0, this.shots.indexOf(this.before(moment)));
    this.moments = this.moments.filter((kept) => kept >= moment);
  }

  private stripsOf({ data, width, height }: Frame): Uint8Array[] {
    const size = STRIP_ROWS * width * 4;
    return Array.from({ length: Math.ceil(height / STRIP_ROWS) }, (_, index) => {
      const strip = data.subarray(index * size, (index + 1) * size);
      const known = this.last?.strips[index];
      if (known && sameBytes(known, strip)) return known;
      this.room -= strip.length;
      return new Uint8Array(strip);
    });
  }

  /** Drops the screenshots that were on screen for the shortest time, such as the frames of an animation. */
  private thin(): void {
    const bytes = this.bytes;
    if (bytes > 0.75 * this.maxBytes || this.shots.length > MAX_SHOTS) {
      const kept = new Set([this.shots[0], ...this.moments.map((moment) => this.before(moment))]);
      const newest = this.last?.at ?? 0;
      const spare = this.shots.filter((shot) => !kept.has(shot) && shot.at < newest - RECENT_MS);
      const shownFor = ({ at, until }: Screenshot) => until - at;
      const dropped = new Set(spare.sort((a, b) => shownFor(a) - shownFor(b)).slice(0, Math.ceil(spare.length * 0.6)));
      this.shots = this.shots.filter((shot) => !dropped.has(shot));
    }
    this.room = Math.max(this.maxBytes - this.bytes, this.maxBytes / 8);
  }
}
