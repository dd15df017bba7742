import { parseDuration } from '../duration.ts';
import type { Finding, Position } from '../model.ts';
import { didYouMean, excerpt } from '../suggest.ts';
import type { YamlEntry, YamlMap, YamlNode } from './node.ts';

export const MAX_FINDINGS = 200;
const TRUTHS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);

type Placed = { readonly position: Position };
type Maybe = YamlNode | undefined;

export interface Range {
  readonly min?: number;
  readonly max?: number;
}

/**
 * Turns nodes into values and collects what is wrong with them. Every method gives undefined for an absent node,
 * and for a wrong one after reporting it. `what` names the value in messages.
 */
export class YamlReader {
  readonly findings: Finding[] = [];
  private errors = 0;

  get failed(): boolean {
    return this.errors > 0;
  }

  /** No more findings are listed, so none is worth the work of a suggestion. */
  get isFull(): boolean {
    return this.findings.length >= MAX_FINDINGS;
  }

  error(at: Placed, message: string): undefined {
    if (++this.errors <= MAX_FINDINGS) this.findings.push({ ...at.position, severity: 'error', message });
    return undefined;
  }

  warn(at: Placed, message: string): undefined {
    if (!this.isFull) this.findings.push({ ...at.position, severity: 'warning', message });
    return undefined;
  }

  /** Nothing after the key is empty text. */
  text(node: Maybe, what: string): string | undefined {
    if (!node) return undefined;
    if (node.kind === 'empty') return '';
    if (node.kind !== 'text')
      return this.error(
        node,
        `${what} must be text. If it starts with [ or { or holds ": ", put single quotes around it.`,
      );
    if (node.lost) {
      this.warn(
        node,
        `"${excerpt(node.lost.part)}" is read as ${node.lost.as}. If it belongs to the value, put single quotes around the whole value.`,
      );
    }
    return node.text;
  }

  /** Text that must not be empty. */
  words(node: Maybe, what: string): string | undefined {
    const text = this.text(node, what);
    return node && text?.trim() === '' ? this.error(node, `${what} is empty.`) : text;
  }

  /** Text that will be typed or sought, so that losing a part of it is an error. */
  value(node: Maybe, what: string): string | undefined {
    if (node?.kind !== 'text' || !node.lost) return this.text(node, what);
    const { part, as } = node.lost;
    const otherwise = as === 'a comment' ? ', or two spaces before the # if it is a comment' : '';
    return this.error(
      node,
      `YAML would drop "${excerpt(part)}" as ${as}. Put single quotes around the whole value${otherwise}.`,
    );
  }

  /** Converts a scalar. `expected` ends the sentence "... must be". */
  scalar<T>(node: Maybe, what: string, expected: string, convert: (text: string) => T | undefined): T | undefined {
    if (!node) return undefined;
    if (node.kind !== 'text') return this.error(node, `${what} must be ${expected}.`);
    return convert(node.text.trim()) ?? this.error(node, `${what} must be ${expected}, not "${excerpt(node.text)}".`);
  }

  boolean(node: Maybe, what: string): boolean | undefined {
    return this.scalar(node, what, 'true or false', (text) => TRUTHS.get(text.toLowerCase()));
  }

  number(node: Maybe, what: string, range: Range = {}): number | undefined {
    return this.scalar(node, what, `a number${describe(range)}`, (text) =>
      within(text, /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/, range),
    );
  }

  integer(node: Maybe, what: string, range: Range = {}): number | undefined {
    return this.scalar(node, what, `a whole number${describe(range)}`, (text) => within(text, /^[-+]?\d+$/, range));
  }

  /** In milliseconds. */
  duration(node: Maybe, what: string): number | undefined {
    return this.scalar(node, what, 'a whole number with a unit, such as 500ms, 20s or 2m', parseDuration);
  }

  /** Ignores case, and gives the choice as it is listed. */
  choice<const C extends string>(node: Maybe, what: string, choices: readonly C[]): C | undefined {
    if (!node) return undefined;
    const written = node.kind === 'text' ? node.text.trim() : '';
    const found = choices.find((choice) => choice.toLowerCase() === written.toLowerCase());
    return (
      found ??
      this.error(
        node,
        `${what} cannot be "${excerpt(written)}".${didYouMean(written, choices) || ` Use one of: ${choices.join(', ')}.`}`,
      )
    );
  }

  /** An absent or empty node is an empty list. Items that `read` refuses are left out. */
  list<T>(node: Maybe, what: string, read: (item: YamlNode, index: number) => T | undefined): T[] {
    if (!node || node.kind === 'empty') return [];
    if (node.kind !== 'list') return this.error(node, `${what} must be a list, with "- " before each item.`) ?? [];
    return node.items.map(read).filter((item) => item !== undefined);
  }

  /** A map whose keys are the user's own names. */
  named<T>(
    node: Maybe,
    what: string,
    read: (value: YamlNode, name: string, entry: YamlEntry) => T | undefined,
  ): Record<string, T> {
    const pairs = [...(this.map(node, what)?.entries ?? [])].map(
      ([name, entry]) => [name, read(entry.value, name, entry)] as const,
    );
    return Object.fromEntries(pairs.filter((pair): pair is readonly [string, T] => pair[1] !== undefined));
  }

  map(node: Maybe, what: string): YamlMap | undefined {
    if (!node || node.kind === 'map') return node;
    if (node.kind === 'empty') return { kind: 'map', entries: new Map(), position: node.position };
    return this.error(node, `${what} must be keys and values, each written as "key: value".`);
  }

  /** A map with known keys, in any case. Any other key is an error with a suggestion. */
  fields<const K extends string>(node: Maybe, what: string, keys: readonly K[]): Fields<K> | undefined {
    const map = this.map(node, what);
    if (!map) return undefined;
    const values = new Map<K, YamlNode>();
    for (const [written, entry] of map.entries) {
      const key = keys.find((known) => known === written.toLowerCase());
      if (key === undefined) {
        this.error(
          entry.key,
          `Unknown key "${excerpt(written)}" in ${what}.${didYouMean(written, keys) || ` The keys here are: ${keys.join(', ')}.`}`,
        );
      } else if (values.has(key)) this.error(entry.key, `The key "${key}" appears twice here.`);
      else values.set(key, entry.value);
    }
    return new Fields(this, map.position, what, values);
  }
}

export class Fields<K extends string> {
  constructor(
    private readonly reader: YamlReader,
    readonly position: Position,
    private readonly what: string,
    private readonly values: ReadonlyMap<K, YamlNode>,
  ) {}

  get(key: K): YamlNode | undefined {
    return this.values.get(key);
  }

  /** Reports the key when it is missing. */
  need(key: K): YamlNode | undefined {
    return this.values.get(key) ?? this.reader.error(this, `"${key}" is missing from ${this.what}.`);
  }
}

/** The value of a key in any case, for deciding what a map is before its keys are checked. */
export function peek(node: Maybe, key: string): YamlNode | undefined {
  if (node?.kind !== 'map') return undefined;
  for (const [written, { value }] of node.entries) if (written.toLowerCase() === key) return value;
  return undefined;
}

function within(
  text: string,
  form: RegExp,
  { min = -Number.MAX_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER }: Range,
): number | undefined {
  const value = form.test(text) ? Number(text) : NaN;
  return value >= min && value <= max ? value : undefined;
}

function describe({ min, max }: Range): string {
  if (min === undefined) return max === undefined ? '' : ` up to ${max}`;
  return max === undefined ? ` of ${min} or more` : ` from ${min} to ${max}`;
}
