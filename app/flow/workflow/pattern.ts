import { FlowSyntaxError } from '../syntax-error.ts';

const SPELLINGS: Readonly<Record<string, string>> = { '(?P<': '(?<', '\\A': '(?<![^])', '\\z': '(?![^])' };

/** A regular expression, which may also use Rust's spellings: a leading `(?i)`, `(?P<name>…)`, `\A` and `\z`. */
export function compilePattern(pattern: string): RegExp {
  const [, anchor = '', flags = '', rest = pattern] = /^(\^?)\(\?([ims]+)\)(.*)$/s.exec(pattern) ?? [];
  const source = anchor + rest.replace(/\\.|\(\?P</gs, (part) => SPELLINGS[part] ?? part);
  try {
    return new RegExp(source, [...new Set(flags)].join('') + (/\\p\{/i.test(source) ? 'u' : ''));
  } catch (error) {
    const reason = (error as Error).message.split(': ').at(-1) ?? '';
    throw new FlowSyntaxError(`This is not a regular expression: ${reason.toLowerCase()}.`);
  }
}
