import { posix, win32 } from 'node:path';
import { evaluate } from '../../flow/expression/evaluate.ts';
import type { Names } from '../../flow/expression/evaluate.ts';
import type { Arguments, HostFunction } from '../../flow/expression/functions.ts';
import { parseExpression, partsOf } from '../../flow/expression/parse.ts';
import type { Expression } from '../../flow/expression/parse.ts';
import type { Converter, Value } from '../../flow/expression/values.ts';
import { excerpt } from '../../flow/suggest.ts';
import { FlowSyntaxError } from '../../flow/syntax-error.ts';
import { Decimal, ValueError } from '../../values/notation.ts';
import { Halt } from '../halt.ts';
import { findPattern, RunawayPattern } from './bounded-regex.ts';
import type { Memory } from './memory.ts';

export type Leaf = Parameters<Names['valueOf']>[0];

const pathsLike = (path: string) => (process.platform === 'win32' || /^[a-z]:|\\/i.test(path) ? win32 : posix);

function host(name: HostFunction, args: Arguments, memory: Memory): Value {
  const [text, other] = [args.text(0), args.text(1)];
  switch (name) {
    case 'output_count':
      return new Decimal(memory.listed(text).length);
    case 'dirname':
      return /[/\\]/.test(text) ? pathsLike(text).dirname(text) : '';
    case 'basename':
      return pathsLike(text).basename(text);
    case 'path_join':
      return pathsLike(text).isAbsolute(other) ? other : pathsLike(text).join(text, other);
    case 'regex_match':
      return findPattern(other, text) !== null;
    case 'regex_extract': {
      const match = findPattern(other, text);
      return match?.[1] ?? match?.[0] ?? '';
    }
  }
}

/** Turns what lint could not see, because a value was still to come, into a halt. `what` was being worked out. */
export function explained(error: unknown, what?: string): unknown {
  if (error instanceof RunawayPattern)
    return new Halt('error', 'limit', error.message, 'Take nested repeats, such as (a+)+, out of it.');
  if (!(error instanceof ValueError || error instanceof FlowSyntaxError)) return error;
  return new Halt('error', 'value', what ? `"${excerpt(what)}" cannot be worked out. ${error.message}` : error.message);
}

/** Works an expression of either spelling out, as text. The spellings differ in what a name stands for. */
export async function calculate(
  source: string,
  converter: Converter,
  memory: Memory,
  valueOf: (leaf: Leaf) => Promise<Value>,
): Promise<string> {
  try {
    const expression = parseExpression(source);
    const leaves = new Map<Expression, Value>();
    for (const part of partsOf(expression))
      if (part.kind === 'name' || part.kind === 'text') leaves.set(part, await valueOf(part));
    return converter.text(
      evaluate(expression, {
        converter,
        valueOf: (leaf) => leaves.get(leaf) ?? '',
        host: (name, args) => host(name, args, memory),
      }),
    );
  } catch (error) {
    throw explained(error, source);
  }
}
