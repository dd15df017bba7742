import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExpression } from './parse.ts';
import { printExpression } from './print.ts';

test.each([
  ['((1+2))*3', '(1 + 2) * 3'],
  ['1+(2*3)>local.a&&(b||c)', '1 + 2 * 3 > a && (b || c)'],
  ['a-(b-c)', 'a - (b - c)'],
  ['{param.n}+1', "'{param.n}' + 1"],
])('%s reads as %s', (written, printed) => {
  expect(printExpression(parseExpression(written))).toBe(printed);
});

test.each([
  ['1 < 2 < 3', /cannot be chained/],
  ['a = 1', /Write ==/],
  ['!a', /no "!"/],
  ['"a"', /single quotes/],
  ["'open", /never closed/],
  [String.raw`'\d'`, /not an escape/],
  ['lenght(a)', /not a function/],
  ['constructor(a)', /not a function/],
  ['min(1)', /two arguments/],
  ['env.HOME', /begins with/],
  ['1 +', /ends too soon/],
  ['('.repeat(200), /64 deep/],
])('%.20s is refused', (written, message) => {
  expect(() => parseExpression(written)).toThrow(message);
});

test('what is printed reads back the same', () => {
  const operators = ['||', '&&', '==', '!=', '<', '<=', '>', '>=', '+', '-', '*', '/', '%'];
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.record({ kind: fc.constant('number'), value: fc.nat(999).map((n) => n / 4) }),
      fc.record({ kind: fc.constant('text'), value: fc.stringMatching(/^[a'\\\n\t "(]{0,5}$/) }),
      fc.record({
        kind: fc.constant('name'),
        source: fc.constantFrom('param', 'output', 'local'),
        name: fc.constantFrom('a', 'größe', 'min'),
      }),
      fc.record({ kind: fc.constant('negate'), operand: tie('expression') }),
      fc.record({
        kind: fc.constant('binary'),
        operator: fc.constantFrom(...operators),
        left: tie('expression'),
        right: tie('expression'),
      }),
      fc.record({
        kind: fc.constant('call'),
        name: fc.constant('max'),
        args: fc.tuple(tie('expression'), tie('expression')),
      }),
    ),
  }));
  fc.assert(
    fc.property(expression, (tree) => void expect(parseExpression(printExpression(tree))).toEqual(tree)),
    { seed: 7, numRuns: 300 },
  );
});
