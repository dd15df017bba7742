import { foldedWord } from '../values/text.ts';
import { parseExpression, partsOf } from './expression/parse.ts';
import type { Expression } from './expression/parse.ts';
import type { Template } from './sentence-model.ts';
import { FlowSyntaxError } from './syntax-error.ts';

export type Reference =
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'captured'; readonly name: string }
  | { readonly kind: 'each'; readonly key?: string };

export type TemplatePart =
  | Reference
  | { readonly kind: 'text'; readonly text: string }
  /** As written, and perhaps wrong. */
  | { readonly kind: 'expression'; readonly source: string };

/**
 * In the text of a `page shows` check, the part of a message that changes from run to run. Split a template at it
 * before filling it in, so that a value or an escaped `${$}{*}` is never taken for one.
 */
export const ANY_TEXT = '${*}';

/** Unless a flow has a parameter of this name, it is the day of the run. */
export const TODAY = 'today';

export const PARAM_NAME = /^[A-Za-z_][A-Za-z0-9_]*$/;
export const CAPTURE_NAME = /^[a-z][a-z0-9_]*$/;

/** `${$}` is a plain dollar sign. Doubling it would not do: `$${amount}` is a price. */
const BRACED = /\$\{(?!\*\})([^{}]*)\}/g;
/** A column may be called "No." or "Amount (EUR)", so `each.` takes all that follows, short of a calculation. */
const CALCULATES = /^'|[+*]|\s(?:[-/%<>=!&|]+|as)\s/;

function partInBraces(written: string): TemplatePart {
  const source = written.trim();
  const [, group, name = ''] = /^(each|captured)\.(.+)$/s.exec(source) ?? [];
  if (source === '$') return { kind: 'text', text: '$' };
  if (source === 'each') return { kind: 'each' };
  if (group === 'each' && !CALCULATES.test(name)) return { kind: 'each', key: name };
  if (group === 'captured' && /^\w+$/.test(name)) return { kind: 'captured', name };
  return PARAM_NAME.test(source) ? { kind: 'name', name: source } : { kind: 'expression', source };
}

export function splitTemplate(template: Template): TemplatePart[] {
  const parts: TemplatePart[] = [];
  template.split(BRACED).forEach((piece, index) => {
    const part: TemplatePart = index % 2 === 0 ? { kind: 'text', text: piece } : partInBraces(piece);
    const last = parts.at(-1);
    if (part.kind === 'text' && last?.kind === 'text')
      parts[parts.length - 1] = { kind: 'text', text: last.text + part.text };
    else if (piece !== '' || part.kind !== 'text') parts.push(part);
  });
  return parts;
}

export const hasUnclosedBrace = (template: Template): boolean => /\$\{(?!\*\})/.test(template.replace(BRACED, ' '));

export function referenceOf({ source, name }: Extract<Expression, { kind: 'name' }>): Reference {
  if (source === 'each') return { kind: 'each', key: name };
  if (source === 'local' && name === 'each') return { kind: 'each' };
  return { kind: source === 'output' || source === 'captured' ? 'captured' : 'name', name };
}

function referencesOfPart(part: TemplatePart): Reference[] {
  if (part.kind !== 'expression') return part.kind === 'text' ? [] : [part];
  try {
    return partsOf(parseExpression(part.source)).flatMap((leaf) => (leaf.kind === 'name' ? referenceOf(leaf) : []));
  } catch (error) {
    if (error instanceof FlowSyntaxError) return [];
    throw error;
  }
}

/** Also those inside its expressions. */
export const referencesIn = (template: Template): Reference[] => splitTemplate(template).flatMap(referencesOfPart);

/** The parameters and secrets that it needs, and `today`. */
export const namesIn = (template: Template): string[] =>
  referencesIn(template).flatMap((part) => (part.kind === 'name' ? part.name : []));

/** The template that stands for exactly this text. */
export const literal = (text: string): Template => text.replaceAll('${', () => '${$}{');

/** The text of a template that holds no reference and no changing part. */
export function plainText(template: Template): string | undefined {
  if (template.includes(ANY_TEXT)) return undefined;
  const [first = { kind: 'text', text: '' }, ...rest] = splitTemplate(template);
  return first.kind === 'text' && rest.length === 0 ? first.text : undefined;
}

export const reference = (name: string): Template => `\${${name}}`;

/** A parameter's name made from a label, such as `order_type`, that is none of those taken. */
export function nameFromLabel(label: string, taken: Iterable<string> = []): string {
  const words = foldedWord(label).match(/[a-z0-9]+/g);
  const joined = words?.slice(0, 5).join('_') ?? 'value';
  const base = /^\d/.test(joined) ? `value_${joined}` : joined;
  const used = new Set([...taken, 'each', 'captured', TODAY]);
  let name = base;
  for (let count = 2; used.has(name); count++) name = `${base}_${count}`;
  return name;
}

/** Inside braces: a quoted text, a format, a cell or a remembered name, and else a name that is no function's. */
const NAME_IN_BRACES = /'(?:[^'\\]|\\.)*'|\sas\s.*|\b(?:each|captured)\.[\p{L}\d_ ]*|([A-Za-z_]\w*)\b(?!\()/gsu;

/** With other names for its parameters, also inside expressions. */
export const withNamesChanged = (template: Template, change: (name: string) => string): Template =>
  template.replace(BRACED, (braced) => {
    const names = namesIn(braced);
    return braced.replace(NAME_IN_BRACES, (whole, name: string) => (names.includes(name) ? change(name) : whole));
  });
