import { sameBox } from '../../app/desktop/geometry.ts';
import type { ScreenBox } from '../../app/desktop/geometry.ts';
import type { Drawing } from './damage.ts';

/** However still an area is said to be, it is really captured this often. */
const VERIFY_AFTER_MS = 250;

/**
 * Gives an area's last pixels again while the server reports no drawing in it. Some drivers leave drawing out of their
 * reports, so they are trusted only once they have told of a change in that area, and never again after a miss.
 */
export function skipUndrawn(
  drawing: Pick<Drawing, 'isDrawnIn' | 'forget'>,
  capture: (area: ScreenBox) => Uint8Array,
): (area: ScreenBox) => Uint8Array {
  let last: { area: ScreenBox; data: Uint8Array; at: number; isTrusted: boolean } | undefined;
  let hasMissed = false;
  return (area) => {
    const known = last && sameBox(last.area, area) ? last : undefined;
    const wasDrawn = drawing.isDrawnIn(area);
    if (known?.isTrusted && !hasMissed && !wasDrawn && performance.now() - known.at < VERIFY_AFTER_MS)
      return known.data;
    drawing.forget();
    const data = capture(area);
    const hasChanged = known !== undefined && known.data !== data && Buffer.compare(known.data, data) !== 0;
    hasMissed ||= hasChanged && !wasDrawn && !drawing.isDrawnIn(area);
    last = { area, data, at: performance.now(), isTrusted: hasChanged || known?.isTrusted === true };
    return data;
  };
}
