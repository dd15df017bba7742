import { relates } from '../../flow/expression/compare.ts';
import type { Condition } from '../../flow/model.ts';
import type { PixelCondition } from '../../flow/sentence-model.ts';
import { conditionWords } from '../../flow/traits/conditions.ts';
import type { Call } from '../run/run.ts';
import { explained } from '../store/calculate.ts';
import type { Verdict } from './verdict.ts';

/** Judges a condition on the run's values, or through a workflow's anchors. */
export async function verdictWithoutPixels(
  call: Call,
  condition: Exclude<Condition, PixelCondition>,
): Promise<Verdict> {
  const { run } = call;
  const words = conditionWords(condition);
  if (condition.kind === 'workflow') {
    const holds = await run.workflow.holds(condition.condition, call);
    return { holds, seen: `This did not come true: ${words}. ${run.workflow.seen() ?? ''}`.trim(), evidence: [] };
  }
  const form = condition.relation.startsWith('is') ? 'compared' : 'text';
  const [left, right] = [await run.values[form](condition.left), await run.values[form](condition.right)];
  try {
    const holds = relates(left, condition.relation, right, run.values.converter);
    return { holds, seen: `It is not true that "${left}" ${condition.relation} "${right}".`, evidence: [] };
  } catch (error) {
    throw explained(error, words);
  }
}
