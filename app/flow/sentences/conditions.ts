import { defined } from '../lint/defined.ts';
import { RELATIONS } from '../sentence-model.ts';
import type { ControlState, Region, Relation, SentenceCondition, Target } from '../sentence-model.ts';
import type { Cursor } from './cursor.ts';
import { SentenceError } from './cursor.ts';
import { readRegion, readTarget } from './targets.ts';

const STARTS_LIMITS =
  /\s(?:\d+\s+times?\b|in\s|inside\s|above\s|below\s|to\s+the\s|(?<!to\s+the\s+)(?:left|right)\s)/gi;

const STATES: Readonly<Record<string, readonly [ControlState, boolean]>> = {
  visible: ['visible', true],
  enabled: ['enabled', true],
  disabled: ['enabled', false],
  checked: ['checked', true],
  unchecked: ['checked', false],
  empty: ['empty', true],
};

function readTimes(cursor: Cursor): number | undefined {
  const count = cursor.take('(\\d{1,6}) times?')?.[1];
  return count === undefined ? undefined : Number(count);
}

function readShown(cursor: Cursor): SentenceCondition | undefined {
  const counted = cursor.textBefore(STARTS_LIMITS, (tail) => {
    const times = readTimes(tail);
    return times === undefined ? undefined : { times, region: readRegion(tail) };
  });
  const found = counted ? { text: counted[0], ...counted[1] } : readTextInRegion(cursor);
  return found?.text.trim() ? defined({ kind: 'page-shows', ...found }) : undefined;
}

function readTextInRegion(cursor: Cursor): { text: string; region?: Region } | undefined {
  const limited = cursor.textBefore(STARTS_LIMITS, readRegion);
  const text = limited ? limited[0] : cursor.text();
  return text?.trim() ? defined({ text, region: limited?.[1] }) : undefined;
}

function readContent(cursor: Cursor, target: Target): SentenceCondition | undefined {
  const sum = cursor.whole(() => cursor.take('\\$\\{captured\\.(\\w+)\\} ([-+]) (\\d+(?:\\.\\d+)?)'));
  if (sum?.[1]) return { kind: 'shows-sum', target, capture: sum[1], offset: Number(`${sum[2]}${sum[3]}`) || 0 };
  const text = cursor.text();
  return text ? { kind: 'shows', target, text } : undefined;
}

function readAboutTarget(cursor: Cursor): SentenceCondition | undefined {
  const target = readTarget(cursor, { bareId: 'field' });
  if (!target) return undefined;
  if (cursor.take('shows|contains')) return readContent(cursor, target);
  if (cursor.take('changes')) return { kind: 'changes', target };
  if (cursor.take('appears?')) {
    const times = readTimes(cursor);
    return times === undefined || 'ordinal' in target ? undefined : { kind: 'appears', target, times };
  }
  const relation = cursor.take('is (greater|less) than')?.[1];
  if (relation) {
    const other = readTarget(cursor, { bareId: 'field' });
    return (
      other && { kind: 'compare', target, relation: relation.toLowerCase() === 'less' ? 'less' : 'greater', other }
    );
  }
  const [, negated, word = ''] = cursor.take(`is (not )?(${Object.keys(STATES).join('|')})`) ?? [];
  const state = STATES[word.toLowerCase()];
  return state && { kind: 'state', target, state: state[0], holds: state[1] === !negated };
}

const SHORT_RELATIONS: Readonly<Record<string, Relation>> = {
  '==?': 'is',
  equals: 'is',
  '!=|<>': 'is not',
  '>|is more than': 'is greater than',
  '<': 'is less than',
  '>=|is on or after': 'is at least',
  '<=|is on or before': 'is at most',
};

function readRelation(cursor: Cursor, left: string): SentenceCondition | undefined {
  if (cursor.done) return { kind: 'relates', left, relation: 'is', right: 'true' };
  const short = Object.entries(SHORT_RELATIONS).find(([written]) => cursor.take(written))?.[1];
  const relation = short ?? RELATIONS.find((words) => cursor.take(words));
  const isEmpty = (relation === 'is' || relation === 'is not') && cursor.whole(() => cursor.take('empty'));
  const isNegated = relation === 'is not' && cursor.take('before|after|(?:greater|less|more) than|at (?:least|most)');
  if (isNegated) throw new SentenceError('Say it without "not": "is at least" or "is at most" will do for dates too.');
  const right = isEmpty ? '' : cursor.text();
  return relation && right !== undefined ? { kind: 'relates', left, relation, right } : undefined;
}

export function readCondition(cursor: Cursor): SentenceCondition | undefined {
  const value = cursor.take('(\\$\\{[^{}]+\\})')?.[1];
  if (value) return readRelation(cursor, value);
  if (cursor.take('(?:the )?page shows')) return readShown(cursor);
  if (cursor.take('(?:the )?page changes')) return { kind: 'page-changes' };
  if (cursor.take('(?:the )?page stops being busy')) return { kind: 'busy-ends' };
  if (cursor.take('(?:the )?page stops showing')) {
    const text = cursor.text();
    return text?.trim() ? { kind: 'text-goes', text } : undefined;
  }
  if (!cursor.take("(?:the )?page (?:does not|doesn['’]t) show")) return readAboutTarget(cursor);
  const found = readTextInRegion(cursor);
  return found && { kind: 'page-lacks', ...found };
}
