import type { ActionOf } from '../actions/pointing.ts';
import { blocked, failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { entriesOf, isPartial } from './folders.ts';
import { pathOf } from './paths.ts';

const START_TIMEOUT_MS = 60_000;
/** A file that has kept its size for this long, with no partial one beside it, is whole. */
const STABLE_MS = 1000;

/** Waits for the one file that has come since the run began or took its last download. It waits on while that grows. */
export async function awaitDownload(call: Call, { folder = '~/Downloads', name }: ActionOf<'download'>): Promise<void> {
  const { progress, session } = call;
  const place = await pathOf(call, folder);
  progress.renew(Math.max(START_TIMEOUT_MS * Number(!call.hasOwnTimeout), progress.remainingMs));
  let [shape, changedAt] = ['[]', Date.now()];
  const whole = await progress.until('a download', async () => {
    const fresh = (await entriesOf(call.disk, place)).filter(
      ({ path, stats }) =>
        Math.max(stats.changedAt, stats.createdAt) >= session.startedAt &&
        session.ownFiles.get(path) !== stats.changedAt,
    );
    const now = JSON.stringify(fresh.map((file) => [file.name, file.stats.size]));
    if (now !== shape) {
      [shape, changedAt] = [now, Date.now()];
      progress.renew(Math.max(progress.remainingMs, 10 * STABLE_MS));
    }
    const isWhole = fresh.every((file) => !isPartial(file.name) && file.stats.size > 0);
    return fresh.length > 0 && isWhole && Date.now() - changedAt >= STABLE_MS && fresh;
  });
  const [file, other] = whole ?? [];
  if (!file)
    throw failed(
      'no-response',
      `No download ${shape === '[]' ? 'came to' : 'finished in'} ${place}.`,
      'Name the folder that the program saves to.',
    );
  if (other)
    throw blocked(
      'ambiguous',
      `Both ${file.name} and ${other.name} are new in ${place}, so either may be the download.`,
    );
  session.ownFiles.set(file.path, file.stats.changedAt);
  call.remember(name, file.path);
}
