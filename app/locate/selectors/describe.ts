import type { TreeNode } from '../../desktop/tree.ts';
import { parseSelector, printSelector } from '../../flow/workflow/selector.ts';
import type { Predicate, SelectorStep } from '../../flow/workflow/selector.ts';
import type { TreeIndex } from './match.ts';

const MAX_QUOTED = 60;

const quoted = (text: string) => JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);

/** `button "Save"` */
export function nameNode({ role, name, id }: TreeNode): string {
  return name ? `${role} ${quoted(name)}` : id ? `${role} #${id}` : role;
}

/** One line: `edit "Customer" id=customer value="Acme" focused`. */
export function describeNode(node: TreeNode): string {
  const facts = [
    node.name && quoted(node.name),
    node.id && `id=${node.id}`,
    node.value && `value=${quoted(node.value)}`,
    !node.enabled && 'disabled',
    !node.visible && 'off-screen',
    ...(['focused', 'password', 'checked', 'selected', 'expanded', 'truncated'] as const).filter(
      (state) => node[state],
    ),
  ];
  return [node.role, ...facts.filter(Boolean)].join(' ');
}

export function outlineTree(node: TreeNode, indent = ''): string[] {
  return [indent + describeNode(node), ...node.children.flatMap((child) => outlineTree(child, `${indent}  `))];
}

/** Whether the text comes back unchanged from a selector that holds it. */
const isWritable = (text: string) => text !== '' && text.length <= 200 && !/[|[\]{}\n]|^['"\s]|['"\s]$/.test(text);

function stepsFor({ role, name, id }: TreeNode): SelectorStep[] {
  const is = (attribute: Predicate['attribute'], value: string): Predicate => ({
    attribute,
    operator: '=',
    values: [value],
  });
  const choices = [
    isWritable(id) && [is('id', id)],
    [is('role', role), ...(isWritable(name) ? [is('name', name)] : [])],
  ];
  return choices.flatMap((predicates) => (predicates ? [{ axis: 'descendant', predicates, climb: 0 } as const] : []));
}

/** The plainest selector that finds this element, and no other, from the tree's root. */
export function selectorFor(index: TreeIndex, node: TreeNode): string {
  if (node.handle === index.root.handle) return '*';
  const own = stepsFor(node);
  const named = index
    .ancestorsOf(node.handle)
    .slice(0, -1)
    .filter(({ name, id }) => name || id);
  const paths = [
    ...own.map((step) => [step]),
    ...named.flatMap(stepsFor).flatMap((above) => own.map((step) => [above, step])),
  ];
  const placeIn = (path: readonly SelectorStep[]) => {
    const matches = index.select(parseSelector(printSelector(path)));
    return { count: matches.length, nth: matches.findIndex((match) => match.node.handle === node.handle) };
  };
  const only = paths.find((path) => {
    const { count, nth } = placeIn(path);
    return count === 1 && nth === 0;
  });
  return printSelector(only ?? own.slice(-1).map((step) => ({ ...step, nth: placeIn([step]).nth })));
}
