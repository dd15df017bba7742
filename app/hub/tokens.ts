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

type StoredToken = Caller & { readonly id: string; readonly hash: Buffer };

/** Gives a way to find a token's owner. Requests that come during one look-up share the next, so none is out of date. */
export function authenticator(sql: Sql): (token: string) => Promise<Caller | undefined> {
  let next: { readonly ids: string[]; readonly found: Promise<StoredToken[]> } | undefined;
  let last: Promise<unknown> = Promise.resolve();

  function nextLookUp() {
    const ids: string[] = [];
    const found = last.then(() => {
      next = undefined;
      return sql.prepared<StoredToken>(
        'select id, name, role, hash from reprise.tokens where id = any($1) and revoked_at is null',
        [ids],
      );
    });
    last = found.catch(() => undefined);
    return { ids, found };
  }

  return async (token) => {
    const id = TOKEN.exec(token)?.[1];
    if (id === undefined) return undefined;
    (next ??= nextLookUp()).ids.push(id);
    const stored = (await next.found).find((each) => each.id === id);
    return stored && timingSafeEqual(stored.hash, hashOf(token)) ? { name: stored.name, role: stored.role } : undefined;
  };
}
