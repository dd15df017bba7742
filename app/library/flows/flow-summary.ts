import type { Flow, Param } from '../../flow/model.ts';
import { textsIn } from '../../flow/references.ts';
import type { Effect } from '../../flow/traits/table.ts';
import { flowCalledBy, traitsOf } from '../../flow/traits/table.ts';
import { allActions, allSteps, withCalledFlows } from '../../flow/walk.ts';
import { tokensIn } from '../../flow/workflow/tokens.ts';
import { outlineOf } from './flow-outline.ts';
import type { OutlineSection } from './flow-outline.ts';
import { namesOf } from '../../flow/names.ts';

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
  readonly warnings: readonly Effect[];
}

type Part = Readonly<Record<string, unknown>>;

/** Conditions and targets stand in many places, so the whole model is searched. */
function partsOf(value: unknown): Part[] {
  if (typeof value !== 'object' || value === null) return [];
  return [value as Part, ...Object.values(value).flatMap(partsOf)];
}

const words = (...values: unknown[]) =>
  values
    .flat()
    .filter((value) => typeof value === 'string')
    .join(' ');

const callOf = (name: string): Effect => ({
  kind: 'command',
  text: `Runs another flow, which this summary does not cover: ${name}`,
  isCall: true,
});

function warningOn(part: Part): Effect | undefined {
  switch (part.type ?? part.kind) {
    case 'subflow':
      return callOf(words(part.file));
    case 'FileExists':
      return { kind: 'file', text: `Looks for the file ${words(part.path)}` };
    case 'TabWithState':
      return { kind: 'browser', text: `Runs a script in the browser: ${words(part.expr)}` };
    case 'Browser':
      return { kind: 'command', text: `Starts a browser ${words(part.process)}`.trim() };
    case 'foreach':
      return part.values || /^\$\{captured\.\w+\}$/.test(words(part.rows))
        ? undefined
        : { kind: 'file', text: `Reads ${words(part.rows, part.files)}` };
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

function summaryOfOne(flow: Flow, carried: readonly string[]): FlowSummary {
  const surfaces = [...(flow.surface ? [flow.surface] : []), ...Object.values(flow.surfaces)];
  const { launch, handlerFiles = [], anchors = {} } = flow.workflow ?? {};
  const programs = [...surfaces.map(({ command }) => command), launch && words(launch.app ?? launch.exe, launch.args)];
  const warnings: Effect[] = [
    ...programs.flatMap((program): Effect[] =>
      program ? [{ kind: 'command', text: `Starts the program: ${program}` }] : [],
    ),
    ...handlerFiles.map(({ file }): Effect => ({
      kind: 'command',
      text: `Runs handlers from a file, which this summary does not cover: ${file}`,
    })),
    ...allActions(flow).flatMap((action) => traitsOf(action).effect ?? []),
    ...partsOf({ ...flow, flows: undefined }).flatMap((part) => warningOn(part) ?? []),
    ...allSteps(flow).flatMap((step): Effect[] => {
      const name = flowCalledBy(step);
      return name === undefined || carried.includes(name) ? [] : [callOf(name)];
    }),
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
    warnings,
  };
}

/** It covers the flows that this one carries. */
export function summarize(flow: Flow): FlowSummary {
  const [own, ...others] = withCalledFlows(flow).map((each) => summaryOfOne(each, Object.keys(flow.flows ?? {})));
  const all = [own!, ...others];
  const merged = (key: 'windows' | 'secrets' | 'variables') => [...new Set(all.flatMap((summary) => summary[key]))];
  const titled = ({ name, sections }: FlowSummary) =>
    sections.map((section) => ({ ...section, title: `${name}: ${section.title}` }));
  return {
    ...own!,
    windows: merged('windows'),
    secrets: merged('secrets'),
    variables: merged('variables'),
    sections: [...own!.sections, ...others.flatMap(titled)],
    warnings: [...new Map(all.flatMap(({ warnings }) => warnings).map((warning) => [warning.text, warning])).values()],
  };
}
