import { ChevronDown, FileArchive, FileText, PanelRight, RotateCcw, Workflow } from 'lucide-react';
import { useState } from 'react';
import type { KeyboardEvent } from 'react';
import { runAgain } from '../run/start-run.tsx';
import { ask, usePush } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go, useRoute } from '../shell/navigation.ts';
import { tellSaved } from '../sharing/saved.ts';
import { Button } from '../ui/controls/button.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Opening, Screen } from '../ui/layout/screen.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { useRemembered } from '../ui/hooks/use-remembered.ts';
import { dateAndTime, duration } from '../ui/words.ts';
import { Details } from './details.tsx';
import { Filmstrip } from './filmstrip.tsx';
import { FixPanel } from './fix-panel.tsx';
import { FrameView } from './frame-view.tsx';
import type { Viewing } from './frame-view.tsx';
import { frameOf, openingMoment, openingStep } from './moments.ts';
import { OtherWindow } from './other-window.tsx';
import { PopupPanel } from './popup-panel.tsx';
import { StepList } from './step-list.tsx';
import { usePointing } from './use-pointing.ts';
import { RunSummaryBar } from './run-summary-bar.tsx';
import type { FixKind } from './run-summary-bar.tsx';
import './inspector.css';

export type Run = Answer<'runs.open'> & { readonly runId: string };

const STEP_KEYS: Readonly<Record<string, number>> = { PageDown: 1, PageUp: -1 };
/** From here on, the details fit beside two pictures. */
const WIDE_WINDOW = 1700;

function Inspector({ run }: { readonly run: Run }) {
  const { runId, model, outcome, flowId } = run;
  const stopped = openingStep(model);
  const hasHalted = outcome !== undefined && outcome.status !== 'passed';
  const [chosen, setChosen] = useState<number>();
  const [viewing, setViewing] = useState<Viewing>(hasHalted ? 'compare' : 'action');
  const [fixKind, setFixKind] = useState<FixKind>();
  const [details, setDetails] = useRemembered<'open' | 'closed'>(
    'inspector-details',
    innerWidth < WIDE_WINDOW ? 'closed' : 'open',
  );
  const index = chosen ?? stopped;
  const step = model.steps[index];
  const frame = frameOf(model, index, viewing === 'compare' ? openingMoment(step) : viewing);
  const { value: pictures } = useLoaded(runId, () => ask('runs.pictures', runId));
  const { value: lines = [] } = useLoaded(`${runId} ${frame?.reading}`, async () =>
    frame?.reading ? ask('runs.reading', { runId, name: frame.reading }) : [],
  );
  const pointing = usePointing(runId, fixKind && frame, lines);
  const lacksWindow = step?.result?.cause === 'window' && step.inputs.length === 0 && flowId !== undefined;

  function select(next: number) {
    setChosen(Math.max(0, Math.min(model.steps.length - 1, next)));
    setFixKind(undefined);
  }

  function applyFix(how: FixKind) {
    setChosen(stopped);
    setViewing(how === 'target' ? 'action' : 'after');
    setFixKind(how);
  }

  function press(event: KeyboardEvent) {
    const by = STEP_KEYS[event.key];
    if (by === undefined || event.defaultPrevented || fixKind) return;
    event.preventDefault();
    select(index + by);
  }

  function side() {
    if (!step || !fixKind)
      return (
        details === 'open' && <Details run={run} step={step} recorded={step && pictures?.[step.path]} lines={lines} />
      );
    const onClose = () => (setFixKind(undefined), setViewing('compare'));
    const props = { run, step, pointing, onClose };
    return fixKind === 'popup' ? <PopupPanel {...props} /> : <FixPanel {...props} what={fixKind} />;
  }

  const panel = side();
  return (
    <>
      <RunSummaryBar run={run} index={stopped} onFix={applyFix} hasActions={!fixKind} />
      <div className="inspector" data-viewing={!lacksWindow && viewing} onKeyDown={press}>
        {!fixKind && <StepList run={run} index={index} onSelect={select} />}
        <div className="pane">
          {lacksWindow ? (
            <OtherWindow run={run} step={step} />
          ) : (
            <FrameView
              {...{ run, index, frame, lines, viewing }}
              showsDetails={details === 'open'}
              onView={setViewing}
              pointing={fixKind && pointing}
            >
              {!fixKind && (
                <Button
                  icon={PanelRight}
                  look="quiet"
                  aria-pressed={details === 'open'}
                  onClick={() => setDetails(details === 'open' ? 'closed' : 'open')}
                >
                  Details
                </Button>
              )}
            </FrameView>
          )}
          {!fixKind && !lacksWindow && <Filmstrip runId={runId} model={model} index={index} onSelect={select} />}
        </div>
        {panel && <div className="inspector-side">{panel}</div>}
      </div>
    </>
  );
}

/** One run, live or saved. */
export function RunScreen({ runId }: { readonly runId: string }) {
  const { value, error, reload } = useLoaded(runId, () => ask('runs.open', runId));
  usePush('run.changed', (change) => change.runId === runId && reload());
  const from = useRoute(({ previous }) => previous);
  const back =
    from?.screen === 'batch' || (from?.screen === 'runs' && from.batch)
      ? { label: 'Back to the rows', run: () => go(from) }
      : { label: 'All runs', run: () => go({ screen: 'runs' }) };

  if (!value) return <Opening what="run" title="Run" back={back} failure={error} />;

  const { model, outcome, flowId } = value;
  const { flowName, startedAt, batchRow } = model.header;
  const save = (as: 'page' | 'trace') => async () => tellSaved(await ask('sharing.saveRun', { runId, as }));
  const actions = (
    <>
      {flowId !== undefined && outcome && batchRow === undefined && (
        <Button icon={RotateCcw} onClick={() => runAgain(flowId, runId)}>
          Run again
        </Button>
      )}
      {flowId !== undefined && (
        <Button
          icon={Workflow}
          onClick={() => go({ screen: 'flow', flowId, select: model.steps[openingStep(model)]?.path.split('/')[0] })}
        >
          Open the flow
        </Button>
      )}
      <Menu
        trigger={
          <Button disabled={!outcome}>
            Share <ChevronDown />
          </Button>
        }
        groups={[
          [
            { label: 'As a page that any browser opens…', icon: FileText, run: save('page') },
            { label: 'As a file that Reprise opens…', icon: FileArchive, run: save('trace') },
          ],
        ]}
      />
    </>
  );
  return (
    <Screen
      title={flowName}
      detail={`${batchRow === undefined ? 'Run' : `Row ${batchRow}, run`} on ${dateAndTime(startedAt)} · ${duration(model.elapsedMs)}`}
      back={back}
      actions={actions}
    >
      <Inspector run={{ ...value, runId }} />
    </Screen>
  );
}
