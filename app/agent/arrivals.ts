import { open, readdir, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { watch } from 'chokidar';
import type { FSWatcher } from 'chokidar';
import { isClutter, isPartial } from '../player/files/folders.ts';
import { fileError } from '../trace/files.ts';

const QUIET_MS = 5000;
/** For a file that ends in the middle of a line or of an archive, as one does whose copy has stalled. */
const QUIET_IF_CUT_MS = 20_000;
const TAIL_BYTES = 1024;
const ZIP_END = 'PK\x05\x06';

/** `.xls` and `.ods` are taken only so that their owner is told how to save them. */
const isSpreadsheet = (name: string) => /\.(xlsx|xlsm|csv|tsv|xls|ods)$/i.test(name) && !isClutter(name);

async function looksWhole(file: string, size: number): Promise<boolean> {
  const handle = await open(file);
  const length = Math.min(size, TAIL_BYTES);
  const { buffer } = await handle.read(Buffer.alloc(length), 0, length, size - length).finally(() => handle.close());
  const tail = buffer.toString('latin1');
  // In UTF-16 a line ends with a zero byte.
  return tail.includes(ZIP_END) || (/\.[ct]sv$/i.test(file) && /[\r\n]\0?$/.test(tail));
}

/** Tells when files have stopped changing. It goes by what it sees itself, since a share's clock may differ from ours. */
export class Stillness {
  private readonly seen = new Map<string, { readonly stamp: string; readonly stillAt: number }>();

  /** Undefined for what is no file. */
  async look(file: string): Promise<{ readonly isStill: boolean; readonly modifiedAt: number } | undefined> {
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile()) return undefined;
    const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ino}`;
    let known = this.seen.get(file);
    if (known?.stamp !== stamp) {
      const isWhole = await looksWhole(file, stats.size).catch(() => false);
      this.seen.set(file, (known = { stamp, stillAt: performance.now() + (isWhole ? QUIET_MS : QUIET_IF_CUT_MS) }));
    }
    return { isStill: performance.now() >= known.stillAt, modifiedAt: stats.mtimeMs };
  }

  keepOnly(files: ReadonlySet<string>): void {
    for (const file of this.seen.keys()) if (!files.has(file)) this.seen.delete(file);
  }
}

/** The spreadsheets in a watched folder. Its events only hasten the next look, since a share may send none. */
export class Arrivals {
  /** Whether the last look found a file that was still changing. */
  isSettling = false;
  private readonly stillness = new Stillness();
  private readonly watcher: FSWatcher;

  constructor(
    readonly folder: string,
    onChange: () => void,
  ) {
    this.watcher = watch(folder, {
      depth: 0,
      ignoreInitial: true,
      ignored: (path, stats) => stats?.isFile() === true && !isSpreadsheet(path),
    });
    this.watcher.on('add', onChange).on('error', () => undefined);
  }

  /** Those that have stopped changing, oldest first. */
  async ready(): Promise<string[]> {
    const names = await readdir(this.folder).catch((error: unknown) => {
      throw fileError('read', this.folder, error);
    });
    // A browser makes an empty file of the final name beside the one that it is filling.
    const filling = new Set(names.filter(isPartial).map((name) => name.slice(0, -extname(name).length)));
    const files = names
      .filter((name) => isSpreadsheet(name) && !filling.has(name))
      .map((name) => join(this.folder, name));
    this.stillness.keepOnly(new Set(files));
    const found = [];
    for (const file of files.sort()) {
      const facts = await this.stillness.look(file);
      if (facts) found.push({ file, ...facts });
    }
    this.isSettling = found.some(({ isStill }) => !isStill);
    return found
      .filter(({ isStill }) => isStill)
      .sort((a, b) => a.modifiedAt - b.modifiedAt)
      .map(({ file }) => file);
  }

  close(): Promise<void> {
    return this.watcher.close();
  }
}
