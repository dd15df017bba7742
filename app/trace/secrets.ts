import { isScalar, visit } from 'yaml';
import { editFlow, textOf } from '../flow/edit/document.ts';
import { REDACTED } from '../player/secrets/privacy.ts';
import { escapeRegExp } from '../values/text.ts';

/** Also a valid reference, so a flow that it is put into still reads, and asks for the value. */
export const HIDDEN_SECRET = '${secret}';

/** Keys whose values are Reprise's own words and names, which a secret such as "1" or "passed" must not change. */
const STRUCTURE = new Set('type status state cause source moment path key name reading'.split(' '));

const SETTINGS = new Set(
  'name version window picture onto_picture png aim box origin redact defaults retry timeout max'.split(' '),
);

/** Replaces each of the values where it is not a part of a longer word or number, nor a reference's name. */
export function replaceWhole(text: string, values: readonly string[], standIn: string): string {
  const any = values
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map(escapeRegExp)
    .join('|');
  return any
    ? text.replace(new RegExp(`(?<![\\p{L}\\p{N}]|\\$\\{)(?:${any})(?![\\p{L}\\p{N}])`, 'gu'), () => standIn)
    : text;
}

/** Each value as it is, and as a sentence and YAML quote it. */
export const spellingsOf = (values: Iterable<string>): string[] =>
  [...values]
    .flatMap((value) => [value, value.replaceAll('"', '""')])
    .flatMap((written) => [written, JSON.stringify(written).slice(1, -1), written.replaceAll("'", "''")]);

export const hideSecrets = (text: string, secrets: ReadonlySet<string>): string =>
  replaceWhole(text, spellingsOf(secrets), HIDDEN_SECRET);

/** A copy of plain data with all of its text changed, except Reprise's own words. */
export function withTextChanged<T>(data: T, change: (text: string) => string): T {
  const replacer = (key: string, value: unknown) =>
    typeof value === 'string' && !STRUCTURE.has(key) ? change(value) : value;
  return JSON.parse(JSON.stringify(data, replacer)) as T;
}

export function withoutSecrets<T>(data: T, secrets: ReadonlySet<string>): T {
  return secrets.size === 0 ? data : withTextChanged(data, (text) => hideSecrets(text, secrets));
}

/** A redacted value may be a plain number, so a flow's settings and the numbers of its pictures are left alone. */
export function redactInFlow(text: string, value: string): string {
  const spellings = spellingsOf([value]);
  const [written = ''] = text.split(/^pictures:/m);
  if (replaceWhole(written, spellings, '') === written) return text;
  return editFlow(text, (root) =>
    visit(root, {
      Pair: (_, { key }) => (SETTINGS.has(textOf(key)?.toLowerCase() ?? '') ? visit.SKIP : undefined),
      Value(place, node) {
        for (const key of ['comment', 'commentBefore'] as const)
          node[key] &&= replaceWhole(node[key], spellings, REDACTED);
        if (place !== 'key' && isScalar(node) && typeof node.value === 'string')
          node.value = replaceWhole(node.value, spellings, REDACTED);
      },
    }),
  );
}
