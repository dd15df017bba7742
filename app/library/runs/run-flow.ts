import { resolve } from 'node:path';
import { messageOf, RepriseError } from '../../desktop/errors.ts';
import type { CommitEntry } from '../../player/options.ts';
import type { Engine } from '../../sight/engine.ts';
import { refuseToOverwrite } from '../../trace/files.ts';
import { linked } from '../flows/called-flows.ts';
import { continuing } from './continued.ts';
import { withDesktop } from './desktop-lock.ts';
import type { EarlierRun } from './earlier-run.ts';
import type { LoadedFlow } from '../flows/flow-file.ts';
import { History, newRunId, RUN_JOURNAL, summaryOf } from './history.ts';
import { defaultHome } from '../home.ts';
import { Journal } from './journal.ts';
import { playTraced } from './play-traced.ts';
import type { FinishedRun, RunOptions, TracedPlay } from './play-traced.ts';
import { readSettings } from '../settings.ts';
import { ValueKeeper } from './value-keeper.ts';
import {
  refuseMissingParams,
  refuseMissingSecrets,
  refuseUnknownNames,
  valuesBeside,
  whySkipped,
  withSupplied,
} from './values.ts';
import type { Values } from './values.ts';

export interface RunRequest extends RunOptions, Pick<TracedPlay, 'onStart'> {
  readonly home?: string;
  /** The run that this one continues. Its values stand, except where `values` has others. */
  readonly earlier?: EarlierRun;
  /** Instead of a file in the library. */
  readonly traceFile?: string;
  /** From a suite and its earlier flows. Names that this flow does not use are allowed. */
  readonly supplied?: Values;
}

/**
 * The one way to start a run: it checks the values, takes the desktop, journals commits, writes the trace and adds
 * the run to the flow's history. It throws only before anything is typed.
 */
export async function runFlow(engine: Engine, written: LoadedFlow, request: RunRequest = {}): Promise<FinishedRun> {
  const { home = defaultHome(), traceFile, supplied, ...asked } = request;
  const loaded = await linked(written, home);
  const { flow, file } = loaded;
  const options = { ...asked, ...(asked.earlier && continuing(flow, asked.earlier, asked)) };
  const [settings, beside] = await Promise.all([readSettings(home), valuesBeside(file)]);
  const given = withSupplied(
    flow,
    options.values ?? {},
    { ...supplied, ...beside },
    options.environment ?? process.env,
  );
  const names = Object.keys(given.values);
  refuseUnknownNames(flow, names);
  const skipped = whySkipped(flow, { ...given.environment, ...given.values });
  if (skipped) throw new RepriseError('NOT_ALLOWED', skipped);
  refuseMissingParams(flow, [...names, ...(options.earlier?.lost ?? [])]);
  if (!options.from && !options.to) await refuseMissingSecrets(flow, names, given.environment, engine.desktop.secrets);
  if (traceFile) await refuseToOverwrite(traceFile, [file]);

  return withDesktop(async () => {
    const history = History.of(home, file);
    const startedAt = new Date();
    const id = newRunId(startedAt);
    const run = {
      id,
      firstRun: options.earlier?.firstRun,
      startedAt: startedAt.toISOString(),
      trace: traceFile ? resolve(traceFile) : history.traceFile(id),
    };
    const journal = new Journal<CommitEntry>(history.journalFile(id), RUN_JOURNAL);
    const keeper = new ValueKeeper(history.valuesOf(run.firstRun ?? id), flow, options, given.values);
    let listed: Promise<unknown> | undefined;
    const finished = await playTraced(
      { engine, home, settings, loaded },
      {
        ...options,
        ...given,
        id,
        startedAt,
        journal,
        traceFile: run.trace,
        onStart(trace) {
          listed = history.save({ ...run, status: 'running', pid: process.pid }).catch(() => undefined);
          options.onStart?.(trace);
        },
        onNoted: (noted) => keeper.note(noted),
        onSecret(secret) {
          keeper.dropSecret(secret);
          options.onSecret?.(secret);
        },
      },
    ).catch(async (error: unknown) => {
      await keeper.close(run.firstRun === undefined);
      throw error;
    });
    await keeper.close(finished.result.status === 'passed' && options.to === undefined);
    try {
      await Promise.all([listed, journal.close()]);
      await history.save({ ...run, ...summaryOf(finished.result) });
      await history.prune(settings);
      return finished;
    } catch (error) {
      return {
        ...finished,
        warnings: [...finished.warnings, `The run history could not be updated. ${messageOf(error)}`],
      };
    }
  });
}
