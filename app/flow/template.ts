import { foldedWord } from '../values/text.ts';
import type { Template } from './sentence-model.ts';

export type TemplatePart =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'captured'; readonly name: string }
  | { readonly kind: 'each'; readonly key?: string };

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
const REFERENCE = /\$\{(\$|captured\.\w+|each\.[\w-]+|[A-Za-z_]\w*)\}/g;

function referenceTo(name: string): TemplatePart {
  if (name === '$') return { kind: 'text', text: '$' };
  if (name === 'each') return { kind: 'each' };
  if (name.startsWith('each.')) return { kind: 'each', key: name.slice('each.'.length) };
  if (name.startsWith('captured.')) return { kind: 'captured', name: name.slice('captured.'.length) };
  return { kind: 'name', name };
}

export function splitTemplate(template: Template): TemplatePart[] {
  const parts: TemplatePart[] = [];
  template.split(REFERENCE).forEach((piece, index) => {
    const part: TemplatePart = index % 2 === 0 ? { kind: 'text', text: piece } : referenceTo(piece);
    const last = parts.at(-1);
    if (part.kind === 'text' && last?.kind === 'text')
      parts[parts.length - 1] = { kind: 'text', text: last.text + part.text };
    else if (piece !== '') parts.push(part);
  });
  return parts;
}

/** The template that stands for exactly this text. */
export function literal(text: string): Template {
  const escaped = (mark: string) => '${$}' + mark.slice(1);
  return text.replace(REFERENCE, escaped).replaceAll(ANY_TEXT, escaped);
}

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
