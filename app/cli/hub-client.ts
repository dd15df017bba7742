import { existsSync } from 'node:fs';
import { HubFlow } from '../agent/team/hub-flow.ts';
import { allowFlow, readMembership } from '../agent/team/membership.ts';
import { checkedResultsFile } from '../batch/results/results-file.ts';
import { HubClient, storedToken } from '../batch/team/client.ts';
import type { Answers, Input, TeamBatch } from '../batch/team/protocol.ts';
import { fetchRows, saveTeamResults, statusOf } from '../batch/team/results.ts';
import { submitBatch } from '../batch/team/submit.ts';
import { progressWords } from '../batch/team/wording.ts';
import { RepriseError } from '../desktop/errors.ts';
import { describeFinding } from '../flow/lint/describe-finding.ts';
import { loadFlowFile } from '../library/flows/flow-file.ts';
import { defaultHome } from '../library/home.ts';
import { writeWhole } from '../trace/files.ts';
import { agrees } from './consent.ts';
import type { ConsentOptions } from './consent.ts';
import { withEngine } from './engine.ts';
import { untilInterrupted } from './interrupt.ts';
import { note, print, table } from './output.ts';
import type { OutputOptions } from './output.ts';
import { proxyFetch } from './proxy-fetch.ts';
import { pairsOf } from './run-flags.ts';
import type { RunFlags } from './run-flags.ts';
import { rowText } from './run-output.ts';

interface HubFlags extends OutputOptions {
  readonly hub: string;
}

type OutFlags = HubFlags & { readonly out: string };

/** The engine has the secret store, and knows the system's regional format. */
const withHub = <T>(flags: HubFlags, work: (hub: HubClient) => Promise<T>) =>
  withEngine(async ({ desktop }) => work(new HubClient(flags.hub, await storedToken(desktop.secrets), proxyFetch)), {
    ocr: 'auto',
  });

const batchText = (batch: TeamBatch) =>
  [`${batch.batch}  ${batch.flow}, ${batch.file}: ${batch.state}. ${progressWords(batch)}`, batch.reason]
    .join(' ')
    .trim();

export async function submit(flags: HubFlags & RunFlags & { readonly data: string }, file: string): Promise<void> {
  const loaded = await loadFlowFile(file);
  for (const finding of loaded.findings) note(describeFinding(file, loaded.text.split(/\r\n?|\n/), finding));
  const { batch, earlier } = await withHub(flags, (hub) =>
    submitBatch(hub, loaded, {
      ...flags,
      home: defaultHome(),
      mode: flags.again ? 'again' : flags.resume ? 'resume' : 'new',
      values: pairsOf('--var', flags.var),
      columns: pairsOf('--column', flags.column),
      onNote: note,
    }),
  );
  if (earlier > 0) note(`Left out, because the team has them already: ${earlier.toLocaleString('en')}.`);
  print(
    flags,
    { batch },
    () => `Queued as batch ${batch}. Follow it with "reprise hub status ${batch} --hub ${flags.hub}".`,
  );
}

function overviewText({ batches, desktops, uncertain }: Answers['overview']): string {
  return [
    batches.map(batchText).join('\n') || 'There are no batches.',
    table(desktops.map(({ desktop, name, state, reason = '' }) => [desktop, name, state, reason])) ||
      'No desktop has joined.',
    ...uncertain.map(
      ({ batch, row, desktop, reason }) => `Row ${row} of batch ${batch} waits for you. On ${desktop}: ${reason}`,
    ),
  ].join('\n\n');
}

export async function status(flags: HubFlags, id?: string): Promise<void> {
  if (id === undefined) {
    const overview = await withHub(flags, (hub) => hub.call('overview', {}));
    return print(flags, overview, () => overviewText(overview));
  }
  const found = await withHub(flags, (hub) => fetchRows(hub, id));
  const { state, reason = null, msLeft = null } = found.batch;
  const rows = found.rows.map(({ cells, ...row }) => ({
    ...row,
    reason: row.reason ?? null,
    desktop: row.desktop ?? null,
  }));
  print(flags, { status: statusOf(found), state, reason, msLeft, rows }, () =>
    [...found.rows.map(rowText), batchText(found.batch)].join('\n'),
  );
}

