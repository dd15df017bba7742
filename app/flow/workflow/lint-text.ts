import { didYouMean, excerpt } from '../suggest.ts';
import type { YamlReader } from '../yaml/reader.ts';
import type { Mention } from './decode.ts';
import { parseExpression } from '../expression/parse.ts';
import { parseKeySequence } from './key-sequence.ts';
import { compilePattern } from './pattern.ts';
import { roleKey, ROLES } from './roles.ts';
import { parseSelector } from './selector.ts';
import { FlowSyntaxError } from '../syntax-error.ts';
import { tokensIn, unclosedToken } from './tokens.ts';

const KNOWN_ROLES = new Set(ROLES.map(roleKey));
const isFilledLater = (text: string) => tokensIn(text).length > 0 || text.includes('${');

function unknownRoles(selector: string): string[] {
  return parseSelector(selector)
    .flatMap((step) => step.predicates)
    .flatMap(({ attribute, operator, values }) => (attribute === 'role' && operator === '=' ? values : []))
    .filter((role) => !KNOWN_ROLES.has(roleKey(role)) && !isFilledLater(role));
}

/** Reports what is wrong with one piece of text by itself. False when it cannot be read. */
export function checkSyntax(mention: Mention, reader: YamlReader): boolean {
  const { syntax, text } = mention;
  try {
    const unclosed = unclosedToken(text);
    if (unclosed) throw new FlowSyntaxError(`"${unclosed}" is never closed with "}".`, text.lastIndexOf(unclosed));
    if (syntax === 'expression') parseExpression(text);
    if (syntax === 'keys' && !isFilledLater(text)) parseKeySequence(text);
    if (syntax === 'regex' && !isFilledLater(text)) compilePattern(text);
    for (const role of syntax === 'selector' ? unknownRoles(text) : []) {
      reader.warn(mention, `"${excerpt(role)}" is not a role that Reprise knows.${didYouMean(role, ROLES)}`);
    }
    return true;
  } catch (error) {
    if (!(error instanceof FlowSyntaxError)) throw error;
    const place = error.offset > 0 ? `, at character ${error.offset + 1}` : '';
    reader.error(mention, `In "${excerpt(text)}"${place}: ${error.message}`);
    return false;
  }
}
