import { createConnection } from 'node:net';
import type { Socket } from 'node:net';
import { RepriseError } from '../../../app/desktop/errors.ts';
import { decodeMessage, encodeCall, messageLength } from './wire.ts';
import type { Argument, Reference, Reply, Signal } from './wire.ts';

export const DAEMON: Reference = ['org.freedesktop.DBus', '/org/freedesktop/DBus'];

/** A program that has answered nothing for this long counts as hung. */
const SILENCE_MS = 4000;
/** The bus refuses a client that awaits too many replies, and a hung program should not wake to a long queue. */
const MAX_IN_FLIGHT = 120;

interface Call {
  readonly serial: number;
  readonly bytes: Buffer;
  readonly line: Line;
  readonly resolve: (body: readonly unknown[] | undefined) => void;
  readonly reject: (error: Error) => void;
}

/** The calls that one program has not answered yet, oldest first. Those before `sent` have left. */
interface Line {
  readonly peer: string;
  readonly calls: Call[];
  readonly watchdog: NodeJS.Timeout;
  sent: number;
  answered: number;
}

/** The local socket that a bus address names. Other transports are never used. */
function socketPathOf(address: string | undefined): string | undefined {
  const [, kind, name] = /(?:^|;)unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address ?? '') ?? [];
  return name && `${kind === 'abstract' ? '\0' : ''}${decodeURIComponent(name)}`;
}

/** Pipelined method calls on one bus, with a deadline for each program. */
export class Bus {
  closed = false;
  onSignal?: (signal: Signal) => void;
  private readonly socket: Socket;
  private readonly lines = new Map<string, Line>();
  private readonly pending = new Map<number, Call>();
  private received: Buffer = Buffer.alloc(0);
  private admitted = false;
  private flushing = false;
  private serial = 0;

  constructor(
    path: string,
    private readonly onCall?: () => void,
  ) {
    this.socket = createConnection({ path }).unref();
    this.socket.on('error', () => this.close()).on('close', () => this.close());
    this.socket.on('data', (chunk: Buffer) => this.receive(chunk));
    this.socket.write(`\0AUTH EXTERNAL ${Buffer.from(String(process.getuid?.())).toString('hex')}\r\n`);
    this.call(DAEMON, 'org.freedesktop.DBus.Hello').catch(() => this.close());
  }

  /** The reply's first value, or true if it has none. Undefined when the object is gone or has no such method. */
  async call<T>(object: Reference, method: string, signature = '', ...body: Argument[]): Promise<T | undefined> {
    if (this.closed) return undefined;
    const serial = ++this.serial;
    const bytes = encodeCall(serial, object, method, signature, body);
    const reply = await new Promise<readonly unknown[] | undefined>((resolve, reject) => {
      const call = { serial, bytes, line: this.lineTo(object[0]), resolve, reject };
      call.line.calls.push(call);
      this.pending.set(serial, call);
      this.flushSoon();
    });
    return (reply && (reply[0] ?? true)) as T | undefined;
  }

  close(): void {
    this.closed = true;
    this.socket.destroy();
    for (const line of this.lines.values()) this.drop(line).forEach((call) => call.resolve(undefined));
  }

  private lineTo(peer: string): Line {
    const hung = () => {
      const error = new RepriseError('SYSTEM', 'The program is not responding.');
      this.drop(line).forEach((call) => call.reject(error));
    };
    const line: Line = this.lines.get(peer) ?? {
      peer,
      calls: [],
      sent: 0,
      answered: 0,
      watchdog: setTimeout(hung, SILENCE_MS),
    };
    this.lines.set(peer, line);
    return line;
  }

  /** Ends the line, and gives the calls that were still unanswered. */
  private drop(line: Line): Call[] {
    this.lines.delete(line.peer);
    clearTimeout(line.watchdog);
    return line.calls.filter((call) => this.pending.delete(call.serial));
  }

  private flushSoon(): void {
    if (this.flushing || !this.admitted) return;
    this.flushing = true;
    setImmediate(() => {
      this.flushing = false;
      const batch = [...this.lines.values()].flatMap((line) => {
        const calls = line.calls.slice(line.sent, line.answered + MAX_IN_FLIGHT);
        line.sent += calls.length;
        return calls;
      });
      batch.forEach(() => this.onCall?.());
      if (batch.length > 0) this.socket.write(Buffer.concat(batch.map((call) => call.bytes)));
    });
  }

  private receive(chunk: Buffer): void {
    this.received = this.received.length > 0 ? Buffer.concat([this.received, chunk]) : chunk;
    if (!this.admitted) return this.finishGreeting();
    for (;;) {
      const length = messageLength(this.received);
      if (length === undefined || length > this.received.length) break;
      const message = decodeMessage(this.received.subarray(0, length));
      this.received = this.received.subarray(length);
      if ('serial' in message) this.answer(message);
      else this.onSignal?.(message);
    }
    this.flushSoon();
  }

  private answer({ serial, body }: Reply): void {
    const call = this.pending.get(serial);
    if (!call) return;
    this.pending.delete(serial);
    call.resolve(body);
    call.line.watchdog.refresh();
    if (++call.line.answered === call.line.calls.length) this.drop(call.line);
  }

  private finishGreeting(): void {
    if (!this.received.includes('\r\n')) return;
    if (!this.received.toString().startsWith('OK ')) return this.close();
    this.received = Buffer.alloc(0);
    this.admitted = true;
    this.socket.write('BEGIN\r\n');
    this.flushSoon();
  }
}

export function connectToSessionBus(): Bus | undefined {
  const path = socketPathOf(process.env.DBUS_SESSION_BUS_ADDRESS);
  return path ? new Bus(path) : undefined;
}

/** The accessibility bus of this desktop session, if it has one. */
export async function connectToAccessibilityBus(onCall?: () => void): Promise<Bus | undefined> {
  const session = connectToSessionBus();
  if (!session) return undefined;
  const asking = session.call<string>(['org.a11y.Bus', '/org/a11y/bus'], 'org.a11y.Bus.GetAddress');
  const path = socketPathOf(await asking.catch(() => undefined));
  session.close();
  return path ? new Bus(path, onCall) : undefined;
}
