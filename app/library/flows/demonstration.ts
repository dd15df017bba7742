import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import type { Flow, Picture, Step } from '../../flow/model.ts';
import { allSteps, pictureOf } from '../../flow/walk.ts';
import type { FinishedDraft } from '../../recorder/recording.ts';
import type { SafePicture } from '../../screen/pictures/without-data.ts';
import { ifMissing, readLimited, writeWhole } from '../../trace/files.ts';
import { History } from '../runs/history.ts';
import { readVersioned, writeVersioned } from '../versioned-file.ts';

const MAX_PICTURE_MEGABYTES = 20;

const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const FORMAT = {
  version: 1,
  schema: z.object({ byHandMs: z.number().optional(), targets: z.record(z.string(), box) }),
  remedy: 'run the flow once',
};

const keyOf = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Stays the same when the step is moved, or reworded around its picture. */
export function safePictureKey(flow: Flow, step: Step): string {
  const picture = pictureOf(step, flow);
  return keyOf(picture?.png ?? step.intent);
}

/** What a recording showed besides its steps: how long the task took by hand, and each step's window. It lies among the flow's runs. */
export class Demonstration {
  private readonly folder: string;

  constructor(home: string, flowFile: string) {
    this.folder = join(History.of(home, flowFile).folder, 'recorded');
  }

  /** A `part` of the task adds its time to what is known. An `extra`, such as the way back, takes none. */
  async add({ flow, safePictures, durationMs }: FinishedDraft, kind: 'whole' | 'part' | 'extra'): Promise<void> {
    const { byHandMs, targets } = kind === 'whole' ? { byHandMs: 0, targets: {} } : await this.read();
    for (const step of allSteps(flow)) {
      const [safePicture, key] = [safePictures.get(step.path), safePictureKey(flow, step)];
      if (!safePicture) continue;
      await writeWhole(join(this.folder, `${key}.png`), safePicture.png, { flush: false });
      Object.assign(targets, { [key]: safePicture.target });
    }
    const added = kind === 'extra' ? 0 : durationMs;
    await writeVersioned(this.index, FORMAT, {
      byHandMs: byHandMs === undefined ? undefined : byHandMs + added,
      targets,
    });
  }

  async byHandMs(): Promise<number | undefined> {
    return (await this.read()).byHandMs;
  }

  async setByHandMs(byHandMs: number): Promise<void> {
    await writeVersioned(this.index, FORMAT, { ...(await this.read()), byHandMs });
  }

  async safePicture(key: string): Promise<SafePicture | undefined> {
    const target = (await this.read()).targets[key];
    const png =
      target && (await readLimited(join(this.folder, `${key}.png`), MAX_PICTURE_MEGABYTES).catch(ifMissing(undefined)));
    return target && png && { png, target };
  }

  /** The window that a step's picture was cut from. */
  safePictureAround({ png }: Picture): Promise<SafePicture | undefined> {
    return this.safePicture(keyOf(png));
  }

  private get index(): string {
    return join(this.folder, 'index.json');
  }

  private async read(): Promise<z.infer<typeof FORMAT.schema>> {
    return (await readVersioned(this.index, FORMAT)) ?? { targets: {} };
  }
}
