import { basename } from 'node:path';
import type { DesktopNotice } from '../desktop/presence.ts';
import { withoutFlags } from '../flow/display.ts';
import { counted } from '../flow/words.ts';
import { formatTime } from '../trace/wording.ts';
import type { LogEntry, MissCause, RowCounts } from './log.ts';
import type { PauseCause, Schedule } from './schedule.ts';
import { timesWords } from './times.ts';

export const MAX_FAILURES = 3;

const MISSED: Record<MissCause, string> = {
  off: 'Reprise was not running, or the computer was off or asleep.',
  locked: 'The screen was locked.',
  busy: 'The desktop was in use.',
  'program-not-open': 'The program was not open.',
  paused: 'The schedule was paused.',
};

export const WAITING: Record<MissCause, string> = {
  off: 'Waiting until the SAFE_STOP file is deleted.',
  locked: 'Waiting until the screen is unlocked.',
  busy: 'Waiting until the desktop is free.',
  'program-not-open': 'Waiting until its program is open.',
  paused: MISSED.paused,
};

export const PAUSED: Record<PauseCause, string> = {
  user: 'You paused it.',
  stopped: 'Its last run was stopped.',
  failures: `Its last ${MAX_FAILURES} runs failed.`,
  uncertain: 'A row may have been posted, and the next run could post it again. Look in the program first.',
  consent: 'Its flow was changed outside the app, and now does more than you agreed to.',
};

export function triggerWords({ trigger }: Pick<Schedule, 'trigger'>): string {
  if (trigger.kind === 'folder') return `When a spreadsheet arrives in ${trigger.folder}`;
  return timesWords(trigger) + (trigger.data === undefined ? '' : `, for the new rows of ${basename(trigger.data)}`);
}

export function countsWords({ passed, earlier, uncertain, halted, pending }: RowCounts): string {
  const parts = [
    passed > 0 && `${counted(passed, 'row')} posted`,
    earlier > 0 && `${earlier} posted before`,
    uncertain > 0 && `${uncertain} uncertain`,
    halted > 0 && `${halted} halted`,
    pending > 0 && `${pending} not reached`,
  ];
  return `${parts.filter(Boolean).join(', ') || 'No new rows'}.`;
}

/** A refusal of a file, for whoever dropped it: they have no command line, and do not know where it was taken to. */
export const refusalWords = (message: string, file: string): string =>
  withoutFlags(message.replaceAll(file, basename(file))).replace(/ Choose its column, [^.]*\./, '');

/** What became of it, with nothing from the screen or from a cell. */
export function outcomeWords({ status, missed, rows }: LogEntry): string {
  if (missed) {
    const count = missed.count?.toLocaleString('en') ?? 'Over 1,000';
    return `${missed.count === 1 ? '' : `${count} times, until ${formatTime(missed.until)}. `}${MISSED[missed.why]}`;
  }
  if (status === 'interrupted') return `Reprise was ended in the middle of it.${rows ? ` ${countsWords(rows)}` : ''}`;
  if (rows) return countsWords(rows);
  if (status === 'uncertain') return 'It may have posted. Look in the program.';
  if (status === 'error') return 'It could not be run.';
  return (
    { running: 'It is running.', passed: 'It passed.', stopped: 'It was stopped.' }[status as string] ?? 'It halted.'
  );
}

const HEADLINES: Partial<Record<LogEntry['status'], string>> = {
  passed: 'is done',
  missed: 'was missed',
  interrupted: 'was interrupted',
  stopped: 'was stopped',
};

export const entryNotice = ({ name }: Schedule, entry: LogEntry): DesktopNotice => ({
  title: `"${name}" ${HEADLINES[entry.status] ?? 'needs attention'}`,
  body: `${entry.file ?? formatTime(entry.at)}: ${outcomeWords(entry)}`,
});

export const uncertainNotice = ({ name }: Schedule, row: number): DesktopNotice => ({
  title: `"${name}" has an uncertain row`,
  body: `Row ${row} was sent and not confirmed. It waits for your decision, and is not sent again.`,
});

export const pausedNotice = ({ name }: Schedule, cause: PauseCause): DesktopNotice => ({
  title: `The schedule of "${name}" is paused`,
  body: PAUSED[cause],
});

/** `message` is the system's complaint about a file or folder. */
export const problemNotice = (schedule: Schedule | undefined, message: string): DesktopNotice => ({
  title: `${schedule ? `"${schedule.name}"` : 'A schedule'} cannot run`,
  body: message,
});
