import koffi from 'koffi';
import { intersection, union } from '../../app/desktop/geometry.ts';
import type { ScreenBox } from '../../app/desktop/geometry.ts';
import type { Connection } from './connection.ts';

const Damage = { QueryVersion: 0, Create: 1, Subtract: 3 };
const REPORT_BOUNDING_BOX = 2;

export interface Drawing {
  /** Whether drawing in the area has been reported, as of the server's last reply. */
  isDrawnIn(area: ScreenBox): boolean;
  /** Starts over: what was drawn up to now is about to be captured. */
  forget(): void;
  /** True as soon as the area has been drawn in, and false when the time is up. */
  awaitIn(area: ScreenBox, limitMs: number): Promise<boolean>;
}

/** Follows what is drawn on the screen. The connection must have asked for no other events. */
export function followDrawing(x: Connection): Drawing | undefined {
  const opcode = x.extension('DAMAGE');
  if (opcode === undefined) return undefined;
  const id = x.newId();
  x.get(opcode, Damage.QueryVersion, 1, 1);
  x.tell(opcode, Damage.Create, id, x.root, REPORT_BOUNDING_BOX);

  let drawn: ScreenBox | undefined;
  const waiters = new Set<() => void>();
  x.onEvent = (event) => {
    const box = {
      x: event.readInt16LE(16),
      y: event.readInt16LE(18),
      width: event.readUInt16LE(20),
      height: event.readUInt16LE(22),
    };
    drawn = union(drawn ?? box, box);
    for (const waiter of waiters) waiter();
  };
  let poll: { close(): void } | undefined;

  const isDrawnIn = (area: ScreenBox) => drawn !== undefined && intersection(drawn, area) !== undefined;

  return {
    isDrawnIn,
    forget() {
      // Cleared first, since the server reports drawing only once until the next Subtract.
      drawn = undefined;
      x.tell(opcode, Damage.Subtract, id, 0, 0);
    },
    awaitIn: (area, limitMs) =>
      new Promise((resolve) => {
        function end(changed: boolean) {
          clearTimeout(timer);
          waiters.delete(check);
          if (waiters.size === 0) poll = void poll?.close();
          resolve(changed);
        }
        const check = () => void (isDrawnIn(area) && end(true));
        const timer = setTimeout(() => end(false), limitMs);
        waiters.add(check);
        poll ??= koffi.node.poll(x.descriptor, { readable: true }, () => x.readEvents());
        x.readEvents();
        check();
      }),
  };
}
