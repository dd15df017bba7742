import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runCommand } from '../../desktop/commands.ts';
import type { Desktop } from '../../desktop/desktop.ts';
import { messageOf } from '../../desktop/errors.ts';
import { rename, rm } from '../../desktop/file-changes.ts';
import { writeWhole } from '../../trace/files.ts';

/** Letters that few keyboards have all of, and signs that need Shift or AltGr on most. */
export const SAMPLE_TEXT = 'Müller & Søn, Łódź @ 12,50 €';
export const PASTED_TEXT = 'PO-7731';

const SAVES = 20;
const COMMAND_TIMEOUT_MS = 20_000;

// Each gives what it found, or throws.

export async function checkFiles(home: string): Promise<string> {
  const [file, moved] = [join(home, 'self-test.tmp'), join(home, 'self-test.moved.tmp')];
  const started = performance.now();
  try {
    for (let save = 0; save < SAVES; save++) await writeWhole(file, SAMPLE_TEXT);
    await rename(file, moved);
    if ((await readFile(moved, 'utf8')) !== SAMPLE_TEXT) throw new Error('A saved file came back changed.');
    return `Files are saved and moved in the library, in ${Math.round((performance.now() - started) / SAVES)} ms each.`;
  } finally {
    await Promise.allSettled([file, moved].map((path) => rm(path, { force: true })));
  }
}

export async function checkSecrets({ secrets }: Desktop): Promise<string> {
  const name = `REPRISE_SELF_TEST_${randomUUID().slice(0, 8)}`;
  await secrets.set(name, SAMPLE_TEXT).catch((error: unknown) => {
    throw new Error(`Secrets cannot be saved (${messageOf(error).replace(/^.*?": /, '')}).`);
  });
  const read = await secrets.get(name).finally(() => secrets.delete(name));
  if (read !== SAMPLE_TEXT) throw new Error('A test secret came back changed.');
  if ((await secrets.get(name)) !== undefined) throw new Error('A test secret could not be deleted.');
  return 'A test secret was saved, read and deleted.';
}

export async function checkPrograms({ commands }: Desktop): Promise<string> {
  const request = { command: 'echo Müller Łódź', maxOutput: 1000 };
  const { code, stdout } = await runCommand(commands, request, AbortSignal.timeout(COMMAND_TIMEOUT_MS));
  if (code !== 0)
    throw new Error(`The system's shell ${code === null ? 'did not answer' : `ended with code ${code}`}.`);
  if (stdout.trim() !== 'Müller Łódź') throw new Error('Letters such as ü do not come back whole from a command.');
  return 'A command ran, and what it printed was read exactly.';
}

/** It leaves `PASTED_TEXT` on the clipboard. */
export async function checkClipboard({ clipboard }: Desktop): Promise<string> {
  for (const text of [SAMPLE_TEXT, PASTED_TEXT]) {
    await clipboard.write(text);
    if ((await clipboard.read()) !== text) throw new Error('Text that was put on the clipboard did not come back.');
  }
  return 'Text goes to the clipboard and comes back.';
}
