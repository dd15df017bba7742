import { RepriseError } from '../../app/desktop/errors.ts';
import type { ScreenBox } from '../../app/desktop/geometry.ts';
import type { Display, ScreenPort } from '../../app/desktop/screen.ts';
import { bgrxConverter, bgrxOf, clipToDesktop } from '../portable/pixels.ts';
import type { Bgrx } from '../portable/pixels.ts';
import { promised } from '../portable/promised.ts';
import { Connection, pair } from './connection.ts';
import { followDrawing } from './damage.ts';
import { memcpy, shmat, shmctl, shmdt, shmget } from './libraries.ts';
import { skipUndrawn } from './undrawn.ts';
import { ancestryOf, askProperty, Core } from './requests.ts';

const Shm = { Attach: 1, Detach: 2, GetImage: 4 };
const RANDR_GET_MONITORS = 42;
const COMPOSITE_REDIRECT_WINDOW = 1;
const Z_PIXMAP = 2;
const ALL_PLANES = -1;
const IPC_CREATE_PRIVATE = 0o1600;
const IPC_REMOVE = 0;

interface Segment {
  readonly id: number;
  readonly address: bigint;
  readonly bytes: number;
}

/** Gives an area's pixels through shared memory, or undefined where the server is remote or does not allow it. */
function sharedMemoryReader(x: Connection): (area: ScreenBox) => Bgrx | undefined {
  let opcode = x.extension('MIT-SHM');
  let segment: Segment | undefined;

  function attach(shm: number, bytes: number): Segment | undefined {
    if (segment) {
      x.tell(shm, Shm.Detach, segment.id);
      shmdt(segment.address);
    }
    const key = shmget(0, bytes, IPC_CREATE_PRIVATE);
    if (key < 0) return undefined;
    const attached = { id: x.newId(), address: shmat(key, null, 0), bytes };
    // Linux keeps a removed segment until its last user has gone, so even a killed worker leaks nothing.
    shmctl(key, IPC_REMOVE, null);
    x.tell(shm, Shm.Attach, attached.id, key, 0);
    return attached;
  }

  return (area) => {
    if (opcode === undefined) return undefined;
    const length = area.width * area.height * 4;
    if (!segment || segment.bytes < length) segment = attach(opcode, length);
    const reply =
      segment &&
      x.ask(
        opcode,
        Shm.GetImage,
        x.root,
        pair(area.x, area.y),
        pair(area.width, area.height),
        ALL_PLANES,
        Z_PIXMAP,
        segment.id,
        0,
      )();
    if (!segment || !reply) return (opcode = undefined);
    const { address } = segment;
    return {
      length,
      read: (part, offset) => void memcpy(part, address + BigInt(offset), part.length),
    };
  };
}

function desktopOf(x: Connection): ScreenBox & { depth: number } {
  const reply = x.get(Core.GetGeometry, 0, x.root);
  return { x: 0, y: 0, width: reply.readUInt16LE(16), height: reply.readUInt16LE(18), depth: reply.readUInt8(1) };
}

function monitorsOf(x: Connection): ScreenBox[] {
  const randr = x.extension('RANDR');
  const reply = randr === undefined ? undefined : x.ask(randr, RANDR_GET_MONITORS, x.root, 1)();
  const boxes: ScreenBox[] = [];
  for (let at = 32; reply && at < reply.length; at += 24 + 4 * reply.readUInt16LE(at + 6)) {
    boxes.push({
      x: reply.readInt16LE(at + 8),
      y: reply.readInt16LE(at + 10),
      width: reply.readUInt16LE(at + 12),
      height: reply.readUInt16LE(at + 14),
    });
  }
  return boxes;
}

export function openScreen(): ScreenPort {
  const x = new Connection();
  const readShared = sharedMemoryReader(x);
  const toRgba = bgrxConverter();
  const drawing = followDrawing(x);
  const redirected = new Set<number>();

  function captureAnew(area: ScreenBox): Uint8Array {
    const [corner, size] = [pair(area.x, area.y), pair(area.width, area.height)];
    const pixels =
      readShared(area) ?? bgrxOf(x.get(Core.GetImage, Z_PIXMAP, x.root, corner, size, ALL_PLANES).subarray(32));
    x.readEvents();
    return toRgba(pixels);
  }
  const pixelsIn = drawing ? skipUndrawn(drawing, captureAnew) : captureAnew;

  return promised<ScreenPort>({
    displays(): Display[] {
      const dpi = /^Xft\.dpi:\s*([\d.]+)/m.exec(askProperty(x, x.root, 'RESOURCE_MANAGER')()?.toString() ?? '')?.[1];
      const { depth, ...whole } = desktopOf(x);
      const monitors = monitorsOf(x);
      return (monitors.length > 0 ? monitors : [whole]).map((box) => ({ box, scale: Number(dpi ?? 96) / 96 }));
    },
    capture(wanted) {
      // This round trip also brings in every report of drawing so far.
      const desktop = desktopOf(x);
      if (desktop.depth !== 24 && desktop.depth !== 32) {
        throw new RepriseError(
          'UNSUPPORTED',
          `This display has a colour depth of ${desktop.depth} bits. Reprise needs 24.`,
        );
      }
      const area = clipToDesktop(wanted, desktop);
      const capturedAt = Date.now();
      return {
        width: area.width,
        height: area.height,
        data: pixelsIn(area),
        origin: { x: area.x, y: area.y },
        capturedAt,
      };
    },
    nextChange: (area, limitMs) => drawing?.awaitIn(area, limitMs),
    captureWindow({ id }) {
      const composite = x.extension('Composite');
      const frame = ancestryOf(x, Number(id)).at(-1);
      if (composite === undefined || frame === undefined) return undefined;
      // From now on the server keeps the window's pixels when it is covered. The program repaints what is covered already.
      if (!redirected.has(frame)) x.tell(composite, COMPOSITE_REDIRECT_WINDOW, frame, 0);
      redirected.add(frame);
      const geometry = x.ask(Core.GetGeometry, 0, frame)();
      if (!geometry || geometry.readUInt8(1) < 24) return undefined;
      const origin = { x: geometry.readInt16LE(12), y: geometry.readInt16LE(14) };
      const [width, height] = [geometry.readUInt16LE(16), geometry.readUInt16LE(18)];
      const image = x.ask(Core.GetImage, Z_PIXMAP, frame, 0, pair(width, height), ALL_PLANES)();
      return image && { width, height, data: toRgba(bgrxOf(image.subarray(32))), origin, capturedAt: Date.now() };
    },
  });
}
