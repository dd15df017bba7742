import { DEFAULT_STOP_KEY } from '../../desktop/stop-key.ts';
import type { RunResult } from '../../player/events.ts';
import { SHORTEST_SOUGHT } from '../../player/secrets/hidden-values.ts';
import type { Checkpoint, Earlier } from '../../player/options.ts';
import { play } from '../../player/play.ts';
import type { PlayOptions } from '../../player/play.ts';
import { REDACTED } from '../../player/secrets/privacy.ts';
import type { Engine } from '../../sight/engine.ts';
import { withoutSecrets } from '../../trace/secrets.ts';
import { TraceWriter } from '../../trace/trace-writer.ts';
import type { Trace } from '../../trace/trace.ts';
import { mapTable } from '../../values/table.ts';
import { linked } from '../flows/called-flows.ts';
import { loadFlowFile } from '../flows/flow-file.ts';
import type { LoadedFlow } from '../flows/flow-file.ts';
import { safeStopFile } from '../home.ts';
import { installedVersion } from '../release.ts';
import type { Settings } from '../settings.ts';
import { stepFiles } from './step-files.ts';
import type { Values } from './values.ts';

/** The player's options that an entry point may choose. */
export type RunOptions = Omit<
  PlayOptions,
  | 'journal'
  | 'safeStopFile'
  | 'stopKey'
  | 'file'
  | 'files'
  | 'pinnedFile'
  | 'loadSubflow'
  | 'onRedacted'
  | 'hiddenBefore'
>;

export interface RunContext {
  readonly engine: Engine;
  readonly home: string;
  readonly settings: Settings;
  readonly loaded: LoadedFlow;
}

export interface TracedPlay extends RunOptions, Pick<PlayOptions, 'journal'> {
  readonly id: string;
  readonly startedAt: Date;
  readonly traceFile: string;
  readonly batchRow?: number;
  /** Before the first step, with the live trace. Its model is up to date whenever `listener` is called. */
  readonly onStart?: (trace: Trace) => void;
}

export interface FinishedRun {
  readonly result: RunResult;
  readonly trace: Trace;
  /** What went wrong around the run without changing its verdict, such as a full disk. */
  readonly warnings: readonly string[];
}

/** What the library and its settings decide about every play. */
export function standingOptions({ home, settings, loaded }: RunContext): Omit<PlayOptions, 'journal'> {
  const { pinnedFile } = loaded;
  return {
    safeStopFile: safeStopFile(home),
    stopKey: settings.stopKey ?? DEFAULT_STOP_KEY,
    allowGuessed: settings.allowGuessedClicks,
    file: loaded.file,
    files: stepFiles,
    pinnedFile,
    loadSubflow: async (file) => (await linked({ ...(await loadFlowFile(file)), pinnedFile }, home)).flow,
  };
}

/** Nothing else of the earlier run may enter the trace: a parameter that was not typed yet may be a secret. */
function checkpointOf({
  firstRun,
  outputs,
  tables = {},
  today,
  sent,
  passes,
  locals = {},
  lists = {},
  redacted = [],
}: Earlier): Checkpoint {
  const hide = (value: string) => (redacted.includes(value) ? REDACTED : value);
  const hideAll = (values: Values) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, hide(value)]));
  return {
    firstRun,
    outputs: hideAll(outputs),
    tables: Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, mapTable(table, hide)])),
    today,
    sent,
    passes,
    locals: hideAll(locals),
    lists: Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.map(hide)])),
  };
}

/** The rows of a batch share one context, and a row may begin under the message that answered the one before. */
const hiddenIn = new WeakMap<RunContext, Set<string>>();
const MAX_HIDDEN_BEFORE = 50;

/** Plays once and writes the trace. The caller holds the desktop. */
export async function playTraced(context: RunContext, request: TracedPlay): Promise<FinishedRun> {
  const { id, startedAt, traceFile, batchRow, onStart, journal, listener, onSecret, ...options } = request;
  const { flow, file, text } = context.loaded;
  const header = {
    id,
    startedAt: startedAt.toISOString(),
    flowName: flow.name,
    flowFile: file,
    batchRow,
    release: installedVersion(),
    earlier: options.earlier && checkpointOf(options.earlier),
    to: options.to,
  };
  const writer = new TraceWriter(traceFile, header, text);
  const hiddenBefore = [...(hiddenIn.get(context) ?? [])].slice(-MAX_HIDDEN_BEFORE);
  const hidden = new Set(hiddenBefore);
  hiddenIn.set(context, hidden);
  const secrets = new Set<string>();
  const purge = (secret: string) => {
    secrets.add(secret);
    writer.purge(secret);
  };
  for (const param of flow.params) if (param.secret && param.default) purge(param.default);
  let result: RunResult;
  try {
    onStart?.(writer.trace);
    result = await play(flow, context.engine, {
      ...standingOptions(context),
      ...options,
      journal: {
        async write(entry) {
          await Promise.all([journal.write(withoutSecrets(entry, secrets)), writer.journal(entry)]);
        },
        checkPermit: () => journal.checkPermit?.(),
      },
      listener(event) {
        writer.hear(event);
        listener?.(event);
      },
      hiddenBefore,
      onRedacted(value) {
        hidden.add(value);
        writer.redact(value);
      },
      onSecret(secret) {
        if (secret.length >= SHORTEST_SOUGHT) hidden.add(secret);
        purge(secret);
        onSecret?.(secret);
      },
    });
  } finally {
    await writer.close();
  }
  return { result: withoutSecrets(result, secrets), trace: writer.trace, warnings: writer.fault ? [writer.fault] : [] };
}
