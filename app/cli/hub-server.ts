import { once } from 'node:events';
import type { Role } from '../batch/team/protocol.ts';
import { Database } from '../hub/database.ts';
import type { HubOptions } from '../hub/serve.ts';
import { createToken, listTokens, revokeToken } from '../hub/tokens.ts';
import { untilInterrupted } from './interrupt.ts';
import { logLine, note, print, reportStop, table } from './output.ts';
import type { OutputOptions } from './output.ts';

type DatabaseFlags = OutputOptions & Pick<HubOptions, 'database'>;

async function withDatabase<T>(flags: DatabaseFlags, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await Database.open(flags.database);
  return work(database).finally(() => database.close());
}

export async function serve(flags: Omit<HubOptions, 'log'>): Promise<void> {
  const { serveHub } = await import('../hub/serve.ts');
  const hub = await serveHub({ ...flags, log: logLine });
  await untilInterrupted(async (signal) => {
    const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
    if (major < 22 || (major === 22 && minor < 12))
      note(`pg-boss asks for Node 22.12 or later, and this is ${process.version}. The hub's tests pass on 20.20.`);
    note(`Serving the hub at ${hub.url}. Ctrl+C ends it.`);
    await once(signal, 'abort');
  });
  await hub.close();
  reportStop();
}

export async function token(flags: DatabaseFlags & { readonly role: Role }, name: string): Promise<void> {
  const made = await withDatabase(flags, (database) => createToken(database, name, flags.role));
  print(flags, { token: made }, () => made);
  note('Only its hash is stored, so it cannot be shown again.');
}

export async function tokens(flags: DatabaseFlags): Promise<void> {
  const all = await withDatabase(flags, listTokens);
  const lines = all.map(({ name, role, createdAt }) => [name, role, createdAt.toLocaleString('sv')]);
  print(flags, all, () => table(lines) || 'There are no tokens.');
}

export async function revoke(flags: DatabaseFlags, name: string): Promise<void> {
  await withDatabase(flags, (database) => revokeToken(database, name));
  print(flags, { name }, () => `Revoked the token "${name}".`);
}
