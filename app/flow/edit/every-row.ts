import { isMap, visit } from 'yaml';
import type { Row, Table } from '../../values/table.ts';
import type { Flow, Step } from '../model.ts';
import { readFlow } from '../read.ts';
import { templatesOf } from '../references.ts';
import type { SentenceAction, SentenceCondition } from '../sentence-model.ts';
import { meaningOf } from '../sentences/parse.ts';
import { printAction, printCheck } from '../sentences/print.ts';
import { ANY_TEXT, literal, reference } from '../template.ts';
import { allSteps, walkSteps } from '../walk.ts';
import { EditError, editFlow, setKey, textOf } from './document.ts';
import { withoutUnusedParams } from './params.ts';
import { droppingPictures, stepAt } from './step-nodes.ts';
import { wrapSteps } from './steps.ts';

export interface EveryRow {
  /** The name that the table is remembered as. */
  readonly table: string;
  /** The row that the steps were shown on. */
  readonly shownOn: Row;
  readonly key: string;
  /** Conditions on `${each.…}`, which must all hold. */
  readonly filters: readonly string[];
}

export const stepsFromTo = (flow: Flow, first: string, last: string): Step[] => {
  const list = first.replace(/\d+$/, '');
  const placeOf = (path: string) => Number(path.slice(list.length));
  return allSteps(flow).filter(
    ({ path }) => path.startsWith(list) && placeOf(path) >= placeOf(first) && placeOf(path) <= placeOf(last),
  );
};

const withDefaults = (template: string, { params }: Flow) =>
  params.reduce(
    (text, { name, default: usual }) => (usual ? text.replaceAll(reference(name), () => literal(usual)) : text),
    template,
  );

/** The row whose cells these steps name most, if one stands out. */
export function rowShownIn(flow: Flow, steps: readonly Step[], { rows }: Table): Row | undefined {
  const named = new Set([...walkSteps(steps)].flatMap(templatesOf).map((text) => withDefaults(text, flow)));
  const scores = rows.map((row) => Object.values(row).filter((cell) => cell !== '' && named.has(literal(cell))).length);
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > 0 && scores.indexOf(best) === scores.lastIndexOf(best) ? rows[scores.indexOf(best)] : undefined;
}

/** A sentence that was about one row, made to be about each. */
function aboutEachRow(sentence: string, flow: Flow, { shownOn, key }: EveryRow): string {
  const meaning = meaningOf(sentence);
  if (!meaning) return sentence;
  const cellOf = (column: string) => reference(`each.${column}`);
  const columnOf = (text: string) =>
    [key, ...Object.keys(shownOn)].find(
      (column) => shownOn[column] && literal(shownOn[column]) === withDefaults(text, flow),
    );
  const changed = (name: string, value: unknown, holder: Record<string, unknown>): unknown => {
    // The row is found by its key, whichever cell it was first known by.
    if (name === 'containing' && holder.kind === 'row' && (value as string[]).some(columnOf)) return [cellOf(key)];
    if (typeof value !== 'string' || !['label', 'text', 'option'].includes(name)) return value;
    const column = columnOf(value);
    // A button may bear the same word as a cell.
    if (name === 'label') return column === key || (column && !holder.noun && !holder.within) ? cellOf(key) : value;
    if (column) return cellOf(column);
    return meaning.kind === 'assert'
      ? value
          .split(' ')
          .map((word) => (word !== ANY_TEXT && columnOf(word) === key ? cellOf(key) : word))
          .join(' ')
      : value;
  };
  const copy = <T extends SentenceAction | SentenceCondition>(part: T) =>
    JSON.parse(JSON.stringify(part), function (this: Record<string, unknown>, name, value: unknown) {
      return changed(name, value, this);
    }) as T;
  const [before, after] =
    meaning.kind === 'act'
      ? [printAction(meaning.action), printAction(copy(meaning.action))]
      : [printCheck(meaning.check), printCheck({ ...meaning.check, condition: copy(meaning.check.condition) })];
  return before === after ? sentence : after;
}

/** Puts steps that were shown on one row of a table into a loop over all its rows. */
export function forEveryRow(text: string, first: string, last: string, choice: EveryRow): string {
  const { partial: flow } = readFlow(text);
  if (!flow) throw new EditError('This text is not a flow.');
  let namesRow = false;
  const general = editFlow(text, (root) =>
    droppingPictures(root, () => {
      for (const step of stepsFromTo(flow, first, last)) {
        const { node } = stepAt(root, step.path);
        visit(node, {
          Scalar(place, scalar, ancestors) {
            const old = place === 'key' ? undefined : textOf(scalar);
            const sentence = old && aboutEachRow(old, flow, choice);
            if (sentence === old) return;
            [scalar.value, namesRow] = [sentence, true];
            const holder = ancestors.at(-2);
            const meaning = meaningOf(sentence ?? '');
            // A picture of the cell itself shows that row's words.
            const target = meaning?.kind === 'act' && 'target' in meaning.action ? meaning.action.target : undefined;
            if (isMap(holder) && target?.kind === 'label' && target.label.includes('${each'))
              setKey(holder, 'picture', undefined);
          },
        });
      }
    }),
  );
  if (!namesRow)
    throw new EditError('None of these steps names a cell of that row, so they would do the same for every row.');
  let [filtered, end] = [general, last];
  for (const when of choice.filters.toReversed()) [filtered, end] = [wrapSteps(filtered, first, end, { when }), first];
  const looped = wrapSteps(filtered, first, end, {
    rows: reference(`captured.${choice.table}`),
    key: choice.key,
  });
  return withoutUnusedParams(text, looped);
}
