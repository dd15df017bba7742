import { setTimeout as delay } from 'node:timers/promises';
import Fastify from 'fastify';
import { isLoopback } from '../values/address.ts';
import { messageOf, RepriseError } from '../desktop/errors.ts';
import { codeOf, readLimited } from '../trace/files.ts';
import { Database } from './database.ts';
import { Jobs } from './jobs.ts';
import { addRoutes } from './routes.ts';
import type { Store } from './store.ts';
import { sweep } from './sweep.ts';

const SWEEPS_PER_CLAIM_TIME = 10;
const REQUEST_TIMEOUT_MS = 300_000;
/** A database that is down fails every request in the same words. */
const REPEAT_LOG_MS = 10_000;

export interface HubOptions {
  readonly database: string;
  readonly host: string;
  readonly port: number;
  /** PEM files. */
  readonly cert?: string;
  readonly key?: string;
  readonly claimSeconds: number;
  readonly log: (message: string) => void;
}

export interface Hub {
  readonly url: string;
  readonly store: Store;
  close(): Promise<void>;
}

async function serverFor({ host, cert, key }: HubOptions) {
  if ((cert === undefined) !== (key === undefined))
    throw new RepriseError('INVALID_ARGS', 'Give both --cert and --key.');
  if (cert === undefined && !isLoopback(host))
    throw new RepriseError(
      'INVALID_ARGS',
      `Tokens would cross the network as plain text. To listen on ${host}, give --cert and --key.`,
    );
  const https = cert && key ? { cert: await readLimited(cert, 1), key: await readLimited(key, 1) } : null;
  try {
    return Fastify({ https, requestTimeout: REQUEST_TIMEOUT_MS });
  } catch (error) {
    throw new RepriseError(
      'INVALID_ARGS',
      `${cert} and ${key} are not a certificate and its key, as PEM: ${messageOf(error)}.`,
    );
  }
}

async function warnOfLostWrites(database: Database, log: HubOptions['log']): Promise<void> {
  const off = await database.all<{ name: string }>(
    `select name from pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'off'`,
  );
  for (const { name } of off)
    log(`PostgreSQL has ${name} off. After a crash it may forget a mark, and a row be posted twice.`);
}

export async function serveHub(options: HubOptions): Promise<Hub> {
  const { host, port, claimSeconds, log } = options;
  let last = { message: '', at: 0 };
  function onError(error: unknown): void {
    const message = messageOf(error);
    if (message === last.message && Date.now() - last.at < REPEAT_LOG_MS) return;
    last = { message, at: Date.now() };
    log(message);
  }

  const server = await serverFor(options);
  const database = await Database.open(options.database);
  await warnOfLostWrites(database, log);
  const store = { database, jobs: await Jobs.start(options.database, claimSeconds, onError) };
  const closing = new AbortController();
  const sweeping = (async () => {
    for (const { signal } = closing; !signal.aborted;) {
      await sweep(store).catch(onError);
      await delay((claimSeconds * 1000) / SWEEPS_PER_CLAIM_TIME, undefined, { signal }).catch(() => undefined);
    }
  })();
  async function close(): Promise<void> {
    closing.abort();
    await Promise.all([server.close(), sweeping]);
    await Promise.all([store.jobs.stop(), database.close()]);
  }

  try {
    await addRoutes(server, store, onError);
    return { url: await server.listen({ host, port }), store, close };
  } catch (error) {
    await close();
    const why = codeOf(error) === 'EADDRINUSE' ? 'another program does' : messageOf(error);
    throw new RepriseError('SYSTEM', `The hub cannot listen on port ${port} of ${host}: ${why}.`);
  }
}
