import { useState } from 'react';
import type { ReactNode } from 'react';
import type { Health, StepTrouble } from '../../app/batch/history/health.ts';
import { splitFirstSentence } from '../../app/flow/display.ts';
import type { Flow } from '../../app/flow/model.ts';
import { numberSteps } from '../../app/flow/numbers.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { counted } from '../../app/flow/words.ts';
import { ask, usePush } from '../shell/ipc.ts';
import { selectStep, useOpenFlow } from '../timeline/document.ts';
import { showPane } from '../timeline/pane.ts';
import { Button } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { NumberField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Badge } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { date, duration } from '../ui/words.ts';
import { RunList, useRuns } from './run-list.tsx';

const MAX_TROUBLES_SHOWN = 5;

function ByHandDialog({ ms = 0, save }: { readonly ms?: number; readonly save: (ms: number) => Promise<void> }) {
  const [minutes, setMinutes] = useState<number | undefined>(Math.floor(Math.round(ms / 1000) / 60));
  const [seconds, setSeconds] = useState<number | undefined>(Math.round(ms / 1000) % 60);
  const total = ((minutes ?? 0) * 60 + (seconds ?? 0)) * 1000;
  return (
    <Dialog
      title="How long does it take by hand?"
      description="For one record. Until you say otherwise, it is the time that you took when you recorded it."
      submit={{ label: 'Save', disabled: total === 0, run: () => save(total) }}
    >
      <div className="field-row">
        <NumberField label="Minutes" usual={0} value={minutes} onChange={setMinutes} />
        <NumberField label="Seconds" usual={0} value={seconds} onChange={setSeconds} />
      </div>
    </Dialog>
  );
}

function Figure({
  name,
  value,
  children,
}: {
  readonly name: string;
  readonly value: string;
  readonly children: ReactNode;
}) {
  return (
    <div className="card">
      <dt className="muted small">{name}</dt>
      <dd className="health-figure figure">{value}</dd>
      <dd className="muted small">{children}</dd>
    </div>
  );
}

function Figures({ health, onChange }: { readonly health: Health; readonly onChange: (ms: number) => Promise<void> }) {
  const { since = '', passed, halted, uncertain, typicalMs, byHandMs, savedMs } = health;
  const others = [halted > 0 && `${halted} halted`, uncertain > 0 && `${uncertain} uncertain`].filter(Boolean);
  return (
    <dl className="health-figures">
      <Figure name="Passed" value={`${passed.toLocaleString()} of ${(passed + halted + uncertain).toLocaleString()}`}>
        {others.join(', ') || 'None halted'}
      </Figure>
      <Figure name="A run takes" value={typicalMs === undefined ? 'Not known' : duration(typicalMs)}>
        <Button look="link" onClick={() => openDialog(<ByHandDialog ms={byHandMs} save={onChange} />)}>
          {byHandMs === undefined ? 'How long by hand?' : `By hand: ${duration(byHandMs)}`}
        </Button>
      </Figure>
      <Figure
        name="Time saved"
        value={savedMs === undefined ? 'Not known' : savedMs > 0 ? duration(savedMs) : 'None yet'}
      >
        Since {date(since)}
      </Figure>
    </dl>
  );
}

/** Those that the flow still has. A step of a called flow counts for the step that runs it. */
function inFlow(troubles: readonly StepTrouble[], flow: Flow) {
  const [steps, numbers] = [allSteps(flow), numberSteps(flow)];
  return troubles.flatMap((trouble) => {
    const [outer, inner] = trouble.path.split('/');
    const alike = steps.filter(({ intent }) => inner !== undefined || intent === trouble.intent);
    const step = alike.find(({ path }) => path === outer) ?? (inner === undefined ? alike[0] : undefined);
    return step ? [{ ...trouble, path: step.path, number: numbers[step.path]?.number }] : [];
  });
}

function Troubles({ troubles }: Pick<Health, 'troubles'>) {
  const flow = useOpenFlow(({ shown }) => shown);
  const shown = flow ? inFlow(troubles, flow).slice(0, MAX_TROUBLES_SHOWN) : [];
  if (shown.length === 0) return <p className="muted">None has halted or needed a fallback lately.</p>;
  return (
    <ul className="card run-list health-steps" aria-label="Steps that need attention">
      {shown.map(({ path, number, intent, reason, halts, fallbacks }) => (
        <li key={intent}>
          <button type="button" onClick={() => (selectStep(path), showPane('step'))}>
            <span className="grow">
              <span>
                {number}. <Sentence text={intent} />
              </span>
              <span className="muted small clip">
                {halts > 0
                  ? splitFirstSentence(reason ?? '')[0]
                  : 'Its target no longer looks or reads as it was recorded. Record it again.'}
              </span>
            </span>
            <span className="row">
              {halts > 0 && <Badge tone="warn">{counted(halts, 'halt')}</Badge>}
              {fallbacks > 0 && <Badge>{counted(fallbacks, 'fallback')}</Badge>}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** How a flow is doing, above its runs. */
export function FlowHealth({ flowId }: { readonly flowId: string }) {
  const { value: health, error, reload } = useLoaded(flowId, () => ask('runs.health', flowId));
  const runs = useRuns({ flowId });
  usePush('activity', (activity) => !activity && reload());
  return (
    <div className="scroll padded stack">
      {error && <Notice tone="bad">{error}</Notice>}
      {health?.since && (
        <>
          <Figures health={health} onChange={(ms) => ask('runs.setTimeByHand', { flowId, ms }).then(reload)} />
          <h3>Steps that need attention</h3>
          <Troubles troubles={health.troubles} />
          <h3>Recent runs</h3>
        </>
      )}
      <RunList {...runs} />
    </div>
  );
}
