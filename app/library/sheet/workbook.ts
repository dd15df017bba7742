import { posix } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { RepriseError } from '../../desktop/errors.ts';
import { columnOf, linesOf, MAX_CELLS, pastLimit, sheetError } from './grid.ts';
import type { Table } from './total-formulas.ts';

const MAX_PART_MEGABYTES = 200;
const CHUNK_BYTES = 2 ** 20;
const LONGEST_TAG_BYTES = 8 * 2 ** 20;
const DEEPEST = 100;

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Tag names come without their namespace prefix. */
export interface XmlListener {
  open?(tag: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
}

export const isOn = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true';

const local = (name: string) => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);

/** A workbook spells characters that XML cannot hold as `_x000D_`. */
export function unescaped(text: string): string {
  if (!text.includes('_x') && !text.includes('\r')) return text;
  return text
    .replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');
}

/** The parts of an .xlsx file, each unpacked only when it is read. */
export class Workbook {
  constructor(
    readonly file: string,
    private readonly bytes: Uint8Array,
  ) {}

  part(path: string): Buffer | undefined {
    try {
      let found = false;
      const [part] = Object.values(
        unzipSync(this.bytes, {
          filter: ({ name, originalSize }) => {
            if (found || name.replaceAll('\\', '/').toLowerCase() !== path.toLowerCase()) return false;
            if (originalSize > MAX_PART_MEGABYTES * 2 ** 20)
              throw pastLimit(this, MAX_PART_MEGABYTES, 'MB of content once unpacked');
            return (found = true);
          },
        }),
      );
      return part && Buffer.from(part.buffer, part.byteOffset, part.length);
    } catch (error) {
      throw this.damaged(error);
    }
  }

  /** A piece at a time, so that the app stays responsive and no whole part is ever one string. */
  async parse(part: Buffer | undefined, listener: XmlListener): Promise<void> {
    if (!part) return;
    const parser = new SaxesParser({ position: false });
    const decoder = new TextDecoder();
    let depth = 0;
    let sinceTag = 0;
    parser.on('opentag', ({ name, attributes }) => {
      sinceTag = 0;
      if (++depth > DEEPEST) throw new Error('nested too deeply');
      listener.open?.(local(name), attributes as Attributes);
    });
    parser.on('closetag', ({ name }) => {
      depth--;
      listener.close?.(local(name));
    });
    for (const event of ['text', 'cdata'] as const)
      if (listener.text) parser.on(event, (text: string) => listener.text?.(text));
    try {
      for (let start = 0; start < part.length; start += CHUNK_BYTES) {
        if ((sinceTag += CHUNK_BYTES) > LONGEST_TAG_BYTES) throw new Error('a tag or a text is too long');
        parser.write(decoder.decode(part.subarray(start, start + CHUNK_BYTES), { stream: true }));
        await nextTurn();
      }
      parser.close();
    } catch (error) {
      throw this.damaged(error);
    }
  }

  /** Where each of a part's relationships leads, by id and by kind. */
  async relationsOf(path: string): Promise<Map<string, string>> {
    const targets = new Map<string, string>();
    await this.parse(this.part(posix.join(posix.dirname(path), '_rels', `${posix.basename(path)}.rels`)), {
      open(_, { Id, Type = '', Target }) {
        if (!Id || !Target) return;
        const target = Target.startsWith('/') ? Target.slice(1) : posix.join(posix.dirname(path), Target);
        targets.set(Id, target).set(posix.basename(Type), target);
      },
    });
    return targets;
  }

  async tablesOf(sheetPath: string): Promise<Table[]> {
    const tables: Table[] = [];
    for (const path of new Set((await this.relationsOf(sheetPath)).values())) {
      if (!/\btables\/[^/]+$/i.test(path)) continue;
      const columns: string[] = [];
      await this.parse(this.part(path), {
        open(tag, { name = '', displayName = name, ref = '', headerRowCount = '1', totalsRowCount = '0' }) {
          if (tag === 'tableColumn') columns.push(unescaped(name));
          if (tag !== 'table') return;
          const [top = 0, bottom = 0] = linesOf(ref);
          const totalsRows = Number(totalsRowCount);
          const [first, last] = [top + Number(headerRowCount), bottom - totalsRows];
          tables.push({ name: displayName, columns, left: columnOf(ref), first, last, totalsRows });
        },
      });
    }
    return tables;
  }

  async sharedStrings(path: string | undefined): Promise<string[]> {
    const strings: string[] = [];
    let [text, inText, inPronunciation] = ['', false, false];
    await this.parse(path ? this.part(path) : undefined, {
      open(tag) {
        inPronunciation ||= tag === 'rPh';
        inText = tag === 't' && !inPronunciation;
      },
      text: (piece) => inText && (text += piece),
      close: (tag) => {
        inText = false;
        if (tag === 'rPh') inPronunciation = false;
        if (tag !== 'si') return;
        if (strings.push(unescaped(text)) > MAX_CELLS) throw pastLimit(this, MAX_CELLS, 'cells');
        text = '';
      },
    });
    return strings;
  }

  /** Each cell style's number format, and the patterns of the workbook's own formats. */
  async styles(path: string | undefined): Promise<{ formatIds: number[]; custom: Map<number, string> }> {
    const formatIds: number[] = [];
    const custom = new Map<number, string>();
    let section = '';
    await this.parse(path ? this.part(path) : undefined, {
      open(tag, { numFmtId = '0', formatCode }) {
        if (tag === 'numFmts' || tag === 'cellXfs') section = tag;
        if (section === 'numFmts' && formatCode !== undefined) custom.set(Number(numFmtId), formatCode);
        if (section === 'cellXfs' && tag === 'xf') formatIds.push(Number(numFmtId));
      },
      close: (tag) => tag === section && (section = ''),
    });
    return { formatIds, custom };
  }

  private damaged(error: unknown): RepriseError {
    return error instanceof RepriseError
      ? error
      : sheetError(this, 'the workbook is damaged. Open it in your spreadsheet program and save it again.');
  }
}
