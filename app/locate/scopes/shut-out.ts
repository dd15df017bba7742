import { dialogOver } from '../../screen/layers.ts';
import { isWorded, phrasesWithin } from '../../screen/text/phrases.ts';
import type { View } from '../../screen/view.ts';
import type { Located, Query } from '../place.ts';

const TEXTS_QUOTED = 3;

/** A click behind a drawn dialog does nothing, or closes the dialog. One that was recorded there is known to work. */
export function unlessShutOut(located: Located, { purpose, picture }: Query, view: View): Located {
  if (located.status !== 'found' || purpose !== 'act' || picture?.besideDialog) return located;
  const dialog = dialogOver(view, located.box);
  if (!dialog) return located;
  const says = phrasesWithin(view.scene, dialog).filter(isWorded).slice(0, TEXTS_QUOTED);
  return {
    status: 'missing',
    reason: `A dialog is in the way, which says "${says.map(({ text }) => text).join(' ')}".`,
    isBehindDialog: true,
    candidates: located.candidates.map((each) => ({ ...each, lost: each.lost ?? 'It lies behind a dialog.' })),
    notes: located.notes,
  };
}
