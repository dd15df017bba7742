import { addBusinessDays } from 'date-fns/addBusinessDays';
import { addDays } from 'date-fns/addDays';
import { addMonths } from 'date-fns/addMonths';
import { addWeeks } from 'date-fns/addWeeks';
import { addYears } from 'date-fns/addYears';
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays';
import { Decimal, kindOfFormat, ValueError } from '../../values/notation.ts';
import { Arguments, FUNCTIONS, withinLimit } from './functions.ts';
import type { HostFunction } from './functions.ts';
import type { BinaryOperator, Expression, Unit } from './parse.ts';
import { Period } from './values.ts';
import type { Converter, Value } from './values.ts';

/** What an expression can refer to. */
export interface Names {
  readonly converter: Converter;
  /** Of a name, or of a text with its tokens filled in. */
  valueOf(leaf: Extract<Expression, { kind: 'name' | 'text' }>): Value;
  host(name: HostFunction, args: Arguments): Value;
}

const ADDS: Readonly<Record<Unit, (date: Date, count: number) => Date>> = {
  day: addDays,
  'working day': addBusinessDays,
  week: addWeeks,
  month: addMonths,
  year: addYears,
};

function moved(date: Date, { count, unit }: Period, sign: number): Date {
  const result = ADDS[unit](date, sign * count);
  if (result.getFullYear() >= 1000 && result.getFullYear() <= 9999) return result;
  throw new ValueError('The date would lie outside the years 1000 to 9999.');
}

function addOrSubtract(operator: '+' | '-', left: Value, right: Value, converter: Converter): Value {
  const sign = operator === '+' ? 1 : -1;
  if (right instanceof Period) return moved(converter.date(left, operator), right, sign);
  const [a, b] = [converter.asNumber(left), converter.asNumber(right)];
  if (a && b) return a.plus(b.times(sign));
  if (operator === '+' && converter.isPlain) {
    const joined = converter.text(left) + converter.text(right);
    withinLimit(joined.length);
    return joined;
  }
  const date = a ? undefined : converter.asDate(left);
  if (date && b) throw new ValueError(`Say what is ${sign > 0 ? 'added to' : 'taken from'} the date, as in "30 days".`);
  if (date && sign < 0) return new Decimal(differenceInCalendarDays(date, converter.date(right, operator)));
  return converter.number(a ? right : left, operator);
}

function binary(operator: BinaryOperator, left: Value, right: Value, converter: Converter): Value {
  switch (operator) {
    case '||':
    case '&&': {
      const truths = [left, right].map((side) => converter.truth(side, operator));
      return operator === '&&' ? truths.every(Boolean) : truths.some(Boolean);
    }
    case '==':
    case '!=':
      return converter.areEqual(left, right) === (operator === '==');
    case '<':
    case '<=':
    case '>':
    case '>=': {
      const order = converter.order(left, right, operator);
      return order === 0 ? operator.endsWith('=') : order < 0 === operator.startsWith('<');
    }
    case '+':
    case '-':
      return addOrSubtract(operator, left, right, converter);
    case '*':
      return converter.number(left, operator).times(converter.number(right, operator));
    case '/':
    case '%': {
      const [a, b] = [converter.number(left, operator), converter.number(right, operator)];
      if ((operator === '%' ? b.trunc() : b).isZero()) throw new ValueError('It divides by zero.');
      return operator === '/' ? a.div(b) : a.trunc().mod(b.trunc());
    }
  }
}

/** Throws a `ValueError` where a value is not of the kind that is needed. */
export function evaluate(expression: Expression, names: Names): Value {
  const { converter } = names;
  const valueOf = (part: Expression) => evaluate(part, names);
  switch (expression.kind) {
    case 'number':
      return new Decimal(expression.value);
    case 'text':
    case 'name':
      return names.valueOf(expression);
    case 'negate':
      return converter.number(valueOf(expression.operand), '-').neg();
    case 'period':
      return new Period(
        converter.whole(valueOf(expression.operand), `A number of ${expression.unit}s`),
        expression.unit,
      );
    case 'format': {
      const { operand, format } = expression;
      const kind = kindOfFormat(format) ?? 'number';
      return converter.text(converter[kind](valueOf(operand), `"as ${format}"`), format);
    }
    case 'binary':
      return binary(expression.operator, valueOf(expression.left), valueOf(expression.right), converter);
    case 'call': {
      const { name } = expression;
      const args = new Arguments(name, expression.args.map(valueOf), converter);
      return FUNCTIONS[name].run?.(args) ?? names.host(name as HostFunction, args);
    }
  }
}
