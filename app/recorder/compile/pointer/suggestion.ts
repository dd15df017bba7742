import { centreOf, contains, encloses, grow, intersection } from '../../../desktop/geometry.ts';
import { hasTag } from '../../../locate/controls/options.ts';
import { typedInto } from '../../../locate/sentence.ts';
import { looseKey } from '../../../values/text.ts';
import { isKey } from '../../capture/gestures.ts';
import { labelStays, shownAt } from '../targets/aim.ts';
import type { Meaning } from '../entry.ts';
import { endOfWriting, filling, keysOf, leadOf } from '../keyboard/fill.ts';
import { revealsText } from '../targets/legibility.ts';
import { typedBy } from '../keyboard/line-editor.ts';
import { evidenceOf } from '../targets/evidence.ts';
import { optionsAt, valueAfter } from './select.ts';
import type { CompileContext } from '../context.ts';

/** Typing a part of a value and picking a suggestion, as one `Choose` with the whole value. */
export async function compileSuggestion(context: CompileContext): Promise<Meaning | undefined> {
  const lead = await leadOf(context);
  const end = lead ? endOfWriting(context, lead.length, false) : 0;
  if (!lead || end === lead.length) return undefined;
  const index = context.endOfRun(
    end,
    (gesture) => gesture.kind === 'wheel' || isKey(gesture, 'ArrowDown') || isKey(gesture, 'ArrowUp'),
  );
  const pick = context.gesture(index);
  const isClick = pick?.kind === 'click' && pick.button === 'left';
  if (!pick || !(isClick || isKey(pick, 'Enter') || isKey(pick, 'Tab'))) return undefined;

  const [before, open] = [context.screencast.before(context.timeOf(0)), context.screencast.before(pick.at)];
  const appeared = await context.shotReader.appeared(before, open);
  const field = appeared.length > 1 ? (lead.clicked ?? (await filling(context, lead, end))?.aim) : undefined;
  if (!field) return undefined;
  const typed = looseKey((await typedBy(keysOf(context, lead.length, end))).text);
  const echoed = looseKey((await shownAt(context, field, context.screencast.before(context.timeOf(end)))).text);
  // A field may complete the text as it comes. A dropdown that shows more has jumped to an option, and took no text.
  const isTyped = echoed.endsWith(typed) || (field.role !== 'dropdown' && echoed.includes(typed));
  const column = grow(field.box, field.box.height, 30 * field.box.height);
  const listed = appeared.filter(
    ({ box }) => intersection(column, box) && !encloses(grow(field.box, 2, box.height), box),
  );
  if (typed === '' || !isTyped || listed.length === 0) return undefined;

  const options = isClick
    ? (await optionsAt(context, field, open, pick.point)).slice(0, 2)
    : listed.map(({ line }) => line.text);
  // With no arrow and no click, only another text shows that the key picked anything.
  const isChosen = (text: string) =>
    (isClick || index > end || looseKey(text) !== typed) &&
    options.some((option) => revealsText(text, option) || revealsText(option, text));
  const shown = await valueAfter(context, field, index, index + 1, isChosen);
  const after = context.screencast.before(context.timeOf(index + 1));
  if (shown === undefined || !(await labelStays(context, field, after))) return undefined;
  const tag = options.find((option) => hasTag(option, shown));
  const text = tag ?? shown;
  // A search that lists its results as one types keeps them when one is clicked.
  const stillListed = await context.shotReader.appeared(before, after);
  if (
    !tag &&
    after !== open &&
    listed.every(({ box }) => stillListed.some((line) => contains(line.box, centreOf(box))))
  )
    return undefined;

  const { target, ...evidence } = await evidenceOf(context, field);
  const entry = {
    ...evidence,
    action: { kind: 'select', target: typedInto(target), option: text, suggested: true },
    typed: { text, secret: false },
    list: { openedAt: context.timeOf(0), pickedAt: pick.at },
    adds: tag !== undefined || undefined,
  } as const;
  // Tab also moves on, which a step with no target may rely on.
  return { used: isKey(pick, 'Tab') ? index : index + 1, entries: [entry] };
}
