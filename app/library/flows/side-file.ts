import type { z } from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import type { Position } from '../../flow/model.ts';
import { decode, UNSURE_ENCODING } from '../../flow/text-encoding.ts';
import type { YamlNode } from '../../flow/yaml/node.ts';
import { parseYaml } from '../../flow/yaml/parse.ts';
import { ifMissing, readLimited } from '../../trace/files.ts';

const MAX_MEGABYTES = 1;

const faultAt = (file: string, { line, column }: Position, message: string) =>
  new RepriseError('INVALID_ARGS', `${file}:${line}:${column}: ${message}`);

function dataOf(node: YamlNode, file: string): unknown {
  if (node.kind === 'empty') return '';
  if (node.kind === 'list') return node.items.map((item) => dataOf(item, file));
  if (node.kind === 'map')
    return Object.fromEntries([...node.entries].map(([key, { value }]) => [key, dataOf(value, file)]));
  if (!node.lost) return node.text;
  // The part itself is not quoted: it may be of a password.
  throw faultAt(
    file,
    node.position,
    `YAML would drop a part of this value as ${node.lost.as}. Put single quotes around the whole value.`,
  );
}

/** A small YAML file that lies beside flows, read as a flow is: every value is text. Undefined if there is none. */
export async function readSideFile<T>(file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const bytes = await readLimited(file, MAX_MEGABYTES).catch(ifMissing(undefined));
  if (!bytes) return undefined;
  const { text, sure } = decode(bytes);
  if (!sure) throw new RepriseError('INVALID_ARGS', `${file}: ${UNSURE_ENCODING}`);
  const { root, findings } = parseYaml(text.replace(/\r\n?/g, '\n'));
  const [fault] = findings;
  if (fault) throw faultAt(file, fault, fault.message);
  const { data, error } = schema.safeParse((root && dataOf(root, file)) || {});
  if (!error) return data;
  const faults = error.issues.slice(0, 10).map(({ path, message }) => [...path, message].join(': '));
  throw new RepriseError('INVALID_ARGS', `${file}: ${faults.join('; ')}`);
}
