import { rightOf } from '../../desktop/geometry.ts';
import { least } from '../../desktop/spans.ts';
import type { Noun } from '../../flow/sentence-model.ts';
import { fieldNamedBy, linesOfField, toggleNamedBy } from '../../screen/inputs/pairing.ts';
import { isHeading } from '../../screen/text/appearance.ts';
import { bare } from '../../screen/text/wording.ts';
import { bestMatches, findLabel, scoreOf } from '../text/find-text.ts';
import { isPartial } from '../text/match-text.ts';
import type { Match } from '../text/match-text.ts';
import { Search, spotOf } from '../search.ts';
import type { Limit, Spot } from '../search.ts';
const OTHER_FACT = /^(?:#|no|nr|n°|number|nummer|numéro|id|code|key|date|datum|type|typ|group|status)[.:*]*$/i;

/** Vendor no. and Invoice date hold other things than Vendor and Invoice do. */
const namesAnotherFact = ({ box, phrase }: Match): boolean =>
  phrase.words.some((word) => word.box.x >= rightOf(box) && OTHER_FACT.test(word.text));

export function fieldsLabelled(search: Search, matches: readonly Match[], limit: Limit, noun?: Noun): Spot[] {
  const { scene } = search.view;
  const paired = search.keep(
    matches.flatMap((match) => {
      const pairing = fieldNamedBy(search.view, match);
      if (typeof pairing === 'string') search.lose(match, pairing);
      return typeof pairing === 'string' ? [] : [{ ...match, ...pairing }];
    }),
    ({ input }) => limit(input.box),
  );
  // When the label itself is there and its box is not, a longer label's field is another field.
  const named = matches.some(
    ({ extent, box }) => extent === 'whole' && limit(box) === undefined && !isHeading(scene, { text: 'g', box }),
  );
  const leads = ({ box, phrase }: Match): boolean =>
    !phrase.words.some((word) => word.box.x < box.x - 2 && /\p{L}{2}/u.test(word.text));
  const fitting = search.keep(paired, (pairing) =>
    isPartial(pairing) && (named || pairing.rank === 2 || !leads(pairing) || namesAnotherFact(pairing))
      ? `This is the field "${bare(pairing.text)}".`
      : undefined,
  );
  const widest = bestMatches(search, fitting);
  const rank = least(widest, (pairing) => pairing.rank)?.rank;
  const best = search.prefer(widest, (pairing) => pairing.rank === rank, 'Another field has this as its own label.');
  return best
    .filter(({ input }, index) => best.findIndex((other) => other.input === input) === index)
    .map(({ input, ...match }) =>
      spotOf(input, match.text, noun, {
        label: match.rank === 2 && input.role === 'dropdown' ? undefined : match.box,
        score: scoreOf(match) - match.rank * 0.1,
        degraded: match.degraded,
        partial: isPartial(match),
      }),
    );
}

/** The fields that a label such as "Address line 3" means, where only the first line has a label: "Address". */
export async function fieldLines({ view, quick }: Search, name: string, limit: Limit): Promise<Spot[]> {
  const [, label, number] = /^(.+) line (\d+)$/i.exec(name) ?? [];
  if (label === undefined) return [];
  const search = new Search(view, quick);
  return fieldsLabelled(search, await findLabel(search, label, 'field'), limit, 'field').flatMap((spot) => {
    const lines = spot.label && !spot.partial ? linesOfField(view, spot.box, spot.label) : [];
    const line = lines.length > 1 ? lines[Number(number) - 1] : undefined;
    return line ? [{ ...spot, box: line.box, point: line.point, text: name }] : [];
  });
}

export function togglesLabelled(search: Search, matches: readonly Match[], limit: Limit): Spot[] {
  const paired = matches.flatMap((match) => {
    // A radio button that was read as a sign has joined two labels.
    if (match.phrase.words.some((word) => word.box.x < match.box.x && /[•@®©]/.test(word.text)) && isPartial(match))
      return [];
    const pairing = toggleNamedBy(search.view, match);
    if (!pairing) search.lose(match, 'No checkbox is drawn beside it.');
    return pairing ? [{ ...match, ...pairing }] : [];
  });
  const allowed = bestMatches(
    search,
    search.keep(paired, ({ input }) => limit(input.box)),
  );
  return search
    .prefer(allowed, ({ rank }) => rank === 0, 'Another checkbox has this as its own label.')
    .map(({ input, ...match }) =>
      spotOf(input, match.text, 'checkbox', {
        label: match.box,
        score: scoreOf(match),
        degraded: match.degraded,
        partial: isPartial(match),
      }),
    );
}
