import { basename, resolve } from 'node:path';
import { RepriseError } from '../../desktop/errors.ts';
import type { Finding, Flow } from '../../flow/model.ts';
import { readFlow } from '../../flow/read.ts';
import { decodeFlow, MAX_FLOW_MEGABYTES } from '../../flow/yaml/decode.ts';
import { readLimited } from '../../trace/files.ts';

const MAX_ERRORS_SHOWN = 10;

export interface LoadedFlow {
  readonly flow: Flow;
  readonly text: string;
  /** Warnings only. */
  readonly findings: readonly Finding[];
  /** Absolute. Subflows, baselines and values are found beside it, and its runs are listed under it. */
  readonly file: string;
  /** Of a flow from a hub: gives the file that `caller` means by a name, and throws if none came with it. */
  readonly pinnedFile?: (name: string, caller: string) => string;
}

export const stemOf = (file: string): string => basename(file).replace(/(\.flow)?\.ya?ml$/i, '');

/** For text that may differ from what is in the file, as an editor's does. Throws with the place of each error. */
export function loadFlowText(source: string | Uint8Array, file: string): LoadedFlow {
  const { flow, findings, text } = readFlow(source);
  if (flow) return { flow, text, findings, file: resolve(file) };
  const errors = findings
    .filter(({ severity }) => severity === 'error')
    .map(({ line, column, message }) => `${file}:${line}:${column}: ${message}`);
  const more = errors.length > MAX_ERRORS_SHOWN ? [`${errors.length - MAX_ERRORS_SHOWN} more errors follow.`] : [];
  throw new RepriseError('INVALID_ARGS', [...errors.slice(0, MAX_ERRORS_SHOWN), ...more].join('\n'));
}

export async function readFlowText(file: string): Promise<string> {
  const { text, refusal } = decodeFlow(await readLimited(file, MAX_FLOW_MEGABYTES));
  if (refusal) throw new RepriseError('INVALID_ARGS', `${file}:1:1: ${refusal}`);
  return text;
}

export const loadFlowFile = async (file: string): Promise<LoadedFlow> => loadFlowText(await readFlowText(file), file);
