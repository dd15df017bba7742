import type { Command } from 'commander';
import { constants, existsSync } from 'node:fs';
import { access, mkdir, open } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { messageOf } from '../../desktop/errors.ts';
import { DEFAULT_STOP_KEY } from '../../desktop/stop-key.ts';
import { describeWindow, findWindow } from '../../desktop/window-family.ts';
import { printKeyPress } from '../../flow/keys.ts';
import { countSteps, numberSteps } from '../../flow/numbers.ts';
import { printFlow } from '../../flow/print.ts';
import { leafSteps } from '../../flow/walk.ts';
import { counted } from '../../flow/words.ts';
import { Demonstration } from '../../library/flows/demonstration.ts';
import { stemOf } from '../../library/flows/flow-file.ts';
import { defaultHome } from '../../library/home.ts';
import { readSettings } from '../../library/settings.ts';
import { DraftSaver } from '../../recorder/draft/saver.ts';
import { startRecording } from '../../recorder/record.ts';
import type { Draft } from '../../recorder/recording.ts';
import type { Engine } from '../../sight/engine.ts';
import { fileError, writeWhole } from '../../trace/files.ts';
import { withEngine } from '../engine.ts';
import { repeated } from '../flags.ts';
import { untilInterrupted } from '../interrupt.ts';
import { note, print } from '../output.ts';
import type { OutputOptions } from '../output.ts';

interface RecordFlags extends OutputOptions {
  readonly window: string;
  readonly out: string;
  readonly name?: string;
  readonly also: readonly string[];
  readonly pixelsOnly?: boolean;
}

function describe({ flow, flags, dropped }: Draft, file: string): string {
  const numbers = numberSteps(flow);
  const lines = leafSteps(flow).flatMap(({ intent, path }) => [
    `${String(numbers[path]?.isPart ? '' : numbers[path]?.number).padStart(3)}  ${intent}`,
    ...flags.filter((flag) => flag.path === path).map(({ message }) => `     ! ${message}`),
  ]);
  if (lines.length === 0) return 'No step was recorded.';
  const leftOut = dropped.map(({ reason, times }) => `Left out (${times}): ${reason}`);
  return [...lines, ...leftOut, `Saved ${counted(countSteps(flow), 'step')} in ${file}.`].join('\n');
}

/** A wrong path is refused before the demonstration, not after it. */
async function checkWritable(file: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await access(dirname(file), constants.W_OK);
    if (existsSync(file)) await (await open(file, 'r+')).close();
  } catch (error) {
    throw fileError('write', file, error);
  }
}

async function record(engine: Engine, flags: RecordFlags, interrupted: AbortSignal): Promise<Draft> {
  const stopKey = (await readSettings(defaultHome())).stopKey ?? DEFAULT_STOP_KEY;
  const window = findWindow(await engine.desktop.windows.list(), flags.window);
  await engine.desktop.windows.activate(window.id);
  const wasThere = existsSync(flags.out);
  const save = ({ flow }: Draft) => writeWhole(flags.out, printFlow(flow));
  const saver = new DraftSaver(async (draft) => draft.flow.steps.length > 0 && save(draft));
  const recording = await startRecording(engine, {
    name: flags.name ?? stemOf(flags.out),
    window,
    title: flags.window,
    stopKey,
    pixelsOnly: flags.pixelsOnly,
    include:
      flags.also.length > 0
        ? ({ title }) => Promise.resolve(flags.also.some((part) => title.toLowerCase().includes(part.toLowerCase())))
        : undefined,
    onDraft: (draft) => saver.keep(draft),
  });
  note(`Recording ${describeWindow(window)}. Press ${printKeyPress(stopKey)}, or Ctrl+C here, to finish.`);
  if (interrupted.aborted) recording.stop();
  interrupted.addEventListener('abort', () => recording.stop());
  const draft = await recording.finished.finally(() => saver.end());
  if (draft.flow.steps.length > 0 || !wasThere) await save(draft);
  else note(`Nothing was recorded, so ${flags.out} is left as it was.`);
  if (draft.flow.steps.length > 0)
    await new Demonstration(defaultHome(), flags.out)
      .add(draft, 'whole')
      .catch((error: unknown) => note(`The windows for its process document were not kept. ${messageOf(error)}`));
  return draft;
}

export function define(command: Command): void {
  command
    .description('write down what you do in a window as a flow')
    .requiredOption('--window <title>', "part of the window's title")
    .requiredOption('--out <flow>', 'the file to write')
    .option('--name <name>', "the flow's name (default: the file's)")
    .option('--also <title>', 'follow into a window with this in its title; may be repeated', repeated, [])
    .option('--pixels-only', 'leave the accessibility tree unread')
    .action(async (flags: RecordFlags) => {
      await checkWritable(flags.out);
      const draft = await untilInterrupted((signal) => withEngine((engine) => record(engine, flags, signal)));
      const sentences = leafSteps(draft.flow).map(({ intent }) => intent);
      print(
        flags,
        { flow: resolve(flags.out), steps: sentences.length, sentences, flags: draft.flags, dropped: draft.dropped },
        () => describe(draft, flags.out),
      );
    });
}
