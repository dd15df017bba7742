import { toScreenBox } from '../../desktop/frame.ts';
import { centreOf, contains } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import type { Noun, Target } from '../../flow/sentence-model.ts';
import { roleKey } from '../../flow/workflow/roles.ts';
import type { Predicate, Selector, SelectorStep } from '../../flow/workflow/selector.ts';
import { inputsOf } from '../../screen/elements.ts';
import type { View } from '../../screen/view.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { locateAll } from '../locate.ts';
import type { Place } from '../place.ts';
import { stepTest } from './match.ts';

const NOUNS = new Map<string, Noun>([
  ['button', 'button'],
  ['splitbutton', 'button'],
  ['edit', 'field'],
  ['document', 'field'],
  ['spinner', 'field'],
  ['combobox', 'dropdown'],
  ['checkbox', 'checkbox'],
  ['radiobutton', 'checkbox'],
  ['link', 'link'],
  ['tabitem', 'tab'],
]);
const ROWS = new Set(['listitem', 'dataitem', 'treeitem']);

export interface SceneMatch {
  /** Its value and states are not filled in. */
  readonly node: TreeNode;
  readonly place: Place;
  /** How a sentence would name it. */
  readonly target: Target & { readonly kind: 'label' };
}

/** Why pixels cannot answer a selector. */
export interface NeedsTree {
  readonly needsTree: string;
}

const about = (step: SelectorStep, attribute: Predicate['attribute']) =>
  step.predicates.filter((predicate) => predicate.attribute === attribute);
const rolesOf = (step: SelectorStep) => about(step, 'role')[0]?.values ?? [];
const isA = (step: SelectorStep, ...keys: string[]) => rolesOf(step).some((role) => keys.includes(roleKey(role)));
const bare = (label: string) =>
  label
    .replace(/[\s:*.…]+$/, '')
    .replace(/[I|]/g, 'l')
    .replace(/\s/g, '');

/** A step that tests the element before it, and the entry inside a combo box, add nothing that pixels could tell apart. */
function flatten(selector: Selector): SelectorStep[] {
  const steps: SelectorStep[] = [];
  for (const step of selector) {
    const last = steps.at(-1);
    if (last && step.axis === 'self')
      steps[steps.length - 1] = { ...last, predicates: [...last.predicates, ...step.predicates] };
    else if (last && isA(last, 'combobox') && isA(step, 'edit'))
      steps[steps.length - 1] = { ...last, predicates: [...about(step, 'role'), ...about(last, 'name')] };
    else steps.push(step);
  }
  return steps;
}

function refusalOf(steps: readonly SelectorStep[]): string | undefined {
  const unseen = steps
    .flatMap((step) => step.predicates)
    .find(({ attribute }) => attribute !== 'role' && attribute !== 'name');
  if (unseen) return `the screen does not show an element's ${unseen.attribute}`;
  if (steps.some((step) => step.climb > 0)) return "the screen does not show an element's parent";
  const holdsNameOrPlace = (step: SelectorStep) =>
    about(step, 'name').length > 0 || (step.nth !== undefined && !isA(step, 'document'));
  const container = steps
    .slice(0, -1)
    .find(
      (step) =>
        holdsNameOrPlace(step) &&
        !(isA(step, ...ROWS) && step.nth === undefined && about(step, 'name')[0]?.values.length === 1),
    );
  return container && `the screen does not show what is inside a ${rolesOf(container)[0] ?? 'container'}`;
}

function placeOfLine({ text, box }: TextLine): Place {
  return {
    status: 'found',
    point: centreOf(box),
    box,
    source: 'text',
    degraded: false,
    candidates: [{ text, box, source: 'text', score: 1 }],
    notes: [],
  };
}

class SceneSearch {
  private readonly lines: readonly TextLine[];

  constructor(
    private readonly view: View,
    private readonly region: FrameBox | undefined,
    private readonly rowWords: readonly string[],
  ) {
    const captionEnd = (view.window?.y ?? 0) + (view.captionHeight ?? 0);
    this.lines = view.scene.lines.filter(({ box }) => this.inside(box) && box.y >= captionEnd);
  }

