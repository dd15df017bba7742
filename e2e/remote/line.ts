import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import type { Socket } from 'node:net';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port as number;
}

/**
 * The network between a viewer and its server, on loopback. `delayMs` is added to each round trip, and `sift` chooses
 * what reaches the server.
 */
export async function openLine(serverPort: number, delayMs: number, sift = (bytes: Buffer) => bytes) {
  const sockets = new Set<Socket>();
  let held: (() => void)[] | undefined;

  function carry(from: Socket, to: Socket, pass = (bytes: Buffer) => bytes) {
    const deliver = (act) => (held ? held.push(act) : act());
    const later = (act) => (delayMs > 0 ? setTimeout(deliver, delayMs / 2, act) : deliver(act));
    sockets.add(from.setNoDelay(true));
    from.on('data', (bytes: Buffer) => {
      const passed = pass(bytes);
      later(() => to.write(passed));
    });
    from.on('close', () => later(() => to.destroy())).on('error', () => {});
  }

  const server = createServer((viewer) => {
    const remote = connect(serverPort, '127.0.0.1');
    carry(viewer, remote, sift);
    carry(remote, viewer);
  });

  return {
    port: await listening(server),
    freeze: () => void (held ??= []),
    /** Delivers all that was held, as a connection that recovers does. False if it was not frozen. */
    thaw() {
      const waiting = held;
      held = undefined;
      waiting?.forEach((act) => act());
      return waiting !== undefined;
    },
    /** Ends every connection and loses what was held. New connections work. */
    reset() {
      held = undefined;
      sockets.forEach((socket) => socket.destroy());
      sockets.clear();
    },
    cut() {
      server.close();
      sockets.forEach((socket) => socket.destroy());
    },
  };
}
