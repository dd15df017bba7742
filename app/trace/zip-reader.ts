import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32, inflateRawSync } from 'node:zlib';
import { RepriseError } from '../desktop/errors.ts';
import { fileError } from './files.ts';
import { CENTRAL, decodeHeader, END, LOCAL, STORED } from './zip-format.ts';
import type { ZipEntry } from './zip-format.ts';

const MAX_ENTRIES = 300_000;
const MAX_ENTRY_BYTES = 128 * 2 ** 20;
const LONGEST_NAME = 200;

export type ZipIndex = ReadonlyMap<string, ZipEntry>;
type ReadAt = (offset: number, length: number) => Buffer;

export function damaged(file: string, why: string): RepriseError {
  return new RepriseError('INVALID_ARGS', `${file} is not a saved run that Reprise can open: ${why}.`);
}

/** The file is open only meanwhile, so a trace that is being looked at can still be moved or deleted. */
function withFile<T>(file: string, work: (read: ReadAt, size: number) => T): T {
  let descriptor: number | undefined;
  try {
    const opened = (descriptor = openSync(file, 'r'));
    const { size } = fstatSync(opened);
    return work((offset, length) => {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)));
      return bytes.subarray(0, bytes.length && readSync(opened, bytes, 0, bytes.length, offset));
    }, size);
  } catch (error) {
    throw fileError('read', file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function* listed(directory: Buffer): Generator<ZipEntry> {
  for (let rest = directory, header; (header = decodeHeader(CENTRAL, rest)); rest = rest.subarray(header.length)) {
    yield { ...header, offset: rest.readUInt32LE(42) };
  }
}

/** What a killed run leaves: entries, the last perhaps cut short, and no directory. */
function* scanned(read: ReadAt, size: number): Generator<ZipEntry> {
  for (let offset = 0, header; (header = decodeHeader(LOCAL, read(offset, LOCAL.size + LONGEST_NAME)));) {
    const end = offset + header.length + header.packedSize;
    if (end > size) return;
    yield { ...header, offset };
    offset = end;
  }
}

export function indexZip(file: string): ZipIndex {
  return withFile(file, (read, size) => {
    const end = read(Math.max(0, size - END.size), END.size);
    const closed = end.length === END.size && end.readUInt32LE(0) === END.signature;
    const entries = closed
      ? listed(read(end.readUInt32LE(16), Math.min(end.readUInt32LE(12), MAX_ENTRY_BYTES)))
      : scanned(read, size);
    const index = new Map<string, ZipEntry>();
    let count = 0;
    for (const entry of entries) {
      if (++count > MAX_ENTRIES) throw damaged(file, `it holds more than ${MAX_ENTRIES} files`);
      if (/^([/\\]|\w:)|(^|[/\\])\.\.([/\\]|$)/.test(entry.name))
        throw damaged(file, `it names a path outside itself, "${entry.name}"`);
      if (Math.max(entry.size, entry.packedSize) > MAX_ENTRY_BYTES) {
        throw damaged(file, `"${entry.name}" would expand past the limit of ${MAX_ENTRY_BYTES / 2 ** 20} MB`);
      }
      index.set(entry.name, entry);
    }
    if (index.size === 0)
      throw damaged(file, size === 0 ? 'it is empty' : 'it is not a zip archive, or its start is damaged');
    return index;
  });
}

function unpack(entry: ZipEntry, packed: Buffer): Buffer | undefined {
  try {
    const bytes =
      entry.method === STORED ? packed : inflateRawSync(packed, { maxOutputLength: Math.max(1, entry.size) });
    return bytes.length === entry.size && crc32(bytes) === entry.crc ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function readEntries(file: string, entries: readonly ZipEntry[]): Buffer[] {
  return withFile(file, (read) =>
    entries.map((entry) => {
      const header = decodeHeader(LOCAL, read(entry.offset, LOCAL.size));
      const bytes = header && unpack(entry, read(entry.offset + header.length, entry.packedSize));
      if (!bytes) throw damaged(file, `"${entry.name}" in it is damaged`);
      return bytes;
    }),
  );
}
