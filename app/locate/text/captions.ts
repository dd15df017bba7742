import { grow } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { holdsCentre, overlapX, overlapY, shareIn } from '../../desktop/spans.ts';
import type { Noun } from '../../flow/sentence-model.ts';
import { boxesAround, buttonAround, resembles } from '../../screen/boxes.ts';
import { labelsToggle } from '../../screen/inputs/form.ts';
import { colourOf, isHeading } from '../../screen/text/appearance.ts';
import { isCutOffData } from '../../screen/text/cut-off.ts';
import { isWorded, phrasesOf, phrasesWithin } from '../../screen/text/phrases.ts';
import { startButtonsIn } from '../../screen/text/signs.ts';
import { textElement } from '../../screen/text/text-element.ts';
import { bare, isKey } from '../../screen/text/wording.ts';
import { isCaptionGlyph, isTitle } from '../../screen/title-bar.ts';
import type { Scene } from '../../sight/scene.ts';
import { hasDigit } from '../../values/text.ts';
import { bestMatches, findLabel, findText, scoreOf } from './find-text.ts';
import { CAPTION_GLYPH, contradictsShape, keysByShape, keysReadAlike } from '../controls/keys.ts';
import { isPartial } from './match-text.ts';
import type { Match } from './match-text.ts';
import { spotAt } from '../search.ts';
import type { Limit, Search, Spot } from '../search.ts';

export const isStartButton = (label: string): boolean => /^windows start(?: button)?$/i.test(label);

export function startButtons({ view }: Search): Spot[] {
  return startButtonsIn(view).map((box) => spotAt(box, 'Windows Start', { source: 'shape' }));
}

/** `x` with a raised `y` is another key than either. */
function sharesKey(scene: Scene, { phrase }: Match): boolean {
  const key = buttonAround(scene, phrase.box);
  return (
    key !== undefined &&
    phrasesWithin(scene, key.box).some(
      (other) =>
        isWorded(other) &&
        shareIn(phrase.box, other.box) < 0.5 &&
        overlapX(other.box, phrase.box) > -3 &&
        overlapY(other.box, phrase.box) > 0,
    )
  );
}

/** `New` in a log's `New file opened.` */
export function isInProse(scene: Scene, { box, text, partial }: Spot, label: string): boolean {
  const isSentence = text.split(' ').length >= 5 && /\p{L}[.!?]$/u.test(text);
  const isPlain = colourOf(scene, box) < 12 && !buttonAround(scene, box);
  return partial === true && isSentence && /^\p{L}+$/u.test(label) && isPlain;
}

