import { toFrame } from '../../../desktop/frame.ts';
import { centreOf, contains, grow, intersection } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { flattenTree } from '../../../desktop/tree.ts';
import type { TreeNode } from '../../../desktop/tree.ts';
import type { RecordedElement } from '../../../flow/model.ts';
import type { Target } from '../../../flow/sentence-model.ts';
import { locate } from '../../../locate/locate.ts';
import { goesWith, nameOfNode } from '../../../locate/tree/tree-evidence.ts';
import { controlAt } from '../../../screen/tree.ts';
import type { View } from '../../../screen/view.ts';
import { looseKey } from '../../../values/text.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { TreeSample } from '../../capture/tree-sampler.ts';
import { labelOf } from './aim.ts';
import type { PointedTarget } from './aim.ts';
import { sameWindows } from '../screenshot-reader.ts';
import type { CompileContext } from '../context.ts';

const MAX_WORDS_OF_A_NAME = 5;
const LONGEST_NAME = 80;
/** A shorter value would be found in names by chance. */
const SHORTEST_VALUE = 3;
/** `document-save`, `btn_ok`, `saveButton`: meant for a programmer. */
const IDENTIFIER = /_|^\S*\p{Ll}\p{Lu}\S*$|^\p{Ll}+(?:[-.]\p{Ll}+)+$/u;

/** Whether the tree sample was made while the region looked as it does in one of these screenshots. */
function holdsFor(
  { shotReader }: CompileContext,
  { shots }: TreeSample,
  region: ScreenBox,
  looks: readonly Screenshot[],
): boolean {
  const isAlike = (shot: Screenshot, look: Screenshot) =>
    sameWindows(shot, look) && shotReader.changes(shot, look, region).length === 0;
  return shots.every((shot) => looks.some((look) => isAlike(shot, look)));
}

/** The control that was aimed at, from a tree that was read while its label, or else its face, stood there. */
async function controlOf(
  context: CompileContext,
  aim: PointedTarget,
): Promise<{ node: TreeNode; view: View } | undefined> {
  const pressed = context.screencast.before(context.timeOf(0));
  // Under the pointer a control has another face.
  const looks = pressed.at > aim.shot.at ? [aim.shot, pressed] : [aim.shot];
  const treeSample = context.treeSampler
    .around(Math.max(aim.shot.at, context.timeOf(0)))
    .find((each) => holdsFor(context, each, labelOf(aim) ?? aim.box, looks));
  if (!treeSample) return undefined;
  const view = { ...(await context.shotReader.see(aim.shot)), tree: treeSample.tree };
  const control = controlAt(view, toFrame(view, contains(aim.box, aim.point) ? aim.point : centreOf(aim.box)));
  return control && { node: control.node, view };
}

/** A name that holds a count, its control's value, its row's data or what was typed would be another on the next run. */
function isSteady({ earlier }: CompileContext, node: TreeNode, name: string, data: readonly string[]): boolean {
  if (!/\p{L}{2}/u.test(name) || /\d/.test(name) || name.length > LONGEST_NAME || name === node.value) return false;
  const holdsValue = (value = '') => value.length >= SHORTEST_VALUE && looseKey(name).includes(looseKey(value));
  return !data.some(holdsValue) && !earlier.some(({ typed }) => holdsValue(typed?.text));
}

/**
 * What the tree calls the target. One that has no words takes that name, if it reads well and finds this control alone.
 * `rowTexts` is what stands in the target's row.
 */
export async function elementOf(
  context: CompileContext,
  aim: PointedTarget,
  target: Target,
  rowTexts: readonly string[],
): Promise<{ target: Target; element: RecordedElement } | undefined> {
  const control = target.kind === 'label' || target.kind === 'pictured' ? await controlOf(context, aim) : undefined;
  if (!control) return undefined;
  const { node, view } = control;
  const element = { role: node.role, name: nameOfNode(node) };
  const data = 'within' in target && target.within ? rowTexts : [];
  const isCaption = (text: string) => target.kind === 'label' && looseKey(text) === looseKey(target.label);
  if (
    !isSteady(
      context,
      node,
      element.name,
      data.filter((text) => !isCaption(text)),
    )
  )
    return undefined;
  if (target.kind === 'label') return goesWith(element.name, target.label) ? { target, element } : undefined;
  if (
    target.kind !== 'pictured' ||
    IDENTIFIER.test(element.name) ||
    element.name.split(' ').length > MAX_WORDS_OF_A_NAME
  )
    return { target, element };
  const named: Target = { ...target, kind: 'label', label: element.name };
  const found = await locate({ target: named, purpose: 'act', quick: true }, view);
  const isAlone = found.status === 'found' && found.node === node;
  return isAlone ? { target: named, element: { ...element, wordless: true } } : { target, element };
}

/** Whether the same words stand around the box in both screenshots. They tell a field from one that the next page has in its place. */
async function sameLabel(
  { shotReader }: CompileContext,
  box: ScreenBox,
  a: Screenshot,
  b: Screenshot,
): Promise<boolean> {
  const around = grow(box, box.width / 2, box.height);
  const differing = [...(await shotReader.appeared(a, b)), ...(await shotReader.appeared(b, a))];
  return !differing.some((line) => intersection(line.box, around) && !intersection(line.box, box));
}

/**
 * Whether the tree has a password field where the keys from `first` up to `end` showed, however they looked.
 * Where nothing showed, it is the field that had the focus.
 */
export async function wentIntoPassword(
  context: CompileContext,
  first: number,
  end: number,
  shown: readonly ScreenBox[],
): Promise<boolean> {
  const [began, ended] = [context.timeOf(first), context.timeOf(end)];
  const before = context.screencast.before(began);
  for (const {
    tree,
    shots: [shot],
    at,
  } of context.treeSampler.around(began)) {
    for (const { password, box, focused } of flattenTree(tree)) {
      if (!password || !box || !sameWindows(shot, before)) continue;
      const isThere =
        shown.length > 0
          ? shown.some((other) => intersection(other, grow(box, -2)))
          : focused && at > context.since && at < ended;
      if (isThere && (await sameLabel(context, box, shot, before))) return true;
    }
  }
  return false;
}
