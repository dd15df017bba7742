import { isAlias, isMap, isNode, isScalar, isSeq, Pair, visit, YAMLMap, YAMLSeq } from 'yaml';
import type { Document, Node } from 'yaml';
import { protectSentences } from '../reading/protect.ts';
import { FLOW_KEYS } from '../reading/sentence-flow.ts';
import { parseYaml } from '../yaml/parse.ts';
import { textNode, toNode, YAML_STYLE } from '../yaml/write.ts';

/** An edit that cannot be made, in words for the analyst. */
export class EditError extends Error {}

export const textOf = (node: unknown): string | undefined =>
  isScalar(node) && typeof node.value === 'string' ? node.value : undefined;

/** Keys match in any case, as they do when a flow is read. */
export function pairOf(map: YAMLMap, key: string): Pair | undefined {
  return (
    map.items.find((pair) => textOf(pair.key) === key) ??
    map.items.find((pair) => textOf(pair.key)?.toLowerCase() === key)
  );
}

export const valueOf = (node: unknown, key: string): unknown => (isMap(node) ? pairOf(node, key)?.value : undefined);

/** What stands above a node stays in its place when the node is replaced. */
export function handOverHeading<N extends Node>(from: Node, to: N): N {
  Object.assign(to, { commentBefore: from.commentBefore, spaceBefore: from.spaceBefore });
  Object.assign(from, { commentBefore: undefined, spaceBefore: undefined });
  return to;
}

export function replacement(old: unknown, data: unknown): Node {
  const node = isNode(data) ? data : toNode(data);
  return isNode(old) ? Object.assign(handOverHeading(old, node), { comment: old.comment }) : node;
}

/** Undefined removes the key. A new key goes before the first one that `order` lists after it. */
export function setKey(map: YAMLMap, key: string, data: unknown, order: readonly string[] = []): void {
  const pair = pairOf(map, key);
  if (data === undefined) map.items = map.items.filter((other) => other !== pair);
  else if (pair) pair.value = replacement(pair.value, data);
  else {
    const later = order.slice(order.indexOf(key) + 1);
    const before = map.items.findIndex((other) => later.includes(textOf(other.key) ?? ''));
    map.items.splice(before < 0 ? map.items.length : before, 0, new Pair(textNode(key), replacement(undefined, data)));
  }
}

export function listIn(map: YAMLMap, key: string, order?: readonly string[]): YAMLSeq {
  const found = valueOf(map, key);
  const list = isSeq(found) ? found : new YAMLSeq();
  if (list !== found) setKey(map, key, list, order);
  if (list.items.length === 0) list.flow = false;
  return list;
}

/** The top-level map of names under this key, made if it is missing. */
export function sectionOf(root: YAMLMap, key: string): YAMLMap {
  const found = valueOf(root, key);
  const section = isMap(found) ? found : new YAMLMap();
  if (section !== found) setKey(root, key, section, FLOW_KEYS);
  if (section.items.length === 0) section.flow = false;
  return section;
}

export function dropIfEmpty(root: YAMLMap, key: string): void {
  const section = valueOf(root, key);
  if ((isMap(section) || isSeq(section)) && section.items.length === 0) setKey(root, key, undefined);
}

function prepare(document: Document): void {
  const aliased = new Set<string | undefined>();
  visit(document, {
    // An edit to one use of an alias must not change the others.
    Alias: (_, alias) => {
      const copy = alias.resolve(document)?.clone();
      if (!isNode(copy) || isAlias(copy)) return undefined;
      visit(copy, { Value: (__, node) => void (node.anchor = undefined) });
      aliased.add(alias.source);
      return replacement(alias, copy);
    },
    // The library gives the comment above a first item to the list, though it must move with the item.
    Seq: (_, list) => {
      const [first] = list.items;
      if (!list.flow && list.commentBefore && isNode(first) && !first.commentBefore) handOverHeading(list, first);
    },
  });
  // An anchor that nothing uses reads as a slip.
  if (aliased.size > 0) visit(document, { Value: (_, node) => void (aliased.has(node.anchor) && delete node.anchor) });
}

/** Changes a flow's text, and keeps its comments, order and line endings. */
export function editFlow(text: string, change: (root: YAMLMap) => void): string {
  const { document, findings } = parseYaml(protectSentences(text.replace(/^\uFEFF/, '')).text);
  const [fault] = findings;
  if (fault) throw new EditError(`Correct line ${fault.line} in the YAML tab first. ${fault.message}`);
  if (!document || !isMap(document.contents)) throw new EditError('This text is not a flow.');
  prepare(document);
  change(document.contents);
  const edited = document.toString({ ...YAML_STYLE, indentSeq: !/^- /m.test(text) });
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}
