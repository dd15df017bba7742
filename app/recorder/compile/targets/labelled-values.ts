import { toScreenBox } from '../../../desktop/frame.ts';
import { centreOf, contains, rightOf } from '../../../desktop/geometry.ts';
import { areLevel, least, overlapX } from '../../../desktop/spans.ts';
import type { Target } from '../../../flow/sentence-model.ts';
import { locate } from '../../../locate/locate.ts';
import { inputsOf } from '../../../screen/elements.ts';
import { textAt } from '../../../screen/inputs/value.ts';
import { bare } from '../../../screen/text/wording.ts';
import { hasDigit } from '../../../values/text.ts';
import type { ScreenLine, Seen } from '../screenshot-reader.ts';

/** What may name a value: its field's label, the words before it in its line, or the text at its left or above it. */
export function labelsOf({ line }: ScreenLine, seen: Seen): string[] {
  const { box } = line;
  const field = inputsOf(seen).find((input) => contains(input.box, centreOf(box)));
  const others = seen.scene.lines;
  const left = least(others, (other) =>
    areLevel(other.box, box) && rightOf(other.box) <= box.x ? -other.box.x : Infinity,
  );
  const above = least(others, (other) =>
    overlapX(other.box, box) > 0 && other.box.y < box.y - 2 ? -other.box.y : Infinity,
  );
  const inLine = /^([^\d:]+?)(?::| (?=\S*\d))/.exec(line.text)?.[1];
  return [field?.label?.text, inLine, left?.text, above?.text]
    .flatMap((text) => (text ? [bare(text)] : []))
    .filter((text) => /\p{L}{2}/u.test(text) && !hasDigit(text) && !text.includes('"'));
}

export async function valueIn(seen: Seen, target: Target) {
  const place = await locate({ target, purpose: 'read', quick: true }, seen);
  if (place.status !== 'found') return undefined;
  const { text } = await textAt(place, seen);
  return { text, box: toScreenBox(seen, place.box), isApart: place.label !== undefined && text !== '' };
}
