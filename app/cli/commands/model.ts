import { Argument, Option } from 'commander';
import type { Command } from 'commander';
import * as z from 'zod';
import { measureModel } from '../../assist/measure.ts';
import { MODEL_KEY, noModel, openModel } from '../../assist/model/model.ts';
import { usageToday } from '../../assist/model/usage.ts';
import { RepriseError } from '../../desktop/errors.ts';
import { defaultHome } from '../../library/home.ts';
import { modelSettingsSchema, readSettings, updateSettings } from '../../library/settings.ts';
import type { ModelSettings } from '../../library/settings.ts';
import { withEngine } from '../engine.ts';
import { countingNumber } from '../flags.ts';
import { untilInterrupted } from '../interrupt.ts';
import { EXIT, print, table } from '../output.ts';
import type { OutputOptions } from '../output.ts';
import { proxyFetch } from '../proxy-fetch.ts';

interface ModelOptions extends OutputOptions, Partial<ModelSettings> {
  readonly quiz?: string;
}

async function set(home: string, { json, quiz, ...given }: ModelOptions): Promise<void> {
  const { data: model, error } = modelSettingsSchema.safeParse({ ...(await readSettings(home)).model, ...given });
  if (error)
    throw new RepriseError(
      'INVALID_ARGS',
      `A model needs --provider, --address and --name.\n${z.prettifyError(error)}`,
    );
  await updateSettings(home, { model });
}

async function show(home: string, options: OutputOptions): Promise<void> {
  const [{ model = null }, today] = await Promise.all([readSettings(home), usageToday(home)]);
  print(options, { model, today }, () =>
    model
      ? `${model.name} at ${model.address}. Its key is the secret ${MODEL_KEY}.\n` +
        `Today: ${today.calls} of ${model.callsPerDay} calls, ${today.tokens} of ${model.tokensPerDay} tokens.`
      : 'No model is set up, so nothing leaves this machine.',
  );
}

function measure(home: string, options: ModelOptions): Promise<void> {
  return withEngine(async (engine) => {
    const model = await openModel(home, engine.desktop.secrets, proxyFetch);
    if (!model) throw noModel();
    const cases = await untilInterrupted((signal) => measureModel(engine, model, signal, options.quiz));
    const count = (wanted: string) => cases.filter(({ verdict }) => verdict === wanted).length;
    const [correct, halted, wrong] = [count('correct'), count('halted'), count('wrong')];
    if (correct < cases.length) process.exitCode = EXIT.failed;
    const rows = cases.map(({ verdict, durationMs, step, reason = '' }) => [
      verdict,
      `${durationMs} ms`,
      step,
      verdict === 'correct' ? '' : reason,
    ]);
    print(
      options,
      { correct, halted, wrong, modelCalls: model.calls, tokens: model.tokens, cases },
      () => `${table(rows)}\n${correct} correct, ${halted} halted, ${wrong} wrong; ${model.tokens} tokens.`,
    );
  });
}

export function define(command: Command): void {
  command
    .description('set up, show, switch off or measure the model that authors and repairs')
    .addArgument(new Argument('[action]').choices(['show', 'set', 'off', 'measure']).default('show'))
    .addOption(new Option('--provider <protocol>', 'what its server speaks').choices(['anthropic', 'openai']))
    .option('--address <url>', "the server's base address")
    .option('--name <model>', "the model's name on that server")
    .option('--send-pictures', 'send screenshots as well as text (the default)')
    .option('--no-send-pictures', 'send text only')
    .option('--calls-per-day <number>', 'the cap on calls', countingNumber)
    .option('--tokens-per-day <number>', 'the cap on tokens', countingNumber)
    .option('--timeout-seconds <number>', 'how long one attempt may take', countingNumber)
    .option('--quiz <file>', 'for measure: a picture and answers of your own')
    .action(async (action: string, options: ModelOptions) => {
      const home = defaultHome();
      if (action === 'measure') return measure(home, options);
      if (action === 'set') await set(home, options);
      if (action === 'off') await updateSettings(home, { model: undefined });
      await show(home, options);
    });
}
