import { dirname } from 'node:path';
import { isBusy, messageOf } from '../desktop/errors.ts';
import { counted } from '../flow/words.ts';
import { loadFlowFile, stemOf } from '../library/flows/flow-file.ts';
import type { LoadedFlow } from '../library/flows/flow-file.ts';
import { summarize } from '../library/flows/flow-summary.ts';
import { flowsUnder } from '../library/flows/folder-flows.ts';
import { runFlow } from '../library/runs/run-flow.ts';
import type { RunRequest } from '../library/runs/run-flow.ts';
import {
  exportsOf,
  findSuite,
  runSuiteCommand,
  suiteValues,
  usablePart,
  valuesFromCommand,
} from '../library/flows/suite.ts';
import type { SuiteUse } from '../library/flows/suite.ts';
import { namesOf } from '../flow/names.ts';
import { whySkipped } from '../library/runs/values.ts';
import type { Values } from '../library/runs/values.ts';
import type { RunResult } from '../player/events.ts';
import type { Engine } from '../sight/engine.ts';
import { note, printLine } from './output.ts';
import type { OutputOptions } from './output.ts';
import { closingText, notStarted, stepText } from './run-output.ts';

export interface FlowRun {
  readonly name: string;
  readonly file: string;
  readonly result: RunResult;
  readonly trace?: string;
}

/** The result of a flow whose `skip_unless_env` is not met. Nothing was asked of it, so it does not count as a failure. */
function skippedRun({ flow }: LoadedFlow, { values, supplied }: RunRequest): RunResult | undefined {
  const reason = whySkipped(flow, { ...supplied, ...values });
  if (!reason) return undefined;
  const steps = flow.steps.map(({ path, intent }) => ({
    path,
    intent,
    status: 'skipped' as const,
    reason,
    durationMs: 0,
    degraded: false,
  }));
  return { status: 'passed', reason, durationMs: 0, outputs: {}, steps };
}

/** Without `--json`, each step is printed as it ends. */
async function runAndPrint(
  engine: Engine,
  loaded: LoadedFlow,
  request: RunRequest,
  { json }: OutputOptions,
): Promise<FlowRun> {
  const skipped = skippedRun(loaded, request);
  if (skipped) {
    note(skipped.reason ?? '');
    return { name: loaded.flow.name, file: loaded.file, result: skipped };
  }
  const printed = new Set<string>();
  const { result, trace, warnings } = await runFlow(engine, loaded, {
    ...request,
    listener(event) {
      if (json || event.type !== 'step-ended') return;
      printed.add(event.result.path);
      printLine(stepText(event.result));
    },
  });
  warnings.forEach(note);
  if (!json)
    printLine(
      [...result.steps.filter(({ path }) => !printed.has(path)).map(stepText), closingText(result, trace.file)].join(
        '\n',
      ),
    );
  return { name: loaded.flow.name, file: loaded.file, result, trace: trace.file };
}

type SuiteOptions = OutputOptions & Pick<SuiteUse, 'parentSuite'>;

const openNamesOf = ({ flow }: LoadedFlow, { values = {} }: RunRequest) =>
  [...namesOf(flow), ...summarize(flow).variables].filter((name) => !Object.hasOwn(values, name));

/** A single flow gets its suite's `env`. Its commands run only when its folder is run. */
export async function runFile(
  engine: Engine,
  file: string,
  request: RunRequest,
  output: SuiteOptions,
): Promise<FlowRun> {
  const loaded = await loadFlowFile(file);
  const folder = dirname(file);
  const use = { folder, parentSuite: output.parentSuite, openNames: openNamesOf(loaded, request) };
  const { suite } = usablePart(await findSuite(folder), use);
  return runAndPrint(engine, loaded, { ...request, supplied: suiteValues(suite) }, output);
}

/** A flow that fails does not keep the later ones from running. A stop does. */
export async function runFolder(
  engine: Engine,
  folder: string,
  request: RunRequest,
  output: SuiteOptions,
): Promise<FlowRun[]> {
  const found = await findSuite(folder);
  const files = await flowsUnder(folder, found);
  const openNames = new Set<string>();
  for (const file of Object.keys(found.env).length > 0 ? files : []) {
    // A flow that cannot be read is reported when its turn comes.
    const loaded = await loadFlowFile(file).catch(() => undefined);
    for (const name of loaded ? openNamesOf(loaded, request) : []) openNames.add(name);
  }
  const use = { folder, parentSuite: output.parentSuite, rehearse: request.rehearse, openNames: [...openNames] };
  const { suite, leftOut } = usablePart(found, use);
  if (leftOut) note(leftOut);
  const { commands } = engine.desktop;
  let supplied: Values = { ...(await valuesFromCommand(commands, suite, request.signal)), ...suiteValues(suite) };
  const runs: FlowRun[] = [];

  async function runOne(file: string): Promise<FlowRun> {
    const loaded = await loadFlowFile(file);
    const names = namesOf(loaded.flow);
    const values = Object.fromEntries(Object.entries(request.values ?? {}).filter(([name]) => names.includes(name)));
    const variables = { ...supplied, REPRISE_FLOW: loaded.file };
    await runSuiteCommand(commands, suite, 'before_each', variables, request.signal);
    try {
      const run = await runAndPrint(engine, loaded, { ...request, values, supplied }, output);
      if (run.result.status === 'passed') supplied = { ...supplied, ...exportsOf(loaded.flow, run.result) };
      return run;
    } finally {
      await runSuiteCommand(commands, suite, 'after_each', variables).catch((error: unknown) => note(messageOf(error)));
    }
  }

  for (const file of files) {
    if (!output.json) printLine(`\n${file}`);
    const run = await runOne(file).catch((error: unknown): FlowRun => {
      if (isBusy(error) && runs.length === 0) throw error;
      note(messageOf(error));
      return {
        name: stemOf(file),
        file,
        result: { ...notStarted(messageOf(error)), ...(request.signal?.aborted && { status: 'stopped' }) },
      };
    });
    runs.push(run);
    if (run.result.status === 'stopped' || request.signal?.aborted) break;
  }
  const passed = runs.filter(({ result }) => result.status === 'passed').length;
  if (!output.json) printLine(`\n${passed} of ${counted(files.length, 'flow')} passed.`);
  return runs;
}

/** The folder's runs as one: stopped if any was, else as the first that did not pass. */
export function combined(runs: readonly FlowRun[]): RunResult {
  const results = runs.map(({ result }) => result);
  const worst = results.find(({ status }) => status === 'stopped') ?? results.find(({ status }) => status !== 'passed');
  return {
    status: worst?.status ?? 'passed',
    reason: worst?.reason,
    durationMs: results.reduce((sum, { durationMs }) => sum + durationMs, 0),
    outputs: Object.fromEntries(results.flatMap(({ outputs }) => Object.entries(outputs))),
    steps: results.flatMap(({ steps }) => steps),
  };
}
