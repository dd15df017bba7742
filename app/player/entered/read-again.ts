import { grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel } from '../../desktop/spans.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import { drawnAs } from '../../screen/boxes.ts';
import { checkedAt } from '../../screen/inputs/toggle-state.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { backgroundOf } from '../../screen/text/appearance.ts';
import { phrasesWithin } from '../../screen/text/phrases.ts';
import { changedRegions, isCaret } from '../../sight/pixels/change.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import type { Reading } from '../../values/reading.ts';
import { glyphKey } from '../../values/text.ts';
import { textWithin } from '../window/appeared.ts';
import { couldBeMisread, isDistorted, showsPartOf } from '../checks/read-back.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { EnteredValue, Entry } from './entry.ts';
import { labelAt } from './find-again.ts';

/** Less is a row's hover or stripe. */
const SELECTION_LEVELS = 12;

/** `unknown` leaves the entry as it was last seen. */
export type Finding = 'holds' | 'holds in part' | 'unknown' | Reading;

const toggleFinding = (wanted: boolean, checked: boolean | undefined): Finding =>
  checked === undefined ? 'unknown' : checked === wanted ? 'holds' : exactly(checked ? 'checked' : 'unchecked');

export function inNode(value: EnteredValue, node: TreeNode): Finding {
  if (value.kind === 'toggle') return toggleFinding(value.checked, node.checked);
  if (value.kind === 'row' || node.value === undefined) return 'unknown';
  const shown = exactly(node.value);
  return node.value === value.shown || sameValue(value.text, shown) ? 'holds' : shown;
}

/** A caret that blinks beside a short value spoils its reading, so it is no change, unless the value is as thin. */
export function isUnchanged(seen: Entry['seen'], snapshot: Snapshot, box: FrameBox): boolean {
  if (box.x !== seen.box.x || box.y !== seen.box.y) return false;
  const isThin = () => phrasesWithin(seen.snapshot.scene, box).some((value) => isCaret(value.box));
  return changedRegions(seen.snapshot.frame, snapshot.frame, grow(box, -1)).every(
    (change) => isCaret(change) && !isThin(),
  );
}

const isDrawn = ({ scene }: Snapshot, box: FrameBox) => drawnAs(scene, box, 0.7) !== undefined;

async function textFinding(
  entry: Entry,
  text: string,
  accepted: string,
  snapshot: Snapshot,
  box: FrameBox,
): Promise<Finding> {
  const { place } = entry;
  const read = await textAt({ box, label: labelAt(entry, box) }, snapshot);
  // A value goes faint when its field is disabled, or behind a dialog.
  const shown = { ...read, text: read.placeholder ?? read.text };
  if (text === '' ? read.text === '' : sameValue(text, { ...shown, truncated: false })) return 'holds';
  if (shown.truncated && showsPartOf(text, shown)) return 'holds in part';
  if (glyphKey(shown.text) === glyphKey(accepted) || shown.masked || couldBeMisread(text, shown)) return 'holds';
  // With no box around it, what stands there may be a popup or a neighbour.
  const isItsBox = entry.typing?.into !== 'text' && (isDrawn(snapshot, box) || !isDrawn(entry.snapshot, place.box));
  return isItsBox || isDistorted(text, shown.text) ? read : 'unknown';
}

/** A list that is sorted anew may leave the selection where it was, on another row. */
function rowFinding({ snapshot: before, place }: Entry, text: string, snapshot: Snapshot, box: FrameBox): Finding {
  const here = textWithin(snapshot.scene, grow(box, 2));
  if (glyphKey(here) === glyphKey(text)) return 'holds';
  const fillAt = ({ scene }: Snapshot, at: FrameBox) => backgroundOf(scene, at);
  const isSelected = (at: FrameBox) => Math.abs(fillAt(snapshot, at) - fillAt(before, place.box)) > SELECTION_LEVELS;
  const moved = snapshot.scene.lines.find(
    (line) => Math.abs(line.box.x - box.x) <= 3 && !areLevel(line.box, box) && glyphKey(line.text) === glyphKey(text),
  );
  return here !== '' && moved && isSelected(box) && !isSelected(moved.box) ? exactly(here) : 'unknown';
}

export async function inPixels(entry: Entry, snapshot: Snapshot, box: FrameBox): Promise<Finding> {
  const { value } = entry;
  if (value.kind === 'toggle') return toggleFinding(value.checked, checkedAt({ box }, snapshot));
  return value.kind === 'row'
    ? rowFinding(entry, value.text, snapshot, box)
    : textFinding(entry, value.text, value.shown, snapshot, box);
}
