import type { WorkflowCondition } from './model.ts';

/** Without its `{…}` tokens, whose values a program's own words never include. */
const fixedParts = (text: string) => text.split(/\{[^{}]*\}/).filter((part) => /\p{L}/u.test(part));

/** The words that a condition looks for in the window. */
export function textsAwaitedBy(condition: WorkflowCondition): string[] {
  if (condition.type === 'AllOf' || condition.type === 'AnyOf') return condition.conditions.flatMap(textsAwaitedBy);
  if (condition.type === 'ElementHasText') {
    const { exact, contains, starts_with: start, regex } = condition.pattern;
    return regex === undefined
      ? fixedParts(exact ?? contains ?? start ?? '')
      : (regex.replace(/\\./g, '').match(/\p{L}[\p{L} ]{2,}/gu) ?? []);
  }
  if (condition.type !== 'ElementFound' && condition.type !== 'ElementVisible') return [];
  const names =
    condition.selector
      .split('>')
      .at(-1)
      ?.matchAll(/\bname\s*[~^$]?=\s*([^\]]*)/g) ?? [];
  return [...names].flatMap(([, values = '']) => values.split('|').flatMap(fixedParts));
}
