import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { nameSchema } from '../batch/team/protocol.ts';
import type { Role } from '../batch/team/protocol.ts';
import { RepriseError } from '../desktop/errors.ts';
import type { Sql } from './database.ts';

export interface Caller {
  /** The token's. */
  readonly name: string;
  readonly role: Role;
}

/** The first part only finds the record, so the database never compares a secret. */
const TOKEN = /^reprise_([0-9a-f]{16})_[\w-]{43}$/;

/** A token is 256 random bits, so a slow hash would add nothing. */
const hashOf = (token: string) => createHash('sha256').update(token).digest();

export async function createToken(sql: Sql, name: string, role: Role): Promise<string> {
  const [fault] = nameSchema.safeParse(name).error?.issues ?? [];
  if (fault) throw new RepriseError('INVALID_ARGS', fault.message);
  const id = randomBytes(8).toString('hex');
  const token = `reprise_${id}_${randomBytes(32).toString('base64url')}`;
  const added = await sql.first(
    'insert into reprise.tokens (id, name, role, hash) values ($1, $2, $3, $4) on conflict do nothing returning id',
    [id, name, role, hashOf(token)],
  );
  if (added) return token;
  throw new RepriseError('INVALID_ARGS', `There is a token named "${name}". Revoke it first, or choose another name.`);
}

export async function revokeToken(sql: Sql, name: string): Promise<void> {
  const revoked = await sql.first(
    'update reprise.tokens set revoked_at = now() where name = $1 and revoked_at is null returning id',
    [name],
  );
  if (!revoked) throw new RepriseError('INVALID_ARGS', `No valid token is named "${name}".`);
}

export const listTokens = (sql: Sql) =>
  sql.all<Caller & { createdAt: Date }>(
    'select name, role, created_at as "createdAt" from reprise.tokens where revoked_at is null order by name',
  );

export async function callerOf(sql: Sql, token: string): Promise<Caller | undefined> {
  const id = TOKEN.exec(token)?.[1];
  if (id === undefined) return undefined;
  const found = await sql.first<Caller & { hash: Buffer }>(
    'select name, role, hash from reprise.tokens where id = $1 and revoked_at is null',
    [id],
  );
  return found && timingSafeEqual(found.hash, hashOf(token)) ? { name: found.name, role: found.role } : undefined;
}
