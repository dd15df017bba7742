import type { Command } from 'commander';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf } from '../../desktop/errors.ts';
import { describeFinding } from '../../flow/lint/describe-finding.ts';
import type { Finding } from '../../flow/model.ts';
import { readFlow } from '../../flow/read.ts';
import type { FlowReading } from '../../flow/read.ts';
import { counted } from '../../flow/words.ts';
import { MAX_FLOW_MEGABYTES } from '../../flow/yaml/decode.ts';
import { BrokenCall, linked } from '../../library/flows/called-flows.ts';
import { defaultHome } from '../../library/home.ts';
import { readLimited } from '../../trace/files.ts';
import { EXIT, print } from '../output.ts';
import type { OutputOptions } from '../output.ts';

interface Linted extends FlowReading {
  readonly file: string;
  /** The path names no file, which is a slip of usage and not a fault in a flow. */
  readonly isAbsent?: boolean;
}

async function brokenCalls(file: string, { flow, text, findings }: FlowReading): Promise<Finding[]> {
  try {
    if (flow) await linked({ flow, text, findings, file: resolve(file) }, defaultHome());
    return [];
  } catch (error) {
    if (error instanceof BrokenCall) return [error.finding];
    throw error;
  }
}

async function lint(file: string): Promise<Linted> {
  try {
    const reading = readFlow(await readLimited(file, MAX_FLOW_MEGABYTES));
    return { file, ...reading, findings: [...reading.findings, ...(await brokenCalls(file, reading))] };
  } catch (error) {
    const isAbsent = !(await stat(file).catch(() => undefined))?.isFile();
    return {
      file,
      isAbsent,
      text: '',
      findings: [{ line: 1, column: 1, severity: 'error', message: messageOf(error) }],
    };
  }
}

function describe({ file, text, findings }: Linted): string[] {
  const lines = findings.length > 0 ? text.split(/\r\n?|\n/, Math.max(...findings.map(({ line }) => line)) + 1) : [];
  return findings.map((finding) => describeFinding(file, lines, finding));
}

export function define(command: Command): void {
  command
    .description('check flows without running them')
    .argument('<flow...>')
    .action(async (files: string[], options: OutputOptions) => {
      const results: Linted[] = [];
      for (const file of files) results.push(await lint(file));
      const findings = results.flatMap(({ file, findings }) => findings.map((finding) => ({ file, ...finding })));
      const errors = findings.filter(({ severity }) => severity === 'error').length;
      const summary = `${counted(files.length, 'flow')}: ${counted(errors, 'error')}, ${counted(findings.length - errors, 'warning')}.`;
      print(options, findings, () => [...results.flatMap(describe), summary].join('\n\n'));
      if (errors > 0) process.exitCode = results.some(({ isAbsent }) => isAbsent) ? EXIT.usage : EXIT.failed;
    });
}
