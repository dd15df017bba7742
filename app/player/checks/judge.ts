import { centreOf, contains } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { Region, PixelCondition, Target, Template } from '../../flow/sentence-model.ts';
import { printRegion, printTarget } from '../../flow/sentences/print.ts';
import { nearest } from '../../flow/suggest.ts';
import { ANY_TEXT, splitTemplate } from '../../flow/template.ts';
import { capitalised } from '../../flow/words.ts';
import { locate, locateAll } from '../../locate/locate.ts';
import type { Located, Place, Refusal } from '../../locate/place.ts';
import { regionBox } from '../../locate/scopes/region.ts';
import { textAt } from '../../screen/inputs/value.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { amountsIn, numberOf, numbersOf } from '../../values/amount.ts';
import type { Amount } from '../../values/amount.ts';
import { sameValue } from '../../values/compare.ts';
import { isWhole } from '../../values/reading.ts';
import type { Reading } from '../../values/reading.ts';
import { oneLine } from '../../values/text.ts';
import { isChecked } from '../actions/checkbox.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { refuseWithoutTree } from '../search/seek.ts';
import { findExactly, findShown, textShows } from '../../locate/text/page-text.ts';
import type { Sighting, Wording } from '../../locate/text/page-text.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Verdict } from './verdict.ts';
import { judgeWait } from './waits.ts';

type ConditionOf<Kind extends PixelCondition['kind']> = Extract<PixelCondition, { kind: Kind }>;

const times = (count: number) => (count === 1 ? 'once' : `${count} times`);
const refused = (located: Refusal): Verdict => ({
  holds: false,
  seen: located.reason,
  evidence: [],
  located,
  undecided: located.status === 'ambiguous',
});

/** Judges conditions against one snapshot. A thorough judge also looks closer for what it does not see. */
export class Judge {
  constructor(
    private readonly call: Call,
    private readonly snapshot: Snapshot,
    private readonly thorough: boolean,
  ) {}

  verdict(condition: PixelCondition): Promise<Verdict> {
    switch (condition.kind) {
      case 'page-shows':
      case 'page-lacks':
        return this.page(condition);
      case 'changes':
      case 'page-changes':
      case 'text-goes':
      case 'busy-ends':
        return judgeWait(this.call, this.snapshot, condition, (text) => wordingOf(this.call, text));
      case 'shows':
        return this.shows(condition);
      case 'shows-sum':
        return this.showsSum(condition);
      case 'state':
        return this.state(condition);
      case 'appears':
        return this.appears(condition);
      case 'compare':
        return this.compare(condition);
    }
  }

  private get values() {
    return this.call.run.values;
  }

  private async boxOf(region: Region): Promise<FrameBox | Refusal> {
    if (region.kind === 'row')
      return regionBox({ ...region, containing: await this.values.allSought(region.containing) }, this.snapshot);
    return regionBox(
      region.kind === 'beside' ? { ...region, label: await this.values.sought(region.label) } : region,
      this.snapshot,
    );
  }

  private async page(condition: ConditionOf<'page-shows' | 'page-lacks'>): Promise<Verdict> {
    const wording = await wordingOf(this.call, condition.text);
    const text = wording.parts.join('…');
    const box = condition.region && (await this.boxOf(condition.region));
    if (box && 'status' in box) return refused(box);
    const inside = (lines: readonly TextLine[]) => lines.filter((line) => !box || contains(box, centreOf(line.box)));
    const lines = inside(this.snapshot.scene.lines);
    const find = condition.kind === 'page-shows' ? findShown : findExactly;
    let evidence = find(lines, wording);
    if (evidence.length === 0 && this.thorough)
      evidence = await this.closerSightings(lines, (closer) => find(closer, wording), text, box);
    const where = condition.region ? ` ${printRegion(condition.region)}` : '';
    if (condition.kind === 'page-lacks')
      return { holds: evidence.length === 0, seen: `The window shows "${text}"${where}.`, evidence };
    const holds = condition.times === undefined ? evidence.length > 0 : evidence.length === condition.times;
    if (condition.times !== undefined)
      return {
        holds,
        seen: `The window shows "${text}"${where} ${times(evidence.length)}, not ${times(condition.times)}.`,
        evidence,
      };
    const near = nearest(
      text,
      lines.map((line) => line.text),
    );
    return {
      holds,
      seen: `The window does not show "${text}"${where}.${near ? ` The nearest text is "${near}".` : ''}`,
      evidence,
    };
  }

  /** A closer look may add to what was read, but a number that was read for sure is not read away. */
  private async closerSightings(
    lines: readonly TextLine[],
    find: (lines: readonly TextLine[]) => Sighting[],
    text: string,
    box?: FrameBox,
  ) {
    const settled = /\d/.test(text) ? lines.filter((line) => line.sure) : [];
    const closer = await this.snapshot.scene.closer(2, box);
    return find(closer).filter(
      (sighting) =>
        !settled.some(
          (line) =>
            /\d/.test(line.text) && contains(line.box, centreOf(sighting.box)) && line.text.length >= text.length,
        ),
    );
  }

  private async find(
    target: Target,
    purpose: 'act' | 'read',
  ): Promise<{ located: Located; snapshot: Snapshot; name: string }> {
    const filled = await this.values.target(target);
    const snapshot = await this.call.win.withTree(this.snapshot, this.call.progress);
    refuseWithoutTree(filled, snapshot);
    return {
      located: await locate({ target: filled, purpose, quick: !this.thorough }, snapshot),
      snapshot,
      name: capitalised(printTarget(filled)),
    };
  }