export async function results(flags: OutFlags, id: string): Promise<void> {
  const file = await checkedResultsFile(flags.out);
  const found = await withHub(flags, (hub) => fetchRows(hub, id));
  await saveTeamResults(found, file);
  print(flags, { status: statusOf(found), results: file }, () => `${batchText(found.batch)}\nResults: ${file}`);
}

export const control = (action: Input<'control'>['action']) => async (flags: HubFlags, id: string) => {
  const batch = await withHub(flags, (hub) => hub.call('control', { batch: id, action }));
  print(flags, batch, () => batchText(batch));
};

export async function decide(
  flags: HubFlags & Pick<RunFlags, 'posted' | 'notPosted'> & { readonly desktopIsOff?: boolean },
  batch: string,
): Promise<void> {
  const { posted = [], notPosted = [], desktopIsOff } = flags;
  const rows = [...posted, ...notPosted];
  if (rows.length === 0 || new Set(rows).size < rows.length)
    throw new RepriseError('INVALID_ARGS', 'Name each row once, with --posted or --not-posted.');
  const decided: { row: number; status: string }[] = [];
  await withHub(flags, async (hub) => {
    for (const row of rows) {
      const { status } = await hub.call('decide', { batch, row, posted: posted.includes(row), desktopIsOff });
      decided.push({ row, status });
      note(`Row ${row} is now ${status}.`);
    }
  });
  print(flags, decided, () => '');
}

export async function trace(flags: OutFlags, id: string, number: string): Promise<void> {
  if (existsSync(flags.out)) throw new RepriseError('INVALID_ARGS', `${flags.out} exists. Choose another name.`);
  await withHub(flags, async (hub) => {
    const found = (await hub.call('overview', {})).uncertain.find(
      ({ batch, row }) => batch === id && String(row) === number,
    );
    if (!found) throw new RepriseError('INVALID_ARGS', `Row ${number} of batch ${id} is not listed as uncertain.`);
    await writeWhole(flags.out, await hub.fetchTrace(found.claim));
  });
  print(flags, { trace: flags.out }, () => `Look at it with: reprise report "${flags.out}" --out row-${number}.html`);
}

export async function wake(flags: HubFlags, desktop: string): Promise<void> {
  await withHub(flags, (hub) => hub.call('wake', { desktop }));
  print(flags, { desktop }, () => 'It takes rows again.');
}

export async function log(flags: HubFlags): Promise<void> {
  const entries = await withHub(flags, (hub) => hub.call('log', {}));
  const lines = entries.map(({ at, token, action, batch = '', row }) => [
    new Date(at).toLocaleString('sv'),
    row === undefined ? batch : `${batch} row ${row}`,
    `${token} ${action}`,
  ]);
  print(flags, entries, () => table(lines) || 'Nothing has been done yet.');
}

export async function allow(flags: HubFlags & ConsentOptions, batch: string): Promise<void> {
  const home = defaultHome();
  const { name, permissions } = await withHub(flags, (hub) => HubFlow.fetch(hub, batch, home));
  if (permissions.length > 0) {
    note([`Beyond typing and clicking, "${name}" does this:`, ...permissions].join('\n  '));
    if (!(await untilInterrupted((signal) => agrees('Allow it on this desktop?', flags, signal))))
      throw new RepriseError('NOT_ALLOWED', 'Nothing was allowed.');
    await allowFlow(home, name, permissions);
  }
  print(flags, { flow: name, permissions }, () => `This desktop may play "${name}".`);
}

export async function disallow(flags: OutputOptions, name: string): Promise<void> {
  const names = (await readMembership(defaultHome())).allowed.map(({ flow }) => flow);
  if (!names.includes(name))
    throw new RepriseError('INVALID_ARGS', `"${name}" was allowed nothing. These were: ${names.join(', ') || 'none'}.`);
  await allowFlow(defaultHome(), name, []);
  print(flags, { flow: name }, () => `"${name}" may only type and click.`);
}
