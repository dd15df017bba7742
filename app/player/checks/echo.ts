import { grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { areLevel, holdsCentre } from '../../desktop/spans.ts';
import type { PixelCondition } from '../../flow/sentence-model.ts';
import { formOf } from '../../screen/inputs/form.ts';
import { phrasesOf, phrasesWithin } from '../../screen/text/phrases.ts';
import { saysNothingFound, saysRefused } from '../../values/wording.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Verdict } from './verdict.ts';

/** The text in a search box or an unsent form, or in a message such as "No results for 4711". */
function isEcho({ scene }: Snapshot, box: FrameBox): boolean {
  const around = phrasesOf(scene).filter((other) => areLevel(other.box, box) && holdsCentre(grow(other.box, 2), box));
  // A box with several texts in it is a list of results.
  const isAround = (field: { box: FrameBox; cell?: boolean }) =>
    !field.cell &&
    holdsCentre(field.box, box) &&
    field.box.height < 4.5 * box.height &&
    phrasesWithin(scene, field.box).length <= 2;
  return (
    formOf(scene).fields.some(isAround) ||
    around.some(({ text }) => saysNothingFound(text) || saysRefused(text) || /\b(?:for|für|pour) ["'„«]/i.test(text))
  );
}

/** For looking a record up: a page that only repeats what was asked for has not found it. */
export function withoutEchoes(verdict: Verdict, snapshot: Snapshot, { kind }: PixelCondition): Verdict {
  // A check of one named field is about a record that has been opened.
  if (!verdict.holds || verdict.evidence.length === 0 || !['page-shows', 'state', 'appears'].includes(kind))
    return verdict;
  const evidence = verdict.evidence.filter(({ box }) => !isEcho(snapshot, box));
  const findsNothing = phrasesOf(snapshot.scene).find(({ text }) => saysNothingFound(text));
  if (evidence.length > 0 && !findsNothing) return { ...verdict, evidence };
  const seen = findsNothing
    ? `The window says "${findsNothing.text}".`
    : 'The window shows those words only because they were typed into it.';
  return { holds: false, seen, evidence: [] };
}
