import { centreOf, contains, grow, intersection } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { looseKey } from '../../../values/text.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { ScreenLine } from '../screenshot-reader.ts';
import { revealsText, holds, isMask } from '../targets/legibility.ts';
import type { CompileContext } from '../context.ts';

/** How typed text showed on the screen. */
export interface Echo {
  /** `none`: neither the text nor a mask could be read. */
  readonly kind: 'plain' | 'masked' | 'none';
  readonly shot: Screenshot;
  /** Where it showed, or else whatever changed. */
  readonly boxes: readonly ScreenBox[];
}

const SHORTEST_INSIDE_A_WORD = 4;

const boxesOf = (lines: readonly ScreenLine[]) => lines.map(({ box }) => box);

/** A letter or two can be found in almost any line, so out in the open they must be a word of their own. */
const standsOut = ({ line }: ScreenLine, text: string) =>
  looseKey(text).length >= SHORTEST_INSIDE_A_WORD ||
  isMask(line.text) ||
  [line, ...line.words].some((part) => looseKey(part.text) === looseKey(text));

/** The segment of a date that is lit may go unread, but what stands before it shows that nothing is masked. */
const begins = (text: string, shown: string) =>
  looseKey(shown).length >= Math.max(SHORTEST_INSIDE_A_WORD, text.length / 2) &&
  looseKey(text).startsWith(looseKey(shown));

function echoIn(lines: readonly ScreenLine[], text: string, shot: Screenshot, isLate: boolean): Echo | undefined {
  const masks = lines.filter(({ line }) => isMask(line.text) && line.text.length >= Math.min(2, text.length));
  const whole = lines.filter(({ line }) => holds(line.text, text));
  const plain =
    whole.length > 0 ? whole : lines.filter(({ line }) => revealsText(line.text, text) || begins(text, line.text));
  // In a late screenshot, the mask may be the next field's.
  const isAsLong = masks.some(({ line }) => line.text.length === [...text].length);
  // The next field's first dots are as many as a short text has letters, so those prove nothing.
  const isShort = looseKey(text).length < SHORTEST_INSIDE_A_WORD;
  const isOwn = whole.length === 0 || (!isShort && (!isLate || isAsLong));
  if (masks.length > 0 && isOwn) return { kind: 'masked', shot, boxes: boxesOf(masks) };
  if (plain.length > 0) return { kind: 'plain', shot, boxes: boxesOf(plain) };
  const isSpread = lines.length > 1 && text.length > 3 && holds(lines.map(({ line }) => line.text).join(''), text);
  return isSpread ? { kind: 'plain', shot, boxes: boxesOf(lines) } : undefined;
}

/** Looks for the text that the gestures from `first` up to `end` typed, first inside the box that was clicked. */
export async function findEcho(
  context: CompileContext,
  first: number,
  end: number,
  text: string,
  clicked?: ScreenBox,
): Promise<Echo> {
  const before = context.screencast.before(context.timeOf(first));
  const shots = context.shotsAfter(first, end);
  const previous = context.earlier.findLast(({ typed }) => typed);
  // The last letters of the field before may be drawn only now.
  const isLeftOver = ({ line, box }: ScreenLine) =>
    previous?.box !== undefined &&
    contains(previous.box, centreOf(box)) &&
    (previous.typed?.secret ? isMask(line.text) : holds(line.text, previous.typed?.text ?? ''));
  let partial: Echo | undefined;
  for (const shot of shots) {
    const appeared = await context.shotReader.appeared(before, shot);
    const isLate = shot.at >= context.timeOf(end);
    const within = clicked && grow(clicked, -4);
    const lines =
      within && context.shotReader.changes(before, shot, within).length > 0
        ? appeared.filter(({ box }) => intersection(box, within))
        : appeared.filter((line) => !isLeftOver(line) && standsOut(line, text));
    // A full box may hand the keys on to the next in its row.
    const inRow = appeared.filter(
      ({ box }) => within && box.x > within.x && intersection(grow(within, shot.area.width, 0), box),
    );
    const joined = inRow.toSorted((a, b) => a.box.x - b.box.x).map(({ line }) => line.text);
    if (inRow.length > 1 && looseKey(joined.join('')) === looseKey(text))
      return { kind: 'plain', shot, boxes: boxesOf(inRow) };
    const echo = echoIn(lines, text, shot, isLate);
    if (echo && (echo.kind === 'masked' || lines.some(({ line }) => holds(line.text, text))))
      return partial && isLate && echo.kind === 'masked' ? partial : echo;
    partial ??= echo;
  }
  const shot = shots[0] ?? before;
  return partial ?? { kind: 'none', shot, boxes: context.shotReader.changes(before, shot) };
}