  async matches(step: SelectorStep, role: string): Promise<SceneMatch[] | NeedsTree> {
    const noun = NOUNS.get(roleKey(role));
    const names = about(step, 'name');
    const fits = (name: string) => stepTest({ ...step, predicates: names })({ name });
    const exact = names.find(({ operator }) => operator === '=')?.values.filter(fits);
    if (exact) return (await Promise.all(exact.map((name) => this.named(role, name, noun)))).flat();
    const lines = this.lines.filter((line) => fits(line.text));
    if (!noun && this.rowWords.length === 0 && (names.length > 0 || roleKey(role) === 'text')) {
      return lines.map((line) => this.match(role, { kind: 'label', label: line.text }, placeOfLine(line)));
    }
    const labels =
      names.length > 0
        ? lines.map((line) => line.text)
        : noun === 'field'
          ? inputsOf(this.view).flatMap(({ label }) => label?.text ?? [])
          : undefined;
    if (!labels) return { needsTree: `a ${role} can be found on the screen only by its name` };
    return (await Promise.all([...new Set(labels)].map((label) => this.named(role, label, noun)))).flat();
  }

  private inside(box: FrameBox): boolean {
    return !this.region || contains(this.region, centreOf(box));
  }

  private async named(role: string, label: string, noun: Noun | undefined): Promise<SceneMatch[]> {
    const within = this.rowWords.length > 0 ? ({ kind: 'row', containing: this.rowWords } as const) : undefined;
    const target = { kind: 'label', label, noun, within } as const;
    const places = await locateAll({ target, purpose: 'act', region: this.region }, this.view);
    // A sentence's label may be the start of a longer one. A selector's name may not.
    const isLonger = (place: Place) =>
      this.lines.some(
        (line) =>
          contains(line.box, centreOf(place.label ?? place.box)) &&
          bare(line.text).length > bare(label).length + 1 &&
          (noun !== 'field' || place.label),
      );
    const whole = places.filter(
      (place) => this.inside(place.box) && !((noun || roleKey(role) === 'text') && isLonger(place)),
    );
    return whole.map((place) => this.match(role, target, place));
  }

  private match(role: string, target: SceneMatch['target'], place: Place): SceneMatch {
    const states = { enabled: !place.disabled, visible: true, focused: false, password: false };
    const node = {
      handle: `seen ${place.point.x},${place.point.y}`,
      role,
      name: target.label,
      id: '',
      box: toScreenBox(this.view, place.box),
      ...states,
      children: [],
    };
    return { node, place, target };
  }
}

/**
 * What a selector finds among the words and controls that a picture shows, in reading order. Containers without a
 * name are passed over, and a named list, tree or data item is the row that holds those words.
 */
export async function selectOnScene(
  selector: Selector,
  view: View,
  region?: FrameBox,
): Promise<SceneMatch[] | NeedsTree> {
  const steps = flatten(selector);
  const last = steps.at(-1);
  // Windows and dialogs are known without looking.
  if (
    !last ||
    steps.some(
      (step) => rolesOf(step).length > 0 && rolesOf(step).every((role) => ['window', 'dialog'].includes(roleKey(role))),
    )
  )
    return [];
  const needsTree = refusalOf(steps);
  if (needsTree) return { needsTree };
  const search = new SceneSearch(
    { ...view, tree: undefined },
    region,
    steps.slice(0, -1).flatMap((step) => about(step, 'name')[0]?.values ?? []),
  );
  const roles = rolesOf(last).length > 0 ? rolesOf(last) : [about(last, 'name').length > 0 ? 'text' : 'child'];
  const found = await Promise.all(roles.map((role) => search.matches(last, role)));
  const refused = found.find((each) => 'needsTree' in each);
  if (refused) return refused;
  const distinct = new Map(
    found.flatMap((each) => ('needsTree' in each ? [] : each)).map((match) => [match.node.handle, match]),
  );
  const sameRow = (a: Place, b: Place) => Math.abs(a.point.y - b.point.y) < Math.min(a.box.height, b.box.height) / 2;
  const matches = [...distinct.values()].sort(({ place: a }, { place: b }) =>
    sameRow(a, b) ? a.point.x - b.point.x : a.point.y - b.point.y,
  );
  if (last.nth === undefined) return matches;
  const chosen = matches[Number(last.nth)];
  if (!chosen) return [];
  const ordinal = matches.filter(({ target }) => target.label === chosen.target.label).indexOf(chosen) + 1;
  return [{ ...chosen, target: { ...chosen.target, ordinal } }];
}