  private async withText(
    target: Target,
    judge: (shown: Reading) => { holds: boolean; wanted: string },
  ): Promise<Verdict> {
    const { located, snapshot, name } = await this.find(target, 'read');
    if (located.status !== 'found') return refused(located);
    const shown = await textAt(located, snapshot);
    const { text, sure } = shown;
    const { holds, wanted } = judge(shown);
    const shows = text === '' ? 'is empty' : `shows "${text}"`;
    const undecided = !holds && !isWhole(shown);
    const seen = `${name} ${shows}${wanted}.${undecided ? ' Part of it is cut off or cannot be read.' : ''}`;
    return { holds, seen, undecided, evidence: [{ text, sure, box: located.box }], located };
  }

  private async shows({ target, text }: ConditionOf<'shows'>): Promise<Verdict> {
    const wanted = await this.values.text(text);
    const wording = { parts: [wanted], endsInValue: endsInValue(text) };
    const isOption = 'noun' in target && target.noun === 'dropdown' && splitTemplate(text).length === 1;
    const holds = (shown: Reading) => {
      if (wanted.trim() === '') return shown.text === '';
      if (sameValue(wanted, shown)) return true;
      if (isOption && wording.endsInValue) return false;
      // What lies beyond the edge may go on from a number or a value.
      return textShows(shown.truncated ? `${shown.text}...` : shown.text, wording);
    };
    const verdict = await this.withText(target, (shown) => ({ holds: holds(shown), wanted: `, not "${wanted}"` }));
    if (verdict.holds && verdict.evidence[0])
      await this.call.session.entered.accept(this.call, this.snapshot, verdict.evidence[0].box);
    return verdict;
  }

  private showsSum({ target, capture, offset }: ConditionOf<'shows-sum'>): Promise<Verdict> {
    const remembered = this.values.capture(capture);
    const base = amountIn(remembered);
    if (!base) throw blocked('value', `${capture} was remembered as "${remembered}", which is not a number.`);
    const sum = rounded(numberOf(base) + offset);
    return this.withText(target, (shown) => {
      const amount = isWhole(shown) ? amountIn(shown.text) : undefined;
      // Both stand in one program, so where one can be read two ways the other may say which.
      const holds = (['.', ','] as const).some(
        (mark) => rounded(Number(base.values[mark]) + offset) === Number(amount?.values[mark]),
      );
      return { holds, wanted: `, not ${sum}` };
    });
  }

  private async compare({ target, relation, other }: ConditionOf<'compare'>): Promise<Verdict> {
    const read = (side: Target) =>
      this.withText(side, (shown) => ({ holds: isWhole(shown) && amountIn(shown.text) !== undefined, wanted: '' }));
    const sides = [await read(target), await read(other)];
    const seen = sides.map((side) => side.seen).join(' ');
    const [left, right] = sides.map((side) => (side.holds ? amountIn(side.evidence[0]?.text ?? '') : undefined));
    if (!left || !right) {
      const unreadable = sides[left ? 1 : 0]!;
      return {
        ...unreadable,
        seen: `${unreadable.seen} That is not a number, so it cannot be compared.`,
        undecided: true,
      };
    }
    const [a, b] = numbersOf(left, right);
    return { holds: relation === 'greater' ? a > b : a < b, seen, evidence: sides.flatMap((side) => side.evidence) };
  }

  private async appears({ target, times: wanted }: ConditionOf<'appears'>): Promise<Verdict> {
    const filled = await this.values.target(target);
    const snapshot = await this.call.win.withTree(this.snapshot, this.call.progress);
    refuseWithoutTree(filled, snapshot);
    const places = await locateAll({ target: filled, purpose: 'act', quick: !this.thorough }, snapshot);
    const seen = `${capitalised(printTarget(filled))} appears ${times(places.length)}, not ${times(wanted)}.`;
    return { holds: places.length === wanted, seen, evidence: places.map(sightingOf) };
  }

  private async state({ target, state, holds: wanted }: ConditionOf<'state'>): Promise<Verdict> {
    if (state === 'empty')
      return this.withText(target, ({ text }) => ({ holds: (text.trim() === '') === wanted, wanted: '' }));
    const { located, snapshot, name } = await this.find(target, 'act');
    const verdict = (is: boolean): Verdict => ({
      holds: is === wanted,
      seen: `${name} is ${is ? '' : 'not '}${state}.`,
      evidence: located.status === 'found' ? [sightingOf(located)] : [],
      located,
    });
    if (state === 'visible') return verdict(located.status !== 'missing');
    if (located.status !== 'found') return refused(located);
    if (state === 'enabled') {
      if (located.node) return verdict(located.node.enabled);
      throw blocked(
        'needs-tree',
        `This program does not tell Reprise whether ${printTarget(target)} is enabled.`,
        'Check for text that shows the same thing.',
      );
    }
    const checked = isChecked(located, snapshot);
    return checked === undefined
      ? { ...verdict(!wanted), seen: `Reprise cannot see whether ${name} is ticked.`, undecided: true }
      : verdict(checked);
  }
}

const sightingOf = (place: Place): Sighting => ({ text: '', sure: true, box: place.box });

const rounded = (value: number) => Number(value.toFixed(6));

/** The one amount in a text. */
function amountIn(text: string): Amount | undefined {
  const [only, ...others] = amountsIn(oneLine(text));
  return others.length === 0 ? only?.amount : undefined;
}

const endsInValue = (template: Template) =>
  !template.endsWith(ANY_TEXT) && splitTemplate(template).at(-1)?.kind !== 'text';

export async function wordingOf({ run }: Call, template: Template): Promise<Wording> {
  const parts = template.split(ANY_TEXT);
  const filled = parts.length === 1 ? [run.values.sought(template)] : parts.map((part) => run.values.text(part));
  return { parts: await Promise.all(filled), endsInValue: endsInValue(template) };
}
