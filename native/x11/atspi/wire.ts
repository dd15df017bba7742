/** D-Bus messages as bytes: only the types that AT-SPI uses. dbus-next has had no release since 2021. */

/** A program's name on the bus and the path of one of its objects. */
export type Reference = readonly [peer: string, path: string];

/** A variant is written from a signature and a value. It is read as its value alone. */
export type Argument = string | number | readonly [signature: string, value: string | number];

export interface Reply {
  readonly serial: number;
  /** Absent on an error. */
  readonly body?: readonly unknown[];
}

export interface Signal {
  sender: string;
  path: string;
  member: string;
  /** The first value, which in AT-SPI's events says what changed. */
  detail: unknown;
}

const METHOD_CALL = 1;
const METHOD_RETURN = 2;
const Field = { path: 1, interface: 2, member: 3, replySerial: 5, destination: 6, sender: 7, signature: 8 };
const LITTLE_ENDIAN = 0x6c;
const FIXED_HEADER = 16;

const align = (offset: number, to: number) => Math.ceil(offset / to) * to;

function alignmentOf(type = ''): number {
  if ('({xtd'.includes(type)) return 8;
  if ('nq'.includes(type)) return 2;
  return 'ygv'.includes(type) ? 1 : 4;
}

class Writer {
  offset = 0;

  constructor(readonly bytes: Buffer) {}

  write(type: string, value: Argument): void {
    const at = align(this.offset, alignmentOf(type));
    if (typeof value === 'object') {
      this.write('g', value[0]);
      this.write(...value);
    } else if (typeof value === 'string') {
      // The bus hangs up on a string that holds a zero byte.
      const start = at + (type === 'g' ? 1 : 4);
      const length = this.bytes.write(value.replaceAll('\0', ''), start);
      this.bytes.writeUIntLE(length, at, start - at);
      this.offset = start + length + 1;
    } else if (type === 'd') this.offset = this.bytes.writeDoubleLE(value, at);
    else if (type === 'y') this.offset = this.bytes.writeUInt8(value, at);
    else this.offset = this.bytes.writeUInt32LE(value >>> 0, at);
  }
}

/** `method` holds its interface. Each letter of the signature is one of `s`, `i`, `u`, `d` and `v`. */
export function encodeCall(
  serial: number,
  [peer, path]: Reference,
  method: string,
  signature: string,
  body: readonly Argument[],
): Buffer {
  const texts = [peer, path, method, ...body.flat()].join('');
  const writer = new Writer(Buffer.alloc(128 + 32 * body.length + Buffer.byteLength(texts)));
  const dot = method.lastIndexOf('.');
  const fields: [number, string, string][] = [
    [Field.path, 'o', path],
    [Field.interface, 's', method.slice(0, dot)],
    [Field.member, 's', method.slice(dot + 1)],
    [Field.destination, 's', peer],
    [Field.signature, 'g', signature],
  ];
  writer.bytes.set([LITTLE_ENDIAN, METHOD_CALL, 0, 1]);
  writer.bytes.writeUInt32LE(serial, 8);
  writer.offset = FIXED_HEADER;
  for (const [code, type, value] of fields) {
    writer.offset = align(writer.offset, 8);
    writer.write('y', code);
    writer.write('v', [type, value]);
  }
  writer.bytes.writeUInt32LE(writer.offset - FIXED_HEADER, 12);
  const bodyStart = (writer.offset = align(writer.offset, 8));
  body.forEach((value, index) => writer.write(signature.charAt(index), value));
  writer.bytes.writeUInt32LE(writer.offset - bodyStart, 4);
  return writer.bytes.subarray(0, writer.offset);
}

/** The complete types that a signature lists. */
function typesIn(signature: string): string[] {
  const types: string[] = [];
  for (let start = 0, end = 0, open = 0; end < signature.length;) {
    const letter = signature.charAt(end++);
    if ('({'.includes(letter)) open++;
    if (')}'.includes(letter)) open--;
    if (open > 0 || letter === 'a') continue;
    types.push(signature.slice(start, end));
    start = end;
  }
  return types;
}

class Reader {
  private readonly view: DataView;
  private readonly little: boolean;

  constructor(
    private readonly bytes: Buffer,
    public offset: number,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.little = bytes[0] === LITTLE_ENDIAN;
  }

  read(type: string): unknown {
    const letter = type.charAt(0);
    const size = alignmentOf(letter);
    const at = align(this.offset, size);
    this.offset = '({v'.includes(letter) ? at : at + size;
    const { view, little } = this;
    switch (letter) {
      case 'y':
        return view.getUint8(at);
      case 'n':
        return view.getInt16(at, little);
      case 'q':
        return view.getUint16(at, little);
      case 'b':
        return view.getUint32(at, little) !== 0;
      case 'i':
        return view.getInt32(at, little);
      case 'x':
      case 't':
        return Number(view.getBigInt64(at, little));
      case 'd':
        return view.getFloat64(at, little);
      case 'g':
        return this.text(view.getUint8(at));
      case 's':
      case 'o':
        return this.text(view.getUint32(at, little));
      case 'v':
        return this.read(this.read('g') as string);
      case '(':
      case '{':
        return typesIn(type.slice(1, -1)).map((member) => this.read(member));
      case 'a':
        return this.list(type.slice(1), view.getUint32(at, little));
      default:
        return view.getUint32(at, little);
    }
  }

  private text(length: number): string {
    const start = this.offset;
    this.offset += length + 1;
    return this.bytes.toString('utf8', start, start + length);
  }

  private list(itemType: string, length: number): unknown {
    this.offset = align(this.offset, alignmentOf(itemType[0]));
    const items: unknown[] = [];
    for (const end = this.offset + length; this.offset < end;) items.push(this.read(itemType));
    return itemType.startsWith('{') ? Object.fromEntries(items as [string, unknown][]) : items;
  }
}

/** The length of the message that these bytes begin, once enough of it has come to tell. */
export function messageLength(bytes: Buffer): number | undefined {
  if (bytes.length < FIXED_HEADER) return undefined;
  const word = (at: number) => (bytes[0] === LITTLE_ENDIAN ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at));
  return align(FIXED_HEADER + word(12), 8) + word(4);
}

export function decodeMessage(message: Buffer): Reply | Signal {
  const reader = new Reader(message, 12);
  const fields = new Map(reader.read('a(yv)') as [number, unknown][]);
  const serial = fields.get(Field.replySerial) as number | undefined;
  const text = (field: number) => (fields.get(field) as string | undefined) ?? '';
  reader.offset = align(reader.offset, 8);
  const types = typesIn(text(Field.signature));
  if (serial === undefined) {
    const detail = types[0] && reader.read(types[0]);
    return { sender: text(Field.sender), path: text(Field.path), member: text(Field.member), detail };
  }
  return message[1] === METHOD_RETURN ? { serial, body: types.map((type) => reader.read(type)) } : { serial };
}
