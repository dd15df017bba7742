import pg from 'pg';
import Postgrator from 'postgrator';
import { messageOf, RepriseError } from '../desktop/errors.ts';
import { installedFile } from '../desktop/installation.ts';
import { newerFormat } from '../trace/files.ts';

const MAX_CONNECTIONS = 10;
const CONNECT_TIMEOUT_MS = 5000;
const STATEMENT_TIMEOUT_MS = 120_000;
/** A hub that freezes must not keep its locks from the others. */
const IDLE_TRANSACTION_TIMEOUT_MS = 30_000;
/** Each batch adds prepared statements to a connection. */
const CONNECTION_LIFETIME_SECONDS = 600;
const MAX_STATEMENT_NAMES = 10_000;

export const LOCKS = { migrate: 0x72657001, submit: 0x72657002 } as const;

const statementNames = new Map<string, string>();
let statementCount = 0;

function nameOf(text: string): string {
  if (statementNames.size >= MAX_STATEMENT_NAMES) statementNames.clear();
  const name = statementNames.get(text) ?? `reprise_${++statementCount}`;
  statementNames.set(text, name);
  return name;
}

/** Statements that do not wait for each other go in one write, since writes are most of what a hub costs. */
function sendTogether({ connection: { stream } }: pg.PoolClient): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/** The pool, or one transaction. Values only ever travel as parameters. */
export class Sql {
  /** Work that goes on beside a part that failed must not write outside its transaction. */
  isOver = false;

  constructor(private readonly client: pg.Pool | pg.PoolClient) {}

  /** Planned anew each time, for statements whose best plan depends on their values. */
  all<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.query({ text, values });
  }

  /** Planned once a connection. */
  prepared<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.query({ name: nameOf(text), text, values });
  }

  async first<Row extends object>(text: string, values?: unknown[]): Promise<Row | undefined> {
    return (await this.prepared<Row>(text, values))[0];
  }

  /** Lets pg-boss take part in the transaction. */
  async executeSql(text: string, values?: unknown[]): Promise<{ rows: object[] }> {
    return { rows: await this.prepared(text, values) };
  }

  private async query<Row extends object>(statement: pg.QueryConfig): Promise<Row[]> {
    if (this.isOver) throw new Error('The transaction is over.');
    if (!(this.client instanceof pg.Pool)) sendTogether(this.client);
    return (await this.client.query<Row>(statement)).rows;
  }
}

export const connectionTo = (url: string) => ({
  connectionString: url,
  application_name: 'reprise-hub',
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  statement_timeout: STATEMENT_TIMEOUT_MS,
  query_timeout: STATEMENT_TIMEOUT_MS + CONNECT_TIMEOUT_MS,
  idle_in_transaction_session_timeout: IDLE_TRANSACTION_TIMEOUT_MS,
  keepAlive: true,
});

export class Database extends Sql {
  private constructor(private readonly pool: pg.Pool) {
    super(pool);
  }

  /** Creates or migrates its tables. */
  static async open(url: string): Promise<Database> {
    // The address is never quoted back: it may hold a password.
    if (!/^postgres(ql)?:\/\//.test(url))
      throw new RepriseError('INVALID_ARGS', 'A database is named like postgres://USER:PASSWORD@HOST:5432/NAME.');
    const pool = new pg.Pool({
      ...connectionTo(url),
      pipeline: true,
      max: MAX_CONNECTIONS,
      maxLifetimeSeconds: CONNECTION_LIFETIME_SECONDS,
    });
    // A broken connection fails its next query, and is reported there.
    pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
    const database = new Database(pool);
    try {
      await database.transaction(migrate);
      return database;
    } catch (error) {
      await database.close();
      if (error instanceof RepriseError) throw error;
      const causes: unknown[] = error instanceof AggregateError ? error.errors : [error];
      throw new RepriseError('SYSTEM', `The database cannot be opened: ${causes.map(messageOf).join(', ')}.`);
    }
  }

  async transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    const sql = new Sql(client);
    let isBroken = false;
    try {
      sendTogether(client);
      const [, result] = await Promise.all([client.query('begin'), work(sql)]);
      // A transaction in which anything failed answers a commit with a rollback.
      if ((await client.query('commit')).command !== 'COMMIT') throw new Error('The transaction was rolled back.');
      return result;
    } catch (error) {
      sql.isOver = true;
      await client.query('rollback').catch(() => (isBroken = true));
      throw error;
    } finally {
      client.release(isBroken);
    }
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}

async function migrate(sql: Sql): Promise<void> {
  await sql.all('select pg_advisory_xact_lock($1)', [LOCKS.migrate]);
  const migrations = new Postgrator({
    driver: 'pg',
    migrationPattern: `${installedFile('resources', 'hub', 'migrations').replaceAll('\\', '/')}/*.sql`,
    schemaTable: 'reprise.migrations',
    newline: 'LF',
    execQuery: async (text) => ({ rows: await sql.all(text) }),
  });
  const [found, known] = [await migrations.getDatabaseVersion(), await migrations.getMaxVersion()];
  if (found > known) throw newerFormat('The database', found, known);
  await migrations.migrate();
}
