import { centreOf, rightOf } from '../../desktop/geometry.ts';
import { holdsCentre, inLines } from '../../desktop/spans.ts';
import { placeOf } from '../../locate/place.ts';
import { textAt } from '../../screen/inputs/value.ts';
import type { SeenCell } from '../../screen/tables/body.ts';
import { fitAt, textInTree } from '../../screen/text/cut-off.ts';
import { isWorded, unitOf } from '../../screen/text/phrases.ts';
import { phrasesCloser, unreadInk } from '../../screen/text/unread.ts';
import { hasUnreadLetter, isWhole } from '../../values/reading.ts';
import { wholeValue } from '../actions/whole-value.ts';
import { blocked } from '../halt.ts';
import { redactIfCovered } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';

/** What a closer look reads in a cell, if it is sure. */
async function closerText({ scene }: Snapshot, { box, ink = box }: SeenCell): Promise<string | undefined> {
  for (const zoom of [2, 3] as const) {
    const phrases = (await phrasesCloser(scene, ink, zoom)).filter(
      (phrase) => holdsCentre(box, phrase.box) && phrase.text !== '|',
    );
    if (phrases.length > 0 && phrases.every(({ sure }) => sure))
      return inLines(phrases)
        .flat()
        .map(({ text }) => text)
        .join(' ');
  }
  return undefined;
}

/** What the rest of a table says about one of its cells. */
export interface Surroundings {
  /** Other cells of its column hold text, so ink that was not read is no icon. */
  readonly holdsText: boolean;
  readonly hasFittedColumns: boolean;
}

function mayBeCut({ scene }: Snapshot, { text, ink, box }: SeenCell, isFitted: boolean): boolean {
  if (!ink) return false;
  if (/…|\. ?\./.test(text) || hasUnreadLetter(text)) return true;
  const fit = rightOf(box) - rightOf(ink) < unitOf(scene) ? fitAt(scene, ink) : 'whole';
  return fit === 'cut' || (fit === 'full' && !isFitted);
}

/** All of a cell, for certain. It halts the step, naming the cell, where that cannot be had. */
export async function cellText(
  call: Call,
  seen: Snapshot,
  cell: SeenCell,
  name: string,
  { holdsText, hasFittedColumns }: Surroundings,
): Promise<string> {
  const { box } = cell;
  const unread = cell.ink || !holdsText ? undefined : unreadInk(seen.scene).find((ink) => holdsCentre(box, ink));
  const isCut = mayBeCut(seen, cell, hasFittedColumns);
  let text: string | undefined = cell.text;
  if (isCut || unread || !cell.sure) {
    const snapshot = await call.win.withTree(seen, call.progress);
    const ink = cell.ink ?? unread ?? box;
    text = textInTree(snapshot, { text: cell.text, box: ink });
    const part = text === undefined && isCut ? await textAt({ box }, snapshot) : undefined;
    const place = placeOf(box, 'text', centreOf(ink));
    if (part && !isWhole(part)) text = (await wholeValue(call, { snapshot, place }, part, name)).text;
    text ??= cell.sure && !unread ? cell.text : await closerText(snapshot, { ...cell, ink });
    if (text === undefined) {
      await call.decide(name, place, snapshot, 'after');
      const reads = isWorded(cell)
        ? `reads as "${call.session.privacy.quotable(cell.text)}", but not clearly enough to rely on`
        : 'cannot be read';
      throw blocked(
        'unclear',
        `${name} ${reads}.`,
        'Make the text larger, or raise the picture quality of the remote session.',
      );
    }
  }
  if (call.run.flow.redact.length > 0) await redactIfCovered(call.run, seen, [box], { text });
  return text;
}
