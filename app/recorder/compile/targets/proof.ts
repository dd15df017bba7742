import { toFrame } from '../../../desktop/frame.ts';
import { contains, grow, intersection } from '../../../desktop/geometry.ts';
import { same } from '../../../flow/same.ts';
import type { SentenceAction, Target } from '../../../flow/sentence-model.ts';
import { inEndRow, nameAt } from '../../../locate/naming.ts';
import { locateWithPicture } from '../../../locate/pictures/locate-with-picture.ts';
import { queryOfAction } from '../../../locate/sentence.ts';
import { isDate } from '../../../values/date.ts';
import type { PointedTarget } from './aim.ts';
import { targetOf } from '../entry.ts';
import type { Entry } from '../entry.ts';
import type { Concern } from '../flags.ts';
import { revealsText } from './legibility.ts';
import { evidenceOf, UNPROVED } from './evidence.ts';
import type { CompileContext } from '../context.ts';

const MAX_DESCRIPTIONS = 4;

type Aimed = Extract<SentenceAction, { target: Target }>;

/** The latest steps are compiled again and again, and what held for a sentence in a frame still does. */
const verdicts = new WeakMap<PointedTarget, Map<string, boolean>>();

/** Whether the search that a run makes for this step lands where the person acted. */
async function lands(
  { shotReader, images }: CompileContext,
  action: Aimed,
  { picture }: Pick<Entry, 'picture'>,
  aim: PointedTarget,
): Promise<boolean> {
  const query = queryOfAction(action);
  const known = verdicts.get(aim) ?? new Map<string, boolean>();
  const key = JSON.stringify(query);
  // A name that only the tree has was tested against the tree.
  if (!query || picture?.element?.wordless) return true;
  if (!known.has(key)) {
    const decoded = picture && { ...picture, bitmap: await images.decode(Buffer.from(picture.png, 'base64')) };
    const found = await locateWithPicture(
      { ...query, picture: decoded, scaleHint: { scale: 1 }, quick: true },
      await shotReader.see(aim.shot),
    );
    verdicts.set(aim, known.set(key, found.status === 'found' && contains(grow(aim.place.box, 2), found.point)));
  }
  return known.get(key) === true;
}

/** A row that is named by a date, or by what was just typed into it, is another row on the next run. */
function isFleeting({ earlier }: CompileContext, target: Target, { box, shot }: PointedTarget): boolean {
  const row = grow(box, shot.area.width, 0);
  const typedHere = earlier.flatMap(({ typed, box: into }) =>
    typed && into && intersection(row, into) ? [typed.text] : [],
  );
  const anchors = 'within' in target && target.within?.kind === 'row' ? target.within.containing : [];
  return anchors.some((text) => isDate(text) || typedHere.some((typed) => revealsText(text, typed)));
}

/** Other descriptions of the same control, plainest first. */
async function* otherAims(context: CompileContext, aim: PointedTarget): AsyncGenerator<PointedTarget> {
  const seen = await context.shotReader.see(aim.shot);
  const tried = [aim.target];
  const isNew = (target: Target) => !tried.some((other) => same(other, target));
  while (tried.length < MAX_DESCRIPTIONS) {
    const named = await nameAt(
      toFrame(seen, aim.point),
      seen,
      (target) => isNew(target) && !isFleeting(context, target, aim),
    );
    if (!named || !isNew(named.target)) return;
    tried.push(named.target);
    yield { ...aim, among: undefined, ...named };
  }
}

/** The first or last row is taken where nothing steady names the row, and offered where something does. */
async function withEndRow(context: CompileContext, entry: Entry, action: Aimed, aim: PointedTarget): Promise<Entry> {
  const { target } = action;
  const names =
    'within' in target && target.within
      ? target.within.containing
      : target.kind === 'label' && !target.noun
        ? [target.label]
        : [];
  const isFleetingRow = isFleeting(context, target, aim);
  const followsValue = names.some((text) =>
    context.earlier.some(({ typed, copied }) => (typed?.text ?? copied) === text),
  );
  if (!entry.rowTexts?.length || names.length === 0 || (followsValue && !isFleetingRow)) return entry;
  const byPlace = await inEndRow({ target, place: aim.place }, await context.shotReader.see(aim.shot));
  const end = byPlace && 'within' in byPlace ? byPlace.within?.end : undefined;
  if (!byPlace || !end) return entry;
  if (isFleetingRow) return { ...entry, action: { ...action, target: byPlace }, picture: undefined };
  const offer: Concern = {
    message: `This is the ${end} row. The step looks for "${names.join('" and "')}", wherever that is in the list.`,
    fix: { kind: 'retarget', label: `Always use the ${end} row`, target: byPlace },
  };
  return { ...entry, offer };
}

/** The entry with a description that a run would find in the demonstration's own frame, or else with a flag. */
export async function proved(context: CompileContext, { aim, ...entry }: Entry): Promise<Entry> {
  const { action } = entry;
  if (!aim || typeof action === 'string' || !('target' in action) || !targetOf(entry)) return entry;
  const isSound = await lands(context, action, entry, aim);
  if (!isSound) {
    for await (const other of otherAims(context, aim)) {
      const { target: named, ...evidence } = await evidenceOf(context, other);
      // What the action showed the control to be still holds.
      const noun = 'noun' in action.target && 'noun' in named ? action.target.noun : undefined;
      const retargeted = { ...action, target: noun && 'noun' in named ? { ...named, noun } : named };
      if (await lands(context, retargeted, evidence, other))
        return { ...entry, picture: undefined, flags: [], ...evidence, action: retargeted, aim: undefined };
    }
    return { ...entry, flags: [...new Set([...(entry.flags ?? []), UNPROVED])] };
  }
  return withEndRow(context, entry, action, aim);
}
