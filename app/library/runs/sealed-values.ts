import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { rm } from '../../desktop/file-changes.ts';
import { writeWhole } from '../../trace/files.ts';

const CIPHER = 'aes-256-gcm';
const hex = z.string().regex(/^[0-9a-f]+$/);
const sealedSchema = z.object({ version: z.literal(1), keyId: hex, iv: hex, tag: hex, data: hex });
const texts = z.record(z.string(), z.string());
const memorySchema = z.object({ remembered: texts, local: texts, listed: z.record(z.string(), z.array(z.string())) });
const keptSchema = z.object({ values: texts, secrets: z.array(z.string()), memory: memorySchema.optional() });

/**
 * `secrets` are the names of those that were given by hand. Their values are never kept. `memory` is what the run has
 * gathered, where its trace may have to hide some of that.
 */
export type KeptValues = z.infer<typeof keptSchema>;

const keyFile = (keyId: string) => join(process.env.XDG_RUNTIME_DIR || tmpdir(), `reprise-${keyId}.key`);
const bytesOf = (text: string) => Buffer.from(text, 'hex');

/**
 * A run's parameters, kept so that it can be continued. One that has not been typed yet may prove to be a secret, so
 * the file is encrypted, and its key lies outside the library, among the login session's temporary files.
 * No method throws: values that cannot be kept or read back are asked for.
 */
export class SealedValues {
  private readonly inTurn = pLimit(1);
  private latest?: KeptValues;

  constructor(private readonly file: string) {}

  /** Each save has a new key, so what it replaces cannot be recovered from the disk. */
  save(values: KeptValues): Promise<void> {
    const kept = (this.latest = { ...values });
    return this.inTurn(async () => {
      // What is waiting would replace it at once.
      if (kept !== this.latest) return;
      await this.erase();
      if (Object.keys(kept.values).length + kept.secrets.length === 0 && !kept.memory) return;
      const [key, iv, keyId] = [randomBytes(32), randomBytes(12), randomBytes(16).toString('hex')];
      const cipher = createCipheriv(CIPHER, key, iv);
      const data = cipher.update(JSON.stringify(kept), 'utf8', 'hex') + cipher.final('hex');
      const sealed = { version: 1, keyId, iv: iv.toString('hex'), tag: cipher.getAuthTag().toString('hex'), data };
      await writeWhole(this.file, JSON.stringify(sealed), { flush: false });
      await writeFile(keyFile(keyId), key, { flag: 'wx', mode: 0o600 });
    }).catch(() => undefined);
  }

  read(): Promise<KeptValues> {
    return this.inTurn(async () => {
      const { keyId, iv, tag, data } = await this.sealed();
      const decipher = createDecipheriv(CIPHER, await readFile(keyFile(keyId)), bytesOf(iv));
      decipher.setAuthTag(bytesOf(tag));
      return keptSchema.parse(JSON.parse(decipher.update(data, 'hex', 'utf8') + decipher.final('utf8')));
    }).catch(() => ({ values: {}, secrets: [] }));
  }

  remove(): Promise<void> {
    return this.inTurn(() => this.erase()).catch(() => undefined);
  }

  private async sealed(): Promise<z.infer<typeof sealedSchema>> {
    return sealedSchema.parse(JSON.parse(await readFile(this.file, 'utf8')));
  }

  private async erase(): Promise<void> {
    const sealed = await this.sealed().catch(() => undefined);
    if (sealed) await rm(keyFile(sealed.keyId), { force: true });
    await rm(this.file, { force: true });
  }
}