/** `Save (draft)`, or `Save` over `as draft`. A key such as `(Ctrl+S)` or a count such as `(3)` says nothing more. */
export function saysMore(scene: Scene, box: FrameBox): boolean {
  const button = buttonAround(scene, box)?.box;
  // A short menu is drawn much like a button, but its entries stand further apart than the lines of one caption.
  const isCaption = (other: FrameBox) =>
    button !== undefined && holdsCentre(button, other) && overlapY(other, box) > -0.5 * box.height;
  const phrases = phrasesOf(scene).filter((phrase) => holdsCentre(phrase.box, box) || isCaption(phrase.box));
  const rest = phrases.flatMap(({ words }) => words).filter((word) => !holdsCentre(grow(box, 2), word.box));
  return rest.some(
    ({ text }) => /\p{L}{2}/u.test(text) && !/^[([]?(?:Ctrl|Strg|Alt|Shift|Cmd|Enter|Esc)\b/i.test(text),
  );
}

function objection(search: Search, match: Match, label: string, noun: Noun | undefined): string | undefined {
  const { view } = search;
  const partial = isPartial(match);
  if (!noun && hasDigit(label.split(' ').at(-1) ?? '') && isCutOffData(view.scene, match.phrase, match.box))
    return 'It is cut off, so it may be a longer one.';
  if (isKey(label) && isCaptionGlyph(view, match.box, label)) return CAPTION_GLYPH;
  if (isKey(label) && sharesKey(view.scene, match)) return "It is only a part of this button's text.";
  if (isKey(label) && contradictsShape(search, label, match)) return 'It is drawn as another symbol.';
  const atVeryTop =
    match.box.y - (view.window?.y ?? 0) < match.box.height * 0.8 && match.box.x > match.phrase.box.x + 2;
  if ((isTitle(view, match.box) || atVeryTop) && (partial || (noun && view.captionHeight)))
    return "It is the window's title.";
  if (noun !== 'button' && noun !== 'key' && noun !== 'tab') return undefined;
  if (buttonAround(view.scene, match.phrase.box))
    return partial && isKey(label) ? `This is the button "${match.text}".` : undefined;
  if (partial && !(match.text.startsWith(label) && match.phrase.words.length <= 3 && !isKey(label))) {
    return `It is a word in a longer text, and not drawn as a ${noun}.`;
  }
  return /:$/.test(match.text) ? `It is a label, and not drawn as a ${noun}.` : undefined;
}

async function matchesFor(search: Search, label: string, limit: Limit, noun?: Noun): Promise<Match[]> {
  const allowed = (matches: readonly Match[]): Match[] =>
    search.keep(matches, (match) => limit(match.box) ?? objection(search, match, label, noun));
  const matches = allowed(
    await (noun === 'button' ? findLabel(search, label, 'caption', limit) : findText(search, label, limit)),
  );
  if (!isKey(label) || matches.some(({ extent }) => extent === 'whole')) return matches;
  return [...allowed(await keysReadAlike(search, label)), ...matches];
}

/** Every place that shows a label as its own text or glyph: buttons, links, tabs, keys, cells. */
export async function captioned(search: Search, wanted: string, limit: Limit, noun?: Noun): Promise<Spot[]> {
  const { scene } = search.view;
  const label = bare(wanted);
  const shapes = keysByShape(search, label, limit);
  if (shapes.some(({ box }) => buttonAround(scene, box))) return shapes;
  const matches = await matchesFor(search, label, limit, noun);
  const isDrawn = ({ phrase }: Match): boolean => buttonAround(scene, phrase.box) !== undefined;
  const whole = matches.filter(({ extent }) => extent === 'whole');
  const drawn =
    noun === 'button' && !whole.some(isDrawn) && whole.every(({ phrase }) => isHeading(scene, phrase))
      ? matches.filter(isDrawn)
      : [];
  const spots = bestMatches(search, drawn.length > 0 ? drawn : shapes.length > 0 ? whole : matches)
    .filter(({ box }) => !shapes.some((shape) => shareIn(grow(box, 2), shape.box) > 0.5))
    .map((match) =>
      spotAt(match.box, match.text, {
        score: scoreOf(match),
        degraded: match.degraded,
        partial: isPartial(match),
        disabled:
          (!isKey(label) || isDrawn(match)) &&
          /[\p{L}\d]{2}/u.test(label) &&
          !textElement(search.view, match).state.enabled,
      }),
    );
  return [...shapes, ...spots];
}

/** Of several texts that read the same, those that the sentence can mean. */
export function likeliestCaptions(search: Search, spots: readonly Spot[], label: string, noun?: Noun): Spot[] {
  const { view } = search;
  const { scene } = view;
  if (spots.length < 2) return [...spots];
  const textOf = oncePer((spot: Spot) => textElement(view, spot));
  const isDrawn = (spot: Spot): boolean => textOf(spot).button !== undefined;
  const untitled = search.prefer(spots, (spot) => !textOf(spot).isTitle, "It is the window's title.");
  if (noun === 'button' || noun === 'key' || isKey(label)) {
    const buttons = untitled.flatMap((spot) => textOf(spot).button ?? []);
    const isOnKey = ({ box }: Spot): boolean =>
      isKey(label) && boxesAround(scene, box).some((around) => around.arrows !== undefined);
    const mayBeDrawn = (spot: Spot): boolean =>
      isDrawn(spot) || isOnKey(spot) || buttons.some((button) => resembles(scene, spot.box, button));
    if (buttons.length > 0) return search.prefer(untitled, mayBeDrawn, 'It is not drawn as a button, and another is.');
  }
  if (isKey(label)) return untitled;
  if (noun === 'tab' || noun === 'link') {
    const inRole = untitled.filter((spot) => textOf(spot).role === noun);
    if (inRole.length === 1)
      return search.prefer(untitled, (spot) => inRole.includes(spot), `It is not drawn as a ${noun}, and another is.`);
  }
  if (noun === undefined && !untitled.some(isDrawn))
    return search.prefer(untitled, (spot) => !textOf(spot).isValue, 'It is text inside a field.');
  const acts = (spot: Spot): boolean => {
    const text = textOf(spot);
    return (
      isDrawn(spot) ||
      !(text.isHeading || text.isLabel || text.isValue || (noun === 'button' && labelsToggle(scene, spot.box)))
    );
  };
  return search.prefer(untitled, acts, "It is a heading, a label or a field's value, and another is a control.");
}
