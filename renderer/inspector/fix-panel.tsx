import { setSentence, setStepOptions } from '../../app/flow/edit/steps.ts';
import { wordingOfMessage } from '../../app/flow/commits/message-wording.ts';
import { printCheck } from '../../app/flow/sentences/print.ts';
import { ANY_TEXT, literal, reference } from '../../app/flow/template.ts';
import { Notice } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { ChangePanel } from './change-panel.tsx';
import type { ChangeProps } from './change-panel.tsx';
import { readStepNow, retargeted, withTarget } from './step-changes.ts';
import type { StepNow } from './step-changes.ts';

interface Proposal {
  readonly was?: string;
  readonly sentence?: string;
  readonly verdict: string;
  /** Present only when the test passed. */
  readonly change?: (now: StepNow) => string;
}

function newTarget({ step }: StepNow, { pointing }: ChangeProps): Proposal {
  const pointed = pointing.value;
  if (step.kind !== 'act') return { verdict: 'This step has no target to change. Open the flow to edit it.' };
  if (!pointed) return { verdict: 'There is nothing to act on there. Click a button, a field or its words.' };
  const { sentence, refusal = '' } = retargeted(step, pointed.target);
  const { tested, box } = pointed;
  if (!sentence) return { verdict: refusal };
  if (tested.status !== 'found') return { was: step.intent, sentence, verdict: tested.reason };
  const { x, y } = tested.point;
  const isThere = x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
  if (!isThere)
    return {
      was: step.intent,
      sentence,
      verdict: 'On this picture, that sentence finds something else. Point at its words instead.',
    };
  return {
    was: step.intent,
    sentence,
    verdict: pointed.picture.among
      ? `Only its place among ${pointed.picture.among.count} look-alikes sets it apart, so a run stops here when they change.`
      : 'Tested on this picture: it finds the green box and nothing else.',
    change: ({ stored }) => withTarget(stored.text, step, sentence, pointed),
  };
}

function newCheck({ step }: StepNow, { pointing: { line }, run }: ChangeProps): Proposal {
  if (!line) return { verdict: 'There is no text there. Click the words that show it worked.' };
  const old = step.kind === 'assert' ? step.check : step.kind === 'act' ? step.expect : undefined;
  if (old?.condition.kind === 'workflow') return { verdict: "This kind of check is changed in the flow's text." };
  const references = new Map(Object.entries(run.model.params).map(([name, value]) => [value, reference(name)]));
  const words = line.text.split(' ').map((text) => ({ text }));
  const text = wordingOfMessage(words, { references }) ?? literal(line.text);
  const sentence = printCheck({ ...old, condition: { kind: 'page-shows', text } });
  return {
    was: old && printCheck(old),
    sentence,
    verdict: text.includes(ANY_TEXT)
      ? 'This picture shows those words. The * stands for what changes from run to run.'
      : 'This picture shows those words.',
    change: ({ stored: { text } }) =>
      step.kind === 'assert'
        ? setSentence(text, step.path, sentence)
        : setStepOptions(text, step.path, { expect: sentence }),
  };
}

export function FixPanel({ what, ...props }: ChangeProps & { readonly what: 'target' | 'check' }) {
  const { value: now, error } = useLoaded(props.step.path, () => readStepNow(props.run.flowId, props.step));
  const proposal =
    now && props.pointing.asked && !props.pointing.loading
      ? (what === 'target' ? newTarget : newCheck)(now, props)
      : undefined;
  const words =
    what === 'target'
      ? { title: 'Fix this step', instruction: 'Click the right button or field in the picture.' }
      : { title: 'Fix the check', instruction: 'If the step did work, click the words in the picture that show it.' };

  return (
    <ChangePanel {...props} {...words} now={now} error={error} change={proposal?.change}>
      {proposal?.sentence && (
        <section className="stack tight">
          {proposal.was && (
            <>
              <h2>Was</h2>
              <Sentence text={proposal.was} />
            </>
          )}
          <h2>Becomes</h2>
          <Sentence text={proposal.sentence} />
        </section>
      )}
      {proposal && <Notice tone={proposal.change ? 'good' : 'warn'}>{proposal.verdict}</Notice>}
    </ChangePanel>
  );
}
