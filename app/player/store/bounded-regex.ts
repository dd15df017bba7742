import { createContext, Script } from 'node:vm';
import { compilePattern } from '../../flow/workflow/pattern.ts';
import { excerpt } from '../../flow/suggest.ts';

export const MAX_REGEX_MS = 1000;

export class RunawayPattern extends Error {}

const search = new Script('pattern.exec(text)');
let context: object | undefined;

/** Only a script can be interrupted, so a pattern that backtracks for ever is run as one. */
export function findPattern(pattern: string, text: string): RegExpExecArray | null {
  context = Object.assign(context ?? createContext(), { pattern: compilePattern(pattern), text });
  try {
    return search.runInContext(context, { timeout: MAX_REGEX_MS }) as RegExpExecArray | null;
  } catch (cause) {
    throw new RunawayPattern(`The pattern "${excerpt(pattern)}" ran past its limit of ${MAX_REGEX_MS / 1000} s.`, {
      cause,
    });
  }
}
