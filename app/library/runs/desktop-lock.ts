import { AsyncLocalStorage } from 'node:async_hooks';
import { createHash } from 'node:crypto';
import { constants, open } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import { codeOf } from '../../trace/files.ts';

const MACOS_O_EXLOCK = 0x20;
const SOCKET_NAME_BYTES = 108;

type Release = () => Promise<void>;

/** `:1`, `:1.0` and `unix:1` are one desktop. Elsewhere a user has one. */
export function desktopName(): string | undefined {
  if (process.platform === 'win32' || process.platform === 'darwin') return userInfo().username;
  return (process.env.DISPLAY || process.env.WAYLAND_DISPLAY)?.replace(/^unix:/, ':').replace(/(:\d+)\.\d+$/, '$1');
}

/** Nothing is served: the name is taken only because the OS lets one process have it. */
function holdSocket(address: string): Promise<Release> {
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server
      .on('error', reject)
      .listen(address, () => resolve(() => new Promise((closed) => server.close(() => closed()))));
  });
}

async function hold(name: string): Promise<Release> {
  if (process.platform === 'win32') return holdSocket(`\\\\.\\pipe\\${name}`);
  // Node 20 pads the name and Electron does not, which would make them two names.
  if (process.platform === 'linux') return holdSocket(`\0${name}`.padEnd(SOCKET_NAME_BYTES, '\0'));
  const file = await open(
    join(tmpdir(), name),
    constants.O_CREAT | constants.O_RDWR | constants.O_NONBLOCK | MACOS_O_EXLOCK,
  );
  return () => file.close();
}

/** The OS holds the lock, so it ends with the process. */
export async function withLock<T>(name: string, whenBusy: string, work: () => Promise<T>): Promise<T> {
  const release = await hold(`reprise-${createHash('sha256').update(name).digest('hex').slice(0, 16)}`).catch(
    (error: unknown) => {
      throw ['EADDRINUSE', 'EAGAIN'].includes(codeOf(error)) ? new RepriseError('BUSY', whenBusy) : error;
    },
  );
  try {
    return await work();
  } finally {
    await release();
  }
}

const holder = new AsyncLocalStorage<{ desktop?: string }>();

/** Takes the desktop ahead of a run, and shares it with the runs that the work starts. */
export function reserveDesktop<T>(work: () => Promise<T>): Promise<T> {
  const held = { desktop: desktopName() };
  return withDesktop(() => holder.run(held, work).finally(() => (held.desktop = undefined)));
}

/** One run at a time drives a desktop, whatever library it belongs to. */
export function withDesktop<T>(work: () => Promise<T>, desktop = desktopName()): Promise<T> {
  const whenBusy = 'Another run is already using this desktop. Wait for it to end, or stop it.';
  return desktop && holder.getStore()?.desktop !== desktop ? withLock(`desktop ${desktop}`, whenBusy, work) : work();
}
