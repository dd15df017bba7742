import { mkdir, open } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import type { z } from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import { retryWhileHeld } from '../../desktop/file-changes.ts';
import { fileError, ifMissing, newerFormat, readLimited } from '../../trace/files.ts';

const MAX_MEGABYTES = 256;
const NEWLINE = 10;

/** A journal's first line. */
export interface Stamp {
  readonly format: string;
  readonly version: number;
}

/** A new file's name survives a power cut only once its folder is flushed. Windows needs and allows no such call. */
async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

/** JSON lines that only grow. The file is made on the first write. */
export class Journal<Entry> {
  private handle?: FileHandle;
  private size = 0;
  private readonly inTurn = pLimit(1);

  constructor(
    readonly file: string,
    private readonly stamp: Stamp,
  ) {}

  /** Resolves once the entry is on the disk itself. */
  write(entry: Entry): Promise<void> {
    return this.inTurn(() => this.append(entry)).catch((error: unknown) => {
      throw fileError('write', this.file, error);
    });
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      await this.handle?.close();
      this.handle = undefined;
    });
  }

  private async append(entry: Entry): Promise<void> {
    const handle = (this.handle ??= await this.open());
    const bytes = Buffer.from(
      [...(this.size === 0 ? [this.stamp] : []), entry].map((line) => `${JSON.stringify(line)}\n`).join(''),
    );
    try {
      for (let done = 0; done < bytes.length;)
        done += (await handle.write(bytes, done, bytes.length - done, this.size + done)).bytesWritten;
      await handle.datasync();
    } catch (error) {
      await handle.truncate(this.size).catch(() => undefined);
      throw error;
    }
    this.size += bytes.length;
  }

  /** A last line that a crash cut short was never acknowledged, so it is dropped. */
  private async open(): Promise<FileHandle> {
    await mkdir(dirname(this.file), { recursive: true });
    const existing = await retryWhileHeld(() => open(this.file, 'r+')).catch(ifMissing(undefined));
    const handle = existing ?? (await open(this.file, 'w+', 0o600));
    const bytes = await handle.readFile();
    this.size = bytes.lastIndexOf(NEWLINE) + 1;
    await handle.truncate(this.size);
    // An older journal is about to get entries of this version.
    const stamp = JSON.stringify(this.stamp);
    if (bytes.indexOf(NEWLINE) === stamp.length) await handle.write(stamp, 0);
    if (this.size === 0) await Promise.all([dirname(this.file), dirname(dirname(this.file))].map(flushFolder));
    return handle;
  }
}

/** A missing journal is empty. A damaged one is refused, since a lost line may be a commit. */
export async function readJournal<Entry>(file: string, stamp: Stamp, schema: z.ZodType<Entry>): Promise<Entry[]> {
  const bytes = await readLimited(file, MAX_MEGABYTES).catch(ifMissing(Buffer.alloc(0)));
  const lines = bytes.toString().split('\n').slice(0, -1);
  return lines.flatMap((line, index) => {
    try {
      const value: unknown = JSON.parse(line);
      if (index > 0) return [schema.parse(value)];
      const { format, version } = value as Stamp;
      if (format !== stamp.format) throw new Error('another format');
      if (version > stamp.version) throw newerFormat(file, version, stamp.version);
      return [];
    } catch (error) {
      if (error instanceof RepriseError) throw error;
      throw new RepriseError(
        'INVALID_ARGS',
        `Reprise's record of what was posted, ${file}, is damaged at line ${index + 1}, so Reprise cannot tell what was sent.`,
      );
    }
  });
}
