import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { withLock } from '../../library/runs/desktop-lock.ts';
import type { LoadedFlow } from '../../library/flows/flow-file.ts';
import { allHistories, History, historiesInTrash } from '../../library/runs/history.ts';
import { Journal, readJournal } from '../../library/runs/journal.ts';
import { ifMissing, truePath } from '../../trace/files.ts';
import { hashOf } from './digests.ts';
import { journalIn, Ledger } from './ledger.ts';
import { isSameFlow, signatureOf, signatureSchema } from './signature.ts';
import type { Signature } from './signature.ts';

const STAMP = { format: 'reprise-batch-flows', version: 1 };

const signaturesFile = (history: History) => join(history.batchesFolder, 'flows.jsonl');
const signaturesIn = (history: History) => readJournal(signaturesFile(history), STAMP, signatureSchema);

/** Lets a copy of the flow find this one's batches. */
export async function saveSignature(home: string, { flow, file }: LoadedFlow): Promise<void> {
  const [history, signature] = [History.of(home, file), signatureOf(flow)];
  if ((await signaturesIn(history)).some((known) => hashOf(known) === hashOf(signature))) return;
  const journal = new Journal<Signature>(signaturesFile(history), STAMP);
  await journal.write(signature).finally(() => journal.close());
}

export async function ledgerFoldersOf({ batchesFolder }: History): Promise<string[]> {
  const entries = await readdir(batchesFolder, { withFileTypes: true }).catch(ifMissing([]));
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(batchesFolder, name));
}

/** Those that were last asked for. A preview asks again at every change of page. */
let cache = new Map<string, { readonly stamp: string; readonly ledger: Ledger }>();

/** The other journals of this flow, wherever it lay and whatever it was called. */
export async function otherLedgers(home: string, { flow, file }: LoadedFlow, own: Ledger): Promise<Ledger[]> {
  const signature = signatureOf(flow);
  const read: typeof cache = new Map();
  async function ledgerIn(folder: string): Promise<Ledger> {
    const stats = await stat(journalIn(folder)).catch(ifMissing(undefined));
    const stamp = `${stats?.size} ${stats?.mtimeMs}`;
    const known = cache.get(folder);
    const ledger = known?.stamp === stamp ? known.ledger : await Ledger.read(folder);
    read.set(folder, { stamp, ledger });
    return ledger;
  }

  const ledgers: Ledger[] = [];
  for (const history of [...(await allHistories(home)), ...(await historiesInTrash(home))]) {
    const folders = (await ledgerFoldersOf(history)).filter((folder) => truePath(folder) !== truePath(own.folder));
    const signatures = await signaturesIn(history).catch(() => []);
    const isOwn = truePath(history.folder) === truePath(History.of(home, file).folder);
    if (isOwn || signatures.some((known) => isSameFlow(known, signature))) {
      for (const folder of folders) ledgers.push(await ledgerIn(folder));
    } else if (signatures.length === 0) {
      // Version 1 knows a flow only by its name.
      for (const folder of folders) {
        const ledger = await ledgerIn(folder).catch(() => undefined);
        if (ledger?.batch?.flow === flow.name) ledgers.push(ledger);
      }
    }
  }
  cache = read;
  return ledgers;
}

const withMark = <T>(home: string, mark: unknown, name: string, work: () => Promise<T>) =>
  withLock(JSON.stringify([truePath(home), mark]), `A batch of "${name}" is already being run.`, work);

/** Lets the work alone write to these runs' batch journals. `name` is their flow's. */
export const withJournalsLock = <T>(home: string, history: History, name: string, work: () => Promise<T>): Promise<T> =>
  withMark(home, history.folder, name, work);

/** One batch of a flow runs at a time in a library, or two copies of a file could each post a row. */
export function withFlowLock<T>(home: string, { flow, file }: LoadedFlow, work: () => Promise<T>): Promise<T> {
  const { name, window, actions } = signatureOf(flow);
  return withJournalsLock(home, History.of(home, file), name, () =>
    withMark(home, [name], name, () => withMark(home, [window, actions], name, work)),
  );
}
