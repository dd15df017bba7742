import { resolve } from 'node:path';
import { Option } from 'commander';
import type { Command } from 'commander';
import { unconsented } from '../../agent/consent.ts';
import { ScheduleLog } from '../../agent/log.ts';
import type { LogEntry } from '../../agent/log.ts';
import { flowOf, removeSchedule, resumeSchedule, saveSchedule } from '../../agent/manage.ts';
import {
  changeSchedule,
  DEFAULT_CATCH_UP_MINUTES,
  MAX_CATCH_UP_MINUTES,
  readSchedules,
  requestSchema,
  scheduleWithId,
} from '../../agent/schedule.ts';
import type { Schedule, ScheduleRequest } from '../../agent/schedule.ts';
import { nextTimes, systemZone } from '../../agent/times.ts';
import { outcomeWords, PAUSED, triggerWords } from '../../agent/wording.ts';
import { RepriseError } from '../../desktop/errors.ts';
import { defaultHome } from '../../library/home.ts';
import { agrees } from '../consent.ts';
import type { ConsentOptions } from '../consent.ts';
import { addSheetFlags, countingNumber, repeated } from '../flags.ts';
import { untilInterrupted } from '../interrupt.ts';
import { note, print, table } from '../output.ts';
import type { OutputOptions } from '../output.ts';
import { pairsOf } from '../run-flags.ts';
import type { RunFlags } from '../run-flags.ts';

interface AddFlags extends RunFlags {
  readonly cron?: string;
  readonly zone?: string;
  readonly catchUp?: number;
  readonly watch?: string;
}

const local = (time: string) => new Date(time).toLocaleString('sv');

function triggerOf({
  cron,
  zone,
  catchUp = DEFAULT_CATCH_UP_MINUTES,
  data,
  watch,
}: AddFlags): ScheduleRequest['trigger'] {
  if (watch) return { kind: 'folder', folder: resolve(watch) };
  if (cron === undefined)
    throw new RepriseError('INVALID_ARGS', 'Say when it runs, with --cron EXPR or --watch FOLDER.');
  if (catchUp > MAX_CATCH_UP_MINUTES)
    throw new RepriseError(
      'INVALID_ARGS',
      `--catch-up takes at most ${MAX_CATCH_UP_MINUTES} minutes, which is a week.`,
    );
  const expression = cron.trim().replace(/\s+/g, ' ');
  return {
    kind: 'time',
    cron: expression,
    zone: zone ?? systemZone(),
    catchUpMinutes: catchUp,
    data: data && resolve(data),
  };
}

async function shown(schedule: Schedule) {
  const { id, name, flow, trigger, paused } = schedule;
  const [last = null] = (await ScheduleLog.read(defaultHome(), id)).history;
  const times = trigger.kind === 'time' && !paused ? nextTimes(trigger, Date.now(), 3) : [];
  const next = times.map((time) => new Date(time).toISOString());
  const { kind, ...when } = trigger;
  return { id, name, flow, ...when, when: triggerWords(schedule), paused: paused ?? null, next, last };
}

const entryText = (entry: LogEntry) =>
  [entry.file && `${entry.file}:`, outcomeWords(entry), entry.reason].filter(Boolean).join(' ');

function scheduleText({ id, name, when, paused, next, last }: Awaited<ReturnType<typeof shown>>): string {
  const lines = [
    when,
    paused && `Paused. ${PAUSED[paused]} Go on with "reprise schedule resume ${id}".`,
    next.length > 0 && `Next: ${next.map(local).join(', ')}`,
    last && `Last: ${local(last.at)}, ${last.status}. ${entryText(last)}`,
  ];
  return [`${id}  ${name}`, ...lines.filter(Boolean)].join('\n  ');
}

async function printSchedule(options: OutputOptions, id: string): Promise<void> {
  const schedule = await shown(await scheduleWithId(defaultHome(), id));
  print(options, schedule, () => scheduleText(schedule));
}

