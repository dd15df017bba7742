import { CircleCheck, CircleHelp, FileSpreadsheet, FileWarning, Pause } from 'lucide-react';
import { labelFor } from '../../app/flow/display.ts';
import { DecideDialog } from '../batch/decide-dialog.tsx';
import { resumeSchedule } from '../schedules/resume.tsx';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { openDialog } from '../ui/feedback/dialog.tsx';
import { Busy, Empty, Notice } from '../ui/feedback/notice.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { tell } from '../ui/feedback/toasts.tsx';
import { ago } from '../ui/words.ts';
import { useAttention } from './store.ts';
import type { Item } from './store.ts';
import './attention.css';

const ICONS = { row: CircleHelp, run: CircleHelp, file: FileSpreadsheet, schedule: Pause, unreadable: FileWarning };

function titleOf({ kind, row, file }: Item): string {
  if (kind === 'row') return `Did row ${row} of ${file} go through?`;
  if (kind === 'file') return `${file} could not be finished`;
  return { run: 'This run may have posted', schedule: 'A schedule is paused', unreadable: 'A record cannot be read' }[
    kind
  ];
}

async function decideRow({ id, row = 0, reason, runId }: Item) {
  const { values = {} } = runId ? await ask('batch.evidence', runId) : {};
  async function decide(isDone: boolean) {
    await ask('attention.decide', { id, isDone });
    if (!isDone) tell(`Row ${row} is posted the next time that its spreadsheet is run.`);
  }
  const shown = Object.entries(values).map(([name, value]) => [labelFor(name), value] as const);
  openDialog(<DecideDialog row={row} reason={reason} runId={runId} values={shown} decide={decide} />);
}

async function decideTeamRow({
  batch,
  row,
  claim,
  headers,
  cells,
  reason,
  desktop,
  isReported,
  hasTrace,
}: NonNullable<Item['team']>) {
  const runId = hasTrace ? await ask('team.trace', claim) : undefined;
  const values = [...new Map(headers.map((header, place) => [header, cells[place] ?? '']))];
  const silentDesktop = isReported ? undefined : desktop;
  async function decide(posted: boolean) {
    await ask('team.decide', { batch, row, claim, posted, desktopIsOff: !posted && !isReported });
  }
  openDialog(<DecideDialog {...{ row, reason, runId, values, silentDesktop, decide }} />);
}

function Actions({ item }: { readonly item: Item }) {
  const { id, kind, name, runId, team, scheduleId = '' } = item;
  const decide = (isDone: boolean) => () => ask('attention.decide', { id, isDone });
  return (
    <div className="row">
      {kind === 'file' && <Button onClick={() => ask('attention.reveal', id)}>Show the file</Button>}
      {kind !== 'file' && runId && <Button onClick={() => go({ screen: 'run', runId })}>Open the run</Button>}
      {team?.hasTrace && (
        <Button onClick={async () => go({ screen: 'run', runId: await ask('team.trace', team.claim) })}>
          Open the run
        </Button>
      )}
      {kind === 'row' && <Button onClick={() => (team ? decideTeamRow(team) : decideRow(item))}>Decide…</Button>}
      {kind === 'run' && <Button onClick={decide(true)}>I have checked it</Button>}
      {kind === 'file' && <Button onClick={decide(false)}>Try it again</Button>}
      {kind === 'file' && <Button onClick={decide(true)}>Move to done</Button>}
      {kind === 'schedule' && <Button onClick={() => resumeSchedule(scheduleId, name)}>Resume</Button>}
    </div>
  );
}

export function AttentionScreen() {
  const { items, error } = useAttention();
  return (
    <Screen title="Needs attention" detail="What waits for your decision, from every flow">
      {error && <Notice tone="bad">{error}</Notice>}
      {!items && !error && <Busy>Looking through the runs…</Busy>}
      {items?.length === 0 && (
        <Empty icon={CircleCheck} title="Nothing waits for you">
          Uncertain rows and runs, spreadsheets that could not be finished, and paused schedules appear here.
        </Empty>
      )}
      {items !== undefined && items.length > 0 && (
        <div className="scroll padded">
          <ul className="card lines attention-list" aria-label="Needs attention">
            {items.map((item) => {
              const Icon = ICONS[item.kind];
              return (
                <li key={item.id}>
                  <Icon className="toned tone-warn" />
                  <div>
                    <h2>{titleOf(item)}</h2>
                    <p className="muted small">
                      {[item.name, item.team?.desktop, ago(item.at)].filter(Boolean).join(' · ')}
                    </p>
                    <p>{item.reason}</p>
                  </div>
                  <Actions item={item} />
                </li>
              );
            })}
          </ul>
        </div>
      )}
    </Screen>
  );
}
