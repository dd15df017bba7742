import { basename } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import type { Flow } from '../../flow/model.ts';
import { passwordsOf, writtenPasswordsOf } from '../../flow/secrets/passwords.ts';
import { isSecretLabel } from '../../flow/secrets/secret-labels.ts';
import { counted } from '../../flow/words.ts';
import { isSpeltOut } from '../../flow/workflow/tokens.ts';
import { linked } from '../../library/flows/called-flows.ts';
import type { LoadedFlow } from '../../library/flows/flow-file.ts';
import { sheetError } from '../../library/sheet/grid.ts';
import { remarksOn } from '../../library/sheet/remarks.ts';
import { refuseUnknownNames, valuesBeside } from '../../library/runs/values.ts';
import type { Values } from '../../library/runs/values.ts';
import { isoDay } from '../../values/date.ts';
import { userRegion } from '../../values/region.ts';
import { Batch, readData } from '../batch.ts';
import type { BatchSource } from '../batch.ts';
import { checkColumns } from '../columns.ts';
import { digestsOf } from '../ledger/digests.ts';
import { noteHandedOver } from '../handed-over.ts';
import { listRows } from '../row-list.ts';
import { unrepeatableInSetup } from '../setup.ts';
import { signatureOf } from '../ledger/signature.ts';
import type { HubClient } from './client.ts';
import { pinFlow } from './pinned-flow.ts';
import type { Answers, Submission } from './protocol.ts';

export interface SubmitRequest extends BatchSource {
  readonly home: string;
  readonly mode: Submission['mode'];
  /** The same in every row. */
  readonly values?: Values;
  readonly pixelsOnly?: boolean;
  readonly onNote?: (note: string) => void;
}

const refusal = (problem: string) => new RepriseError('INVALID_ARGS', problem);
const onEachDesktop = (name: string) => `Store it on each desktop, as the secret ${name}.`;

const secretNamesIn = (flows: readonly Flow[]) =>
  flows.flatMap((flow) => [
    ...flow.params.flatMap(({ name, secret }) => (secret ? name : [])),
    ...passwordsOf(flow).flatMap(({ names }) => names),
  ]);

function refuseWrittenSecrets(flows: readonly Flow[]): void {
  for (const flow of flows) {
    const param = flow.params.find((each) => each.secret && isSpeltOut(each.default));
    const label = param?.name ?? writtenPasswordsOf(flow)[0]?.label;
    if (label !== undefined)
      throw refusal(
        `"${flow.name}" spells out the secret "${label}", and secrets never go to a hub. Take it out of the flow, and store it on each desktop.`,
      );
  }
}

function refuseSecretValues(batch: Batch, secrets: readonly string[], given: Values): void {
  for (const [name, column] of Object.entries(batch.mapping))
    if (secrets.includes(name) || batch.secretColumns.includes(column))
      throw sheetError(
        batch.sheet,
        `the column "${column}" holds secrets, which never go to a hub. ${onEachDesktop(name)}`,
      );
  const name = Object.keys(given).find((each) => secrets.includes(each) || isSecretLabel(each.replaceAll('_', ' ')));
  if (name !== undefined) throw refusal(`"${name}" is a secret, and secrets never go to a hub. ${onEachDesktop(name)}`);
}

/** With what this machine's own batches have posted. */
function rowsOf(batch: Batch): Submission['rows'] {
  const { headers } = batch;
  return batch.results().map(({ row, status, reason, outputs, posted }) => {
    if (status === 'uncertain')
      throw sheetError(batch.sheet, `data row ${row} may have been posted from this machine. Decide that first.`);
    const values = batch.valuesAt(row, headers);
    return {
      cells: Object.values(values),
      digests: Object.values(digestsOf(values)).join(''),
      posted: posted && status !== 'pending' ? { status, reason, outputs } : undefined,
    };
  });
}

async function submissionOf(batch: Batch, request: SubmitRequest): Promise<Submission> {
  const { home, loaded, sheet, mapping } = batch;
  const { flow } = loaded;
  const { mode, values = {}, pixelsOnly } = request;
  const { files, flows } = await pinFlow(loaded, home);
  const secrets = secretNamesIn(flows);
  refuseWrittenSecrets(flows);
  // Any other name in that file is a secret.
  const isPlain = (name: string) => flow.params.some((param) => param.name === name) && !secrets.includes(name);
  const fallbacks = Object.fromEntries(
    Object.entries(await valuesBeside(loaded.file)).filter(([name]) => isPlain(name)),
  );
  refuseSecretValues(batch, secrets, { ...fallbacks, ...values });
  const defaults = checkColumns(flow, sheet, mapping, Object.keys({ ...fallbacks, ...values }), batch.choices);
  if (Object.keys(mapping).length === 0)
    throw refusal(`"${flow.name}" has no parameters, so every row would do the same.`);
  batch.plan(mode === 'again' ? 'again' : 'auto');
  for (const note of [...remarksOn(sheet), ...defaults]) request.onNote?.(note);

  const columns = Object.entries(batch.headers).map(([name, header]) => ({ name, header }));
  const { decimal, monthFirst } = userRegion();
  const region = (sheet.delimiter ?? flow.locale ?? request.locale) ? undefined : { decimal, monthFirst };
  return {
    mode,
    about: { file: basename(sheet.file), signature: signatureOf(flow), columns },
    spec: { files, names: columns.map(({ name }) => name), values, fallbacks, today: isoDay(), pixelsOnly, region },
    rows: rowsOf(batch),
  };
}

/** Queues a spreadsheet's rows for the team. Only the columns that the flow uses leave this machine. */
export async function submitBatch(
  hub: HubClient,
  written: LoadedFlow,
  request: SubmitRequest,
): Promise<Answers['submit']> {
  const { home, mode } = request;
  const loaded = await linked(written, home);
  refuseUnknownNames(loaded.flow, Object.keys(request.values ?? {}));
  const [commit] = unrepeatableInSetup(loaded.flow);
  if (commit)
    throw refusal(
      `Every desktop plays the setup steps, so each would send this: ${commit.intent}. If it stores nothing, mark it as no commit. Otherwise run it once, in a flow of its own.`,
    );
  const sheet = await readData(loaded, request);
  return Batch.hold(home, loaded, sheet, request, async (batch) => {
    const submission = await submissionOf(batch, request);
    const refuseEarlier = ({ earlier, examples }: Answers['submit']) =>
      sheetError(
        sheet,
        [
          `the team already has ${earlier.toLocaleString('en')} of its ${counted(sheet.rows.length, 'row')}, so nothing was queued.`,
          ...listRows(examples, earlier),
          'Use --resume to post only the others, or --again to post every row on purpose.',
        ].join('\n'),
      );
    const checked = await (mode === 'again'
      ? hub.call('whoami', {}).then(() => undefined)
      : hub.call('submit', { ...submission, mode: 'check' }));
    if (checked && mode === 'check') return checked;
    if (checked?.earlier && mode === 'new') throw refuseEarlier(checked);
    // First, since the hub may queue them and its answer be lost.
    await noteHandedOver(batch);
    const answer = await hub.call('submit', submission);
    if (answer.batch === undefined) throw refuseEarlier(answer);
    return answer;
  });
}
