import { mkdirSync, watch } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { RepriseError } from '../desktop/errors.ts';
import { rm } from '../desktop/file-changes.ts';
import { EditError } from '../flow/edit/document.ts';
import { renameFlow } from '../flow/edit/sections.ts';
import { decodeText } from '../flow/text-encoding.ts';
import { MAX_FLOW_MEGABYTES } from '../flow/yaml/decode.ts';
import { ifMissing, readLimited, writeWhole } from '../trace/files.ts';
import { loadFlowFile } from './flows/flow-file.ts';
import { freeId, idOfFile, moveParts, partsInTrash, partsOf } from './flows/flow-parts.ts';
import { allHistories, History, idOfDaysAgo, newRunId } from './runs/history.ts';
import type { RunSummary } from './runs/history.ts';
import { defaultHome } from './home.ts';
import { listFlows } from './flows/listing.ts';
import type { FlowEntry } from './flows/listing.ts';
import { readSettings } from './settings.ts';
import { revisionOf, Versions } from './flows/versions.ts';
import type { VersionReason } from './flows/versions.ts';

const TRASH_KEPT_DAYS = 30;

export interface StoredFlow {
  readonly id: string;
  readonly file: string;
  readonly text: string;
  readonly revision: string;
}

/** In a conflict nothing was written, and `flow` is what the file holds now. Save with its revision to overrule it. */
export interface SaveOutcome {
  readonly status: 'saved' | 'conflict';
  readonly flow: StoredFlow;
}

/** Text whose YAML is broken stays as it is. */
function withName(text: string, name: string): string {
  try {
    return renameFlow(text, name.replace(/\s+/g, ' ').trim());
  } catch (error) {
    if (error instanceof EditError) return text;
    throw error;
  }
}

/** The flows under REPRISE_HOME. A flow is known by its `id`, which is its file's name without the ending. */
export class Library {
  readonly home: string;
  private readonly inTurn = pLimit(1);

  constructor(home = defaultHome()) {
    this.home = resolve(home);
  }

  fileOf(id: string): string {
    return partsOf(this.home, id).file;
  }

  /** A flow that is damaged or newer is listed with its `problem`. */
  list(): Promise<FlowEntry[]> {
    return listFlows(this.home);
  }

  /** The text, whether or not it has errors. */
  async read(id: string): Promise<StoredFlow> {
    return this.stored(id, decodeText(await readLimited(this.fileOf(id), MAX_FLOW_MEGABYTES)));
  }

  /** The largest of the flow's pictures, as a base64 PNG. */
  async picture(id: string): Promise<string | undefined> {
    const loaded = await loadFlowFile(this.fileOf(id)).catch(() => undefined);
    return Object.values(loaded?.flow.pictures ?? {}).sort((a, b) => b.png.length - a.png.length)[0]?.png;
  }

  runs(id: string, limit?: number): Promise<RunSummary[]> {
    return History.of(this.home, this.fileOf(id)).list(limit);
  }

  versions(id: string): Versions {
    return new Versions(partsOf(this.home, id).versions);
  }

  /** Never replaces a flow: a name that is taken gets a number. */
  create(name: string, text: string, reason: VersionReason = 'created'): Promise<StoredFlow> {
    return this.inTurn(async () => this.write(await freeId(this.home, name), text, reason));
  }

  /** `revision` is that of the text which the edit started from. */
  save(id: string, text: string, revision: string, reason: VersionReason = 'edited'): Promise<SaveOutcome> {
    return this.inTurn(async () => {
      const current = await this.read(id).catch(ifMissing(undefined));
      if (current?.text === text && reason !== 'recorded') return { status: 'saved', flow: current };
      if (current && current.revision !== revision) return { status: 'conflict', flow: current };
      if (current) await this.versions(id).keep(current.text, 'outside');
      return { status: 'saved', flow: await this.write(id, text, reason) };
    });
  }

  /** What is replaced stays among the versions. */
  async restore(id: string, versionId: string): Promise<StoredFlow> {
    const text = await this.versions(id).read(versionId);
    return (await this.save(id, text, (await this.read(id)).revision, 'restored')).flow;
  }

  /** A value has been made a secret: it is taken out of the flow's versions, and the runs that show it are deleted. */
  forgetValue(id: string, value: string): Promise<void> {
    return this.inTurn(async () => {
      await this.versions(id).forget(value);
      await History.of(this.home, this.fileOf(id)).forget(value);
    });
  }

  /** Its versions and runs go with it, under a new id. */
  rename(id: string, name: string): Promise<StoredFlow> {
    return this.inTurn(async () => {
      if (!name.trim()) throw new RepriseError('INVALID_ARGS', 'A flow needs a name.');
      const { text } = await this.read(id);
      await this.versions(id).keep(text, 'outside');
      const renamed = await freeId(this.home, name, id);
      if (renamed !== id) await moveParts(partsOf(this.home, id), partsOf(this.home, renamed));
      return this.write(renamed, withName(text, name), 'edited');
    });
  }

  async duplicate(id: string): Promise<StoredFlow> {
    const { text } = await this.read(id);
    const name = await freeId(this.home, `${id} copy`);
    return this.create(name, withName(text, name));
  }

  /** Moves the flow, its versions and its runs to the trash, and gives the token for `undoRemove`. */
  remove(id: string): Promise<string> {
    return this.inTurn(async () => {
      const token = `${newRunId(new Date())} ${id}`;
      await moveParts(partsOf(this.home, id), partsInTrash(this.home, token));
      return token;
    });
  }

  undoRemove(token: string): Promise<StoredFlow> {
    return this.inTurn(async () => {
      const parts = partsInTrash(this.home, token);
      const id = await freeId(this.home, token.slice(token.indexOf(' ') + 1));
      await moveParts(parts, partsOf(this.home, id));
      await rm(dirname(parts.file), { recursive: true, force: true });
      return this.read(id);
    });
  }

  /** Tells of each change to a flow's file, the library's own included: compare revisions. Gives a function that ends it. */
  watch(listener: (id: string) => void): () => void {
    const folder = join(this.home, 'flows');
    mkdirSync(folder, { recursive: true });
    const watcher = watch(folder, { persistent: false }, (_, name) => {
      const id = name && idOfFile(name);
      if (id) listener(id);
    });
    watcher.on('error', () => watcher.close());
    return () => watcher.close();
  }

  /** Deletes the runs that the settings no longer keep, and old trash. */
  async tidy(): Promise<void> {
    const settings = await readSettings(this.home);
    for (const history of await allHistories(this.home)) {
      await history.prune(settings);
      await history.sweep();
    }
    const oldestKept = idOfDaysAgo(TRASH_KEPT_DAYS);
    const tokens = await readdir(join(this.home, 'trash')).catch(ifMissing([]));
    for (const token of tokens)
      if (token < oldestKept) await rm(join(this.home, 'trash', token), { recursive: true, force: true });
  }

  private stored(id: string, text: string): StoredFlow {
    return { id, file: this.fileOf(id), text, revision: revisionOf(text) };
  }

  private async write(id: string, text: string, reason: VersionReason): Promise<StoredFlow> {
    await this.versions(id).keep(text, reason);
    await writeWhole(this.fileOf(id), text);
    return this.stored(id, text);
  }
}
