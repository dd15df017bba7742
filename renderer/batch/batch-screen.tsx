import { FileSpreadsheet, FolderOpen, Users } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { BatchProgress } from '../../app/batch/batch-session.ts';
import { useActivity } from '../activity/store.ts';
import { refreshAttention } from '../attention/store.ts';
import { ask, usePush } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { SubmitDialog } from '../team/submit-dialog.tsx';
import { useTeam } from '../team/view.ts';
import { saveNow } from '../timeline/document.ts';
import { Button } from '../ui/controls/button.tsx';
import { openDialog } from '../ui/feedback/dialog.tsx';
import { Busy, Empty, Notice } from '../ui/feedback/notice.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { attempt, complain } from '../ui/feedback/toasts.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { Banners } from './banners.tsx';
import { BatchButton } from './batch-button.tsx';
import { DecideDialog } from './decide-dialog.tsx';
import { Matching } from './matching.tsx';
import { RowsTable } from './rows-table.tsx';
import { chooseData, useChoices } from './source.ts';
import type { Choices, Row } from './source.ts';
import { StartDialog } from './start-dialog.tsx';
import type { How, Start } from './start-dialog.tsx';
import { useBatchScreen } from './store.ts';
import './batch.css';

type Needs = Answer<'run.prepare'>;

const backTo = (flowId: string) => ({ label: 'Back to the flow', run: () => go({ screen: 'flow', flowId }) });

function Workbench({
  flowId,
  choices,
  needs,
}: {
  readonly flowId: string;
  readonly choices: Choices;
  readonly needs: Needs;
}) {
  const { source, fixed } = choices;
  const id = { flowId, source };
  const { filter } = useBatchScreen();
  const isActive = useActivity(({ activity }) => activity !== undefined);
  const team = useTeam().value;
  const [progress, setProgress] = useState<BatchProgress>();
  const { value, error, loading, reload } = useLoaded(JSON.stringify([id, filter]), () =>
    ask('batch.open', { ...id, ...filter }),
  );
  // The last view stays up while the next is read, so that the field being changed keeps the focus.
  const [view, setView] = useState(value);
  if (value && value !== view) setView(value);

  usePush('batch.changed', (now) => {
    setProgress(now);
    if (!document.hidden) reload();
  });
  usePush('activity', (activity) => {
    if (activity) return;
    setProgress(undefined);
    reload();
  });
  useEffect(() => {
    // The analyst comes back from correcting the spreadsheet.
    window.addEventListener('focus', reload);
    return () => window.removeEventListener('focus', reload);
  });

  async function run(start: Start) {
    useBatchScreen.setState({ ending: undefined });
    const ending = await ask('batch.start', { ...id, ...start });
    ending.warnings.forEach(complain);
    useBatchScreen.setState({ ending });
  }

  function openDecision({ row, reason, runId, cells }: Row, columns: readonly string[]) {
    async function decide(posted: boolean) {
      const warning = await ask('batch.decide', { ...id, row, posted });
      if (warning) complain(warning);
      reload();
      refreshAttention();
    }
    const values = columns.map((column, index) => [column, cells[index] ?? ''] as const);
    openDialog(<DecideDialog {...{ row, reason, runId, values, decide }} />);
  }

  const table = view?.table;
  const open = (how: How) => () =>
    table &&
    openDialog(
      <StartDialog
        {...{ how, table, fixed }}
        inputs={needs.inputs}
        stopKey={needs.stopKey}
        onStart={(start) => attempt(() => run(start))}
      />,
    );
  const isBusy = isActive || (loading && !value);
  const giveToTeam = () => table && openDialog(<SubmitDialog {...{ id, table, fixed }} inputs={needs.inputs} />);
  const actions = (
    <>
      {team?.joined?.role === 'author' && (
        <Button icon={Users} disabled={isBusy || !table} onClick={giveToTeam}>
          Give to the team…
        </Button>
      )}
      <BatchButton id={id} view={view} isBusy={isBusy} open={open} />
    </>
  );

  return (
    <Screen title={needs.name} detail="Once for each row of a spreadsheet" back={backTo(flowId)} actions={actions}>
      {error && (
        <Notice tone="bad" actions={<Button onClick={() => chooseData(flowId)}>Choose another file…</Button>}>
          {error}
        </Notice>
      )}
      {!view && !error && <Busy>Reading the spreadsheet…</Busy>}
      {view && (
        <div className="batch">
          <Matching flowId={flowId} choices={choices} view={view} inputs={needs.inputs} locked={isActive} />
          <div className="pane">
            {progress ? (
              <progress aria-label="Rows done" value={progress.done} max={progress.total} />
            ) : (
              <Banners id={id} view={view} open={open} />
            )}
            {table && (
              <RowsTable
                table={table}
                isPlanned={view.problem === undefined}
                filter={filter}
                current={progress?.row}
                onDecide={(row) => openDecision(row, table.columns)}
              />
            )}
          </div>
        </div>
      )}
    </Screen>
  );
}

export function BatchScreen({ flowId }: { readonly flowId: string }) {
  const choices = useChoices((all) => all[flowId]);
  const { value: needs, error } = useLoaded(flowId, () => saveNow().then(() => ask('run.prepare', { flowId })));
  const of = `${flowId} ${choices?.source.data}`;
  useEffect(() => {
    if (useBatchScreen.getState().of !== of) useBatchScreen.setState({ of, filter: { page: 0 }, ending: undefined });
  }, [of]);

  if (needs && choices) return <Workbench key={of} flowId={flowId} choices={choices} needs={needs} />;
  const names = needs?.inputs.filter(({ secret }) => !secret).map(({ name }) => name) ?? [];
  return (
    <Screen title={needs?.name ?? flowId} detail="Once for each row of a spreadsheet" back={backTo(flowId)}>
      {error && (
        <Notice tone="bad" title="The flow has a mistake. Go back and correct it first">
          {error}
        </Notice>
      )}
      {needs && (
        <Empty
          icon={FileSpreadsheet}
          title="Drop a spreadsheet here"
          actions={
            <Button icon={FolderOpen} look="primary" onClick={() => chooseData(flowId)}>
              Choose a file…
            </Button>
          }
        >
          {names.length > 0
            ? `An Excel or CSV file with a row for each run, and a column for each of: ${names.join(', ')}.`
            : 'This flow has no parameters yet, so every row would do the same. Go back, open a step, and make its value a parameter.'}
        </Empty>
      )}
    </Screen>
  );
}
