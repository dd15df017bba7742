import { once } from 'node:events';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';

const [IAC, DO, WILL, BEGIN, END, END_OF_RECORD] = [255, 253, 251, 250, 240, 239];
const [BINARY, TERMINAL_TYPE, RECORDS] = [0, 24, 25];

/** A tn3270 host on this machine that shows one screen. */
export async function startHost(screen: Buffer) {
  const server = createServer((socket) => {
    socket.on('error', () => undefined).resume();
    socket.write(Buffer.from([IAC, DO, TERMINAL_TYPE, IAC, BEGIN, TERMINAL_TYPE, 1, IAC, END]));
    socket.write(Buffer.from([RECORDS, BINARY].flatMap((option) => [IAC, DO, option, IAC, WILL, option])));
    socket.write(
      Buffer.from([...[...screen].flatMap((byte) => (byte === IAC ? [IAC, IAC] : [byte])), IAC, END_OF_RECORD]),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => void server.close() };
}
