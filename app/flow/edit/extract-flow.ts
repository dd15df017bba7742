import { printFlow } from '../print.ts';
import { readFlow } from '../read.ts';
import { referencesOf } from '../references.ts';
import { printAction } from '../sentences/print.ts';
import { nameFromLabel, reference, TODAY } from '../template.ts';
import type { Reference } from '../template.ts';
import { traitsOf } from '../traits/table.ts';
import { allSteps, walkSteps } from '../walk.ts';
import type { Step } from '../model.ts';
import { toNode } from '../yaml/write.ts';
import { EditError, editFlow } from './document.ts';
import { stepsFromTo } from './every-row.ts';
import { droppingPictures, stepAt } from './step-nodes.ts';

const writtenAs = (part: Reference) =>
  part.kind === 'name'
    ? part.name
    : part.kind === 'captured'
      ? `captured.${part.name}`
      : part.key
        ? `each.${part.key}`
        : 'each';

/** Takes steps out into a flow of their own, and leaves a step that runs it. What they use from outside becomes its parameters. */
export function extractFlow(
  text: string,
  first: string,
  last: string,
  name: string,
): { rest: string; extracted: string } {
  const { flow } = readFlow(text);
  if (!flow) throw new EditError("Correct this flow's mistakes first.");
  const steps = stepsFromTo(flow, first, last);
  const inner = [...walkSteps(steps)];
  const acts = inner.filter((step) => step.kind === 'act');
  if (acts.some(({ verify }) => verify))
    throw new EditError('A commit whose record is looked up must stay with the steps that do that.');
  const remembered = acts.flatMap(({ action }) => traitsOf(action).remembers ?? []);
  const isInOwnLoop = ({ path }: Step) =>
    inner.some((loop) => loop.kind === 'foreach' && path.startsWith(`${loop.path}.`));
  const used = inner.flatMap((step) =>
    referencesOf(step).filter((part) =>
      part.kind === 'each' ? !isInOwnLoop(step) : part.kind === 'name' || !remembered.includes(part.name),
    ),
  );
  const params = flow.params.filter((param) => used.some((part) => part.kind === 'name' && part.name === param.name));
  const inputs = new Map<string, string>();
  for (const written of new Set(used.filter(({ kind }) => kind !== 'name').map(writtenAs)))
    inputs.set(
      written,
      nameFromLabel(written.replace(/^\w+\./, ''), [
        ...flow.params.map((param) => param.name),
        ...inputs.values(),
        TODAY,
      ]),
    );

  const block = allSteps(flow).findLast((step) => step.kind === 'in' && first.startsWith(`${step.path}.`));
  const surface = block?.kind === 'in' ? flow.surfaces[block.surface] : flow.surface;
  const pictures = acts.flatMap(({ picture, ontoPicture }) => [picture, ontoPicture]);
  const printed = printFlow({
    ...flow,
    ...{
      name,
      description: undefined,
      setup: [],
      verify: undefined,
      reset: [],
      handlers: [],
      exports: {},
      flows: undefined,
    },
    surface: surface && { title: surface.title },
    params: [...params, ...[...inputs.values()].map((input) => ({ name: input }))],
    steps,
    pictures: Object.fromEntries(Object.entries(flow.pictures).filter(([picture]) => pictures.includes(picture))),
  });
  const extracted = [...inputs].reduce(
    (now, [written, input]) => now.replaceAll(reference(written), () => reference(input)),
    printed,
  );
  const stillOutside = readFlow(extracted).findings.find(({ severity }) => severity === 'error');
  if (stillOutside) throw new EditError(`These steps would not run by themselves. ${stillOutside.message}`);

  const call = printAction({
    kind: 'run-flow',
    flow: name,
    inputs: Object.fromEntries([...inputs].map(([written, input]) => [input, reference(written)])),
  });
  const rest = editFlow(text, (root) =>
    droppingPictures(root, () => {
      const { list, index } = stepAt(root, first);
      list.items.splice(index, steps.length, toNode(call));
    }),
  );
  return { rest, extracted };
}
