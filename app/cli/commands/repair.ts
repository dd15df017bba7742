import { join } from 'node:path';
import type { Command } from 'commander';
import { rollBack, targetOf } from '../../assist/drafts.ts';
import { openModel } from '../../assist/model/model.ts';
import type { Model } from '../../assist/model/model.ts';
import { packageOf } from '../../assist/repair/package.ts';
import { Repairer } from '../../assist/repair/propose.ts';
import { tryRepair } from '../../assist/repair/trial.ts';
import { cellsOf } from '../../batch/halted-row.ts';
import { RepriseError } from '../../desktop/errors.ts';
import { defaultHome } from '../../library/home.ts';
import { readSettings } from '../../library/settings.ts';
import type { Engine } from '../../sight/engine.ts';
import { writeWhole } from '../../trace/files.ts';
import { openTrace } from '../../trace/trace.ts';
import type { Trace } from '../../trace/trace.ts';
import { agrees } from '../consent.ts';
import type { ConsentOptions } from '../consent.ts';
import { withEngine } from '../engine.ts';
import { repeated } from '../flags.ts';
import { untilInterrupted } from '../interrupt.ts';
import { EXIT, note, print } from '../output.ts';
import { proxyFetch } from '../proxy-fetch.ts';
import { pairsOf } from '../run-flags.ts';
import { runJson } from '../run-output.ts';

interface RepairOptions extends ConsentOptions {
  readonly flow?: string;
  readonly var?: string[];
  readonly model: boolean;
  readonly package?: string;
  readonly undo?: boolean;
}

interface Outcome {
  readonly status: 'repaired' | 'proposed' | 'refused' | 'failed' | 'stopped' | 'packaged';
  readonly reason: string;
  readonly change?: {
    readonly by: string;
    readonly was: string;
    readonly becomes: readonly string[];
    readonly source: string | null;
  };
  readonly trial?: object;
}

const EXITS: Readonly<Record<string, number>> = { repaired: EXIT.passed, packaged: EXIT.passed, stopped: EXIT.stopped };

async function writePackage(repairer: Repairer, folder: string): Promise<Outcome> {
  const { instructions, text, pngs } = await repairer.question(true);
  await writeWhole(join(folder, 'instructions.txt'), instructions);
  await writeWhole(join(folder, 'question.json'), text);
  for (const [index, png] of pngs.entries())
    await writeWhole(join(folder, index === 0 ? 'actual.png' : 'recorded.png'), Buffer.from(png, 'base64'));
  return { status: 'packaged', reason: `What a model would be sent is in ${folder}. Nothing was sent.` };
}

async function repair(
  engine: Engine,
  trace: Trace,
  model: Model | undefined,
  options: RepairOptions,
  signal: AbortSignal,
): Promise<Outcome> {
  const [home, given] = [defaultHome(), pairsOf('--var', options.var)];
  const pack = await packageOf(engine, trace, options.flow);
  const repairer = await Repairer.of(engine, pack, (await readSettings(home)).allowGuessedClicks);
  if (options.package) return writePackage(repairer, options.package);
  const proposal =
    (await repairer.byRule()) ??
    (model && (await repairer.byModel(model, await repairer.question(model.settings.sendPictures), signal)));
  if (!proposal)
    return {
      status: 'refused',
      reason: `${pack.reason} It has no plain successor. Fix the step in the app, or let a model try.`,
    };

  const { by, why, drafts } = proposal;
  const source = drafts.some((draft) => targetOf(draft)?.kind === 'guessed') ? 'vision' : null;
  const change = { by, was: pack.step.intent, becomes: drafts.map(({ sentence }) => sentence), source };
  note([`- ${change.was}`, ...change.becomes.map((sentence) => `+ ${sentence}`), why].join('\n'));
  const question = pack.commits ? 'Trying it sends the commit that the run did not send. Try it now?' : 'Try it now?';
  if (!(await agrees(question, options, signal)))
    return { status: 'proposed', reason: 'Nothing was tried or saved. Give --yes to approve the change.', change };
  const values = { ...(await cellsOf(home, pack.loaded, trace)), ...given };
  const { saved, result, trace: tried } = await tryRepair(engine, trace, pack, proposal, { home, values, signal });
  const trial = runJson(result, tried.file);
  if (saved)
    return {
      status: 'repaired',
      reason: `It worked, and ${pack.loaded.file} is saved. --undo rolls it back.`,
      change,
      trial,
    };
  const status = result.status === 'stopped' ? 'stopped' : 'failed';
  return {
    status,
    reason: `The trial is ${result.status}, so nothing was saved. ${result.reason ?? ''}`,
    change,
    trial,
  };
}

export function define(command: Command): void {
  command
    .description('propose a change for the step that blocked a run, try it, and save it if it works')
    .argument('<trace>')
    .option('--yes', 'approve the change beforehand')
    .option('--flow <file>', 'the flow, if it has moved since the run')
    .option('--var <name=value>', 'a secret, or a value that is no longer known', repeated)
    .option('--no-model', 'ask no model, even if one is set up')
    .option('--package <folder>', 'only write what a model would be sent')
    .option('--undo', 'put back the flow as it was before its last repair')
    .action(async (file: string, options: RepairOptions) => {
      const trace = openTrace(file);
      const flow = options.flow ?? trace.model.header.flowFile ?? '';
      if (options.undo) {
        await rollBack(defaultHome(), flow, 'fixed');
        return print(options, { status: 'undone', flow }, () => `${flow} is as it was before its last repair.`);
      }
      await untilInterrupted((signal) =>
        withEngine(async (engine) => {
          const model = options.model ? await openModel(defaultHome(), engine.desktop.secrets, proxyFetch) : undefined;
          const outcome = await repair(engine, trace, model, options, signal).catch((error: unknown): Outcome => {
            if (signal.aborted) return { status: 'stopped', reason: 'The repair was stopped.' };
            if (error instanceof RepriseError && error.code === 'NOT_ALLOWED')
              return { status: 'refused', reason: error.message };
            throw error;
          });
          process.exitCode = EXITS[outcome.status] ?? EXIT.failed;
          const usage = { modelCalls: model?.calls ?? 0, tokens: model?.tokens ?? 0 };
          print(options, { change: null, trial: null, ...outcome, flow, ...usage }, () => outcome.reason);
        }),
      );
    });
}
