import { CalendarClock, FolderOpen, X } from 'lucide-react';
import { useState } from 'react';
import { labelFor } from '../../app/flow/display.ts';
import { counted } from '../../app/flow/words.ts';
import { useChoices } from '../batch/source.ts';
import { chooseFlow } from '../library/choose-flow.tsx';
import { ask } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { saveNow } from '../timeline/document.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { SelectField, TextField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { cronFor, NextTimes, TimingFields, whenOf } from './timing-fields.tsx';
import type { When } from './timing-fields.tsx';

export type ShownSchedule = Answer<'schedules.list'>['schedules'][number];
type Needs = Answer<'schedules.prepare'>;

const CATCH_UP_MINUTES = [5, 60, 240, 720, 1440];

const lateWords = (minutes: number) =>
  `Run it up to ${minutes % 60 ? counted(minutes, 'minute') : counted(minutes / 60, 'hour')} late`;

interface PathProps {
  readonly label: string;
  readonly hint: string;
  readonly value: string;
  readonly choose: () => Promise<string | undefined>;
  readonly onChange: (path: string) => void;
  readonly isOptional?: boolean;
}

function PathField({ choose, isOptional, ...field }: PathProps) {
  return (
    <div className="path-field">
      <TextField {...field} />
      <Button icon={FolderOpen} onClick={async () => field.onChange((await choose()) ?? field.value)}>
        Choose…
      </Button>
      {isOptional && field.value && (
        <IconButton icon={X} label="Use no spreadsheet" onClick={() => field.onChange('')} />
      )}
    </div>
  );
}

/** How the flow's last batch in the app read its file, and the values that it gave every row. */
function lastBatchOf(flowId = ''): Pick<ShownSchedule, 'source' | 'values'> {
  const choices = useChoices.getState()[flowId];
  if (!choices) return { source: {}, values: {} };
  // Those three belong to one file.
  const { data, sheet, keepRows, ...source } = choices.source;
  return { source, values: choices.fixed };
}

interface ScheduleProps {
  readonly flowId?: string;
  readonly needs: Needs;
  readonly old?: ShownSchedule;
}

function ScheduleDialog({ flowId = '', needs, old }: ScheduleProps) {
  const timed = old?.trigger.kind === 'time' ? old.trigger : undefined;
  const [when, setWhen] = useState<When>(() => ({ ...whenOf(timed?.cron), ...(old && !timed && { kind: 'folder' }) }));
  const [folder, setFolder] = useState(old?.trigger.kind === 'folder' ? old.trigger.folder : '');
  const [data, setData] = useState(timed?.data ?? '');
  const [catchUpMinutes, setCatchUp] = useState(timed?.catchUpMinutes ?? needs.catchUpMinutes);
  const [typed, setTyped] = useState<Readonly<Record<string, string>>>({});

  const zone = timed?.zone ?? needs.zone;
  const cron = cronFor(when);
  const isBatch = when.kind === 'folder' || data !== '';
  const wasBatch = old !== undefined && (!timed || timed.data !== undefined);
  const plain = needs.inputs.filter(({ secret }) => !secret);
  const unstored = needs.inputs.filter(({ secret, optional }) => secret && !optional).map(({ name }) => name);
  // The values of a single run would overrule a spreadsheet's columns.
  const batch = wasBatch ? { source: old.source, values: old.values } : lastBatchOf(flowId || old?.flowId);
  const values = isBatch
    ? batch.values
    : Object.fromEntries(plain.map(({ name, value }) => [name, typed[name] ?? old?.values[name] ?? value]));
  const origins = plain.map(({ name }) =>
    Object.hasOwn(values, name)
      ? `${labelFor(name)}: "${values[name]}" in every row`
      : `${labelFor(name)}: from the column "${batch.source.columns?.[name] ?? labelFor(name)}"`,
  );

  async function save() {
    const trigger =
      when.kind === 'folder'
        ? { kind: 'folder' as const, folder }
        : { kind: 'time' as const, cron: cron ?? '', zone, catchUpMinutes, data: data || undefined };
    const flow = old ? { id: old.id } : { flowId };
    const { permissions } = needs;
    go({
      screen: 'schedules',
      select: await ask('schedules.save', { flow, trigger, values, source: isBatch ? batch.source : {}, permissions }),
    });
  }

  return (
    <Dialog
      title={`Schedule "${needs.name}"`}
      description="It runs while Reprise is open or in the tray, you are signed in, and the screen is unlocked."
      submit={{
        label: old ? 'Save' : 'Add the schedule',
        icon: CalendarClock,
        disabled: when.kind === 'folder' ? !folder : !cron,
        run: save,
      }}
    >
      <TimingFields when={when} onChange={setWhen} />
      {cron && <NextTimes cron={cron} zone={zone} />}
      {when.kind === 'folder' ? (
        <PathField
          label="Folder"
          hint={
            'Each Excel or CSV file in it is posted, those already there too, and then moved to "done" or "needs attention".'
          }
          value={folder}
          onChange={setFolder}
          choose={() => ask('schedules.chooseFolder')}
        />
      ) : (
        <SelectField
          label="If it cannot start on time"
          options={[...new Set([...CATCH_UP_MINUTES, catchUpMinutes])].map((minutes) => [
            String(minutes),
            lateWords(minutes),
          ])}
          value={String(catchUpMinutes)}
          onChange={(minutes) => setCatchUp(Number(minutes))}
        />
      )}
      {when.kind !== 'folder' && plain.length > 0 && (
        <PathField
          isOptional
          label="Spreadsheet, if any"
          hint="Each time, its rows that were not posted before are posted."
          value={data}
          onChange={setData}
          choose={() => ask('batch.choose')}
        />
      )}
      {isBatch && plain.length > 0 && (
        <Notice tone="plain" title="Where the values come from">
          {origins.join('\n')}
        </Notice>
      )}
      {!isBatch &&
        plain.map(({ name }) => (
          <TextField
            key={name}
            label={labelFor(name)}
            value={values[name] ?? ''}
            onChange={(value) => setTyped({ ...typed, [name]: value })}
          />
        ))}
      {needs.permissions.length > 0 && (
        <Notice tone="warn" title="With nobody watching, it does this too">
          {needs.permissions.join('\n')}
        </Notice>
      )}
      {unstored.length > 0 && (
        <Notice tone="warn" title="Nobody will be there to type these">
          Store them under Secrets in Settings: {unstored.join(', ')}
        </Notice>
      )}
    </Dialog>
  );
}

export async function addSchedule(flowId: string): Promise<void> {
  await saveNow();
  openDialog(<ScheduleDialog flowId={flowId} needs={await ask('schedules.prepare', { flowId })} />);
}

export async function editSchedule(old: ShownSchedule): Promise<void> {
  openDialog(<ScheduleDialog old={old} needs={await ask('schedules.prepare', { id: old.id })} />);
}

export const chooseFlowToSchedule = () =>
  chooseFlow('Add a schedule', 'Which flow should run without you?', addSchedule);
