import { rightOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { overlapX, unionOf } from '../../desktop/spans.ts';
import { buttonAround } from '../../screen/boxes.ts';
import { valueNear } from '../../screen/text/beside.ts';
import { isWorded } from '../../screen/text/phrases.ts';
import { isTitle } from '../../screen/title-bar.ts';
import { bestMatches, scoreOf } from '../text/find-text.ts';
import type { Match } from '../text/match-text.ts';
import { spotAt } from '../search.ts';
import type { Limit, Search, Spot } from '../search.ts';

/** `Order number: 4711` in one phrase. It ends where another label begins. */
function valueInPhrase({ phrase, box }: Match): FrameBox | undefined {
  const rest = phrase.words
    .flatMap(({ characters }) => characters)
    .filter((character) => character.box.x + character.box.width / 2 > rightOf(box));
  const value = rest.slice(
    Math.max(
      0,
      rest.findIndex(({ text }) => !/[:=]/.test(text)),
    ),
  );
  if (!value.some(isWorded)) return undefined;
  const nextLabel = phrase.words.find((word) => word.box.x > rightOf(value[0]!.box) && /^\p{L}+:$/u.test(word.text));
  const own = value.filter((character) => !nextLabel || character.box.x < nextLabel.box.x);
  return { ...unionOf(own.map((character) => character.box)), y: phrase.box.y, height: phrase.box.height };
}

/** What labels show: the text after or under each, or else the label's own phrase. */
export function valuesLabelled(search: Search, matches: readonly Match[], limit: Limit): Spot[] {
  const { view } = search;
  const { scene } = view;
  const allowed = search.keep(matches, ({ box }) => limit(box));
  const leads = (match: Match): boolean =>
    match.box.x - match.phrase.box.x < 3 &&
    /^[^:]+: ?\S/.test(match.text) &&
    match.phrase.words.some((word) => word.text.includes(':') && overlapX(word.box, match.box) > 0);
  const ranked = allowed.map((match): Match => (leads(match) ? { ...match, extent: 'whole' } : match));
  const best = search.prefer(
    bestMatches(search, ranked),
    ({ box }) => !isTitle(view, box),
    "It is the window's title.",
  );
  const spots = best.map((match) => {
    const inline =
      leads(match) || (match.extent === 'words' && /\d/.test(match.phrase.words.at(-1)?.text ?? ''))
        ? valueInPhrase(match)
        : undefined;
    const apart =
      inline || match.extent === 'words' || buttonAround(scene, match.phrase.box)
        ? undefined
        : valueNear(scene, match.phrase);
    const value = inline ?? apart?.box;
    const more = { score: scoreOf(match), degraded: match.degraded };
    return value
      ? spotAt(value, match.text, { ...more, label: match.box })
      : spotAt(match.phrase.box, match.text, more);
  });
  const valued = search.prefer(spots, ({ label }) => label !== undefined, 'There is no value beside it.');
  return search.prefer(valued, ({ text }) => text.includes(':'), 'Another is written as a label, with a colon.');
}
