/** Also a valid reference, so a flow that it is put into still reads, and asks for the value. */
export const HIDDEN_SECRET = '${secret}';

/** Keys whose values are Reprise's own words and names, which a secret such as "1" or "passed" must not change. */
const STRUCTURE = new Set('type status state cause source moment path key name reading'.split(' '));

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Replaces each of the values where it is not a part of a longer word or number, nor a reference's name. */
export function replaceWhole(text: string, values: readonly string[], standIn: string): string {
  const any = values
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map(literal)
    .join('|');
  return any
    ? text.replace(new RegExp(`(?<![\\p{L}\\p{N}]|\\$\\{)(?:${any})(?![\\p{L}\\p{N}])`, 'gu'), () => standIn)
    : text;
}

/** Hides each secret, as it is and as a sentence and YAML quote it. */
export function hideSecrets(text: string, secrets: ReadonlySet<string>): string {
  const spellings = [...secrets]
    .flatMap((secret) => [secret, secret.replaceAll('"', '""')])
    .flatMap((written) => [written, JSON.stringify(written).slice(1, -1), written.replaceAll("'", "''")]);
  return replaceWhole(text, spellings, HIDDEN_SECRET);
}

/** A copy of plain data with the secrets hidden in all of its text. */
export function withoutSecrets<T>(data: T, secrets: ReadonlySet<string>): T {
  if (secrets.size === 0) return data;
  const hide = (key: string, value: unknown) =>
    typeof value === 'string' && !STRUCTURE.has(key) ? hideSecrets(value, secrets) : value;
  return JSON.parse(JSON.stringify(data, hide)) as T;
}
