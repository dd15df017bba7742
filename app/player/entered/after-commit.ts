import { capitalised } from '../../flow/words.ts';
import { drawnAs } from '../../screen/boxes.ts';
import { isInPopup } from '../../screen/layers.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import { isDistorted } from '../checks/read-back.ts';
import { dialogsIn } from '../window/dialogs.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Entry } from './entry.ts';
import { findAgain } from './find-again.ts';
import { inPixels } from './read-again.ts';

/** Whether half or more of the texts that were sent are gone from their fields. What a popup covers is not known. */
export async function wasEmptied(sent: readonly Entry[], snapshot: Snapshot): Promise<boolean> {
  const texts = sent.filter(
    ({ value, window }) => value.kind === 'text' && value.text !== '' && window === snapshot.root.id,
  );
  let kept = 0;
  let gone = 0;
  for (const entry of texts) {
    const box = findAgain(entry, snapshot);
    const finding = box && (await inPixels(entry, snapshot, box));
    const isClosed = !snapshot.family.some(({ id }) => id === entry.snapshot.focus.id);
    const isLeft = !box && (isClosed || (dialogsIn(snapshot).length === 0 && !snapshot.overlays?.length));
    if (isLeft || typeof finding === 'object') gone++;
    else if (box && finding !== 'unknown') kept++;
  }
  return gone > 0 && gone >= kept;
}

/**
 * A program may complete or reformat a field only as it saves. Gives a sentence on one that it did. A form that is
 * merely reset shows values that do not derive from the typed ones.
 */
export async function distortionIn({ run, session }: Call, sent: readonly Entry[]): Promise<string | undefined> {
  const snapshot = run.win?.lastSnapshot;
  for (const entry of sent) {
    const { value } = entry;
    const box = snapshot && entry.window === snapshot.root.id ? findAgain(entry, snapshot) : undefined;
    if (!snapshot || !box || value.kind !== 'text') continue;
    // Its dialog has closed, and its label was found again on the page beneath.
    if (
      drawnAs(entry.snapshot.scene, entry.place.box) &&
      !drawnAs(snapshot.scene, box) &&
      isInPopup(entry.snapshot, entry.place.box)
    )
      continue;
    const shown = await inPixels(entry, snapshot, box);
    if (typeof shown === 'string' || !shown.sure || !isDistorted(value.text, shown.text)) continue;
    // Another line is that of a dialog which has come over the field.
    if (shown.text.includes('\n') && !value.text.includes('\n')) continue;
    if (sameValue(value.old ?? '', exactly(shown.text))) continue;
    return `${capitalised(entry.name)} now shows "${session.privacy.quotable(shown.text)}", after "${value.text}" was entered.`;
  }
  return undefined;
}
