import { hostname } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { hashOf } from '../../batch/ledger/digests.ts';
import { ROLES } from '../../batch/team/protocol.ts';
import { desktopName } from '../../library/runs/desktop-lock.ts';
import { readVersioned, writeVersioned } from '../../library/versioned-file.ts';

const membershipSchema = z.object({
  /** The hub that the app has joined. Its token is in the secret store. */
  hub: z.object({ address: z.string(), name: z.string(), role: z.enum(ROLES) }).optional(),
  /** The app takes no rows until its owner says so. */
  isPaused: z.boolean().optional(),
  /** What this desktop's owner lets a flow from a hub do, beyond typing and clicking. */
  allowed: z.array(z.object({ flow: z.string(), permissions: z.array(z.string()) })).default([]),
});

export type Membership = z.infer<typeof membershipSchema>;

const FORMAT = { version: 1, schema: membershipSchema, remedy: 'join the hub again' };

const fileIn = (home: string) => join(home, 'team.json');
const inTurn = pLimit(1);

export const teamFolder = (home: string): string => join(home, 'team');

/** This desktop's name to a hub, which stays the same from one start to the next, and its folders. */
export function desktopIn(home: string): { readonly id: string; readonly journal: string; readonly batches: string } {
  const id = hashOf([hostname(), desktopName(), home]).slice(0, 16);
  const folder = join(teamFolder(home), id);
  return { id, journal: join(folder, 'row.jsonl'), batches: join(folder, 'batches') };
}

export async function readMembership(home: string): Promise<Membership> {
  return (await readVersioned(fileIn(home), FORMAT)) ?? { allowed: [] };
}

export function changeMembership(home: string, change: (now: Membership) => Partial<Membership>): Promise<void> {
  return inTurn(async () => {
    const now = await readMembership(home);
    await writeVersioned(fileIn(home), FORMAT, { ...now, ...change(now) });
  });
}

/** It replaces what that flow was allowed before. With no permissions, the flow may only type and click. */
export const allowFlow = (home: string, flow: string, permissions: readonly string[]): Promise<void> =>
  changeMembership(home, ({ allowed }) => ({
    allowed: [
      ...allowed.filter((other) => other.flow !== flow),
      ...(permissions.length > 0 ? [{ flow, permissions: [...permissions] }] : []),
    ],
  }));
