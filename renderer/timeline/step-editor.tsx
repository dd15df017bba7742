import { MousePointerClick } from 'lucide-react';
import { useState } from 'react';
import { isCommit } from '../../app/flow/commits/commits.ts';
import { canVerify } from '../../app/flow/commits/last-commits.ts';
import type { ActStep, Finding, Flow, Step } from '../../app/flow/model.ts';
import { printCheck } from '../../app/flow/sentences/print.ts';
import { flowCalledBy } from '../../app/flow/traits/table.ts';
import { pictureOf } from '../../app/flow/walk.ts';
import { WholePicture } from '../overlay/step-picture.tsx';
import { Button } from '../ui/controls/button.tsx';
import { CheckField } from '../ui/controls/fields.tsx';
import { Empty, Notice } from '../ui/feedback/notice.tsx';
import { ConditionField } from './condition-field.tsx';
import type { LatestRun } from './run-button.tsx';
import { blockItems } from './step-menu.ts';
import { MoreOptions, setOptions } from './step-options.tsx';
import { StepWords } from './step-words.tsx';
import { ValueSection } from './value-section.tsx';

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
            waits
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
        <StepWords key={'steps' in step ? step.kind : 'words'} flow={flow} step={step} />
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
            {blockItems(flow, step, latest).map(({ label, icon, run }) => (
              <Button key={label} icon={icon} onClick={run}>
                {label}
              </Button>
            ))}
          </div>
        )}
        {!flowCalledBy(step) && <MoreOptions flow={flow} step={step} isCommit={isCommit(flow, step)} />}
      </section>
    </div>
  );
}
