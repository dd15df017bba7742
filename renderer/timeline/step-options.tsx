import { setStepOptions } from '../../app/flow/edit/steps.ts';
import type { StepOptions } from '../../app/flow/edit/steps.ts';
import { DEFAULT_TIMEOUT_MS } from '../../app/flow/model.ts';
import type { ActStep, Flow, Step } from '../../app/flow/model.ts';
import { parseAction } from '../../app/flow/sentences/parse.ts';
import { printAction } from '../../app/flow/sentences/print.ts';
import { CheckField, NumberField, TextField } from '../ui/controls/fields.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { useDraft } from '../ui/hooks/use-draft.ts';
import { edit } from './document.ts';

export function setOptions({ path }: Step, options: StepOptions, typing?: string): void {
  attempt(() => edit((text) => setStepOptions(text, path, options), { typing: typing && `${typing} ${path}` }));
}

function OnFailure({ step, isCommit }: { readonly step: ActStep; readonly isCommit: boolean }) {
  const opens = useDraft(step.opens ?? '', (typed) => setOptions(step, { opens: typed.trim() || undefined }, 'opens'));
  const fallback = useDraft(step.fallback ? printAction(step.fallback) : '', (typed) => {
    if (!typed.trim() || parseAction(typed).ok) setOptions(step, { fallback: typed.trim() || undefined }, 'fallback');
  });
  const parsed = fallback.value.trim() ? parseAction(fallback.value) : undefined;
  return (
    <>
      <TextField label="It opens the dialog" hint="Any other dialog stops the run." placeholder="None" {...opens} />
      {!isCommit && (
        <>
          <NumberField
            label="If it fails, try it this many more times"
            usual={0}
            value={step.retry?.count}
            onChange={(retry) => setOptions(step, { retry }, 'retry')}
          />
          {step.fallback?.kind !== 'workflow' && (
            <TextField
              label="If it still fails, do this instead"
              placeholder="Such as: Press F5"
              error={parsed?.ok === false ? parsed.message : undefined}
              {...fallback}
            />
          )}
          <CheckField
            label="Go on even if it fails"
            value={step.onFailure === 'continue'}
            onChange={(on) => setOptions(step, { on_failure: on ? 'continue' : undefined })}
          />
        </>
      )}
    </>
  );
}

/** What is seldom changed: how long a step waits, and what happens when it fails. */
export function MoreOptions({
  flow,
  step,
  isCommit,
}: {
  readonly flow: Flow;
  readonly step: Step;
  readonly isCommit: boolean;
}) {
  if (step.kind !== 'act' && step.kind !== 'assert') return null;
  const timeoutMs = step.kind === 'act' ? step.timeoutMs : step.check.timeoutMs;
  return (
    <details className="more-options">
      <summary>Waiting, and if it fails</summary>
      <div className="stack">
        <NumberField
          label="Wait at most this many seconds"
          usual={(flow.defaults.timeoutMs ?? DEFAULT_TIMEOUT_MS) / 1000}
          value={timeoutMs && timeoutMs / 1000}
          onChange={(seconds) => setOptions(step, { timeout: seconds ? `${seconds}s` : undefined }, 'timeout')}
        />
        {step.kind === 'act' && !flow.workflow && <OnFailure step={step} isCommit={isCommit} />}
      </div>
    </details>
  );
}
