import { readdir } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import { fileError } from '../../trace/files.ts';
import { readFlowText } from './flow-file.ts';
import type { Suite } from './suite.ts';

async function yamlFilesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw fileError('read', folder, error);
  });
  const files: string[] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')) {
    if (entry.isDirectory()) files.push(...(await yamlFilesUnder(join(folder, entry.name))));
    else if (/\.ya?ml$/i.test(entry.name)) files.push(join(folder, entry.name));
  }
  return files;
}

/** Every `.flow.yaml` beneath the folder, and every other YAML file with steps or phases that is no subflow. */
export async function flowsUnder(folder: string, suite: Suite): Promise<string[]> {
  const flows: string[] = [];
  const subflows = new Set<string>();
  for (const file of (await yamlFilesUnder(folder)).sort()) {
    const text = await readFlowText(file).catch(() => '');
    if (/\.flow\.ya?ml$/i.test(file) || (/^(steps|phases):/im.test(text) && /^name:/im.test(text))) flows.push(file);
    for (const [, path = ''] of text.matchAll(/\bsubflow:\s*["']?([^"'\n]+?\.ya?ml)/g)) subflows.add(basename(path));
  }
  const rank = (file: string) => {
    const index = suite.order.findIndex((listed) => relative(resolve(suite.folder, listed), file) === '');
    return index < 0 ? suite.order.length : index;
  };
  const runnable = flows.filter((file) => !subflows.has(basename(file))).sort((a, b) => rank(a) - rank(b));
  if (runnable.length === 0) throw new RepriseError('INVALID_ARGS', `There is no flow in ${folder} or beneath it.`);
  return runnable;
}