async function add(flow: string, flags: AddFlags): Promise<void> {
  const { id, consent } = await saveSchedule(defaultHome(), {
    flow: resolve(flow),
    trigger: triggerOf(flags),
    values: pairsOf('--var', flags.var),
    source: requestSchema.shape.source.parse({ ...flags, columns: pairsOf('--column', flags.column) }),
    pixelsOnly: flags.pixelsOnly,
    workingFolder: process.cwd(),
  });
  await printSchedule(flags, id);
  if (consent.length > 0) note(['With nobody watching, it does this too:', ...consent].join('\n  '));
  note('It runs while "reprise agent" or the app does, and you are signed in with the screen unlocked.');
}

async function resume(id: string, options: ConsentOptions): Promise<void> {
  const home = defaultHome();
  const schedule = await scheduleWithId(home, id);
  const added = await unconsented(home, await flowOf(home, schedule), schedule.consent);
  if (added.length > 0) {
    note([`"${schedule.name}" now does this too:`, ...added].join('\n  '));
    if (!(await untilInterrupted((signal) => agrees('Allow it?', options, signal))))
      throw new RepriseError('NOT_ALLOWED', 'The schedule was not resumed.');
  }
  await resumeSchedule(home, id, added);
  await printSchedule(options, id);
}

export function define(command: Command): void {
  command.description('run flows at set times, or for each spreadsheet that arrives in a folder');
  command.configureHelp({ showGlobalOptions: true });
  // `--json` is the parent's option, wherever it stands.
  const withJson = <T extends object>(options: T) => ({ ...options, ...command.opts<OutputOptions>() });

  const adding = command
    .command('add')
    .description('add a schedule')
    .argument('<flow>')
    .option('--cron <expression>', 'when it runs, such as "30 7 * * 1-5" for every weekday at 07:30')
    .option('--zone <zone>', "the time zone, such as Europe/Berlin; by default this machine's")
    .option(
      '--catch-up <minutes>',
      `how late a run may still start (default: ${DEFAULT_CATCH_UP_MINUTES})`,
      countingNumber,
    )
    .option('--data <file>', 'at each time, run the rows of this spreadsheet that were not posted before')
    .addOption(
      new Option('--watch <folder>', 'run each spreadsheet that arrives here').conflicts([
        'cron',
        'zone',
        'catchUp',
        'data',
      ]),
    )
    .option('--var <name=value>', 'a value for a parameter; may be repeated', repeated)
    .option('--column <name=header>', 'take a parameter from this column; may be repeated', repeated)
    .option('--key <column>', 'the column that tells rows apart')
    .option('--pixels-only', 'do not use the accessibility tree');
  addSheetFlags(adding).action((flow: string, flags: AddFlags) => add(flow, withJson(flags)));

  command
    .command('list')
    .description('show each schedule with its next times and its last run')
    .action(async () => {
      const all = await Promise.all((await readSchedules(defaultHome())).map(shown));
      print(withJson({}), all, () => all.map(scheduleText).join('\n\n') || 'There are no schedules.');
    });

  const ofOne = (name: string, description: string) => command.command(name).description(description).argument('<id>');
  ofOne('history', 'show what became of each time or file, newest first').action(async (id: string) => {
    await scheduleWithId(defaultHome(), id);
    const { history } = await ScheduleLog.read(defaultHome(), id);
    const lines = history.map((entry) => [local(entry.at), entry.status, entryText(entry)]);
    print(withJson({}), history, () => table(lines) || 'It has not run yet.');
  });
  ofOne('pause', 'run nothing until it is resumed').action(async (id: string) => {
    const { paused = 'user' } = await scheduleWithId(defaultHome(), id);
    await changeSchedule(defaultHome(), id, { paused });
    await printSchedule(withJson({}), id);
  });
  ofOne('resume', 'go on with a paused schedule')
    .option('--yes', 'agree to what its flow has come to do')
    .action((id: string, options: ConsentOptions) => resume(id, withJson(options)));
  ofOne('remove', 'remove a schedule; its runs stay').action(async (id: string) => {
    const { name } = await removeSchedule(defaultHome(), id);
    print(withJson({}), { id }, () => `Removed the schedule ${id} of "${name}".`);
  });
}
