import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import { rm } from '../../desktop/file-changes.ts';
import { MAX_FLOW_MEGABYTES } from '../../flow/yaml/decode.ts';
import { ifMissing, readLimited, writeWhole } from '../../trace/files.ts';
import { hideSecrets } from '../../trace/secrets.ts';

const MAX_VERSIONS = 100;
const BURST_MS = 60_000;
const NAME = /^(\d{13})-([\da-f]{16})-([a-z]+)\.flow\.yaml$/;

/** `outside` is text that another program wrote. `recording` is a draft, which the next draft or the finished recording replaces. */
export type VersionReason =
  'created' | 'recording' | 'recorded' | 'imported' | 'edited' | 'fixed' | 'authored' | 'restored' | 'outside';

export interface Version {
  readonly id: string;
  /** Milliseconds since the epoch. */
  readonly savedAt: number;
  readonly revision: string;
  readonly reason: VersionReason;
}

/** Names a text, so that a change made elsewhere can be noticed. */
export const revisionOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** The saved texts of one flow, each a plain flow file. */
export class Versions {
  constructor(private readonly folder: string) {}

  /** Newest first. */
  async list(): Promise<Version[]> {
    const names = (await readdir(this.folder).catch(ifMissing([]))).sort().reverse();
    return names.flatMap((id) => {
      const [, savedAt, revision = '', reason] = NAME.exec(id) ?? [];
      return savedAt ? [{ id, savedAt: Number(savedAt), revision, reason: reason as VersionReason }] : [];
    });
  }

  async read(id: string): Promise<string> {
    if (!NAME.test(id)) throw new RepriseError('INVALID_ARGS', `There is no version "${id}".`);
    return String(await readLimited(join(this.folder, id), MAX_FLOW_MEGABYTES));
  }

  /** Counts from 1. Undefined for a text that is none of them, and once the oldest have been dropped. */
  async numberOf(text: string): Promise<number | undefined> {
    const versions = await this.list();
    const at = versions.map(({ revision }) => revision).indexOf(revisionOf(text));
    return at < 0 || versions.length >= MAX_VERSIONS ? undefined : versions.length - at;
  }

  /** Each version that holds the value is rewritten to ask for it instead. */
  async forget(secret: string): Promise<void> {
    for (const { id, savedAt, reason } of await this.list()) {
      const text = await this.read(id);
      const clean = hideSecrets(text, new Set([secret]));
      if (clean === text) continue;
      await writeWhole(this.fileOf(savedAt, clean, reason), clean);
      await rm(join(this.folder, id));
    }
  }

  /** The edits of one minute make one version, so that saving as the person types does not push out the history. */
  async keep(text: string, reason: VersionReason): Promise<void> {
    const versions = await this.list();
    const [newest] = versions;
    const endsDraft = newest?.reason === 'recording' && (reason === 'recording' || reason === 'recorded');
    if (newest?.revision === revisionOf(text) && !endsDraft) return;
    const now = Math.max(Date.now(), (newest?.savedAt ?? 0) + 1);
    await writeWhole(this.fileOf(now, text, reason), text);
    const sameBurst =
      reason === 'edited' &&
      newest?.reason === 'edited' &&
      Math.floor(newest.savedAt / BURST_MS) === Math.floor(now / BURST_MS);
    for (const { id } of sameBurst || endsDraft ? [newest] : versions.slice(MAX_VERSIONS - 1))
      await rm(join(this.folder, id), { force: true });
  }

  private fileOf(savedAt: number, text: string, reason: VersionReason): string {
    return join(this.folder, `${savedAt}-${revisionOf(text)}-${reason}.flow.yaml`);
  }
}
