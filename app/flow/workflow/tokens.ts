export type TokenSource = 'param' | 'output' | 'env' | 'workflow';

/** `{param.customer}` */
export interface Token {
  readonly source: TokenSource;
  readonly name: string;
}

export const TOKEN_PATTERN = String.raw`\{(param|output|env|workflow)\.([^{}[\]|\s'"]+)\}`;
const TOKENS = new RegExp(TOKEN_PATTERN, 'g');

export const printToken = ({ source, name }: Token): string => `{${source}.${name}}`;

export function tokensIn(text: string): Token[] {
  return [...text.matchAll(TOKENS)].map(([, source, name = '']) => ({ source: source as TokenSource, name }));
}

/** Text and tokens, in order. Filling in the parts never reads a value as another token. */
export function splitTokens(text: string): (string | Token)[] {
  const parts: (string | Token)[] = [];
  let from = 0;
  for (const { 0: whole, 1: source, 2: name = '', index } of text.matchAll(TOKENS)) {
    parts.push(text.slice(from, index), { source: source as TokenSource, name });
    from = index + whole.length;
  }
  return [...parts, text.slice(from)].filter((part) => part !== '');
}

/** The start of a token that never ends, such as `{param.name`. */
export function unclosedToken(text: string): string | undefined {
  return /\{(param|output|env|workflow)\.[\w.-]*/.exec(text.replace(TOKENS, ''))?.[0];
}

/** Whether a default is a value, and not just the name of a variable that holds one. */
export const isSpeltOut = (text = ''): boolean => !/^(\{env\.\w+\})?$/.test(text);
