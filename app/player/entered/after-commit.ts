import { capitalised } from '../../flow/words.ts';
import { drawnAs } from '../../screen/boxes.ts';
import { isInPopup } from '../../screen/layers.ts';
import { sameValue } from '../../values/compare.ts';
import { exactly } from '../../values/reading.ts';
import type { Call } from '../call.ts';
import { isDistorted } from '../checks/read-back.ts';
import { dialogsIn } from '../dialogs.ts';
import type { Look } from '../stage.ts';
import type { Entry } from './entry.ts';
import { findAgain } from './find-again.ts';
import { inPixels } from './read-again.ts';

/** Whether half or more of the texts that were sent are gone from their fields. What a popup covers is not known. */
export async function wasEmptied(sent: readonly Entry[], look: Look): Promise<boolean> {
  const texts = sent.filter(
    ({ value, window }) => value.kind === 'text' && value.text !== '' && window === look.root.id,
  );
  let kept = 0;
  let gone = 0;
  for (const entry of texts) {
    const box = findAgain(entry, look);
    const finding = box && (await inPixels(entry, look, box));
    const isClosed = !look.family.some(({ id }) => id === entry.look.focus.id);
    const isLeft = !box && (isClosed || (dialogsIn(look).length === 0 && !look.overlays?.length));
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
  const look = run.stage?.lastLook;
  for (const entry of sent) {
    const { value } = entry;
    const box = look && entry.window === look.root.id ? findAgain(entry, look) : undefined;
    if (!look || !box || value.kind !== 'text') continue;
    // Its dialog has closed, and its label was found again on the page beneath.
    if (
      drawnAs(entry.look.scene, entry.place.box) &&
      !drawnAs(look.scene, box) &&
      isInPopup(entry.look, entry.place.box)
    )
      continue;
    const shown = await inPixels(entry, look, box);
    if (typeof shown === 'string' || !shown.sure || !isDistorted(value.text, shown.text)) continue;
    // Another line is that of a dialog which has come over the field.
    if (shown.text.includes('\n') && !value.text.includes('\n')) continue;
    if (sameValue(value.old ?? '', exactly(shown.text))) continue;
    return `${capitalised(entry.name)} now shows "${session.privacy.quotable(shown.text)}", after "${value.text}" was entered.`;
  }
  return undefined;
}
