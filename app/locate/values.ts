import { bottomOf, rightOf } from '../desktop/geometry.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { inkIn } from '../sight/luma.ts';
import { pageOf } from '../sight/page.ts';
import type { Scene } from '../sight/scene.ts';
import { areLevel, least, overlapX, unionOf } from '../sight/spans.ts';
import { hasDigit } from '../values/text.ts';
import { formOf } from './field-labels.ts';
import { bestMatches, scoreOf } from './find-text.ts';
import { buttonAround, isHeading, isTitle } from './looks.ts';
import type { Match } from './match-text.ts';
import { isWorded, phrasesOf, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';
import { areAligned, isInRow, rowAround } from './rows.ts';
import { spotAt } from './search.ts';
import type { Limit, Search, Spot } from './search.ts';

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

/** How unlike two texts are drawn: a value seldom looks like its label, and a neighbouring label does. */
function unlikeness(scene: Scene, a: Phrase, b: Phrase): number {
  const { luma } = pageOf(scene);
  const [ours, theirs] = [inkIn(luma, a.box), inkIn(luma, b.box)];
  const tones = (Math.abs(ours.level - theirs.level) + Math.abs(ours.background - theirs.background) * 2) / 40;
  return tones + (isHeading(scene, a) === isHeading(scene, b) ? 0 : 1) + (hasDigit(b.text) ? 1 : 0);
}

function valueNear(scene: Scene, label: Phrase): Phrase | undefined {
  const unit = unitOf(scene);
  const row = rowAround(scene, label.box);
  const isValue = (phrase: Phrase | undefined): phrase is Phrase =>
    phrase !== undefined &&
    !/^[^:]*\p{L}:(?: |$)/u.test(phrase.text) &&
    !buttonAround(scene, phrase.box) === !buttonAround(scene, label.box) &&
    !formOf(scene).settled.some((claim) => claim.label === phrase && !claim.field.cell && claim.cost < 2);
  const words = phrasesOf(scene).filter(isWorded);
  const right = least(words, ({ box }) =>
    box.x >= rightOf(label.box) && areLevel(box, label.box) && isInRow(row, box) ? box.x : Infinity,
  );
  const below = least(words, ({ box }) =>
    box.y >= bottomOf(label.box) && overlapX(box, label.box) > 0 ? box.y : Infinity,
  );
  const beside =
    isValue(right) && (right.box.x - rightOf(label.box) < 30 * unit || hasDigit(right.text)) ? right : undefined;
  const under =
    isValue(below) && below.box.y - bottomOf(label.box) < 1.8 * unit && areAligned(below.box, label.box, unit * 0.5)
      ? below
      : undefined;
  if (!beside)
    return under && (label.text.endsWith(':') || unlikeness(scene, label, under) >= 0.8) && !isHeading(scene, label)
      ? under
      : undefined;
  if (!under || label.text.endsWith(':')) return beside;
  return unlikeness(scene, label, under) > unlikeness(scene, label, beside) + 0.6 ? under : beside;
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
  const valued = search.prefer(spots, ({ label }) => label !== undefined, 'No value stands beside it.');
  return search.prefer(valued, ({ text }) => text.includes(':'), 'Another is written as a label, with a colon.');
}
