import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { pointAt, seek } from '../assist/pointing.ts';
import type { Frame } from '../desktop/frame.ts';
import { intersection } from '../desktop/geometry.ts';
import type { Size } from '../desktop/geometry.ts';
import { belongsTo, findWindow } from '../desktop/window-family.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import { parseAction } from '../flow/sentences/parse.ts';
import { surfaceFor } from '../recorder/surfaces.ts';
import { elementsOf } from '../screen/elements.ts';
import { summaryOf } from '../screen/summary.ts';
import type { Summary } from '../screen/summary.ts';
import { tableAt, tableWith } from '../screen/tables/preview.ts';
import type { View } from '../screen/view.ts';
import { looksStill } from '../sight/pixels/change.ts';
import { readScene } from '../sight/read-scene.ts';
import type { TraceLine } from '../trace/model.ts';
import { call, framePoint, nothing, picture } from './ipc/call.ts';
import { pickedWindow } from './picked-window.ts';
import type { Services } from './services.ts';
import { bringForward } from './shell/main-window.ts';

/** A window as Reprise reads it. */
export interface WindowReading extends Size {
  readonly id: number;
  /** Base64. */
  readonly png: string;
  readonly lines: readonly TraceLine[];
  /** All but plain text, which `lines` has. */
  readonly elements: readonly Summary[];
}

const THUMBNAIL = { width: 480, height: 300 };
const VIEWS_KEPT = 4;
const DRAWING_ROUNDS = 20;
const DRAWING_ROUND_MS = 150;

function isInView(window: WindowInfo, windows: readonly WindowInfo[]): boolean {
  const above = windows.slice(0, windows.indexOf(window));
  return (
    !window.minimized &&
    above.every((other) => other.minimized || belongsTo(other, window, windows) || !intersection(other.box, window.box))
  );
}

export function liveCalls({ engine, window: mainWindow }: Services) {
  const { screen, windows, images } = engine.desktop;
  const views = new Map<number, View>();
  let lastId = 0;

  const othersWindows = async () =>
    (await windows.list()).filter(({ kind, title, pid }) => kind !== 'popup' && title !== '' && pid !== process.pid);

  async function find(windowId: string) {
    const all = await windows.list();
    const window = pickedWindow(all, windowId);
    return { window, inView: isInView(window, all) };
  }

  async function read(frame: Frame, { captionHeight }: WindowInfo): Promise<WindowReading> {
    const [scene, png] = await Promise.all([readScene(frame, engine.reader), images.encode(frame, { format: 'png' })]);
    const view = { scene, origin: frame.origin, captionHeight };
    const id = ++lastId;
    views.set(id, view).delete(id - VIEWS_KEPT);
    return {
      id,
      width: frame.width,
      height: frame.height,
      png: Buffer.from(png).toString('base64'),
      lines: scene.lines.map(({ text, box, confidence, sure }) => ({ text, box, confidence, sure })),
      elements: elementsOf(view)
        .filter(({ role }) => role !== 'text')
        .map(summaryOf),
    };
  }

  /** A window that was raised, or first captured while covered, needs a moment to draw itself. */
  async function drawn(capture: () => Promise<Frame | undefined>): Promise<Frame | undefined> {
    let last = await capture();
    for (let round = 0; round < DRAWING_ROUNDS; round++) {
      await sleep(DRAWING_ROUND_MS);
      const frame = await capture();
      if (frame && last && looksStill(last, frame)) break;
      last = frame;
    }
    return last;
  }

  /** For where a covered window cannot be captured: raises it, looks, and comes back. */
  async function peek(windowId: string): Promise<Frame | undefined> {
    await windows.activate(windowId);
    const frame = await drawn(async () => {
      const { window, inView } = await find(windowId);
      return inView ? screen.capture(window.box) : undefined;
    });
    bringForward(mainWindow);
    return frame;
  }

  async function captureInPlace(window: WindowInfo, inView: boolean, isFirst: boolean): Promise<Frame | undefined> {
    if (inView) return screen.capture(window.box);
    const covered = async () => (window.minimized ? undefined : screen.captureWindow?.(window).catch(() => undefined));
    const frame = await covered();
    return frame && isFirst ? drawn(covered) : frame;
  }

  return {
    'windows.list': call(nothing, () => {
      void engine.warmUp();
      return othersWindows();
    }),

    /** Nothing unless exactly one window has the title. */
    'windows.find': call(z.string(), async (title) => {
      const all = await othersWindows();
      try {
        return findWindow(all, title);
      } catch {
        return undefined;
      }
    }),

    /** How a flow would know the window, and start its program. */
    'windows.surface': call(z.string(), async (windowId) =>
      surfaceFor(engine.desktop, (await find(windowId)).window, true),
    ),

    /** A base64 PNG, where the window can be pictured without raising it. */
    'windows.thumbnail': call(z.string(), async (windowId) => {
      const { window, inView } = await find(windowId);
      const frame = await captureInPlace(window, inView, true);
      return frame && Buffer.from(await images.encode(frame, { format: 'png', within: THUMBNAIL })).toString('base64');
    }),

    /** There is no new `sight` while the window looks as it did in the `known` one, or cannot be seen. */
    'live.look': call(
      z.object({ windowId: z.string(), known: z.int().optional(), raise: z.boolean() }),
      async ({ windowId, known, raise }) => {
        const { window, inView } = await find(windowId);
        const inPlace = await captureInPlace(window, inView, known === undefined);
        const frame = inPlace ?? (raise ? await peek(windowId) : undefined);
        const before = views.get(known ?? 0)?.scene.bitmap;
        const isNew = frame && !(before && looksStill(before, frame));
        return { live: inPlace !== undefined, sight: isNew ? await read(frame, window) : undefined };
      },
    ),

    'live.point': call(z.object({ sightId: z.int(), point: framePoint }), ({ sightId, point }) => {
      const view = views.get(sightId);
      return view && pointAt(point, view, engine);
    }),

    'live.tableAt': call(z.object({ sightId: z.int(), point: framePoint }), ({ sightId, point }) => {
      const view = views.get(sightId);
      return view && tableAt(view, point);
    }),

    'live.tableWith': call(z.object({ sightId: z.int(), heading: z.string() }), ({ sightId, heading }) => {
      const view = views.get(sightId);
      return view && tableWith(view, heading);
    }),

    /** Where a step would act now. */
    'live.seek': call(
      z.object({ sightId: z.int(), sentence: z.string(), picture: picture.optional() }),
      ({ sightId, sentence, picture }) => {
        const view = views.get(sightId);
        const action = parseAction(sentence);
        return view && action.ok && 'target' in action.value
          ? seek(action.value.target, picture, view, engine)
          : undefined;
      },
    ),
  };
}
