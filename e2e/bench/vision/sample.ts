import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import type { FrameBox } from '../../../app/desktop/geometry.ts';
import type { TreeNode } from '../../../app/desktop/tree.ts';

export const ROLES = [
  ...(['text', 'button', 'link', 'field', 'text-area', 'dropdown', 'checkbox', 'radio', 'switch', 'tab'] as const),
  ...(['menu-item', 'list', 'list-item', 'tree', 'tree-node', 'table', 'header', 'row', 'cell'] as const),
  ...(['scroll-area', 'dialog', 'message', 'icon'] as const),
];
export type Role = (typeof ROLES)[number];
export type State = Partial<Record<'checked' | 'mixed' | 'disabled' | 'selected' | 'password' | 'truncated', boolean>>;

export interface Element {
  role: Role;
  /** The drawn control: a checkbox's square, a field's frame. */
  box: FrameBox;
  label: string;
  /** Where the label of a field or a checkbox is drawn. Absent when only the program knows it. */
  labelBox?: FrameBox;
  value?: string;
  state?: State;
  /** It lies behind a modal dialog, or partly under a menu or a message. */
  covered?: boolean;
}

export interface Question {
  step: string;
  /** What is asked for. A decoy has the role that its sentence pretends to. */
  role: Role;
  /** `drawn`: the control draws its name. `icon`: only the tree knows it. `decoy`: the only right answer is a refusal. */
  kind: 'drawn' | 'icon' | 'decoy';
  /** A click in any of these is right. */
  right: FrameBox[];
  /** Other things bear the name too, so a refusal as ambiguous is no miss. */
  twinned?: boolean;
  checked?: boolean;
  disabled?: boolean;
  text?: string;
}

export const SETS = ['tune', 'train', 'held-out'] as const;
export type SetName = (typeof SETS)[number];
export type Look = 'plain' | 'scaled' | 'dark' | 'classic';

/** Which pictures to take. */
export interface Order {
  set: SetName;
  /** Seeded pictures for each web library and each terminal program. */
  seeds: number;
  firstSeed: number;
  wants(toolkit: string, program: string, look?: Look): boolean;
}

export const CACHE = fileURLToPath(new URL('../../../.cache/vision', import.meta.url));
export const rolesBut = (...missing: Role[]) => ROLES.filter((role) => !missing.includes(role));

/** A picture of one window, with its answer key. */
export interface Sample {
  name: string;
  group: SetName | 'own';
  toolkit: string;
  program: string;
  look: Look | 'jpeg';
  png: Buffer;
  origin: { x: number; y: number };
  tree?: TreeNode;
  elements: Element[];
  /** The roles of which every visible element is listed. Others may be in the picture with no label. */
  complete: Role[];
  questions: Question[];
}

export async function saveSample(folder: string, { png, ...key }: Sample) {
  await mkdir(folder, { recursive: true });
  const base = join(folder, `${key.name}-${key.look}`);
  await Promise.all([writeFile(`${base}.png`, png), writeFile(`${base}.json`, JSON.stringify(key))]);
}

export async function loadSamples(folder: string): Promise<Sample[]> {
  const keys = (await readdir(folder)).filter((file) => file.endsWith('.json')).sort();
  return Promise.all(
    keys.map(async (file) => ({
      ...JSON.parse(await readFile(join(folder, file), 'utf8')),
      png: await readFile(join(folder, file.replace(/json$/, 'png'))),
    })),
  );
}

export async function compressed(sample: Sample): Promise<Sample> {
  return { ...sample, look: 'jpeg', png: await sharp(sample.png).jpeg({ quality: 40 }).toBuffer() };
}

export async function bitmapOf(image: Buffer | string) {
  const { data, info } = await sharp(image).removeAlpha().ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8Array(data) };
}
