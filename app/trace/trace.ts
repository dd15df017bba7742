import type { z } from 'zod';
import { RepriseError } from '../desktop/errors.ts';
import type { TreeNode } from '../desktop/tree.ts';
import { newerFormat } from './files.ts';
import { applyEvent, emptyModel, TRACE_VERSION } from './model.ts';
import type { TraceEvent, TraceLine, TraceModel } from './model.ts';
import { joinBands } from './png-bands.ts';
import { eventSchemas, frameIndexSchema, headerSchema, readingSchema, stampSchema, treeSchema } from './schema.ts';
import type { ZipEntry } from './zip-format.ts';
import { damaged, indexZip, readEntries } from './zip-reader.ts';
import type { ZipIndex } from './zip-reader.ts';

const MAX_EVENT_BYTES = 64 * 2 ** 20;
const MAX_TEXT_BYTES = 32 * 2 ** 20;
const MAX_FRAME_BYTES = 48 * 2 ** 20;
const MAX_SOURCE_BYTES = 256 * 2 ** 20;
/** Parsed, JSON such as `[{},{},…]` takes twenty times its size. */
const MAX_VALUES = 4_000_000;

const sizeOf = (entries: readonly ZipEntry[]) =>
  entries.reduce((sum, entry) => sum + Math.max(entry.size, entry.packedSize), 0);

/** The entries' texts, unless they hold more JSON than is safe to parse. */
function readJsonTexts(file: string, entries: readonly ZipEntry[]): string[] {
  const contents = readEntries(file, entries);
  let values = 0;
  for (const bytes of contents) {
    for (const mark of Buffer.from(',{[')) {
      for (let at = -1; (at = bytes.indexOf(mark, at + 1)) >= 0;)
        if (++values > MAX_VALUES) throw damaged(file, 'it passes the limit of 4 million JSON values');
    }
  }
  return contents.map(String);
}

function parsed<T>(file: string, what: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof RepriseError ? error : damaged(file, `${what} in it is damaged`);
  }
}

function readJson<T>(file: string, entry: ZipEntry | undefined, schema: z.ZodType<T>): T | undefined {
  if (!entry) return undefined;
  if (entry.size > MAX_TEXT_BYTES)
    throw damaged(file, `"${entry.name}" would expand past the limit of ${MAX_TEXT_BYTES / 2 ** 20} MB`);
  return parsed(file, `"${entry.name}"`, () => schema.parse(JSON.parse(readJsonTexts(file, [entry]).join(''))));
}

/** A run, live or saved. Only its model is in memory; the rest is read when asked for, and there is nothing to close. */
export class Trace {
  constructor(
    readonly file: string,
    readonly model: TraceModel,
    private readonly index: ZipIndex,
    /** In a live run: resolves when the frames named so far are in the file. */
    private readonly written?: () => Promise<void>,
  ) {}

  /** The flow as it was when it ran. */
  flowText(): string {
    const entry = this.index.get('flow.yaml');
    if (!entry) throw damaged(this.file, 'its flow is missing');
    return String(readEntries(this.file, [entry])[0]);
  }

  /** A PNG. Undefined if the run was killed before the frame was stored. */
  async frame(name: string): Promise<Uint8Array | undefined> {
    await this.written?.();
    const frame = readJson(this.file, this.index.get(`frames/${name}.json`), frameIndexSchema);
    if (!frame) return undefined;
    const names = [...new Set(frame.bands.map(([source]) => source))];
    const entries = names.flatMap((source) => this.index.get(`frames/${source}.png`) ?? []);
    const joinedSize = frame.bands.reduce((sum, [, , length]) => sum + Math.abs(length), 0);
    if (entries.length < names.length || sizeOf(entries) > MAX_SOURCE_BYTES || joinedSize > MAX_FRAME_BYTES) {
      throw damaged(this.file, `frame ${name} in it is damaged`);
    }
    const sources = readEntries(this.file, entries);
    const bands = frame.bands.map(([source, offset, length, rows, checksum]) => ({
      packed: sources[names.indexOf(source)]?.subarray(offset, offset + length) ?? new Uint8Array(),
      rows,
      checksum,
    }));
    return joinBands(frame.width, bands);
  }

  async reading(name: string): Promise<TraceLine[]> {
    await this.written?.();
    return readJson(this.file, this.index.get(`readings/${name}.json`), readingSchema) ?? [];
  }

  tree(name: string): TreeNode | undefined {
    return readJson(this.file, this.index.get(`trees/${name}.json`), treeSchema) as TreeNode | undefined;
  }
}

function foldEvents(file: string, index: ZipIndex, model: TraceModel): void {
  const entries = [...index.values()]
    .filter(({ name }) => /^events\/\d+\.jsonl$/.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (sizeOf(entries) > MAX_EVENT_BYTES)
    throw damaged(file, `its events would expand past the limit of ${MAX_EVENT_BYTES / 2 ** 20} MB`);
  for (const chunk of readJsonTexts(file, entries)) {
    for (const [line] of chunk.matchAll(/[^\n]+/g)) {
      const event = parsed(file, 'an event', () => {
        const raw = JSON.parse(line) as { type: unknown };
        // A kind of event that a later release added is passed over.
        return eventSchemas.get(raw.type)?.parse(raw) as TraceEvent | undefined;
      });
      if (event) applyEvent(model, event);
    }
  }
}

export function openTrace(file: string): Trace {
  const index = indexZip(file);
  const stamp = readJson(file, index.get('trace.json'), stampSchema);
  if (stamp && stamp.version > TRACE_VERSION) throw newerFormat(file, stamp.version, TRACE_VERSION);
  const header = readJson(file, index.get('trace.json'), headerSchema);
  if (!header) throw damaged(file, 'it has no trace.json');
  const model = emptyModel(header);
  foldEvents(file, index, model);
  return new Trace(file, model, index);
}
