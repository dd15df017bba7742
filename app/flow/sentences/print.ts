import { printDuration } from '../duration.ts';
import { printKeyPress } from '../keys.ts';
import type { Action, Check, Condition } from '../model.ts';
import { same } from '../same.ts';
import type { Region, Scope, SentenceAction, SentenceCondition, Target } from '../sentence-model.ts';
import { quote } from './cursor.ts';
import { printDataAction } from './data-steps.ts';
import { meaningOf } from './parse.ts';

function printOrdinal(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ['th', 'st', 'nd', 'rd'][place % 10]) || 'th'}`;
}

const words = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');
const printLabel = (label: string) => words(/^(id:.|css:)/s.test(label) && 'literal', quote(label));
const printScope = ({ kind, containing, end }: Scope) =>
  end ? `the ${end} row` : `the ${kind} containing ${containing.map(quote).join(' and ')}`;

/** `in the row containing "4711"`, `under "Brook Dairy"` */
export const printWithin = (scope: Scope): string =>
  scope.kind === 'section'
    ? scope.containing.map((heading) => `under ${quote(heading)}`).join(' ')
    : `in ${printScope(scope)}`;

const printTimes = (times: number) => `${times} ${times === 1 ? 'time' : 'times'}`;

/** With its article: `the "Customer" field`. */
export function printTarget(target: Target): string {
  switch (target.kind) {
    case 'label': {
      const { ordinal, label, noun, within } = target;
      return words(
        'the',
        ordinal !== undefined && printOrdinal(ordinal),
        printLabel(label),
        noun,
        within && printWithin(within),
      );
    }
    case 'cell':
      return `the ${printLabel(target.column)} column of ${printScope(target.within)}`;
    case 'id':
      return words('the', quote(`id:${target.id}`), target.noun);
    case 'pictured':
      return words(
        'the',
        target.noun !== 'icon' && 'pictured',
        target.noun,
        target.within && printWithin(target.within),
      );
    case 'guessed':
      return `the guessed point ${target.x},${target.y}`;
  }
}

/** `Click "Open"` reads better than `Click the "Open"`. */
function printAim(target: Target): string {
  const printed = printTarget(target);
  return target.kind === 'label' && !target.noun ? printed.replace(/^the "/, '"') : printed;
}

export function printRegion(region: Region): string {
  if (region.kind === 'row') return `in ${printScope(region)}`;
  if (region.kind === 'rect') return `in the area ${region.x},${region.y},${region.width},${region.height}`;
  return words(region.side, (region.side === 'left' || region.side === 'right') && 'of', quote(region.label));
}

/** What the sentence types, chooses or expects. */
export function freeTextOf(sentence: string): string | undefined {
  const meaning = meaningOf(sentence);
  const said = meaning?.kind === 'act' ? meaning.action : meaning?.check.condition;
  return said && ('text' in said ? said.text : 'option' in said ? said.option : undefined);
}

/** Free text goes bare where it reads back the same, and else in quotes. */
function withText(before: string, text: string, after?: string): string {
  const bare = words(before, text, after);
  return freeTextOf(bare) === text ? bare : words(before, quote(text), after);
}

function printClick({ target, how, at }: SentenceAction & { kind: 'click' }): string {
  const isButton = 'noun' in target && target.noun === 'button';
  if (isButton && how === 'single' && !at) return `Press ${printTarget(target)}`;
  return words(
    { single: 'Click', double: 'Double-click', right: 'Right-click' }[how],
    printAim(target),
    at && `at ${at.x}%,${at.y}%`,
  );
}

/** A workflow action has no sentence, and is only named. */
export function printAction(action: Action): string {
  switch (action.kind) {
    case 'click':
      return printClick(action);
    case 'hover':
      return `Hover over ${printAim(action.target)}`;
    case 'drag':
      return `Drag ${printAim(action.target)} onto ${printAim(action.onto)}`;
    case 'fill':
      return action.text === ''
        ? `Clear ${printTarget(action.target)}`
        : withText('Type', action.text, `into ${printTarget(action.target)}`);
    case 'type':
      return withText('Type', action.text);
    case 'set-checked':
      return `${action.checked ? 'Check' : 'Uncheck'} ${printTarget(action.target)}`;
    case 'select':
      return action.suggested
        ? withText('Choose', action.option, `in ${printTarget(action.target)}`)
        : withText('Select', action.option, `from ${printTarget(action.target)}`);
    case 'press':
      return `Press ${printKeyPress(action)}`;
    case 'remember':
      return `Remember ${printTarget(action.target)} as ${action.name}`;
    case 'remember-count':
      return `Remember how many ${printAim(action.target)} appear as ${action.name}`;
    case 'remember-table': {
      const paging = action.pager ? `, paging with ${printAim(action.pager)}` : '';
      return `Remember the table with the ${quote(action.column)} column as ${action.name}${paging}`;
    }
    case 'workflow':
      return action.action.type;
    default:
      return printDataAction(action);
  }
}

function printState({ target, state, holds }: SentenceCondition & { kind: 'state' }): string {
  return `${printTarget(target)} is ${holds ? state : state === 'enabled' ? 'disabled' : `not ${state}`}`;
}

/** A workflow condition has no sentence, and is only named. */
export function printCondition(condition: Condition): string {
  switch (condition.kind) {
    case 'page-shows': {
      const { text, times, region } = condition;
      return withText(
        'page shows',
        text,
        words(times !== undefined && printTimes(times), region && printRegion(region)),
      );
    }
    case 'page-lacks':
      return withText('page does not show', condition.text, condition.region && printRegion(condition.region));
    case 'shows': {
      const isField = 'noun' in condition.target && condition.target.noun === 'field';
      return withText(`${printTarget(condition.target)} ${isField ? 'contains' : 'shows'}`, condition.text);
    }
    case 'shows-sum':
      return `${printTarget(condition.target)} shows \${captured.${condition.capture}} ${condition.offset < 0 ? '-' : '+'} ${Math.abs(condition.offset)}`;
    case 'state':
      return printState(condition);
    case 'appears':
      return `${printTarget(condition.target)} appears ${printTimes(condition.times)}`;
    case 'compare':
      return `${printTarget(condition.target)} is ${condition.relation} than ${printTarget(condition.other)}`;
    case 'relates': {
      const { left, relation, right } = condition;
      const bare = `${left} ${relation} ${right || 'empty'}`;
      return same(meaningOf(bare), { kind: 'assert', check: { condition } })
        ? bare
        : `${left} ${relation} ${quote(right)}`;
    }
    case 'changes':
      return `${printTarget(condition.target)} changes`;
    case 'page-changes':
      return 'page changes';
    case 'text-goes':
      return withText('page stops showing', condition.text);
    case 'busy-ends':
      return 'page stops being busy';
    case 'workflow':
      return condition.condition.type;
  }
}

export function printCheck({ condition, timeoutMs }: Check): string {
  return words(printCondition(condition), timeoutMs !== undefined && `within ${printDuration(timeoutMs)}`);
}
