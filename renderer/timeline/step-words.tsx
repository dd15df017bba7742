import { Plus, Workflow } from 'lucide-react';
import { useState } from 'react';
import { setLoop, setSentence } from '../../app/flow/edit/steps.ts';
import type { Flow, Step } from '../../app/flow/model.ts';
import { printAction, printCondition } from '../../app/flow/sentences/print.ts';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { NumberField, SelectField, TextField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { useDraft } from '../ui/hooks/use-draft.ts';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { CallInputs } from './add/call-dialog.tsx';
import type { Call } from './add/call-dialog.tsx';
import { LoopFields } from './add/loop-fields.tsx';
import { askForStep } from './add/step-dialog.tsx';
import { ConditionField } from './condition-field.tsx';
import { edit, saveNow, useOpenFlow } from './document.ts';
import { showPane } from './pane.ts';
import { writtenSentence } from './paths.ts';
import { SentenceField } from './sentence-field.tsx';
import { setOptions } from './step-options.tsx';

function reword({ path }: Step, sentence: string | undefined) {
  if (sentence?.trim())
    attempt(() => edit((text) => setSentence(text, path, sentence.trim()), { typing: `sentence ${path}` }));
}

function CalledFlow({ step, call }: { readonly step: Step; readonly call: Call }) {
  const flowId = useOpenFlow((open) => open.flowId ?? '');
  const { value: calledId, error } = useLoaded(call.flow, () =>
    saveNow().then(() => ask('library.called', { flowId, name: call.flow })),
  );
  if (error) return <Notice tone="warn">{error}</Notice>;
  if (!calledId) return null;
  return (
    <>
      <CallInputs calledId={calledId} call={call} onChange={(changed) => reword(step, printAction(changed))} />
      <div className="row">
        <Button icon={Workflow} onClick={() => go({ screen: 'flow', flowId: calledId })}>
          Open that flow
        </Button>
      </div>
    </>
  );
}

function MaxPasses({ step, max }: { readonly step: Step; readonly max: number }) {
  const [typed, setTyped] = useState<number | undefined>(max);
  function change(count: number | undefined) {
    setTyped(count);
    if (count) setOptions(step, { max: count }, 'max');
  }
  return <NumberField label="At most this many times" usual={max} value={typed} onChange={change} />;
}

/** What the step does, in the fields that suit its kind. */
export function StepWords({ flow, step }: { readonly flow: Flow; readonly step: Step }) {
  const sentence = writtenSentence(step);
  const words = useDraft(sentence ?? step.intent, (typed) => reword(step, typed));
  const condition = step.kind === 'when' ? step.condition : step.kind === 'repeat' ? step.until : undefined;

  if (sentence !== undefined) {
    return (
      <>
        <SentenceField {...words} wrong={step.kind === 'freeform'} />
        {step.kind === 'act' && step.action.kind === 'run-flow' && <CalledFlow step={step} call={step.action} />}
      </>
    );
  }
  if (step.kind === 'manual') return <TextField label="What the person should do" {...words} />;
  if (step.kind === 'in') {
    const options = Object.entries(flow.surfaces).map(([name, { title }]) => [name, title] as const);
    return (
      <SelectField
        label="These steps are done in"
        hint="Its title is changed under Details."
        options={options}
        value={step.surface}
        onChange={(name) => reword(step, name)}
      />
    );
  }
  if (step.kind === 'foreach' && (!('values' in step) || step.values.every((value) => typeof value === 'string'))) {
    const typing = `loop ${step.path}`;
    return (
      <LoopFields
        initial={step}
        onChange={(source) => source && attempt(() => edit((text) => setLoop(text, step.path, source), { typing }))}
      />
    );
  }
  if (condition && condition.kind !== 'workflow') {
    return (
      <>
        <ConditionField
          label={step.kind === 'when' ? 'Do these steps only when' : 'Repeat these steps until'}
          initial={printCondition(condition)}
          onChange={(typed) => reword(step, typed)}
        />
        {step.kind === 'repeat' ? (
          <MaxPasses step={step} max={step.max} />
        ) : (
          <div className="row">
            <Button icon={Plus} onClick={() => askForStep({ endOf: `${step.path}.else` })}>
              Otherwise do…
            </Button>
          </div>
        )}
      </>
    );
  }
  return (
    <Notice tone="plain" title={step.intent} actions={<Button onClick={() => showPane('yaml')}>Show the text</Button>}>
      This kind of step is changed in the YAML tab.
    </Notice>
  );
}
