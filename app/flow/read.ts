import { lintCautiousCommits, lintFlow, lintPasswords } from './lint/lint.ts';
import { FLOW_VERSION } from './model.ts';
import type { Finding, Flow } from './model.ts';
import { protectSentences } from './reading/protect.ts';
import { readSentenceFlow } from './reading/sentence-flow.ts';
import { readWorkflow } from './workflow/read.ts';
import { decodeFlow } from './yaml/decode.ts';
import type { YamlNode } from './yaml/node.ts';
import { parseYaml } from './yaml/parse.ts';
import { peek, YamlReader } from './yaml/reader.ts';

export interface ReadOptions {
  /** Plain words that need authoring are a warning, not an error. */
  readonly allowFreeform?: boolean;
  /** It stands under another flow's `flows`. */
  readonly isCarried?: boolean;
}

export interface FlowReading {
  /** Absent when there is an error. */
  readonly flow?: Flow;
  /** As much as could be read, errors or not, with each wrong sentence as a freeform step. For showing, never for running. */
  readonly partial?: Flow;
  readonly findings: Finding[];
  /** The source, decoded. */
  readonly text: string;
}

const MAX_LINES = 200_000;

function isWorkflow(root: YamlNode): boolean {
  return (
    peek(root, 'phases') !== undefined || (!peek(root, 'steps') && ['anchors', 'launch'].some((key) => peek(root, key)))
  );
}

/** An export carries the flows that it calls, each as the text of its own file. They carry none themselves. */
function readCarried(node: YamlNode, reader: YamlReader, { isCarried }: ReadOptions): Flow['flows'] {
  if (isCarried) return reader.error(node, 'Only the outermost flow may have "flows".');
  return reader.named(node, '"flows"', (value, name) => {
    const { flow, findings, text } = readFlow(reader.words(value, `The flow "${name}"`) ?? '', { isCarried: true });
    const fault = findings.find(({ severity }) => severity === 'error');
    return flow
      ? { flow, text }
      : reader.error(value, `In line ${fault?.line} of the flow "${name}": ${fault?.message}`);
  });
}

function readRoot(root: YamlNode, reader: YamlReader, options: ReadOptions): Flow | undefined {
  if (root.kind !== 'map')
    return reader.error(root, 'This is not a flow. A flow has the keys "name", "window" and "steps".');
  const written = peek(root, 'version');
  const version = written
    ? reader.scalar(written, '"version"', 'a number', (text) => parseFloat(text) || undefined)
    : 1;
  if (written && version !== undefined && version > FLOW_VERSION) {
    return reader.error(
      written,
      `This flow is version ${version}, saved by a newer Reprise. This one reads up to version ${FLOW_VERSION}: update Reprise to open it.`,
    );
  }
  if (isWorkflow(root)) return readWorkflow(root, reader);
  const [flow, carried] = [readSentenceFlow(root, reader, options.allowFreeform), peek(root, 'flows')];
  return flow && carried ? { ...flow, flows: readCarried(carried, reader, options) } : flow;
}

function hasTooManyLines(text: string): boolean {
  const breaks = /\r\n?|\n/g;
  let count = 0;
  while (count <= MAX_LINES && breaks.test(text)) count++;
  return count > MAX_LINES;
}

/** Reads and lints a flow of either spelling. It never throws on bad input. */
export function readFlow(source: string | Uint8Array, options: ReadOptions = {}): FlowReading {
  const { text, refusal = hasTooManyLines(text) ? 'The file is longer than the limit of 200,000 lines.' : undefined } =
    decodeFlow(source);
  if (refusal) return { text, findings: [{ line: 1, column: 1, severity: 'error', message: refusal }] };
  const guarded = protectSentences(text);
  const { root, findings: broken } = parseYaml(guarded.text);
  if (!root) return { text, findings: broken };
  const reader = new YamlReader();
  const partial = readRoot(root, reader, options);
  const linted =
    partial && !reader.failed
      ? [...(partial.workflow ? [] : lintFlow(partial)), ...lintCautiousCommits(partial), ...lintPasswords(partial)]
      : [];
  const findings = [...guarded.findings, ...reader.findings, ...linted].sort(
    (a, b) => a.line - b.line || a.column - b.column,
  );
  const isSound = findings.every(({ severity }) => severity !== 'error');
  return { flow: isSound ? partial : undefined, partial, findings, text };
}
