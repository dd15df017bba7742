import { COMPARISONS, ESCAPES, LEVELS } from './parse.ts';
import type { BinaryOperator, Expression } from './parse.ts';

const levelOf = (operator: BinaryOperator) => LEVELS.findIndex((level) => level.some((member) => member === operator));

export function quoteText(text: string): string {
  const letterOf = (character: string) => Object.keys(ESCAPES).find((letter) => ESCAPES[letter] === character);
  return `'${text.replace(/['\\\n\r\t]/g, (character) => `\\${letterOf(character)}`)}'`;
}

/** A cell of the current row, as it is written inside an expression. */
export const eachName = (column: string): string =>
  `each.${/^[\p{L}\d_]+$/u.test(column) ? column : quoteText(column)}`;

/** With only the parentheses that it needs. `loosest` is the loosest operator that may stand bare here. */
export function printExpression(expression: Expression, loosest = 0): string {
  switch (expression.kind) {
    case 'number':
      return String(expression.value);
    case 'text':
      return quoteText(expression.value);
    case 'name':
      if (expression.source === 'each') return eachName(expression.name);
      return expression.source === 'local' ? expression.name : `${expression.source}.${expression.name}`;
    case 'negate':
      return `-${printExpression(expression.operand, LEVELS.length)}`;
    case 'period': {
      const count = printExpression(expression.operand, LEVELS.length);
      return `${count} ${expression.unit}${count === '1' ? '' : 's'}`;
    }
    case 'format':
      return `${printExpression(expression.operand)} as ${expression.format}`;
    case 'call':
      return `${expression.name}(${expression.args.map((argument) => printExpression(argument)).join(', ')})`;
    case 'binary': {
      const level = levelOf(expression.operator);
      const left = printExpression(expression.left, level === COMPARISONS ? level + 1 : level);
      const text = `${left} ${expression.operator} ${printExpression(expression.right, level + 1)}`;
      return level < loosest ? `(${text})` : text;
    }
  }
}
