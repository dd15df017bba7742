import { MousePointerClick, Repeat, Rows3, Split } from 'lucide-react';
import { useState } from 'react';
import { isCommit } from '../../app/flow/commits.ts';
import { setSentence, setStepOptions } from '../../app/flow/edit/steps.ts';
import type { StepOptions } from '../../app/flow/edit/steps.ts';
import { canVerify } from '../../app/flow/last-commits.ts';
import type { ActStep, Finding, Flow, Step } from '../../app/flow/model.ts';
import { printCheck, printCondition } from '../../app/flow/sentences/print.ts';
import { flowCalledBy } from '../../app/flow/traits/table.ts';
import { WholePicture } from '../overlay/step-picture.tsx';
import { Button } from '../ui/button.tsx';
import { CheckField, TextField } from '../ui/fields.tsx';
import { Empty, Notice } from '../ui/notice.tsx';
import { attempt } from '../ui/toasts.tsx';
import { useDraft } from '../ui/use-draft.ts';
import { askForBlock } from './add-dialogs.tsx';
import { ConditionField } from './condition-field.tsx';
import { edit } from './document.ts';
import { askForEveryRow } from './every-row-dialog.tsx';
import { showPane } from './pane.ts';
import { pictureOf, writtenSentence } from './paths.ts';
import type { LatestRun } from './run-button.tsx';
import { SentenceField } from './sentence-field.tsx';
import { ValueSection } from './value-section.tsx';

function reword({ path }: Step, sentence: string | undefined) {
  if (sentence?.trim())
    attempt(() => edit((text) => setSentence(text, path, sentence.trim()), { typing: `sentence ${path}` }));
}

function setOptions({ path }: Step, options: StepOptions, typing?: string) {
  attempt(() => edit((text) => setStepOptions(text, path, options), { typing: typing && `${typing} ${path}` }));
}

function Words({ step }: { readonly step: Step }) {
  const sentence = writtenSentence(step);
  const words = useDraft(sentence ?? step.intent, (typed) => reword(step, typed));
  const most = useDraft(
    step.kind === 'repeat' ? String(step.max) : '',
    (typed) => /^[1-9]\d{0,3}$/.test(typed) && setOptions(step, { max: Number(typed) }, 'max'),
  );
  const condition = step.kind === 'when' ? step.condition : step.kind === 'repeat' ? step.until : undefined;

  if (sentence !== undefined) return <SentenceField {...words} wrong={step.kind === 'freeform'} />;
  if (step.kind === 'manual') return <TextField label="What the person should do" {...words} />;
  if (condition && condition.kind !== 'workflow') {
    return (
      <>
        <ConditionField
          label={step.kind === 'when' ? 'Do these steps only when' : 'Repeat these steps until'}
          initial={printCondition(condition)}
          onChange={(typed) => reword(step, typed)}
        />
        {step.kind === 'repeat' && <TextField label="At most this many times" type="number" min={1} {...most} />}
      </>
    );
  }
  return (
    <Notice tone="plain" title={step.intent} actions={<Button onClick={() => showPane('yaml')}>Show the text</Button>}>
      What this kind of step does is changed in the flow's text.
    </Notice>
  );
}

function Afterwards({ step }: { readonly step: ActStep }) {
  const [wanted, setWanted] = useState(step.expect !== undefined);
  if (step.action.kind === 'workflow' || step.expect?.condition.kind === 'workflow') return null;

  function want(on: boolean) {
    setWanted(on);
    if (!on) setOptions(step, { expect: undefined });
  }

  return (
    <>
      <CheckField
        label="Check that it worked"
        hint="The run waits for this, and stops if it never comes true."
        value={wanted}
        onChange={want}
      />
      {wanted && (
        <div className="indented">
          <ConditionField
            label="Afterwards"
            initial={step.expect && printCheck(step.expect)}
            onChange={(expect) => expect && setOptions(step, { expect }, 'expect')}
          />
        </div>
      )}
    </>
  );
}

interface StepEditorProps {
  readonly flow: Flow;
  readonly step?: Step;
  readonly findings: readonly Finding[];
  readonly latest: LatestRun;
}

export function StepEditor({ flow, step, findings, latest }: StepEditorProps) {
  if (!step) {
    return (
      <Empty icon={MousePointerClick} title="No step is selected">
        Click a step to change it.
      </Empty>
    );
  }
  const picture = pictureOf(step, flow);

  return (
    <div className="scroll padded stack loose step-editor">
      <section className="stack">
        <Words key={step.kind === 'when' || step.kind === 'repeat' ? step.kind : 'words'} step={step} />
        {step.kind !== 'freeform' &&
          findings.map(({ severity, message }) => (
            <Notice key={message} tone={severity === 'error' ? 'bad' : 'warn'}>
              {message}
            </Notice>
          ))}
        {picture && <WholePicture picture={picture} />}
      </section>
      <ValueSection flow={flow} step={step} latest={latest} />
      <section className="stack">
        {step.kind === 'act' && !flowCalledBy(step) && (
          <>
            <CheckField
              label="This step is a commit"
              hint="It changes the business system, so Reprise never sends it twice on its own."
              value={isCommit(flow, step)}
              onChange={(commit) => setOptions(step, { commit })}
            />
            <Afterwards step={step} />
            {isCommit(flow, step) && canVerify(flow) && (
              <CheckField
                label="Always look the record up"
                hint="Even when the program says that it worked."
                value={step.verify === true}
                onChange={(verify) => setOptions(step, { verify: verify || undefined })}
              />
            )}
          </>
        )}
        <CheckField
          label="Turn it off"
          hint="It stays in the flow, and runs skip it."
          value={step.disabled === true}
          onChange={(disabled) => setOptions(step, { disabled })}
        />
        {!flow.workflow && (
          <div className="row wrap">
            <Button icon={Split} onClick={() => askForBlock('when', step)}>
              Do it only when…
            </Button>
            <Button icon={Repeat} onClick={() => askForBlock('repeat', step)}>
              Repeat it until…
            </Button>
            <Button icon={Rows3} onClick={() => askForEveryRow(flow, step, latest)}>
              Do this for every row…
            </Button>
          </div>
        )}
      </section>
    </div>
  );
}
