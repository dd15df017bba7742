import { FlowSyntaxError } from '../syntax-error.ts';
import { TOKEN_PATTERN } from './tokens.ts';

export type Attribute = 'role' | 'name' | 'id' | 'url' | 'help';
export type Operator = '=' | '~=' | '^=' | '$=';

export interface Predicate {
  readonly attribute: Attribute;
  readonly operator: Operator;
  /** Any one of them may fit. */
  readonly values: readonly string[];
}

export interface SelectorStep {
  /** Only a first step can be `self`: it tests the scope itself. */
  readonly axis: 'self' | 'child' | 'descendant';
  /** None is `*`. */
  readonly predicates: readonly Predicate[];
  /** From 0. Text is a token that is yet to be filled in. */
  readonly nth?: number | string;
  /** How many levels to climb after matching. */
  readonly climb: number;
}

export type Selector = readonly SelectorStep[];

export const MAX_SELECTOR_LENGTH = 2000;

const ATTRIBUTES = new Map<string, Attribute>([
  ['role', 'role'],
  ['name', 'name'],
  ['title', 'name'],
  ['id', 'id'],
  ['automation_id', 'id'],
  ['url', 'url'],
  ['help', 'help'],
]);

const BARE_ROLE = new RegExp(String.raw`(?:${TOKEN_PATTERN}|[\p{L}\p{N}_-]+(?: +[\p{L}\p{N}_-]+)*)`, 'uy');
const INDEX = new RegExp(String.raw`^(?:\d{1,9}|${TOKEN_PATTERN})$`);

class Parser {
  private at = 0;

  constructor(private readonly text: string) {}

  path(): Selector {
    const steps: SelectorStep[] = [];
    while (this.take(/\s*/y) && this.at < this.text.length) {
      const combinator = this.take(/(>>?)\s*/y)?.[1];
      if (!combinator && steps.length > 0) this.fail(`Expected ">" or ">>" before "${this.text.slice(this.at)}".`);
      steps.push(this.step(combinator === '>>' ? 'descendant' : combinator ? 'child' : 'self'));
    }
    if (steps.length === 0) this.fail('The selector is empty. Write "*" for the scope itself.');
    return steps;
  }

  private step(axis: SelectorStep['axis']): SelectorStep {
    const star = this.take(/\*/y);
    const role = star ? undefined : this.take(BARE_ROLE)?.[0];
    const predicates: Predicate[] = role ? [{ attribute: 'role', operator: '=', values: [role] }] : [];
    while (this.take(/\s*\[/y)) predicates.push(this.predicate());
    if (!star && predicates.length === 0) this.fail('Expected a role, "*" or a test such as [name=Save] here.');
    let step: SelectorStep = { axis, predicates, climb: 0 };
    while (this.take(/\s*:/y)) step = { ...step, ...this.modifier() };
    return step;
  }

  private predicate(): Predicate {
    const start = this.at;
    const [, written = '', operator] = this.take(/\s*(\w*)\s*([~^$]?=)?/y) ?? [];
    const attribute = ATTRIBUTES.get(written);
    if (!attribute)
      this.fail(`"${written}" is not an attribute. Use one of ${[...ATTRIBUTES.keys()].join(', ')}.`, start);
    if (!operator) this.fail(`Expected =, ~=, ^= or $= after "${written}".`);
    const values = this.valueText(start - 1).split('|');
    return {
      attribute,
      operator: operator as Operator,
      values: values.map((value) => value.trim().replace(/^['"]+|['"]+$/g, '')),
    };
  }

  /** Up to the bracket that closes the test. Brackets inside it come in pairs, or within quotes. */
  private valueText(opening: number): string {
    const quoted = this.take(/\s*('[^']*'|"[^"]*")\s*\]/y)?.[1];
    if (quoted !== undefined) return quoted;
    for (let end = this.at, open = 1; end < this.text.length; end++) {
      if (this.text[end] === '[') open++;
      if (this.text[end] !== ']' || --open > 0) continue;
      const value = this.text.slice(this.at, end);
      this.at = end + 1;
      return value;
    }
    return this.fail('This "[" is never closed.', opening);
  }

  private modifier(): Partial<SelectorStep> {
    const start = this.at - 1;
    const [, name = '', argument] = this.take(/([\w-]*)(?:\(\s*([^)]*?)\s*\))?/y) ?? [];
    if (name === 'first' && argument === undefined) return { nth: 0 };
    if (name === 'parent' && argument === undefined) return { climb: 1 };
    if (name !== 'nth' && name !== 'ancestor') {
      this.fail(`":${name}" is not a modifier. Use :nth(n), :first, :parent or :ancestor(n).`, start);
    }
    const index = /^\d{1,9}$/.test(argument ?? '') ? Number(argument) : undefined;
    if (name === 'nth' && INDEX.test(argument ?? '')) return { nth: index ?? argument };
    if (index !== undefined) return { climb: index };
    return this.fail(`:${name} needs a whole number, as in :${name}(1).`, start);
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private fail(message: string, offset = this.at): never {
    throw new FlowSyntaxError(message, offset);
  }
}

/** Tokens such as `{param.x}` stay in the values, to be filled in by `fillSelector`. */
export function parseSelector(text: string): Selector {
  if (text.length > MAX_SELECTOR_LENGTH) {
    throw new FlowSyntaxError(`A selector may be ${MAX_SELECTOR_LENGTH} characters long.`);
  }
  return new Parser(text).path();
}

/** Values are put in after parsing, so nothing in them can change the selector's shape. */
export function fillSelector(selector: Selector, fill: (text: string) => string): Selector {
  const index = (text: string) => {
    if (/^\d{1,9}$/.test(text.trim())) return Number(text);
    throw new FlowSyntaxError(`:nth needs a whole number, but was given "${text}".`);
  };
  return selector.map((step) => ({
    ...step,
    predicates: step.predicates.map((predicate) => ({ ...predicate, values: predicate.values.map(fill) })),
    ...(typeof step.nth === 'string' && { nth: index(fill(step.nth)) }),
  }));
}

function printValue(value: string): string {
  if (/^[^\s[\]]([^[\]]*[^\s[\]])?$/.test(value)) return value;
  return value.includes("'") ? `"${value}"` : `'${value}'`;
}

function printStep({ axis, predicates, nth, climb }: SelectorStep): string {
  const tests = predicates.map(
    ({ attribute, operator, values }) => `[${attribute}${operator}${values.map(printValue).join('|')}]`,
  );
  return [
    { self: '', child: '> ', descendant: '>> ' }[axis],
    tests.join('') || '*',
    nth === undefined ? '' : `:nth(${nth})`,
    climb === 0 ? '' : climb === 1 ? ':parent' : `:ancestor(${climb})`,
  ].join('');
}

export function printSelector(selector: Selector): string {
  return selector.map(printStep).join(' ');
}

/** Whether the writer has said which match to take, so that several are no reason to stop. */
export function choosesOne(selector: Selector): boolean {
  return selector.some((step) => step.nth !== undefined);
}
