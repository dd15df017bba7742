import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { RepriseError } from '../desktop/errors.ts';
import { OCR_ENGINES } from '../sight/text/reading.ts';
import { ifMissing, newerFormat, readLimited, writeWhole } from '../trace/files.ts';

const SETTINGS_VERSION = 1;

const chord = z.object({
  key: z.string().min(1),
  modifiers: z.array(z.enum(['Ctrl', 'Alt', 'Shift', 'Meta'])).readonly(),
});

export const modelSettingsSchema = z.object({
  provider: z.enum(['anthropic', 'openai']),
  address: z.url({ protocol: /^https?$/ }),
  name: z.string().trim().min(1).max(200),
  sendPictures: z.boolean().default(true),
  callsPerDay: z.int().min(1).default(50),
  tokensPerDay: z.int().min(1).default(500_000),
  timeoutSeconds: z.number().positive().max(600).default(120),
});

export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** To add a setting, add a key with a default. Keys that this release does not know are kept in the file. */
export const settingsSchema = z.object({
  /** When absent, the engine's own stop key applies. */
  stopKey: chord.optional(),
  keepRunsDays: z.int().min(1).max(3650).default(30),
  keepRunsPerFlow: z.int().min(1).max(100_000).default(200),
  ocr: z.enum(OCR_ENGINES).default('auto'),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  /** Who process documents are by. When absent, the account's name. */
  author: z.string().trim().min(1).max(200).optional(),
  allowGuessedClicks: z.boolean().default(false),
  /** When absent, nothing is ever sent to a model. */
  model: modelSettingsSchema.optional(),
  /** The switches of the MCP server that are on, and the folders that its `file` tool may use. */
  mcp: z.object({ allow: z.array(z.string()).default([]), folders: z.array(z.string()).default([]) }).optional(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

const settingsFile = (home: string) => join(home, 'settings.json');

function parseStored(file: string, bytes: Uint8Array): Record<string, unknown> {
  let stored: Record<string, unknown>;
  try {
    stored = z.record(z.string(), z.unknown()).parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new RepriseError(
      'INVALID_ARGS',
      `${file} is damaged: it is not a JSON object. Correct it, or delete it to get the default settings.`,
    );
  }
  if (typeof stored.version === 'number' && stored.version > SETTINGS_VERSION)
    throw newerFormat(file, stored.version, SETTINGS_VERSION);
  return stored;
}

async function readStored(file: string): Promise<Record<string, unknown>> {
  const bytes = await readLimited(file, 1).catch(ifMissing(undefined));
  return bytes ? parseStored(file, bytes) : {};
}

function checked(file: string, stored: unknown): Settings {
  const { data, error } = settingsSchema.safeParse(stored);
  if (data) return data;
  const faults = error.issues.map((issue) => `"${issue.path.join('.')}": ${issue.message}`);
  throw new RepriseError('INVALID_ARGS', `${file} has a setting that cannot be used. ${faults.join('; ')}.`);
}

/** Throws for a damaged or newer file: a run must not start with another stop key than the one that was chosen. */
export async function readSettings(home: string): Promise<Settings> {
  return checked(settingsFile(home), await readStored(settingsFile(home)));
}

const inTurn = pLimit(1);

/** Replaces a damaged file, and never a newer one. */
export function updateSettings(home: string, changes: Partial<Settings>): Promise<Settings> {
  const file = settingsFile(home);
  return inTurn(async () => {
    const stored = await readStored(file).catch((error: unknown) => {
      if (error instanceof RepriseError && error.code === 'NEWER_FORMAT') throw error;
      return {};
    });
    const merged = { ...stored, ...changes, version: SETTINGS_VERSION };
    const settings = checked(file, merged);
    await writeWhole(file, `${JSON.stringify(merged, undefined, 2)}\n`);
    return settings;
  });
}
