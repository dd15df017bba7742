import { spawnSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Found } from './accuracy.ts';
import { gutenyeFolder } from './supplies.ts';

export interface Timed {
  lines: Found[];
  wallMs: number;
  cpuMs: number;
}

function output(command: string, args: string[], env: Record<string, string>) {
  const { stdout, stderr, status } = spawnSync(command, args, {
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${command} failed. ${stderr}`);
  return { stdout, stderr };
}

export const TESSERACT_PACKAGES = ['tesseract-ocr', 'tesseract-ocr-script-latn'];
/** Brings screen text to the size that Tesseract was trained on. */
const ENLARGED = 3;

/** Tesseract at its best: the picture enlarged, and the model of all Latin-script languages. */
export async function tesseractEnlarged(file: string): Promise<Timed> {
  const large = join(tmpdir(), `reprise-enlarged-${process.pid}.png`);
  const { width } = await sharp(file).metadata();
  await sharp(file)
    .resize(width * ENLARGED)
    .toFile(large);
  const read = tesseract(large, 'Latin');
  rmSync(large);
  const reduced = (box) =>
    Object.fromEntries(Object.entries<number>(box).map(([key, value]) => [key, value / ENLARGED]));
  return { ...read, lines: read.lines.map(({ text, box }) => ({ text, box: reduced(box) })) as Found[] };
}

/** Tesseract at its fastest. Each word stands alone, so that no cell is lost to how it joins them. The times include its start-up. */
export function tesseract(file: string, language = 'eng'): Timed {
  const script = 'TIMEFORMAT="%3R %3U %3S"; time tesseract "$0" - -l "$1" --psm 11 tsv 2>/dev/null';
  const { stdout, stderr } = output('bash', ['-c', script, file, language], { OMP_THREAD_LIMIT: '1', LC_ALL: 'C' });
  const [wall, user, system] = stderr.trim().split(' ').map(Number);
  const lines = stdout.split('\n').flatMap((row) => {
    const [level, , , , , , x, y, width, height, , text] = row.split('\t');
    return level === '5' && text.trim() ? { text, box: { x: +x, y: +y, width: +width, height: +height } } : [];
  });
  return { lines, wallMs: wall * 1000, cpuMs: (user + system) * 1000 };
}

/** All the pictures in one process, timed after its start-up. */
export function gutenye(files: string[]): Timed[] {
  const script = join(gutenyeFolder(), 'gutenye.mjs');
  copyFileSync(join(import.meta.dirname, 'programs', 'gutenye.mjs'), script);
  return JSON.parse(output(process.execPath, [script, ...files], { ORT_DISABLE_TELEMETRY: '1' }).stdout);
}
