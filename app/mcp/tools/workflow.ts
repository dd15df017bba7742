import { stringify } from 'yaml';
import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import { writtenPasswordsOf } from '../../flow/secrets/passwords.ts';
import { readFlow } from '../../flow/read.ts';
import { literal } from '../../flow/template.ts';
import { MAX_FLOW_MEGABYTES } from '../../flow/yaml/decode.ts';
import { loadFlowFile, loadFlowText, readFlowText } from '../../library/flows/flow-file.ts';
import { History } from '../../library/runs/history.ts';
import { Library } from '../../library/library.ts';
import { ifMissing, readLimited } from '../../trace/files.ts';
import { outcomeOf } from '../../trace/model.ts';
import { hideSecrets } from '../../trace/secrets.ts';
import { openTrace } from '../../trace/trace.ts';
import { adHocFile } from '../acting.ts';
import { allowedPath } from '../folders.ts';
import { demandForFlow, demandForValuesBeside } from '../permissions.ts';
import { action } from '../tool.ts';
import type { Context, Tool } from '../tool.ts';
import { windowName, windowNamed } from '../windows.ts';
import { shippedFile } from './resources.ts';

const name = z.string().min(1).describe('A flow of the library, or an example.');
const which = { name: name.optional(), path: z.string().optional().describe('A flow file. Needs the "files" switch.') };
const params = z.record(z.string(), z.coerce.string<string>()).optional();
const runId = z.string().optional().describe('By default the latest run.');

async function fileOf(context: Context, { name, path }: { name?: string; path?: string }): Promise<string> {
  if (path !== undefined) return allowedPath(context, path);
  if (name === undefined) throw new RepriseError('INVALID_ARGS', 'Give the "name" of a flow, or its "path".');
  return (await shippedFile(name)) ?? new Library(context.home).fileOf(name);
}

function secretsWrittenIn(text: string): Set<string> {
  const { partial: flow } = readFlow(text);
  if (!flow) return new Set();
  const defaults = flow.params.flatMap((param) => (param.secret && param.default ? [param.default] : []));
  return new Set([...defaults, ...writtenPasswordsOf(flow).map(({ written }) => written)]);
}

export const runActions: Tool = {
  about: 'Plays steps in one window, without a flow file.',
  actions: {
    run: action(
      'Each step is as in a flow: a sentence, {do, expect}, {assert}, or a workflow step whose scope is "window".',
      ['act'],
      {
        window: windowName,
        steps: z
          .array(z.union([z.string(), z.record(z.string(), z.unknown())]))
          .min(1)
          .max(1000),
        pixelsOnly: z.boolean().optional(),
      },
      async ({ window: named, steps, pixelsOnly }, context) => {
        const { window } = await windowNamed(context, named);
        const text = stringify({ name: 'MCP', window: literal(window.title || 'untitled'), steps }, { lineWidth: 0 });
        const loaded = loadFlowText(text, adHocFile(context.home));
        return context.runs.playSteps(context, loaded, { windowId: window.id, pixelsOnly });
      },
    ),
  },
};

export const startWorkflow: Tool = {
  about: 'Plays a flow of either spelling.',
  actions: {
    start: action(
      'Streams each phase and step as progress until the run ends; cancelling the call stops it. With "wait": false it answers at once with a runId.',
      ['act'],
      { ...which, params, pixelsOnly: z.boolean().optional(), wait: z.boolean().optional() },
      async ({ params: values, pixelsOnly, wait, ...named }, context) =>
        context.runs.play(context, await loadFlowFile(await fileOf(context, named)), { values, pixelsOnly }, wait),
    ),
  },
};

export const workflow: Tool = {
  about: 'The library of flows, and their runs.',
  actions: {
    list: action('The flows. Their "id" is the "name" that other calls take.', [], {}, async (_, { home }) => ({
      flows: await new Library(home).list(),
    })),
    read: action('The YAML of one, without its pictures or any password.', [], which, async (named, context) => {
      const text = await readFlowText(await fileOf(context, named));
      const yaml = text.replace(/^pictures:.*(\r?\n([ #].*)?)*/m, '');
      return { yaml: context.grants.allow.includes('secrets') ? yaml : hideSecrets(yaml, secretsWrittenIn(text)) };
    }),
    lint: action(
      'Checks YAML, or a saved flow.',
      [],
      { ...which, yaml: z.string().optional() },
      async (input, context) => {
        const { flow, findings } = readFlow(
          input.yaml ?? (await readLimited(await fileOf(context, input), MAX_FLOW_MEGABYTES)),
        );
        return { valid: flow !== undefined, findings };
      },
    ),
    save: action(
      'Puts a flow in the library. One that it replaces stays among the versions.',
      ['act'],
      { name, yaml: z.string() },
      async ({ name, yaml }, { home, grants }) => {
        const library = new Library(home);
        const { flow, findings } = loadFlowText(yaml, library.fileOf(name));
        // The user may run it later without reading it.
        demandForFlow(grants, flow);
        const old = await library.read(name).catch(ifMissing(undefined));
        await demandForValuesBeside(grants, library.fileOf(name), flow, old && readFlow(old.text).partial);
        const saved = old
          ? (await library.save(name, yaml, old.revision, 'imported')).flow
          : await library.create(name, yaml);
        return { name: saved.id, file: saved.file, findings };
      },
    ),
    status: action('How a run stands.', [], { runId }, ({ runId }, { runs }) => Promise.resolve(runs.status(runId))),
    cancel: action('Stops a run, and waits until it has.', [], { runId }, ({ runId }, { runs }) => runs.cancel(runId)),
    history: action(
      'The runs of a flow, newest first, or with "runId" the steps of one. With no flow, those of ad hoc actions.',
      [],
      { ...which, runId, limit: z.int().min(1).max(200).default(20) },
      async ({ runId, limit, ...named }, context) => {
        const file = (named.name ?? named.path) ? await fileOf(context, named) : adHocFile(context.home);
        const runs = await History.of(context.home, file).list(runId ? undefined : limit);
        if (!runId) return { runs };
        const run = runs.find(({ id }) => id === runId);
        if (!run) throw new RepriseError('INVALID_ARGS', `This flow has no run "${runId}".`);
        return { runId, trace: run.trace, ...outcomeOf(openTrace(run.trace).model) };
      },
    ),
  },
};
