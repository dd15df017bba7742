import { centreOf, contains, grow } from '../../../desktop/geometry.ts';
import { looseKey } from '../../../values/text.ts';
import { isChord } from '../../capture/gestures.ts';
import { cellAt, shownAt } from '../targets/aim.ts';
import { findEcho } from './echo.ts';
import type { Meaning } from '../entry.ts';
import { isTab, isWriting, keysOf } from './fill.ts';
import { typedBy, writes } from './line-editor.ts';
import { evidenceOf } from '../targets/evidence.ts';
import type { CompileContext } from '../context.ts';

/** A click on a cell or a Tab to it, and typing that replaces its text, as `Type … into` that column of that row. */
export async function compileCellFill(context: CompileContext): Promise<Meaning | undefined> {
  const first = context.gesture(0);
  const lead = first?.kind === 'click' && first.button === 'left' ? 1 : context.endOfRun(0, isTab);
  // In a grid, arrow keys move to another cell.
  const used = context.endOfRun(
    lead,
    (key) => isWriting(context, key) && (writes(key) || key.key === 'Backspace' || isChord(key, 'a')),
  );
  const { text } = await typedBy(keysOf(context, lead, used));
  if (!first || lead === 0 || text.trim() === '') return undefined;
  const echo = await findEcho(context, lead, used, text);
  const before = context.screencast.before(first.at);
  for (const box of echo.kind === 'plain' ? echo.boxes : []) {
    const cell = await cellAt(
      context,
      before,
      first.kind === 'click' ? first.point : centreOf({ ...box, width: box.height }),
    );
    if (!cell || !contains(grow(cell.box, 4), centreOf({ ...box, width: box.height }))) continue;
    if (looseKey((await shownAt(context, cell, echo.shot)).text) !== looseKey(text)) continue;
    const { target, ...evidence } = await evidenceOf(context, cell);
    // The Tab also ended the editing of the cell before.
    const tabs =
      first.kind === 'key' ? [{ action: { kind: 'press', key: 'Tab', modifiers: first.modifiers } } as const] : [];
    return {
      used,
      entries: [...tabs, { ...evidence, action: { kind: 'fill', target, text: '' }, typed: { text, secret: false } }],
    };
  }
  return undefined;
}
