import { spawn } from 'node:child_process';
import { Connection, bytesOf } from './connection.ts';
import type { Request } from './connection.ts';

/**
 * Has these requests sent when this process ends, however it ends. Electron stops a utility process without running any of its code
 * when the app is killed, and a button that XTEST holds cannot be released with the real mouse.
 */
export function sendOnExit(requests: readonly Request[]): void {
  const releaser = new Connection();
  const escaped = [...Buffer.concat(requests.map(bytesOf))]
    .map((byte) => `\\${byte.toString(8).padStart(3, '0')}`)
    .join('');
  // The read ends when this process's end of the pipe closes. The server needs a moment before the connection does.
  const shell = spawn('/bin/sh', ['-c', 'read -r _; printf "$0" >&3; sleep 1', escaped], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore', releaser.descriptor],
  });
  shell.on('error', () => {}).unref();
}
