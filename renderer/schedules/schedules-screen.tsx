import { CalendarClock, Ellipsis, ListOrdered, Pause, Pencil, Play, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { ask, usePush } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Empty, Notice } from '../ui/feedback/notice.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { Badge } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { dayAndTime } from '../ui/words.ts';
import { EntryBadge, History } from './history.tsx';
import { resumeSchedule } from './resume.tsx';
import { chooseFlowToSchedule, editSchedule } from './schedule-dialog.tsx';
import type { ShownSchedule } from './schedule-dialog.tsx';
import { StartAtSignIn } from './start-at-sign-in.tsx';
import './schedules.css';

function confirmRemoval({ id, name }: ShownSchedule) {
  openDialog(
    <Dialog
      title={`Remove this schedule of "${name}"?`}
      description="Its history goes. The flow and its runs stay, and rows that it posted are still never posted again."
      submit={{ label: 'Remove', icon: Trash2, run: () => ask('schedules.remove', id) }}
    />,
  );
}

function Details({ schedule }: { readonly schedule: ShownSchedule }) {
  const { id, name, flowId = '', when, next, paused, pauseWords, hold } = schedule;
  const openFlow = {
    label: 'Open the flow',
    icon: ListOrdered,
    disabled: !flowId,
    run: () => go({ screen: 'flow', flowId }),
  };
  return (
    <section className="scroll padded stack" aria-label={`The schedule of ${name}`} tabIndex={0}>
      <div className="row">
        <div className="grow">
          <h2 className="clip">{name}</h2>
          <p className="schedule-when">{when}</p>
        </div>
        <Button
          icon={paused ? Play : Pause}
          onClick={() => (paused ? resumeSchedule(id, name) : ask('schedules.pause', id))}
        >
          {paused ? 'Resume' : 'Pause'}
        </Button>
        <Button icon={Pencil} onClick={() => editSchedule(schedule)}>
          Change…
        </Button>
        <Menu
          trigger={<IconButton icon={Ellipsis} label="More for this schedule" />}
          groups={[[openFlow], [{ label: 'Remove…', icon: Trash2, run: () => confirmRemoval(schedule) }]]}
        />
      </div>
      {next.length > 0 && <p className="muted">Next: {next.map(dayAndTime).join(' · ')}</p>}
      {paused && (
        <Notice tone={paused === 'user' ? 'plain' : 'warn'} title="Paused">
          {pauseWords}
        </Notice>
      )}
      {hold && <Notice tone={hold.isProblem ? 'bad' : 'info'}>{hold.words}</Notice>}
      <h3>History</h3>
      <History schedule={schedule} />
    </section>
  );
}

export function SchedulesScreen({ select }: { readonly select?: string }) {
  const { value, error, reload } = useLoaded('schedules', () => ask('schedules.list'));
  usePush('schedules.changed', reload);
  const [chosen, setChosen] = useState(select);
  const { schedules = [], refusal } = value ?? {};
  const current = schedules.find(({ id }) => id === chosen) ?? schedules[0];
  const add = (
    <Button icon={Plus} look="primary" onClick={chooseFlowToSchedule}>
      Add a schedule
    </Button>
  );
  return (
    <Screen
      title="Schedules"
      detail="They run while you are signed in and the screen is unlocked"
      actions={current && add}
    >
      {error && <Notice tone="bad">{error}</Notice>}
      {value && !current && (
        <Empty icon={CalendarClock} title="Let a flow run without you" actions={add}>
          At set times, or whenever a spreadsheet arrives in a folder. No row is ever posted twice.
        </Empty>
      )}
      {current && (
        <div className="schedules">
          <div className="pane">
            <ul className="scroll schedule-list" aria-label="Schedules">
              {schedules.map(({ id, name, when, paused, last }) => (
                <li key={id}>
                  <button type="button" aria-current={id === current.id || undefined} onClick={() => setChosen(id)}>
                    <span className="row">
                      <b className="grow clip">{name}</b>
                      {paused ? <Badge icon={Pause}>Paused</Badge> : last && <EntryBadge status={last.status} />}
                    </span>
                    <span className="muted small clip">{when}</span>
                  </button>
                </li>
              ))}
            </ul>
            <div className="schedule-foot stack">
              {refusal && <Notice tone="info">{refusal}</Notice>}
              <StartAtSignIn />
            </div>
          </div>
          <Details key={current.id} schedule={current} />
        </div>
      )}
    </Screen>
  );
}
