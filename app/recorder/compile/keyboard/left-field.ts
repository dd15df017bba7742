import { toScreenBox } from '../../../desktop/frame.ts';
import { intersection } from '../../../desktop/geometry.ts';
import type { Check } from '../../../flow/model.ts';
import { locate } from '../../../locate/locate.ts';
import { textAt } from '../../../screen/inputs/value.ts';
import { sameValue } from '../../../values/compare.ts';
import { exactly } from '../../../values/reading.ts';
import { glyphKey, hasDigit, oneLine } from '../../../values/text.ts';
import { echoOf, targetOf } from '../entry.ts';
import type { Entry } from '../entry.ts';
import { sameWindows } from '../screenshot-reader.ts';
import type { CompileContext } from '../context.ts';

/** A program may put the sign of an expense before an amount. */
const isNegated = (typed: string, shown: string): boolean => sameValue(`-${typed}`, exactly(shown));

/** What the field shows once the gestures up to `end` have left it, if that is the typed text with a sign or more after it. */
async function expansionOf(
  context: CompileContext,
  fill: Entry,
  typed: string,
  end: number,
): Promise<string | undefined> {
  const [target, { box }] = [targetOf(fill), fill];
  const [before, after] = [
    context.screencast.before(context.timeOf(0)),
    context.screencast.before(context.timeOf(end)),
  ];
  if (!target || !box || fill.list || context.shotReader.changes(before, after, box).length === 0) return undefined;
  const seen = await context.shotReader.see(after);
  const place = await locate({ target, purpose: 'read', quick: true }, seen);
  if (place.status !== 'found' || !intersection(toScreenBox(seen, place.box), box)) return undefined;
  const shown = await textAt(place, seen);
  const goesOn =
    glyphKey(shown.text).startsWith(glyphKey(typed)) && glyphKey(shown.text).length > glyphKey(typed).length + 1;
  return shown.sure && (goesOn || isNegated(typed, shown.text)) && !sameValue(typed, { ...shown, truncated: false })
    ? shown.text
    : undefined;
}

/**
 * The entries so far and the added ones. A run stops where a field changes after it is left, unless a check accepts
 * that, so one is written where the program added a sign, or a name to a code. Any other addition is a completion that the person
 * accepted, and so the value that they meant.
 */
export async function withLeftField(context: CompileContext, added: readonly Entry[], used: number): Promise<Entry[]> {
  const { earlier } = context;
  const [fill, [next, ...rest]] = [earlier.at(-1), added];
  const target = targetOf(fill);
  const typed = fill?.typed?.secret === false ? oneLine(fill.typed.text) : undefined;
  // An arrow key or a click in a list of suggestions is the person's own choice, and leaves nothing.
  const first = context.gesture(0);
  const leaves =
    first?.kind === 'key'
      ? first.key === 'Tab'
      : first?.kind === 'click' &&
        sameWindows(context.screencast.before(first.at), context.screencast.before(context.timeOf(used)));
  const isElsewhere = leaves && next && !(next.box && fill?.box && intersection(next.box, fill.box));
  const shown = fill && typed && isElsewhere ? await expansionOf(context, fill, typed, used) : undefined;
  if (!fill?.typed || !target || !typed || !next || !shown) return [...earlier, ...added];

  const words = oneLine(shown).split(' ');
  const sign = isNegated(typed, shown) ? '-' : '';
  const isCode = hasDigit(typed) && glyphKey(words.slice(0, typed.split(' ').length).join('')) === glyphKey(typed);
  if (!sign && !isCode) {
    return [...earlier.with(-1, { ...fill, typed: { ...fill.typed, text: shown } }), ...added];
  }
  const isTab = typeof next.action === 'object' && next.action.kind === 'press' && next.action.key === 'Tab';
  const tab: Entry = isTab ? next : { action: { kind: 'press', key: 'Tab', modifiers: [] }, window: fill.window };
  const echoes = [...(tab.echoes ?? []), fill.typed.text];
  const expect: Check = { condition: { kind: 'shows', target, text: sign + echoOf(echoes.length - 1) } };
  return [...earlier, { ...tab, incidental: false, echoes, expect }, ...(isTab ? rest : added)];
}
