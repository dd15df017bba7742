import type { Flow, Param, Step } from '../flow/model.ts';
import { textsIn } from '../flow/references.ts';
import { allSteps } from '../flow/walk.ts';
import { workflowSteps } from '../flow/workflow/model.ts';
import { tokensIn } from '../flow/workflow/tokens.ts';
import { outlineOf } from './flow-outline.ts';
import type { OutlineSection } from './flow-outline.ts';
import { namesOf } from './values.ts';

export interface FlowWarning {
  readonly kind: 'command' | 'file' | 'browser' | 'guessed';
  readonly text: string;
}

/** What a flow will do, for someone who is about to trust it. */
export interface FlowSummary {
  readonly name: string;
  readonly description?: string;
  /** The windows that it drives, by a part of the title or as an anchor names them. */
  readonly windows: readonly string[];
  readonly sections: readonly OutlineSection[];
  /** Those that are no secrets. */
  readonly params: readonly Param[];
  /** The names that it looks up in the environment and then in the secret store. */
  readonly secrets: readonly string[];
  /** The names that it looks up only in the environment. */
  readonly variables: readonly string[];
  /** Ask before importing a flow that has any. */
  readonly warnings: readonly FlowWarning[];
}

type Part = Readonly<Record<string, unknown>>;

export const everyStep = (flow: Flow): Step[] => [...allSteps(flow), ...workflowSteps(flow)];

/** Handlers, fallbacks and conditions can hold an action too, so the whole model is searched. */
function partsOf(value: unknown): Part[] {
  if (typeof value !== 'object' || value === null) return [];
  return [value as Part, ...Object.values(value).flatMap(partsOf)];
}

const words = (...values: unknown[]) =>
  values
    .flat()
    .filter((value) => typeof value === 'string')
    .join(' ');

function warningOn(part: Part): FlowWarning | undefined {
  switch (part.type ?? part.kind) {
    case 'Exec':
      return { kind: 'command', text: `Runs the command: ${words(part.command, part.args)}` };
    case 'subflow':
      return { kind: 'command', text: `Runs another flow, which this summary does not cover: ${words(part.file)}` };
    case 'WriteOutput':
      return { kind: 'file', text: `Writes over the file ${words(part.path)}` };
    case 'MoveFile':
      return { kind: 'file', text: `Moves the file ${words(part.source)} to ${words(part.destination)}` };
    case 'FileExists':
      return { kind: 'file', text: `Looks for the file ${words(part.path)}` };
    case 'BrowserNavigate':
      return { kind: 'browser', text: `Opens the address ${words(part.url)}` };
    case 'BrowserEval':
    case 'TabWithState':
      return { kind: 'browser', text: `Runs a script in the browser: ${words(part.expr)}` };
    case 'Browser':
      return { kind: 'command', text: `Starts a browser ${words(part.process)}`.trim() };
    case 'guessed':
      return { kind: 'guessed', text: 'Clicks a guessed point, without seeing what is there' };
    default:
      return undefined;
  }
}

/** A sentence flow can hold a workflow's actions and conditions, and with them its `{env.X}` and `{param.X}`. */
function tokenNames(flow: Flow, wanted: 'env' | 'param'): string[] {
  const inWorkflowSpelling = [flow.workflow, flow.params, partsOf(flow).filter(({ kind }) => kind === 'workflow')];
  const tokens = textsIn(inWorkflowSpelling).flatMap(tokensIn);
  return tokens.filter(({ source }) => source === wanted).map(({ name }) => name);
}

export function summarize(flow: Flow): FlowSummary {
  const surfaces = [...(flow.surface ? [flow.surface] : []), ...Object.values(flow.surfaces)];
  const { launch, handlerFiles = [], anchors = {} } = flow.workflow ?? {};
  const programs = [...surfaces.map(({ command }) => command), launch && words(launch.app ?? launch.exe, launch.args)];
  const warnings: FlowWarning[] = [
    ...programs.flatMap((program): FlowWarning[] =>
      program ? [{ kind: 'command', text: `Starts the program: ${program}` }] : [],
    ),
    ...handlerFiles.map(({ file }): FlowWarning => ({
      kind: 'command',
      text: `Runs handlers from a file, which this summary does not cover: ${file}`,
    })),
    ...partsOf(flow).flatMap((part) => warningOn(part) ?? []),
  ];
  const params = flow.params.filter(({ secret }) => !secret);
  const roots = Object.entries(anchors).filter(([, { parent, type }]) => parent === undefined && type !== 'Browser');
  return {
    name: flow.name,
    description: flow.description,
    windows: [
      ...surfaces.map(({ title }) => title),
      ...roots.map(([name, { process, selector }]) => `${name} (${words(process, selector).trim() || 'any window'})`),
    ],
    sections: outlineOf(flow),
    params,
    secrets: [...new Set([...namesOf(flow), ...tokenNames(flow, 'param')])].filter((name) =>
      params.every((param) => param.name !== name),
    ),
    variables: [...new Set([...tokenNames(flow, 'env'), ...flow.skipUnlessEnv])],
    warnings: [...new Map(warnings.map((warning) => [warning.text, warning])).values()],
  };
}
