import type { Finding, Step } from '../../app/flow/model.ts';
import { meaningOf } from '../../app/flow/sentences/parse.ts';
import { printAction, printCheck } from '../../app/flow/sentences/print.ts';

/** Findings by the path of the step that they lie in. Those of no step are under the empty path. */
export function findingsByStep(
  text: string,
  steps: readonly Step[],
  findings: readonly Finding[],
): Map<string, Finding[]> {
  const lines = findings.length > 0 ? text.split('\n') : [];
  const grouped = new Map<string, Finding[]>();
  const inFile = steps.toSorted((a, b) => (a.position?.line ?? 0) - (b.position?.line ?? 0));
  for (const finding of findings) {
    const step = inFile.findLast(({ position }) => position && position.line <= finding.line);
    const leftTheList = lines.slice(step?.position?.line, finding.line).some((line) => /^[^\s#-]/.test(line));
    const path = step && !leftTheList ? step.path : '';
    grouped.set(path, [...(grouped.get(path) ?? []), finding]);
  }
  return grouped;
}

/** The sentence that a step is written as, even where the writer gave it another label. Undefined if it is no sentence. */
export function writtenSentence(step: Step): string | undefined {
  if (step.kind === 'freeform') return step.intent;
  if (step.kind === 'act' && step.action.kind !== 'workflow')
    return meaningOf(step.intent) ? step.intent : printAction(step.action);
  if (step.kind === 'assert' && step.check.condition.kind !== 'workflow')
    return meaningOf(step.intent) ? step.intent : printCheck(step.check);
  return undefined;
}
