import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { readSheet } from '../../../app/library/sheet/read-sheet.ts';
import { loadFlowFile } from '../../../app/library/flows/flow-file.ts';
import { isLeftOver } from '../../../app/trace/files.ts';
import { lastFrame } from '../../../app/trace/model.ts';
import { openTrace } from '../../../app/trace/trace.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { until } from '../../support/until.ts';
import { commandOf, familyOf, isRunning } from '../../support/usage.ts';

/** Workers let go of the keys and leave by themselves, which takes a moment. */
const GRACE_MS = 10_000;
const CENSUS_EVERY_MS = 100;
const JARGON = /\bE[A-Z]{4,}\b|\n\s+at |\wError\b|Error:|undefined|\[object/;

async function whatRemains(list: () => string[] | Promise<string[]>): Promise<string[]> {
  await until('nothing to remain', async () => (await list()).length === 0, GRACE_MS).catch(() => undefined);
  return list();
}

/** By the X server's own account. */
export function heldInput(desktop: TestDesktop): Promise<string[]> {
  const stateOf = (device) => desktop.run('xinput', ['query-state', `Virtual core XTEST ${device}`]);
  return whatRemains(
    async () => (await Promise.all(['keyboard', 'pointer'].map(stateOf))).join().match(/\S+=down/g) ?? [],
  );
}

/** Follows all that a process starts. The function that it gives ends the watch, and lists the orphans that live on. */
export function watchForStrays(pid: number): () => Promise<string[]> {
  const seen = new Set<number>();
  const census = () => familyOf(pid).forEach((member) => seen.add(member));
  const timer = setInterval(census, CENSUS_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return whatRemains(() => {
      const family = familyOf(pid);
      return [...seen].filter((member) => isRunning(member) && !family.includes(member)).map(commandOf);
    });
  };
}

const READERS: [RegExp, (file: string) => unknown][] = [
  [/\.flow\.yaml$/, loadFlowFile],
  [/\.(json|values)$/, async (file) => JSON.parse(await readFile(file, 'utf8'))],
  [
    /journal(\.jsonl)?$/,
    async (file) =>
      (await readFile(file, 'utf8'))
        .split(/(?<=\n)/)
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  ],
  [/\.(csv|xlsx)$/, readSheet],
  [
    /\.trace\.zip$/,
    async (file) => {
      const trace = openTrace(file);
      const png = await trace.frame(lastFrame(trace.model)?.name ?? '');
      if (png) await sharp(png).raw().toBuffer();
    },
  ],
];

const checked = new Set<string>();

/** Every file of the library must open. Chromium's own folder is not judged, nor a write that never replaced its file. */
export async function damagedFiles(home: string): Promise<string[]> {
  const faults: string[] = [];
  for (const name of readdirSync(home, { recursive: true, encoding: 'utf8' })) {
    const file = join(home, name);
    const stats = name.startsWith('app/') ? undefined : statSync(file, { throwIfNoEntry: false });
    const stamp = `${file} ${stats?.size} ${stats?.mtimeMs}`;
    if (!stats?.isFile() || isLeftOver(name) || checked.has(stamp)) continue;
    checked.add(stamp);
    const read = READERS.find(([ending]) => ending.test(name))?.[1];
    try {
      if (!read) throw new Error('It is no file of a library.');
      await read(file);
    } catch (error) {
      faults.push(`${name}: ${error.message}`);
    }
  }
  return faults;
}

/** A run that did not pass must say why, in a sentence. */
export function poorMessage({ status, message }: { status: string; message: string }): string[] {
  const isPlain = !JARGON.test(message) && (status === 'passed' || message.split(' ').length > 3);
  return isPlain ? [] : [message || `${status}, with no message`];
}
