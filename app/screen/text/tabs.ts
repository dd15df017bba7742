import { bottomOf, rightOf } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { inLines, middleX, overlapX, unionOf } from '../../desktop/spans.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import { lengthOf, rulesOf, sharedLength } from '../../sight/shapes/rules.ts';
import type { Rule } from '../../sight/shapes/rules.ts';
import type { Scene } from '../../sight/scene.ts';
import { buttonAround } from '../boxes.ts';
import { phrasesOf, unitOf } from './phrases.ts';
import type { Phrase } from './phrases.ts';

export interface Tab {
  readonly phrase: Phrase;
  readonly selected: boolean;
}

/** In text heights: the widest gap between two tabs' words, and how far under them their mark may lie. */
const [MAX_GAP, MAX_DROP] = [7, 2];
/** In grey levels. A selected tab's bar is in the theme's accent colour. */
const MIN_BAR_STRENGTH = 40;

/** Runs of short texts side by side. */
function stripsOf(scene: Scene): Phrase[][] {
  const unit = unitOf(scene);
  return inLines(phrasesOf(scene).filter(({ text }) => /\p{L}{2}/u.test(text))).flatMap((line) => {
    const runs: Phrase[][] = [];
    for (const phrase of line) {
      const last = runs.at(-1)?.at(-1);
      if (last && overlapX(last.box, phrase.box) > -MAX_GAP * unit) runs.at(-1)!.push(phrase);
      else runs.push([phrase]);
    }
    return runs.filter(
      (run) => run.length > 1 && run.every(({ text, words }) => words.length <= 3 && !text.endsWith(':')),
    );
  });
}

/** The one tab of a strip that has a bar of its own under it, or under which the strip's line is open. */
function selectedIn(scene: Scene, strip: readonly Phrase[]): Phrase | undefined {
  const page = pageOf(scene);
  const bottom = bottomOf(unionOf(strip.map(({ box }) => box)));
  const rules = rulesOf(page).across.filter(({ near }) => near > bottom && near - bottom < MAX_DROP * page.unit);
  const under = ({ box }: Phrase) => rules.filter(({ from, to }) => from <= box.x + 2 && to >= rightOf(box) - 2);
  const spans = ({ from, to }: Rule) => strip.filter(({ box }) => middleX(box) > from && middleX(box) < to).length;
  const isOwn = (rule: Rule, tab: Phrase) => spans(rule) === 1 && lengthOf(rule) < tab.box.width + MAX_GAP * page.unit;
  // A thick bar has two edges, or lies on the strip's line.
  const isThick = (rule: Rule) =>
    rule.far - rule.near > 1 ||
    rules.some(
      (other) =>
        other !== rule &&
        Math.abs(other.near - rule.near) <= page.unit / 2 &&
        sharedLength(other, rule) > lengthOf(rule) * 0.9,
    );
  const barred = strip.filter((tab) =>
    under(tab).some((rule) => isOwn(rule, tab) && isThick(rule) && rule.strength > MIN_BAR_STRENGTH),
  );
  if (barred.length === 1 && !buttonAround(scene, barred[0]!.box)) return barred[0];
  const hasSides = ({ box }: Phrase, line: number) => {
    const sides = rulesOf(page).down.filter((rule) => rule.from < box.y + 2 && rule.to > line - 4);
    const reach = (MAX_GAP / 2) * page.unit;
    return (
      sides.some(({ far }) => far < box.x && box.x - far < reach) &&
      sides.some(({ near }) => near > rightOf(box) && near - rightOf(box) < reach)
    );
  };
  for (const { near } of rules.filter((rule) => lengthOf(rule) > 2 * page.unit)) {
    const [open, second] = strip.filter((tab) => !under(tab).some((rule) => Math.abs(rule.near - near) <= 2));
    if (open && !second && hasSides(open, near)) return open;
  }
  return undefined;
}

export const tabsOf = oncePer((scene: Scene): readonly Tab[] =>
  stripsOf(scene).flatMap((strip) => {
    const selected = selectedIn(scene, strip);
    return selected ? strip.map((phrase) => ({ phrase, selected: phrase === selected })) : [];
  }),
);
