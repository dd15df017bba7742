import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';

const debianFolders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
const initdb = [...debianFolders, ...process.env.PATH.split(delimiter)]
  .map((folder) => join(folder, process.platform === 'win32' ? 'initdb.exe' : 'initdb'))
  .find(existsSync);

/** On Linux the test command installs it, so there its absence is a failure. */
export const hasPostgres = process.platform === 'linux' || initdb !== undefined;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A PostgreSQL of its own on loopback. Unless it `isDurable`, it does not wait for the disk. */
export async function startPostgres({ isDurable = false } = {}) {
  if (!initdb) throw new Error('These tests need PostgreSQL: initdb is neither on the PATH nor where Debian puts it.');
  const folder = mkdtempSync(join(tmpdir(), 'reprise-postgres-'));
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const setup = ['-D', folder, '-U', 'reprise', '--auth=trust', '--no-sync', '--no-locale', '-E', 'UTF8'];
  execFileSync(initdb, setup, options);

  let port, server;
  const urlOf = (name) => `postgres://reprise@127.0.0.1:${port}/${name}`;
  const isAlive = () => server.exitCode === null && server.signalCode === null;
  const quit = () => server.kill('SIGQUIT');

  /** Gives its log if it ended instead. */
  async function launch(): Promise<string | undefined> {
    const settings = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', `fsync=${isDurable}`];
    server = spawn(join(dirname(initdb), 'postgres'), ['-D', folder, ...settings.flatMap((each) => ['-c', each])], {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let log = '';
    return new Promise((resolve) => {
      server.on('close', () => resolve(log));
      server.stderr.on('data', (text) => {
        log = log.slice(-4000) + text;
        if (log.includes('ready to accept connections')) resolve(undefined);
      });
    });
  }

  async function query(name, text, values?) {
    const client = new pg.Client(urlOf(name));
    await client.connect();
    return (await client.query(text, values).finally(() => client.end())).rows;
  }

  // Another program may take the port first.
  for (let tries = 1; ; tries++) {
    port = await freePort();
    const failure = await launch();
    if (failure === undefined) break;
    if (tries === 3) throw new Error(`PostgreSQL did not start. ${failure}`);
  }
  process.on('exit', quit);
  let databases = 0;

  return {
    port,
    bin: dirname(initdb),
    get pid(): number {
      return server.pid;
    },
    /** After a kill. */
    launch,
    async createDatabase() {
      const name = `hub_${++databases}`;
      await query('postgres', `create database ${name}`);
      return { url: urlOf(name), query: (text, values?) => query(name, text, values) };
    },
    async stop() {
      process.off('exit', quit);
      if (isAlive() && quit()) await once(server, 'exit');
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
