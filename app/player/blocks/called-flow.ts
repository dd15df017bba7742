import { MAX_CALL_DEPTH } from '../../flow/model.ts';
import type { DataAction } from '../../flow/sentence-model.ts';
import { namesOf } from '../../flow/names.ts';
import { Halt } from '../halt.ts';
import { hideKnownValues } from '../secrets/known-values.ts';
import type { Calling, Run, RunSource } from '../run/run.ts';
import { inRegionOf } from '../store/flow-region.ts';

/** What `Run the flow` starts. A value that it is not given comes from the caller's of the same name, before any default. */
export async function sourceOf(
  run: Run,
  { flow: name, inputs }: Extract<DataAction, { kind: 'run-flow' }>,
): Promise<RunSource> {
  const called = Object.hasOwn(run.flow.flows ?? {}, name) ? run.flow.flows?.[name] : undefined;
  if (!called) throw new Halt('error', 'value', `The flow "${name}" cannot be loaded here.`);
  const values: Record<string, string> = {};
  const secrets: string[] = [];
  for (const wanted of namesOf(called.flow)) {
    const written = Object.hasOwn(inputs, wanted)
      ? inputs[wanted]
      : run.values.has(wanted)
        ? `\${${wanted}}`
        : undefined;
    if (written === undefined) continue;
    const { text, secret } = await run.values.fill(written);
    values[wanted] = text;
    if (secret) secrets.push(wanted);
  }
  return { flow: called.flow, file: called.file ?? run.file, values, secrets };
}

export function calledRun(run: Run, source: RunSource, calling: Calling): Run {
  if (run.depth >= MAX_CALL_DEPTH)
    throw new Halt(
      'error',
      'limit',
      `Flows run one another past the limit of ${MAX_CALL_DEPTH} deep, at "${source.flow.name}".`,
      'Check for a flow that runs itself.',
    );
  const { flow } = source;
  const child = run.subflow(
    {
      ...source,
      flow: { ...flow, locale: flow.locale ?? run.flow.locale, redact: [...run.flow.redact, ...flow.redact] },
      followsValues: run.standingAt(calling.path) !== undefined,
    },
    calling,
  );
  hideKnownValues(child);
  return child;
}

/** Plays a called flow of either spelling, and hands its caller what it has remembered and what it exports. */
export async function playCalled(run: Run, child: Run, play: (child: Run) => Promise<void>): Promise<void> {
  try {
    await inRegionOf(child.flow, () => play(child));
  } finally {
    await child.workflowInUse?.close();
  }
  const { memory } = run.values;
  memory.takeFrom(child.values.memory);
  for (const [name, template] of Object.entries(child.flow.exports)) {
    const { text, secret } = await child.values.fill(template);
    if (!secret) memory.keep(name, text);
  }
}
