import type { Command } from 'commander';
import { authorFlow } from '../../assist/author.ts';
import { rollBack } from '../../assist/drafts.ts';
import { noModel, openModel } from '../../assist/model/model.ts';
import { counted } from '../../flow/words.ts';
import { defaultHome } from '../../library/home.ts';
import { agrees } from '../consent.ts';
import type { ConsentOptions } from '../consent.ts';
import { withEngine } from '../engine.ts';
import { repeated } from '../flags.ts';
import { untilInterrupted } from '../interrupt.ts';
import { exitCodeOfStatus, note, print } from '../output.ts';
import { proxyFetch } from '../proxy-fetch.ts';
import { pairsOf } from '../run-flags.ts';
import { closingText, runJson } from '../run-output.ts';

interface AuthorOptions extends ConsentOptions {
  readonly var?: string[];
  readonly pixelsOnly?: boolean;
  readonly undo?: boolean;
}

export function define(command: Command): void {
  command
    .description('play a flow, and have your model turn its steps in plain words into sentences')
    .argument('<flow>')
    .option('--var <name=value>', "a parameter's value", repeated)
    .option('--yes', 'agree beforehand to a plan that commits, or clicks an icon or a guessed point')
    .option('--pixels-only', 'ignore the accessibility tree')
    .option('--undo', 'put back the flow as it was before it was authored')
    .action(async (file: string, options: AuthorOptions) => {
      const home = defaultHome();
      if (options.undo) {
        await rollBack(home, file, 'authored');
        return print(options, { status: 'undone', flow: file }, () => `${file} is as it was before.`);
      }
      const values = pairsOf('--var', options.var);
      await untilInterrupted((signal) =>
        withEngine(async (engine) => {
          const model = await openModel(home, engine.desktop.secrets, proxyFetch);
          if (!model) throw noModel();
          void engine.warmUp();
          const { result, trace, saved, warnings } = await authorFlow(engine, file, {
            home,
            model,
            values,
            signal,
            pixelsOnly: options.pixelsOnly,
            consent: {
              send: () => Promise.resolve(true),
              play: (drafts, why) =>
                agrees(`${drafts.map(({ sentence }) => `  ${sentence}\n`).join('')}${why}. Try it?`, options, signal),
            },
          });
          warnings.forEach(note);
          process.exitCode = exitCodeOfStatus(result.status);
          const json = {
            ...runJson(result, trace.file),
            modelCalls: model.calls,
            tokens: model.tokens,
            authored: saved,
          };
          print(options, json, () =>
            [
              ...saved.flatMap(({ step, sentences }) => [step, ...sentences.map((sentence) => `  ${sentence}`)]),
              `${counted(saved.length, 'step')} saved, with ${counted(model.calls, 'call')} and ${model.tokens} tokens.`,
              result.status !== 'passed' && result.reason,
              closingText({ ...result, reason: undefined }, trace.file),
            ]
              .filter(Boolean)
              .join('\n'),
          );
        }),
      );
    });
}
