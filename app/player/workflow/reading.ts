import { flattenTree } from '../../desktop/tree.ts';
import type { TreeNode } from '../../desktop/tree.ts';
import { nameNode } from '../../locate/selectors/describe.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { fitAt } from '../../screen/text/cut-off.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import { exactly, isWhole } from '../../values/reading.ts';
import type { Reading } from '../../values/reading.ts';
import { notWhole, wholeValue } from '../actions/whole-value.ts';
import { blocked } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Context } from './context.ts';
import type { Element } from './finder.ts';
import { withOutOfView } from './out-of-view.ts';
import type { ActionOf } from './pointing.ts';

/** Long enough for a program to publish what it has just drawn, or to rebuild it. */
const EXTRACT_WAIT_MS = 1500;
const FIELD_ROLES = new Set(['edit', 'document', 'spinner', 'combo box']);

/** A web page's paragraph or cell keeps its words in the runs of text inside it. */
const wordsIn = (node: TreeNode) =>
  node.name ||
  flattenTree(node)
    .flatMap(({ role, name }) => (role === 'text' && name ? [name] : []))
    .join(' ');

/** An element's value, or else its name. An empty field is empty, and a password has no text. */
export async function textOfElement({ node, seen }: Element): Promise<Reading> {
  if (!seen) return exactly(node.password ? '' : (node.value ?? wordsIn(node)));
  if (!FIELD_ROLES.has(node.role))
    return { ...exactly(node.name), truncated: fitAt(seen.snapshot.scene, seen.place.box) === 'cut' };
  const shown = await textAt(seen.place, seen.snapshot);
  return shown.masked ? exactly('') : shown;
}

async function wholeTextOf(call: Call, element: Element): Promise<string> {
  const { node, seen } = element;
  let reading = await textOfElement(element);
  if (seen && !isWhole(reading)) {
    const isInView = looksStill(seen.snapshot.frame, (await call.win.capture(call.progress)).frame, seen.place.box);
    const what = `What ${nameNode(node)} shows`;
    if (!isInView) throw notWhole(reading, what);
    reading = await wholeValue(call, seen, reading, what);
  }
  if (reading.sure) return reading.text;
  throw blocked(
    'unclear',
    `What ${nameNode(node)} shows cannot be read for certain: "${reading.text}".`,
    'Enlarge the text.',
  );
}

export async function extract(context: Context, call: Call, action: ActionOf<'Extract'>): Promise<void> {
  const { key, attribute = 'text', multiple } = action;
  let found: readonly Element[] = [];
  const arePublished = async () => {
    found = await context.elements(call, action, 'all');
    // A dropdown is published a moment before its choice is.
    return found.length > 0 && !found.some(({ node }) => node.role === 'combo box' && node.value === '');
  };
  await call.progress.until(action.selector, arePublished, EXTRACT_WAIT_MS);
  if (multiple) found = await withOutOfView(context, call, action, found, 'all');
  if (found.length === 0) return call.degrade(`Nothing fits ${action.selector}, so nothing was extracted`);
  if (found.length > 1 && !multiple) call.progress.log(`${found.length} elements fit, and the first is read`);
  const values: string[] = [];
  for (const element of multiple ? found : found.slice(0, 1)) {
    const { node, seen } = element;
    if (seen) await call.decide(action.selector, seen.place, seen.snapshot);
    const text = attribute === 'text' || (seen && !FIELD_ROLES.has(node.role)) ? await wholeTextOf(call, element) : '';
    values.push(
      { text, name: (seen && text) || node.name, inner_text: node.children.map(wordsIn).filter(Boolean).join('\n') }[
        attribute
      ],
    );
    call.source ??= seen?.place.source ?? 'tree';
  }
  const { outputs } = context.run.flow.workflow ?? {};
  if (outputs && !outputs.some(({ name }) => name === key)) context.memory.setLocal(key, values.at(0) ?? '');
  else context.memory.append(key, values);
  call.progress.log(
    `Read ${key}: ${values
      .slice(0, 5)
      .map((value) => `"${call.session.privacy.quotable(value)}"`)
      .join(', ')}`,
  );
}
