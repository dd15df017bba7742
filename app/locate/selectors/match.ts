import type { TreeNode } from '../../desktop/tree.ts';
import { roleKey } from '../../flow/workflow/roles.ts';
import type { Attribute, Predicate, Selector, SelectorStep } from '../../flow/workflow/selector.ts';

export type Attributes = Readonly<Partial<Record<Attribute, string>>>;

function testOf({ attribute, operator, values }: Predicate): (attributes: Attributes) => boolean {
  const fold =
    attribute === 'role' ? roleKey : operator === '=' ? (text: string) => text : (text: string) => text.toLowerCase();
  const wanted = values.map((value) => fold(value.normalize()));
  const method = ({ '~=': 'includes', '^=': 'startsWith', '$=': 'endsWith' } as const)[
    operator === '=' ? '~=' : operator
  ];
  return (attributes) => {
    const text = fold((attributes[attribute] ?? '').normalize());
    // An empty value, as from a blank cell, would be part of every name.
    return wanted.some((value) => (operator === '=' || value === '' ? text === value : text[method](value)));
  };
}

/** Whether something fits the step's tests. Its axis and modifiers are not looked at. */
export function stepTest(step: SelectorStep): (attributes: Attributes) => boolean {
  const tests = step.predicates.map(testOf);
  return (attributes) => tests.every((test) => test(attributes));
}

export interface SelectorMatch {
  readonly node: TreeNode;
  /** The elements that each step's tests were true of, on the way here. */
  readonly trail: readonly TreeNode[];
}

interface Reached {
  readonly at: number;
  readonly trail: readonly TreeNode[];
}

/** The first place in an ascending list that holds `least` or more. */
function lowerBound(sorted: readonly number[], least: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? Infinity) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A tree laid out in document order, where a subtree is a range. Each step of a selector is then one pass. */
export class TreeIndex {
  readonly nodes: TreeNode[] = [];
  private readonly parents: number[] = [];
  private readonly ends: number[] = [];
  private readonly places = new Map<string, number>();

  constructor(readonly root: TreeNode) {
    this.add(root, -1);
  }

  find(handle: string): TreeNode | undefined {
    return this.nodes[this.places.get(handle) ?? -1];
  }

  /** Nearest first. */
  ancestorsOf(handle: string): TreeNode[] {
    const parent = this.nodes[this.parents[this.places.get(handle) ?? -1] ?? -1];
    return parent ? [parent, ...this.ancestorsOf(parent.handle)] : [];
  }

  /** Every element that the selector finds from the scope, once each, in document order. */
  select(selector: Selector, scope = this.root.handle): SelectorMatch[] {
    const start = this.places.get(scope);
    let reached: Reached[] = start === undefined ? [] : [{ at: start, trail: [] }];
    for (const step of selector) reached = this.advance(reached, step);
    return reached.map(({ at, trail }) => ({ node: this.nodeAt(at), trail }));
  }

  private add(node: TreeNode, parent: number): void {
    const at = this.nodes.push(node) - 1;
    this.parents[at] = parent;
    this.ends[at] = at;
    this.places.set(node.handle, at);
    for (const child of node.children) this.add(child, at);
    this.ends[at] = this.nodes.length;
  }

  private nodeAt(at: number): TreeNode {
    return this.nodes[at] ?? this.root;
  }

  private endOf(at: number): number {
    return this.ends[at] ?? 0;
  }

  private advance(origins: readonly Reached[], step: SelectorStep): Reached[] {
    const test = stepTest(step);
    const fits = (at: number) => test(this.nodeAt(at));
    const anywhere = step.axis === 'descendant' && origins.length > 0 ? [...this.nodes.keys()].filter(fits) : [];
    const nth = step.nth === undefined ? undefined : Number(step.nth);
    const found = new Map<number, Reached>();
    let searchedTo = 0;
    for (const origin of origins) {
      let hits: number[];
      if (step.axis === 'descendant') {
        const first =
          lowerBound(anywhere, nth === undefined ? Math.max(origin.at + 1, searchedTo) : origin.at + 1) + (nth ?? 0);
        const end = lowerBound(anywhere, this.endOf(origin.at));
        hits = anywhere.slice(first, nth === undefined ? end : Math.min(end, first + 1));
        searchedTo = Math.max(searchedTo, this.endOf(origin.at));
      } else {
        hits = (step.axis === 'self' ? [origin.at] : this.childrenOf(origin.at)).filter(fits);
        if (nth !== undefined) hits = hits.slice(nth, nth + 1);
      }
      for (const hit of hits) {
        const at = this.climb(hit, step.climb);
        if (at >= 0 && !found.has(at)) found.set(at, { at, trail: [...origin.trail, this.nodeAt(hit)] });
      }
    }
    return [...found.values()].sort((a, b) => a.at - b.at);
  }

  private childrenOf(parent: number): number[] {
    const children: number[] = [];
    for (let at = parent + 1; at < this.endOf(parent); at = this.endOf(at)) children.push(at);
    return children;
  }

  private climb(from: number, levels: number): number {
    let at = from;
    for (let climbed = 0; climbed < levels && at >= 0; climbed++) at = this.parents[at] ?? -1;
    return at;
  }
}

export function selectNodes(root: TreeNode, selector: Selector): TreeNode[] {
  return new TreeIndex(root).select(selector).map((match) => match.node);
}
