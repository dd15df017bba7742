import { toFrameBox, toScreen } from '../../desktop/frame.ts';
import { centreOf, contains, grow, intersection } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { Target } from '../../flow/sentence-model.ts';
import type { Located } from '../../locate/place.ts';
import { phrasesWithin } from '../../screen/text/phrases.ts';
import { failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Capture, Snapshot } from '../window/snapshot.ts';

/** A server may still be looking for what to suggest. */
export const SUGGESTIONS_MS = 2500;
const CLOSES_MS = 400;

const listAt = ({ family }: Capture, field: ScreenBox): WindowInfo | undefined =>
  family.find(
    ({ kind, box }) =>
      kind === 'popup' && box.width >= field.width / 2 && intersection(box, grow(field, 0, field.height / 2)),
  );

const lettersIn = ({ scene, frame }: Snapshot, field: ScreenBox): string =>
  phrasesWithin(scene, toFrameBox(frame, field))
    .map(({ text }) => text.replace(/[^\p{L}\p{N}]/gu, ''))
    .join('');

async function closes({ win, progress }: Call, field: ScreenBox): Promise<boolean> {
  const isClosed = async () => !listAt(await win.capture(progress), field);
  return (await progress.until('the suggestions to close', isClosed, CLOSES_MS + win.pace.allowanceMs)) === true;
}

/** Some programs take Escape to mean that the typing is undone. */
async function escape(call: Call, before: Snapshot, field: ScreenBox): Promise<void> {
  const { gate, win, progress } = call;
  await gate.aside(() => gate.press({ key: 'Escape', modifiers: [] }));
  await closes(call, field);
  const typed = lettersIn(before, field);
  const isKept = async () => lettersIn(await win.settledSnapshot(progress), field) === typed;
  if (await progress.until('the field to show its text', isKept, 3 * CLOSES_MS)) return;
  throw failed(
    'mistyped',
    'A list of suggestions was in the way, and closing it changed what had been typed.',
    'Add a step that picks from the list, or that presses Tab.',
  );
}

/**
 * Typing can bring up a list of suggestions, which hides the next target or swallows the click on it. Unless the step
 * picks from that list, it is put away with nothing chosen.
 */
export async function putSuggestionsAway(
  call: Call,
  target: Target,
  { snapshot, located }: { readonly snapshot: Snapshot; readonly located: Located },
): Promise<'none in the way' | 'still filling' | 'put away'> {
  const { gate, win, progress } = call;
  const field = win.typingIn;
  const list = field && listAt(snapshot, field);
  if (!list || contains(list.box, centreOf(field))) return 'none in the way';
  const isFound = located.status === 'found';
  if (isFound && contains(list.box, toScreen(snapshot.frame, located.point))) return 'none in the way';
  const maySuggestIt = target.kind === 'label' && target.noun === undefined;
  if (!isFound && maySuggestIt && win.stillMs < SUGGESTIONS_MS && progress.remainingMs > 0) return 'still filling';
  progress.log('A list of suggestions is open, so it is closed first');
  await gate.aside(() => gate.click(centreOf(field)));
  if (!(await closes(call, field)) && !isFound) await escape(call, snapshot, field);
  return 'put away';
}
