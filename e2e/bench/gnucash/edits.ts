import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { putFlow } from '../../app/app.ts';
import { FLOW } from './task.ts';

/** Puts a copy of the recorded flow in a library of its own, with the step that types into one field replaced. */
export async function withStepReplaced({ home, ownLibrary }, label: string, steps: (value: string) => string[]) {
  const recorded = await readFile(join(home, 'flows', `${FLOW}.flow.yaml`), 'utf8');
  const step = new RegExp(`^ {2}- do: Type (\\S+) into the "${label}" field\\n(?: {4}.*\\n)*`, 'm');
  if (!step.test(recorded)) throw new Error(`The recording has no step that types into "${label}".`);
  const lines = (value) => steps(value).map((sentence) => `  - ${sentence}\n`);
  await putFlow(
    ownLibrary,
    FLOW,
    recorded.replace(step, (_, value) => lines(value).join('')),
  );
  return ownLibrary;
}
